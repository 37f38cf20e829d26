"""A session's folder: reading it, holding it, and writing to it."""

import secrets
from collections.abc import Collection, Iterator
from datetime import datetime
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout
from pydantic import JsonValue, ValidationError

from facilitator.core.history import History, Move
from facilitator.errors import FacilitatorError
from facilitator.session.playable import PlayableGames, opening
from facilitator.session.storage import journal, lines_file
from facilitator.session.storage.journal import FORMAT, RECORD, Header, Preferred, Record
from facilitator.session.storage.lines_file import Damaged, NotStored
from facilitator.session.storage.preferences import Preferences
from facilitator.session.storage.transcript import ENTRY, Entry, Line

JOURNAL, TRANSCRIPT, AUDIO, LOCK = "journal.jsonl", "transcript.jsonl", "audio", "lock"
_BAD_CHECKSUM = "it does not match its checksum"


class Store:
    """What a session has stored. With no folder it is kept in memory alone."""

    def __init__(self, games: PlayableGames, header: Header, folder: Path | None = None) -> None:
        self.games = games
        self.header = header
        self.folder = folder
        self.records: list[Record] = []
        self.entries: list[Entry] = []
        self.history = History(opening(games))
        self.preferences = Preferences()
        self.notes: list[str] = []
        """What the user should know about how it was found."""
        self._lock: BaseFileLock | None = None

    @classmethod
    def in_memory(cls, games: PlayableGames, seed: int | None = None) -> "Store":
        return cls(
            games, Header(seed=secrets.randbits(48) if seed is None else seed, started=datetime.now().astimezone())
        )

    @classmethod
    def read(cls, games: PlayableGames, folder: Path, mend: bool = False) -> "Store":
        """For looking at. It takes no lock and, unless asked to mend a torn end, changes nothing."""
        kept = lines_file.read(folder / JOURNAL)
        store = cls(games, read_header(folder, kept), folder)
        store.load_journal(kept)
        spoken = lines_file.read(folder / TRANSCRIPT)
        if spoken.damaged:
            raise Damaged(folder / TRANSCRIPT, spoken.damaged[0], _BAD_CHECKSUM)
        for number, data in spoken.records:
            try:
                store.entries.append(ENTRY.validate_json(data))
            except ValidationError as error:
                raise Damaged(folder / TRANSCRIPT, number, _reason(error)) from error
        for name, torn in ((JOURNAL, kept.torn), (TRANSCRIPT, spoken.torn)):
            if torn:
                fate = f"set aside in {lines_file.set_aside(folder / name, torn).name}" if mend else "left out"
                store.notes.append(f"The last record of {name} was cut short before it was announced, and is {fate}.")
        return store

    @classmethod
    def open(cls, games: PlayableGames, folder: Path, seed: int | None = None) -> "Store":
        """For playing, by this process alone. A folder that holds no session is given a new one."""
        lock = locked(folder)
        try:
            if not (folder / JOURNAL).exists():
                lines_file.replace(
                    folder / JOURNAL, lines_file.seal(cls.in_memory(games, seed).header.model_dump_json())
                )
            store = cls.read(games, folder, mend=True)
        except BaseException:
            lock.release()
            raise
        if seed not in (None, store.header.seed):
            store.notes.append("This session keeps the seed that it began with; --seed is for new ones.")
        store._lock = lock
        return store

    def close(self) -> None:
        if self._lock:
            self._lock.release()
            self._lock = None

    def load_journal(self, contents: lines_file.Contents) -> None:
        """Raises at the first damaged line, with all before it loaded."""
        path = (self.folder or Path()) / JOURNAL
        for number, data in contents.records[1:]:
            if contents.damaged and contents.damaged[0] < number:
                break
            sound = len(self.records)
            try:
                record = RECORD.validate_json(data)
                if record.number != len(self.records) + 1:
                    raise ValueError(f"record {len(self.records) + 1} should come here, not {record.number}")
                if self.records and record.line < self.records[-1].line:
                    raise ValueError("it names an earlier utterance than the record before it does")
                self._take(record)
                self.history.position.view()
            # Events out of their place can break `evolve` or a view in any way at all.
            except Exception as error:
                del self.records[sound:]
                raise Damaged(path, number, _reason(error)) from error
        if contents.damaged:
            raise Damaged(path, contents.damaged[0], _BAD_CHECKSUM)

    @property
    def lines(self) -> Iterator[Line]:
        return (entry for entry in self.entries if isinstance(entry, Line))

    def record(self, record: Record) -> Move | None:
        """Writes it to the journal, and only then to the game. Returns the move made or taken back."""
        record = record.but(number=len(self.records) + 1)
        if self.folder:
            lines_file.append(self.folder / JOURNAL, record.model_dump_json())
        return self._take(record)

    def prefer(self, line: int, name: str, value: JsonValue) -> None:
        if self.preferences.changed(name, value) != self.preferences:
            self.record(Preferred(line=line, name=name, value=value))

    def _take(self, record: Record) -> Move | None:
        move = None
        if isinstance(record, Preferred):
            self.preferences = self.preferences.changed(record.name, record.value)
        else:
            move = journal.apply(self.history, record)
        self.records.append(record)
        return move

    def keep(self, entry: Entry) -> None:
        if self.folder:
            lines_file.append(self.folder / TRANSCRIPT, entry.model_dump_json())
        self.entries.append(entry)

    def rewrite(self, entries: list[Entry]) -> None:
        if self.folder:
            lines = (lines_file.seal(entry.model_dump_json()) for entry in entries)
            lines_file.replace(self.folder / TRANSCRIPT, b"".join(lines))
        self.entries = entries

    def erase(self, ids: Collection[int]) -> None:
        """These lines, their audio, and all advice given since, which could quote them."""
        first = next(at for at, entry in enumerate(self.entries) if isinstance(entry, Line) and entry.id in ids)
        rest = [entry for entry in self.entries[first:] if isinstance(entry, Line) and entry.id not in ids]
        if self.folder:
            for path in (self.folder / f"{TRANSCRIPT}.torn", *(self.audio_path(line) for line in ids)):
                path.unlink(missing_ok=True)
        self.rewrite([*self.entries[:first], *rest])

    def audio_path(self, line: int) -> Path:
        return (self.folder or Path()) / AUDIO / f"{line:06}.flac"


