"""Copies what is sound in a damaged session into a new one."""

import contextlib
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from pydantic import ValidationError

from facilitator.session.playable import PlayableGames
from facilitator.session.storage import folder as files
from facilitator.session.storage import lines_file
from facilitator.session.storage.folder import JOURNAL, TEXTS, TRANSCRIPT
from facilitator.session.storage.journal import RECORD, Moved, Preferred, Record
from facilitator.session.storage.lines_file import Contents, Damaged
from facilitator.session.storage.loading import read_header
from facilitator.session.storage.store import Store
from facilitator.session.storage.texts import Text, ids_in
from facilitator.session.storage.transcript import ENTRY, Line

Kind = TypeVar("Kind")


def recover(games: PlayableGames, folder: Path, into: Path) -> Store:
    """The moves up to the first damage; and every sound line, text and preference, wherever it lies."""
    contents = lines_file.read(folder / JOURNAL)
    records = _sound(contents, RECORD.validate_json)
    try:
        header = read_header(folder, contents)
    except Damaged:
        # The events hold every outcome, so only the dice still to come are changed by a new seed.
        timed = any(isinstance(each, Moved) and "at_s" in each.model_fields_set for each in records)
        header = Store.in_memory(games).header.but(**({} if timed else {"format": 1}))
        later = [record for record in contents.records if record[0] > 1]
        contents = Contents([(1, b""), *later], [n for n in contents.damaged if n > 1], b"", None)
    store = Store(games, header)
    entries = _sound(lines_file.read(folder / TRANSCRIPT), ENTRY.validate_json)
    try:
        store.load(contents, _texts(folder, records), entries)
        whole = not store.lost_lines
    except Damaged:
        whole = False
    if not whole:
        last = store.records[-1].line if store.records else 0
        store.entries = [_without_move(e) if isinstance(e, Line) and e.id > last else e for e in store.entries]
        _keep_wishes(store, records, last)
    _save(store, folder, into)
    return Store.read(games, into)


def _sound(contents: Contents, parse: Callable[[bytes], Kind]) -> list[Kind]:
    found = []
    for _, data in contents.records:
        with contextlib.suppress(ValidationError):
            found.append(parse(data))
    return found


def _texts(folder: Path, records: list[Record]) -> list[Text]:
    """One that is lost counts as erased, so the game asks for it again if it needs it."""
    needed = ids_in([(each.commands, each.events) for each in records if isinstance(each, Moved)])
    found = _sound(lines_file.read(folder / TEXTS), Text.model_validate_json)
    return [*(Text(id=number, text="") for number in sorted(needed)), *(text for text in found if text.id in needed)]


def _keep_wishes(store: Store, records: list[Record], last: int) -> None:
    """The transcript has a second copy of most, in case the damage fell on the journal's."""
    wishes = [(line.id, name, value) for line in store.lines for name, value in line.preferred.items()]
    wishes += [(each.line, each.name, each.value) for each in records if isinstance(each, Preferred)]
    latest = {name: value for _, name, value in sorted(wishes, key=lambda wish: wish[0])}
    for name, value in latest.items():
        with contextlib.suppress(ValidationError):
            store.prefer(max([last, *(line.id + 1 for line in store.lines)]), name, value)


def _without_move(line: Line) -> Line:
    """Words from after the damage are kept, though the moves that they made are lost."""
    return line.but(outcome="narration", said="", refusal=None, refused=(), leans_on=line.id)


def _save(store: Store, folder: Path, into: Path) -> None:
    lock = files.locked(into)
    try:
        audio = (path for line in store.lines for path in files.audio_named(folder, line.audio))
        for path in filter(Path.is_file, (*audio, files.voice_prints(folder))):
            (into / path.parent.name).mkdir(mode=0o700, exist_ok=True)
            shutil.copy2(path, into / path.parent.name)
        Store(store.games, store.header, into).rewrite(store.entries)
        store.save_game(into)
    finally:
        lock.release()
