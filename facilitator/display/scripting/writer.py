"""Writes the script. A line keeps its own words wherever a rehearsal shows that they still do what they did."""

import json
from collections.abc import Iterator
from typing import Any

from facilitator.core.game import View
from facilitator.core.texts import own_texts
from facilitator.display.scripting.rehearsal import Rehearsal
from facilitator.display.scripting.sayings import Fields, ScriptedGames, sayings_in
from facilitator.language.dialogue.meanings import Meaning, Moves, Offer, Question, Remark, Request, Talk
from facilitator.language.reading.care import mentions
from facilitator.session.replay import Step, steps
from facilitator.session.storage.journal import Moved, Preferred, Stepped
from facilitator.session.storage.store import Store
from facilitator.session.storage.transcript import Line
from facilitator.text import clean, listed

# These would erase, hide or end what follows, or lean on advice, which is not the same twice.
_NOT_REPEATED = {
    *("x_card", "forget", "off_record", "take_break", "end_evening", "wake_word", "quiet_checks"),
    *("advise", "advise_again", "take", "yes", "undo", "redo"),
}
_OUTCOMES = {Talk: "narration", Offer: "narration", Question: "asked", Remark: "answered", Moves: "refused"}
_ERASED = "Words Since Erased"
_LONGEST_CHECK_CHARS = 200


class _Unsayable(Exception):
    pass


def script(store: Store, games: ScriptedGames) -> str:
    seed, view = store.header.seed, store.history.position.view()
    writer = _Writer(store, games)
    rehearsal = writer.rehearsal
    rehearsal.note(f"A table script of the session of {store.header.started:%Y-%m-%d}. Play it with:")
    rehearsal.note(f"facilitator play --script FILE --seed {seed}")
    if not (view and view.over):
        rehearsal.note(
            "This game is not over. The seed gives away its dice, decks and secrets: keep it from the players."
        )
    try:
        for step in steps(store):
            writer.write(step)
    except _Unsayable as error:
        rehearsal.note(f"The script stops here: no line that was tried makes the next move ({error}).")
    else:
        if view and rehearsal.session.view:
            _check(rehearsal, view, rehearsal.session.view)
    return "".join(f"{row}\n" for row in rehearsal.rows)


