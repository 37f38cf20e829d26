"""The user's sessions as a whole: where they are kept, and listing and deleting them."""

import contextlib
from datetime import datetime
from pathlib import Path

from platformdirs import user_data_path

from facilitator.errors import FacilitatorError
from facilitator.session.playable import PlayableGames
from facilitator.session.storage import folder as files
from facilitator.session.storage.folder import AUDIO, JOURNAL, LINES_FILES, LOCK, VOICES
from facilitator.session.storage.store import Store


def default_shelf() -> Path:
    return user_data_path("facilitator", appauthor=False) / "sessions"


def new_folder(shelf: Path) -> Path:
    return files.unused(shelf / f"{datetime.now():%Y-%m-%d-%H%M}")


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
    lock = files.locked(folder)
    try:
        files.remove([*files.all_audio(folder), files.voice_prints(folder), *files.leftovers(folder)])
        files.remove([folder / name for name in LINES_FILES])
    finally:
        lock.release()
    files.remove([folder / LOCK])
    files.remove_if_empty(folder / AUDIO, folder / VOICES, folder)


def delete_if_empty(games: PlayableGames, folder: Path) -> None:
    """A false start should not become the session that `resume` picks."""
    with contextlib.suppress(FacilitatorError, OSError):
        store = Store.read(games, folder)
        if not (store.entries or store.history.moves or store.history.undone):
            delete(folder)
