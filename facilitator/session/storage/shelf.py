"""The user's sessions as a whole: where they are kept, and listing, recovering and deleting them."""

import contextlib
import shutil
from datetime import datetime
from pathlib import Path

from platformdirs import user_data_path
from pydantic import ValidationError

from facilitator.errors import FacilitatorError
from facilitator.session.playable import PlayableGames
from facilitator.session.storage import lines_file
from facilitator.session.storage.lines_file import Damaged
from facilitator.session.storage.store import AUDIO, JOURNAL, LOCK, TRANSCRIPT, Store, locked, read_header
from facilitator.session.storage.transcript import ENTRY, Entry, Line

VOICES = "voices"


def default_shelf() -> Path:
    return user_data_path("facilitator", appauthor=False) / "sessions"


def unused(folder: Path) -> Path:
    """This name, or the first like it that is free."""
    found, number = folder, 1
    while found.exists():
        number += 1
        found = folder.with_name(f"{folder.name}-{number}")
    return found


def new_folder(shelf: Path) -> Path:
    return unused(shelf / f"{datetime.now():%Y-%m-%d-%H%M}")


def sessions(shelf: Path) -> list[Path]:
    """The one played last comes first."""
    found = [path.parent for path in shelf.glob(f"*/{JOURNAL}")]
    return sorted(found, key=lambda each: max(p.stat().st_mtime for p in each.glob("*.jsonl")), reverse=True)


def find(name: Path, shelf: Path) -> Path:
    """A folder, or the name under which `sessions` lists one."""
    if name.name == JOURNAL:
        return name.parent
    return shelf / name if not name.exists() and (shelf / name / JOURNAL).exists() else name


def delete(folder: Path) -> None:
    """Only what a session is made of: the user may keep other files beside it."""
    if not (folder / JOURNAL).is_file():
        raise FacilitatorError(f"{folder} holds no session, so nothing was deleted.")
    lock = locked(folder)
    try:
        for name in (AUDIO, VOICES):
            if (folder / name).is_dir():
                shutil.rmtree(folder / name)
        for name in (TRANSCRIPT, JOURNAL):
            for ending in (".torn", ".new", ""):
                (folder / f"{name}{ending}").unlink(missing_ok=True)
    finally:
        lock.release()
    (folder / LOCK).unlink(missing_ok=True)
    with contextlib.suppress(OSError):
        folder.rmdir()


def delete_if_empty(games: PlayableGames, folder: Path) -> None:
    """A false start should not become the session that `resume` picks."""
    with contextlib.suppress(FacilitatorError, OSError):
        store = Store.read(games, folder)
        if not (store.entries or store.history.moves or store.history.undone):
            delete(folder)


def recover(games: PlayableGames, folder: Path, into: Path) -> Store:
    """Copies the journal up to its first damage, and every sound line of the transcript, into a new session."""
    contents = lines_file.read(folder / JOURNAL)
    try:
        header = read_header(folder, contents)
    except Damaged:
        # The events hold every outcome, so only the dice still to come are changed by a new seed.
        header = Store.in_memory(games).header
        later = [record for record in contents.records if record[0] > 1]
        contents = lines_file.Contents([(1, b""), *later], [n for n in contents.damaged if n > 1], b"", None)
    sound = Store(games, header)
    whole = False
    with contextlib.suppress(Damaged):
        sound.load_journal(contents)
        whole = True
    last = sound.records[-1].line if sound.records else 0
    entries: list[Entry] = []
    for _, data in lines_file.read(folder / TRANSCRIPT).records:
        with contextlib.suppress(ValidationError):
            entries.append(ENTRY.validate_json(data))
    if not whole:
        entries = [_without_move(entry) if isinstance(entry, Line) and entry.id > last else entry for entry in entries]
    lock = locked(into)
    try:
        for name in (AUDIO, VOICES):
            if (folder / name).is_dir():
                shutil.copytree(folder / name, into / name)
        Store(games, header, into).rewrite(entries)
        lines_file.replace(
            into / JOURNAL, b"".join(lines_file.seal(r.model_dump_json()) for r in (header, *sound.records))
        )
    finally:
        lock.release()
    return Store.read(games, into)


def _without_move(line: Line) -> Line:
    """Words from after the damage are kept, though the moves that they made are lost."""
    return line.but(outcome="narration", said="", refusal=None, refused=(), leans_on=line.id)
