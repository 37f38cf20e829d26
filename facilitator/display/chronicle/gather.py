"""Gathers a session's story from the moves that stand and the narration around them."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from facilitator.core.history import GameChosen, Move
from facilitator.display.chronicle.chronicler import ChronicledGames
from facilitator.display.chronicle.story import Beat, Part, Story, ToldScene, details
from facilitator.session.playable import opening
from facilitator.session.replay import steps
from facilitator.session.storage.journal import Moved, Stepped
from facilitator.session.storage.store import Store
from facilitator.session.storage.transcript import Line


@dataclass(frozen=True)
class Said:
    line: Line
    words: str
    """Without a wake word that opens a move."""
    commands: tuple[dict[str, Any], ...]
    """Those that it made, even if they were taken back."""
    stands: bool
    """It made a move, and that was not taken back."""


def _all_talk(said: Said) -> str:
    return said.words if said.line.is_talk and (said.stands or said.line.outcome == "narration") else ""


def story_of(store: Store, games: ChronicledGames, narration: Callable[[Said], str] = _all_talk) -> Story:
    """`narration` gives what is kept of each line."""
    view, played = store.history.position.view(), store.header.started.date()
    happenings = _in_order(store)
    if view is None:
        spoken = ((narration(each), each.line.speaker) for each in happenings if isinstance(each, Said))
        talk = [Beat("narration", words, speaker) for words, speaker in spoken if words]
        return Story("An evening's talk", "", played, parts=_told([Part("Before the story", [ToldScene(beats=talk)])]))
    chronicler = games[view.game].chronicler(event for move in store.history.moves for event in move.public_events)
    position, playing = opening(store.games), False
    # Among named speakers, a line with no name would read as more from the last.
    nobody = "Someone" if any(line.speaker for line in store.lines) else None
    for each in happenings:
        if isinstance(each, Move) or each.stands:
            chronicler.moving()
        if isinstance(each, Said):
            if words := narration(each):
                chronicler.narrate(each.line.speaker or nobody, words)
            continue
        for event in each.events:
            position = position.after(Move((), (event,), each.draws))
            if isinstance(event, GameChosen):
                playing = event.game == view.game
            elif playing and (public := event.public()):
                chronicler.take(public, position.view)
    wording = games[view.game].dialect.wording
    world = details(("Tone", view.tone), ("Setting", view.setting))
    story = chronicler.finish(Story(wording.title, wording.author, played, view.over, "", world, view.facts), view)
    return replace(story, parts=_told(chronicler.parts))


def _told(parts: list[Part]) -> list[Part]:
    """Without the scenes and parts in which nothing happened."""
    kept = (Part(part.title, [scene for scene in part.scenes if scene.beats or scene.details]) for part in parts)
    return [part for part in kept if part.scenes]


def _in_order(store: Store) -> list[Said | Move]:
    return [each for _, each in sorted(_timed(store), key=lambda pair: pair[0])]


def _timed(store: Store) -> Iterator[tuple[float, Said | Move]]:
    """Moves keep the journal's order. Narration that was recognised late goes back to when it was spoken."""
    standing = dict(zip(_standing(store), store.history.moves, strict=True))
    wake_word = re.compile(rf"^{re.escape(store.preferences.wake_word)}\W+", re.IGNORECASE)
    now_s = 0.0
    for step in steps(store):
        line, moved = step.line, [record for record in step.records if isinstance(record, Moved)]
        moves = [standing[record.number] for record in moved if record.number in standing]
        now_s = max(now_s, line.start_s) if line else now_s
        if line:
            words = line.words if line.outcome == "narration" else wake_word.sub("", line.words)
            commands = tuple(command for record in moved for command in record.commands)
            yield now_s if moves else line.start_s, Said(line, words, commands, bool(moves))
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