class _Writer:
    def __init__(self, store: Store, games: ScriptedGames) -> None:
        self._store, self._games = store, games
        self.rehearsal = Rehearsal(store.games, store.header.seed)
        # One move of the session may take several lines here, or none, and so as many undos.
        self._made: list[int] = []
        self._undone: list[int] = []

    def write(self, step: Step) -> None:
        line, moves = step.line, [record for record in step.records if isinstance(record, Moved | Stepped)]
        if not moves:
            if line and line.words:
                self._talk(line)
        elif not (line and len(moves) == 1 and self._as_said(line, moves[0])):
            self.rehearsal.note(f"In place of: {_row(line)}" if line else "From a phone or a file, or not recorded:")
            for record in moves:
                self._restate(record)
        for each in step.records:
            if isinstance(each, Preferred) and each.name == "wake_word":
                self.rehearsal.say(clean(f"{self.rehearsal.wake_word}, the wake word is {each.value}"))

    def _talk(self, line: Line) -> None:
        row, rehearsal = _row(line), self.rehearsal
        asks_care = bool(mentions(line.words, rehearsal.wake_word))
        if _is_plain_narration(line) and not asks_care and not rehearsal.awaits_answer:
            rehearsal.narrate(row)
        elif not asks_care and self._repeats(rehearsal.meaning_of(row), line):
            rehearsal.say(row)
        else:
            rehearsal.note(f"Left out, as it might not do the same again: {row}")

    def _repeats(self, meaning: Meaning | None, line: Line) -> bool:
        if isinstance(meaning, Request):
            return meaning.intent.name not in _NOT_REPEATED and line.outcome != "narration"
        return meaning is not None and _OUTCOMES[type(meaning)] == line.outcome and not self.rehearsal.move_of(meaning)

    def _as_said(self, line: Line, record: Moved | Stepped) -> bool:
        """Says the line, if it makes just this record's move."""
        meaning = self.rehearsal.meaning_of(_row(line))
        if isinstance(record, Stepped):
            source, _ = self._stacks(record.kind)
            if not (isinstance(meaning, Request) and meaning.intent.name == record.kind and source[-1] == 1):
                return False
            self._shift(record.kind)
        elif isinstance(meaning, Moves) and self._makes(meaning, record):
            if not record.replaces_last:
                self._made.append(1)
        else:
            return False
        self.rehearsal.make(_row(line))
        return True

    def _makes(self, meaning: Moves, record: Moved) -> bool:
        if meaning.attempt.replaces_last != record.replaces_last or (record.replaces_last and self._made[-1] != 1):
            return False
        if (meaning.then and meaning.then.intent.name in _NOT_REPEATED) or not (
            move := self.rehearsal.move_of(meaning)
        ):
            return False
        again = Moved.of(move, record.line)
        return again.events == record.events or again.commands == record.commands

    def _restate(self, record: Moved | Stepped) -> None:
        if isinstance(record, Stepped) or record.replaces_last:
            kind = record.kind if isinstance(record, Stepped) else "undo"
            for _ in range(self._shift(kind)):
                self.rehearsal.say(f"{self.rehearsal.wake_word}, {kind}")
        if isinstance(record, Moved):
            self._made.append(
                sum(map(self._erased, record.commands, self._store.with_stand_in(record, _ERASED).commands))
            )

    def _erased(self, fields: Fields, with_stand_in: Fields) -> int:
        """A move whose words were erased is made with others, which are erased in their turn."""
        lines = self._command(with_stand_in)
        last = self.rehearsal.session.evening.game.last
        if lines and with_stand_in != fields and last and _ERASED in own_texts(last.commands):
            self.rehearsal.say("X card")
        return lines

    def _stacks(self, kind: str) -> tuple[list[int], list[int]]:
        return (self._made, self._undone) if kind == "undo" else (self._undone, self._made)

    def _shift(self, kind: str) -> int:
        source, target = self._stacks(kind)
        target.append(source.pop())
        return target[-1]

    def _command(self, fields: Fields) -> int:
        """How many lines it took."""
        rehearsal, kind = self.rehearsal, fields["type"]
        view = rehearsal.session.view
        saying = sayings_in(self._games, view.game if view else None)[kind]
        if saying is None:
            rehearsal.note(
                f"{fields['player']} made a secret move that cannot be said ({kind}); chance takes its place."
            )
            return 0
        words = saying.format_map(fields) if isinstance(saying, str) else saying(fields)
        seated = view is not None and fields["player"] in (*view.players, *view.others)
        speaker = f"{fields['player']}: " if seated else ""
        row = clean(f"{speaker}{rehearsal.wake_word}, {words}")
        meaning = rehearsal.meaning_of(row)
        if not (isinstance(meaning, Moves) and len(meaning.commands) == 1 and rehearsal.move_of(meaning)):
            raise _Unsayable(kind)
        rehearsal.make(row)
        return 1


def _row(line: Line) -> str:
    return clean(f"{line.speaker}: {line.words}" if line.speaker else line.words)


def _is_plain_narration(line: Line) -> bool:
    """It was read as text alone, with nothing left to the sound or the voice, and a script reads it the same way."""
    said, row = line.utterance, _row(line)
    unchanged = line.words == said.text and not (said.candidates or said.doubtful or said.late)
    marked = row.startswith("#") or ":" in line.words or line.words.startswith("Facilitator")
    return line.outcome == "narration" and unchanged and not marked


def _check(rehearsal: Rehearsal, view: View, reached: View) -> None:
    wanted, found = (dict(_paths(each.model_dump(mode="json"))) for each in (view, reached))
    differing = [path for path, value in wanted.items() if found.get(path) != value]
    if differing:
        rehearsal.note(f"This script does not end as the session did in: {listed(differing)}.")
    for path, value in wanted.items():
        if path not in differing and len(text := json.dumps(value, ensure_ascii=False)) <= _LONGEST_CHECK_CHARS:
            rehearsal.rows.append(f"#= {path} {text}")


def _paths(state: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    for key, value in state.items():
        # A check's key ends at a space, and parts at each dot.
        if key == "players" and all(name.isalnum() for name in value):
            yield from ((f"{key}.{name}.{field}", each) for name, seat in value.items() for field, each in seat.items())
        else:
            yield key, value
