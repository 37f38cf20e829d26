"""Gathers a session's story from the moves that stand and the narration around them."""

import re
from collections.abc import Iterator
from dataclasses import replace

from facilitator.core.history import GameChosen, Move
from facilitator.display.chronicle.chronicler import ChronicledGames
from facilitator.display.chronicle.story import Beat, Part, Story, ToldScene, details
from facilitator.session.playable import opening
from facilitator.session.replay import steps
from facilitator.session.storage.journal import Moved, Stepped
from facilitator.session.storage.store import Store
from facilitator.session.storage.transcript import Line


def story_of(store: Store, games: ChronicledGames) -> Story:
    view, played = store.history.position.view(), store.header.started.date()
    happenings = _in_order(store)
    if view is None:
        talk = [Beat("narration", line.words, line.speaker) for line in happenings if isinstance(line, Line)]
        return Story("An evening's talk", "", played, parts=_told([Part("Before the story", [ToldScene(beats=talk)])]))
    chronicler = games[view.game].chronicler(event for move in store.history.moves for event in move.public_events)
    position, playing = opening(store.games), False
    wake_word = re.compile(rf"^{re.escape(store.preferences.wake_word)}\W+", re.IGNORECASE)
    # Among named speakers, a line with no name would read as more from the last.
    nobody = "Someone" if any(line.speaker for line in store.lines) else None
    for each in happenings:
        if isinstance(each, Line):
            words = each.words if each.outcome == "narration" else wake_word.sub("", each.words)
            chronicler.narrate(each.speaker or nobody, words)
            continue
        for event in each.events:
            position = position.after(Move((), (event,), each.draws))
            if isinstance(event, GameChosen):
                playing = event.game == view.game
            elif playing and (public := event.public()):
                chronicler.take(public, position.view)
    wording = games[view.game].dialect.wording
    world = details(("Tone", view.tone), ("Setting", view.setting))
    story = chronicler.finish(Story(wording.title, wording.author, played, view.over, world, view.facts), view)
    return replace(story, parts=_told(chronicler.parts))


def _told(parts: list[Part]) -> list[Part]:
    """Without the scenes and parts in which nothing happened."""
    kept = (Part(part.title, [scene for scene in part.scenes if scene.beats or scene.details]) for part in parts)
    return [part for part in kept if part.scenes]


def _in_order(store: Store) -> list[Line | Move]:
    return [each for _, each in sorted(_timed(store), key=lambda pair: pair[0])]


def _timed(store: Store) -> Iterator[tuple[float, Line | Move]]:
    """Moves keep the journal's order. Narration that was recognised late goes back to when it was spoken."""
    standing = dict(zip(_standing(store), store.history.moves, strict=True))
    now_s = 0.0
    for step in steps(store):
        line, moved = step.line, [record.number for record in step.records if isinstance(record, Moved)]
        moves = [standing[number] for number in moved if number in standing]
        now_s = max(now_s, line.start_s) if line else now_s
        if line and line.is_talk and (moves or line.outcome == "narration"):
            yield now_s if moves else line.start_s, line
        yield from ((now_s, move) for move in moves)


def _standing(store: Store) -> list[int]:
    """The numbers of the records whose moves were not taken back."""
    made: list[int] = []
    undone: list[int] = []
    for record in store.records:
        if isinstance(record, Moved):
            if record.replaces_last:
                made.pop()
            made.append(record.number)
        elif isinstance(record, Stepped):
            source, target = (made, undone) if record.kind == "undo" else (undone, made)
            target.append(source.pop())
    return made
