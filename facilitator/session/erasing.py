"""Carries out an `Erase`, and takes its words out of the reply that is about to be given."""

from dataclasses import replace

from facilitator.core.texts import texts_in
from facilitator.session import guidance
from facilitator.session.effects import Erase, Result
from facilitator.session.evening import Standing
from facilitator.session.privacy import Span
from facilitator.session.storage.copies import without
from facilitator.session.storage.journal import Moved
from facilitator.session.storage.store import Store
from facilitator.text import counted, joined


def erase(store: Store, effect: Erase, result: Result) -> Result:
    evening, reply = result.evening, result.reply
    erasure, words = store.erase(evening.line, {*effect.lines, *_lines_during(store, effect.during, evening.line)})
    said = joined(reply.said, effect.counted and f"Forgotten: {counted(len(erasure.lines), 'line')}.")
    gone, spent = set(erasure.lines), _spent(store) if words else set()
    kept = {line.id for line in store.lines if line.own_words is not False} if spent else set()
    own = tuple(each for each in evening.own_lines if each.id not in gone and (each.id not in spent or each.id in kept))
    evening = evening.but(own_lines=own)
    if not words:
        return replace(result, evening=evening, reply=replace(reply, said=said))
    evening = evening.without_echoes().but(game=Standing.of(store.history, store.header.seed))
    # The guide asks again for any of the words that the game needs.
    said = joined(without(said, words), "All else that the move did stands.", guidance.guide(evening).task)
    events = tuple(event for event in reply.events if not any(each.text in words for each in texts_in([event])))
    return replace(result, evening=evening, reply=replace(reply, said=said, events=events, refused=(), erases=True))


def _lines_during(store: Store, during: Span | None, asking: int) -> list[int]:
    if during is None:
        return []
    spoken = [(line.id, Span(line.start_s, line.end_s)) for line in store.lines]
    moves = (record for record in store.records if isinstance(record, Moved) and record.gives)
    spoken += [(move.line, Span(move.at_s, move.at_s)) for move in moves if move.at_s is not None]
    return [line for line, span in spoken if line != asking and span.meets(during)]


def _spent(store: Store) -> set[int]:
    """The lines whose moves have no words left to erase."""
    moves = (record for record in store.records if isinstance(record, Moved) and record.gives)
    return {move.line for move in moves if all(map(store.is_erased, move.gives))}