def read_header(folder: Path, contents: lines_file.Contents) -> Header:
    if not (folder / JOURNAL).is_file():
        raise FacilitatorError(f"{folder} holds no session: it has no {JOURNAL}. `facilitator sessions` lists yours.")
    found = contents.first.get("format") if isinstance(contents.first, dict) else None
    if isinstance(found, int) and found > FORMAT:
        raise FacilitatorError(
            f"{folder} is a session of format {found}, and this Facilitator reads up to format {FORMAT}. "
            "Upgrade Facilitator to open it; nothing has been changed."
        )
    try:
        if contents.records and not (contents.damaged and contents.damaged[0] < contents.records[0][0]):
            return Header.model_validate_json(contents.records[0][1])
    except ValidationError as error:
        raise Damaged(folder / JOURNAL, 1, _reason(error)) from error
    raise Damaged(folder / JOURNAL, 1, "it is not a session's first record")


def _reason(error: Exception) -> str:
    if isinstance(error, ValidationError):
        first = error.errors()[0]
        return f"{'.'.join(map(str, first['loc'])) or 'the record'}: {first['msg']}"
    return str(error) if isinstance(error, ValueError) else "its events do not fit the game at that point"


def locked(folder: Path) -> BaseFileLock:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not any(folder.iterdir()):
            folder.chmod(0o700)
        lock = FileLock(folder / LOCK, mode=0o600, thread_local=False)
        lock.acquire(blocking=False)
    except Timeout:
        raise FacilitatorError(f"{folder} is open in another Facilitator. End that one first.") from None
    except (FileExistsError, NotADirectoryError):
        raise FacilitatorError(f"{folder} is a file, or inside one. A session needs a folder.") from None
    except OSError as error:
        raise NotStored(folder, error) from error
    return lock
