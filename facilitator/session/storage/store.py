"""What a session has stored: reading it, adding to it, and erasing from it."""

import contextlib
import secrets
from collections.abc import Collection, Iterable, Iterator
from datetime import datetime
from pathlib import Path

from filelock import BaseFileLock
from pydantic import JsonValue, ValidationError

from facilitator.core.history import History
from facilitator.frozen import Frozen
from facilitator.session.playable import PlayableGames, opening
from facilitator.session.storage import copies, journal, lines_file, lost_end
from facilitator.session.storage import folder as files
from facilitator.session.storage.folder import JOURNAL, TEXTS, TRANSCRIPT
from facilitator.session.storage.journal import FORMAT, RECORD, Erased, Header, Moved, Preferred, Record, Stepped
from facilitator.session.storage.lines_file import Damaged, NotStored
from facilitator.session.storage.loading import BAD_CHECKSUM, read_header, reason, records_of
from facilitator.session.storage.preferences import Preferences
from facilitator.session.storage.texts import REFERENCE, Text, Texts, ids_in
from facilitator.session.storage.transcript import ENTRY, Entry, Line


class Store:
    """With no folder it is kept in memory alone.

    A move counts only once it is on disk. A preference or an erasure counts at once, and is owed to the disk until
    that takes it.
    """

    def __init__(self, games: PlayableGames, header: Header, folder: Path | None = None) -> None:
        self.games = games
        self.header = header
        self.folder = folder
        self.records: list[Record] = []
        """With the free text of moves in place."""
        self.entries: list[Entry] = []
        self.history = History(opening(games))
        self.preferences = Preferences()
        self.notes: list[str] = []
        """What the user should know about how it was found."""
        self._texts = Texts()
        self._filed: list[Record] = []
        """The same records as the journal holds them."""
        self._owed = 0
        """How many of the last records are not yet on disk."""
        self._to_scrub: list[Path] | None = None
        """Set while the files hold words that the store does not, to the audio that must go with them."""
        self._lock: BaseFileLock | None = None

    @classmethod
    def in_memory(cls, games: PlayableGames, seed: int | None = None) -> "Store":
        seed = secrets.randbits(48) if seed is None else seed
        return cls(games, Header(seed=seed, started=datetime.now().astimezone()))

    @classmethod
    def read(cls, games: PlayableGames, folder: Path, mend: bool = False) -> "Store":
        """For looking at. It takes no lock and, unless asked to mend a torn end, changes nothing."""
        # A session that is being played writes a move's texts, then the move, then its line. Reading goes backwards.
        found = {name: lines_file.read(folder / name) for name in (TRANSCRIPT, JOURNAL)}
        store = cls(games, read_header(folder, found[JOURNAL]), folder)
        texts: list[Text] = []
        if store.header.format > 1:
            found[TEXTS] = lines_file.read(folder / TEXTS)
            texts = records_of(folder / TEXTS, found[TEXTS], Text.model_validate_json)
        store.load(found[JOURNAL], texts, records_of(folder / TRANSCRIPT, found[TRANSCRIPT], ENTRY.validate_json))
        if lost := store.lost_lines:
            store.notes.append(lost_end.note(lost))
        for name, contents in found.items():
            if torn := contents.torn:
                fate = f"set aside in {lines_file.set_aside(folder / name, torn).name}" if mend else "left out"
                when = "" if lost else " before it was announced"
                store.notes.append(f"The last record of {name} was cut short{when}, and is {fate}.")
        return store

    @classmethod
    def open(cls, games: PlayableGames, folder: Path, seed: int | None = None) -> "Store":
        """For playing, by this process alone. A folder that holds no session is given a new one."""
        lock = files.locked(folder)
        try:
            if not (folder / JOURNAL).exists():
                _write(folder / JOURNAL, [cls.in_memory(games, seed).header])
            store = cls.read(games, folder, mend=True)
            if store.header.format < FORMAT:
                store.save_game(folder)
            store._drop_unused_texts()
            store._restore_lost_wishes()
            store.settle()
        except BaseException:
            lock.release()
            raise
        if seed not in (None, store.header.seed):
            store.notes.append("This session keeps the seed that it began with; --seed is for new ones.")
        store._lock = lock
        return store

    def close(self) -> None:
        if self._lock:
            self.settle()
            self._lock.release()
            self._lock = None

    def load(self, contents: lines_file.Contents, texts: Iterable[Text], entries: list[Entry]) -> None:
        """Raises at the journal's first damaged line, with all before it loaded."""
        self._texts, self.entries = Texts(texts), entries
        self._finish_erasures(contents)
        path = (self.folder or Path()) / JOURNAL
        spoken = {line.id: line.start_s for line in self.lines} if self.header.format == 1 else {}
        for number, data in contents.records[1:]:
            if contents.damaged and contents.damaged[0] < number:
                break
            sound = len(self.records)
            try:
                self._load_record(RECORD.validate_json(data), REFERENCE in data, spoken)
            # Events out of their place can break `evolve` or a view in any way at all.
            except Exception as error:
                del self.records[sound:], self._filed[sound:]
                raise Damaged(path, number, reason(error)) from error
        if contents.damaged:
            raise Damaged(path, contents.damaged[0], BAD_CHECKSUM)

    def _load_record(self, record: Record, refers: bool, spoken: dict[int, float]) -> None:
        if record.number != len(self.records) + 1:
            raise ValueError(f"record {len(self.records) + 1} should come here, not {record.number}")
        if self.records and record.line < self.records[-1].line:
            raise ValueError("it names an earlier utterance than the record before it does")
        if isinstance(record, Moved) and self.header.format == 1:
            filed, new = self._file(record.but(at_s=journal.format_1_time(record, spoken, self.records)))
            self._texts.add(new)
            self._take(filed)
        else:
            self._take(record, refers)
        self.history.position.view()

    def _finish_erasures(self, contents: lines_file.Contents) -> None:
        """Those that a kill cut short. The record of an erasure is written before any file is scrubbed."""
        present = {line.id for line in self.lines}
        for data in (data for _, data in contents.records if b'"erasure"' in data):
            with contextlib.suppress(ValidationError):
                erasure = Erased.model_validate_json(data)
                if not present.isdisjoint(erasure.lines) or any(map(self._texts.by_id.get, erasure.texts)):
                    self._apply(erasure)

    @property
    def lines(self) -> Iterator[Line]:
        return (entry for entry in self.entries if isinstance(entry, Line))

    @property
    def lost_lines(self) -> list[Line]:
        return lost_end.lost_lines(self.lines, self.records, self.preferences)

    def record(self, record: Moved | Stepped) -> None:
        """Writes it to the journal, and only then to the game."""
        filed, new = self._file(record) if isinstance(record, Moved) else (record, [])
        filed = filed.but(number=len(self.records) + 1)
        if self.folder:
            self._pay(self.folder)
            try:
                if new:
                    lines_file.append(self.folder / TEXTS, *(text.model_dump_json() for text in new))
                lines_file.append(self.folder / JOURNAL, filed.model_dump_json())
            except NotStored:
                if new:
                    self._scrub_later()
                raise
        self._texts.add(new)
        self._take(filed)

    def prefer(self, line: int, name: str, value: JsonValue) -> None:
        if self.preferences.changed(name, value) != self.preferences:
            self._insist(Preferred(line=line, name=name, value=value))

    def keep(self, entry: Entry) -> None:
        if self.folder:
            lines_file.append(self.folder / TRANSCRIPT, entry.model_dump_json())
        self.entries.append(entry)

    def rewrite(self, entries: list[Entry]) -> None:
        if self.folder:
            _write(self.folder / TRANSCRIPT, entries)
        self.entries = entries

    def erase(self, at_line: int, ids: Collection[int]) -> tuple[Erased, list[str]]:
        """These lines, the free text of their moves, and every copy. Returns the erasure and that text."""
        moves = [record for record in self._filed if isinstance(record, Moved)]
        erasure = copies.traced(at_line, ids, {line.id: line for line in self.lines}, moves, self._texts.by_id)
        if not (erasure.lines or erasure.texts):
            with contextlib.suppress(NotStored):
                files.remove(files.leftovers(self.folder) if self.folder else [])
            return erasure, []
        if words := self._apply(erasure):
            self.records = [self._texts.filled(each) if isinstance(each, Moved) else each for each in self._filed]
            self.history = journal.rebuild(opening(self.games), self.records)
        self._insist(erasure)
        return erasure, words

    def is_erased(self, text: int) -> bool:
        return not self._texts.by_id.get(text)

    def with_stand_in(self, record: Moved, stand_in: str) -> Moved:
        """The record with these words in the place of any that are erased."""
        filed = self._filed[record.number - 1]
        return self._texts.filled(filed, stand_in) if isinstance(filed, Moved) else record

    def settle(self) -> NotStored | None:
        """Tries again to write what is owed to the disk. Returns why that failed, if it did."""
        fault = None
        for job in (self._pay, self._scrub):
            try:
                if self.folder:
                    job(self.folder)
            except NotStored as error:
                fault = error
        return fault

    @property
    def owes(self) -> bool:
        return bool(self.folder) and (bool(self._owed) or self._to_scrub is not None)

    def save_game(self, folder: Path) -> None:
        """Writes the texts and the journal anew, in today's format.

        This is also the migration. Format 1 has no file of texts and does not look for one, so until the journal is
        replaced, in one step, the session is as it was.
        """
        header = self.header.but(format=FORMAT)
        _write(folder / TEXTS, self._all_texts())
        _write(folder / JOURNAL, [header, *self._filed])
        self.header = header

    def _restore_lost_wishes(self) -> None:
        """Play goes on without lost moves, but the table may have gone off the record, and that must hold."""
        for line in self.lost_lines:
            for name, value in line.preferred.items():
                with contextlib.suppress(ValidationError):
                    self.prefer(line.id, name, value)

    def _drop_unused_texts(self) -> None:
        """A kill can leave the words of a move that never reached the journal, where no X card would find them."""
        # Texts are numbered as they come, so any such are the last.
        newest = max(self._texts.by_id, default=0)
        moves = (record for record in reversed(self._filed) if isinstance(record, Moved))
        used: set[int] = set()
        while newest and newest not in used and (move := next(moves, None)):
            used |= ids_in([move.commands, move.events])
        if self._texts.erase(range(max(used, default=0) + 1, newest + 1)):
            self._scrub_later()

    def _file(self, record: Moved) -> tuple[Moved, list[Text]]:
        start = self.history.previous if record.replaces_last else self.history.position
        return self._texts.filed(record, record.move(start))

    def _take(self, filed: Record, refers: bool = True) -> None:
        record = self._texts.filled(filed) if refers and isinstance(filed, Moved) else filed
        if isinstance(record, Preferred):
            self.preferences = self.preferences.changed(record.name, record.value)
        elif not isinstance(record, Erased):
            journal.apply(self.history, record)
        self.records.append(record)
        self._filed.append(filed)

    def _insist(self, record: Preferred | Erased) -> None:
        self._take(record.but(number=len(self.records) + 1))
        self._owed += 1
        self.settle()

    def _pay(self, folder: Path) -> None:
        while self._owed:
            lines_file.append(folder / JOURNAL, self._filed[-self._owed].model_dump_json())
            self._owed -= 1

    def _apply(self, erasure: Erased) -> list[str]:
        words, had = self._texts.erase(erasure.texts), {line.audio for line in self.lines}
        self.entries = copies.scrubbed(self.entries, erasure, words)
        self._scrub_later(had - {line.audio for line in self.lines})
        return words

    def _scrub_later(self, audio: Iterable[str | None] = ()) -> None:
        paths = [path for name in audio for path in files.audio_named(self.folder or Path(), name)]
        self._to_scrub = [*(self._to_scrub or ()), *paths]

    def _scrub(self, folder: Path) -> None:
        """Audio, transcript, texts: after a kill, what is left of the later ones tells what the earlier must lose."""
        if self._to_scrub is None:
            return
        try:
            files.remove([*self._to_scrub, *files.leftovers(folder)])
            _write(folder / TRANSCRIPT, self.entries)
            _write(folder / TEXTS, self._all_texts())
        except NotStored:
            self._blot_out(folder)
            raise
        self._to_scrub = None

    def _blot_out(self, folder: Path) -> None:
        """Writing over a line needs no room, so even on a full disk the words go at once."""
        kept = {entry.model_dump_json() for entry in self.entries}

        def text(data: bytes) -> str | None:
            found = Text.model_validate_json(data)
            return found.but(text="").model_dump_json() if found.text and self.is_erased(found.id) else None

        def entry(data: bytes) -> str | None:
            return None if ENTRY.validate_json(data).model_dump_json() in kept else ""

        lines_file.write_over(folder / TRANSCRIPT, entry)
        lines_file.write_over(folder / TEXTS, text)

    def _all_texts(self) -> list[Text]:
        return [Text(id=number, text=text) for number, text in self._texts.by_id.items()]


def _write(path: Path, records: Iterable[Frozen]) -> None:
    lines_file.replace(path, b"".join(lines_file.seal(record.model_dump_json()) for record in records))
