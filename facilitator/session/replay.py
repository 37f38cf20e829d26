"""Plays a stored session back, and checks it against today's rules and language."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Literal

from facilitator.core.game import Event, Refusal, View
from facilitator.core.history import History
from facilitator.language import speech
from facilitator.language.dialogue.meanings import Context
from facilitator.session import teaching
from facilitator.session.expectation import Taken
from facilitator.session.playable import opening
from facilitator.session.privacy import Span
from facilitator.session.reply import Reply
from facilitator.session.session import Session
from facilitator.session.storage import journal
from facilitator.session.storage.journal import Erased, Moved, Preferred, Record, Stepped
from facilitator.session.storage.store import Store
from facilitator.session.storage.transcript import Advised, Line
from facilitator.text import joined

_Commands = tuple[dict[str, object], ...]


@dataclass(frozen=True)
class Step:
    """One line, with what it wrote to the journal. `line` is None where the words were erased or never kept."""

    id: int
    line: Line | None
    records: tuple[Record, ...]
    advice: tuple[Advised, ...]
    """What arrived between it and the next line."""


def steps(store: Store) -> list[Step]:
    records = {line: tuple(group) for line, group in groupby(store.records, key=lambda record: record.line)}
    lines: dict[int, Line] = {}
    advice: dict[int, list[Advised]] = {}
    latest = 0
    for entry in store.entries:
        if isinstance(entry, Line):
            lines[latest := entry.id] = entry
        else:
            advice.setdefault(max(latest, entry.line), []).append(entry)
    ids = sorted({*records, *lines, *advice})
    return [Step(at, lines.get(at), records.get(at, ()), tuple(advice.get(at, ()))) for at in ids]


def play_back(store: Store) -> Iterator[tuple[Step, Reply]]:
    """From the stored events alone: no rule is asked and no word is read again."""
    history = History(opening(store.games))
    view: View | None = None
    for step in steps(store):
        said = tips = ""
        events: tuple[Event, ...] = ()
        for record in step.records:
            if isinstance(record, Moved | Stepped):
                move = journal.apply(history, record)
                view = history.position.view()
                events = () if record.kind == "undo" else move.public_events
                said = "Taken back." if record.kind == "undo" else speech.announce(events, view, store.games)
                tips = teaching.told(record.tips, view, store.games) if isinstance(record, Moved) else ""
        if line := step.line:
            said = joined(line.said or said, tips)
            yield (
                step,
                Reply(line.outcome, said, events, line.refusal, None, None, line.speaker, line.words, view),
            )
        elif said:
            yield step, Reply("acted", said, events, view=view, unkept=True)


@dataclass(frozen=True)
class Difference:
    layer: Literal["rules", "language"]
    line: int
    detail: str

    def __str__(self) -> str:
        return f"The {self.layer} layer differs at utterance {self.line}: {self.detail}"


def check(store: Store) -> Difference | None:
    """The first difference, if there is one. It needs no model and no network."""
    session = Session(Store(store.games, store.header), mute=True)
    session.change(glosses=False)
    answered = {entry.line for entry in store.entries if isinstance(entry, Advised)}
    last_gap = previous = 0
    blank: set[int] = set()
    for step in steps(store):
        line = step.line
        if line is None or step.id != previous + 1 or line.opens_sitting:
            # What stood open across a gap is unknown, so lines that lean on it are taken at the journal's word.
            last_gap = step.id if line is None else step.id - 1
            session.change(context=Context(), shown=None)
        previous = step.id
        # From when words were given until they were erased, the game was not as it can now be rebuilt.
        blank |= {
            text for each in step.records if isinstance(each, Moved) for text in each.gives if store.is_erased(text)
        }
        if not blank and (difference := _check_rules(session.store, step)):
            return difference
        if line and not blank and (taken := _read_again(session, line, last_gap)):
            if difference := _check_language(session, step, line, taken):
                return difference
        else:
            last_gap = step.id
            for record in step.records:
                if isinstance(record, Moved | Stepped):
                    session.store.record(record)
        for record in step.records:
            if isinstance(record, Preferred):
                session.store.prefer(record.line, record.name, record.value)
            elif isinstance(record, Erased):
                last_gap, blank = step.id, blank - set(record.texts)
                session.change(context=Context(), shown=None)
        if session.advising.unanswered == step.id and step.id not in answered:
            last_gap = step.id
        for entry in step.advice:
            session.change(shown=entry if entry.advice.options else session.evening.shown)
    return None


def _read_again(session: Session, line: Line, last_gap: int) -> Taken | None:
    if line.leans_on and line.leans_on <= last_gap:
        return None
    if line.leans_on == line.id or line.refusal == "not_stored":
        # What it took up was never stored, or the disk refused it then, so it must not stand now.
        session.change(context=Context())
        return None
    session.change(line=line.id - 1)
    taken = Taken.of(line.utterance, Span(line.start_s, line.end_s), session.evening)
    # What was stored was on the record, and is not to be erased now, even where an earlier release missed a request.
    if taken.understood.care or taken.understood.doubted:
        session.change(context=Context())
        return None
    return taken


def _check_rules(today: Store, step: Step) -> Difference | None:
    history, seed = today.history, today.header.seed
    records = [record for record in step.records if isinstance(record, Moved | Stepped)]
    if len(records) > 1:
        history = journal.rebuild(opening(today.games), today.records)
    for at, record in enumerate(records):
        if at:
            journal.apply(history, records[at - 1])
        if isinstance(record, Moved):
            start = history.previous if record.replaces_last else history.position
            stored = record.move(start)
            move = start.decide(stored.commands, seed)
            if isinstance(move, Refusal):
                return Difference("rules", step.id, f"{_brief(record)} was allowed, and is now refused ({move.code}).")
            if move != stored:
                was, now = (list(Moved.of(each, step.id).events) for each in (stored, move))
                return Difference("rules", step.id, f"{_brief(record)} gave {was}, and now gives {now}.")
    return None


def _check_language(session: Session, step: Step, line: Line, taken: Taken) -> Difference | None:
    count = len(session.store.records)
    reply = session.take(taken)
    made = session.store.records[count:]
    stored = (*line.refused, *(c for each in step.records if isinstance(each, Moved) for c in each.commands))
    was = [_brief(each) for each in step.records if isinstance(each, Moved | Stepped)]
    now = [_brief(each, stored) for each in made if isinstance(each, Moved | Stepped)]
    attempted = [_commands(line.refused)] if line.refused else was
    attempts = [_commands(reply.refused, stored)] if reply.refused else now
    if attempted != attempts:
        meant, means = (" and ".join(each) or "no move" for each in (attempted, attempts))
        return Difference("language", step.id, f"“{line.utterance.text}” meant {meant}, and now means {means}.")
    if reply.refusal != line.refusal:
        result = f"is now refused for another reason ({reply.refusal})" if reply.refusal else "is now allowed"
        return Difference("rules", step.id, f"“{line.utterance.text}” was refused ({line.refusal}), and {result}.")
    return None


def _brief(record: Moved | Stepped, stored: _Commands = ()) -> str:
    return _commands(record.commands, stored) if isinstance(record, Moved) else record.kind


def _commands(commands: _Commands, stored: _Commands = ()) -> str:
    """Without empty fields, or those that the `stored` commands lack: a later release has added them."""
    known = {each["type"]: each for each in stored}
    given = (
        {
            name: value
            for name, value in each.items()
            if value not in (None, [], "") and name in known.get(each["type"], each)
        }
        for each in commands
    )
    return " and ".join(
        f"{fields.pop('type')} {fields}" if len(fields) > 1 else str(fields["type"]) for fields in given
    )
