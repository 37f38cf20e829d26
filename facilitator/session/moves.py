"""Decides moves, takes them back, and says what they did."""

from collections.abc import Sequence

from facilitator.core.game import Command, Refusal, refuse
from facilitator.core.history import Move, Position
from facilitator.core.table import PlayerRenamed, Renamed
from facilitator.language import speech
from facilitator.language.reading import names
from facilitator.session.effects import Result, Write
from facilitator.session.evening import Evening
from facilitator.session.playable import PlayableGames
from facilitator.session.reply import Reply
from facilitator.session.storage.journal import Moved, Stepped
from facilitator.text import joined

_SEEN_BEFORE = "This draw was seen before an undo: chance falls the same way again, and only added dice are new."
_DEALT = "Whoever has looked at what it dealt has seen that, and the same would be dealt again."


def make(evening: Evening, commands: Sequence[Command], replaces_last: bool = False, timed: bool = True) -> Result:
    """One that is not `timed` was prepared ahead, so no request to forget a stretch of the evening means it."""
    game, games = evening.game, evening.games
    if replaces_last and not game.last:
        return Result(evening, _refused(refuse("nothing_to_undo"), game.position, games))
    before = game.start(replaces_last)
    if _hangs_on_a_secret(before, commands, game.seed):
        return Result(evening, _refused(refuse("secret_first"), before, games, commands))
    move = before.decide(commands, game.seed)
    if isinstance(move, Refusal):
        return Result(evening, _refused(move, _refused_at(before, commands, game.seed), games, commands))
    seen = before.draws < min(move.draws, game.draws_seen) and any(event.reveals for event in move.events)
    taken_back = replaces_last and game.last and f"In place of the last move. {_seen(game.last, game.position, games)}"
    after = game.after(move, replaces_last)
    told = speech.announce(move.public_events, after.view, games)
    said = joined(taken_back, told, speech.remark(game.view, after.view, games), seen and _SEEN_BEFORE)
    record = Moved.of(move, evening.line, replaces_last, evening.spoken.start_s if timed else None)
    return Result(evening.but(game=after), Reply("acted", " ".join(said.split()), move.public_events), (Write(record),))


def undo(evening: Evening) -> Result:
    position, move, games = evening.game.position, evening.game.last, evening.games
    if move is None:
        return Result(evening, _refused(refuse("nothing_to_undo"), position, games))
    first = speech.announce(move.public_events[:1], position.view(), games) or _told(move, position, games)
    seen = _seen(move, position, games)
    said = f"Taken back. {seen}" if first and first in seen else f"Taken back: {first or 'the last move.'} {seen}"
    return Result(evening, Reply("acted", said.strip()), (Write(Stepped(kind="undo", line=evening.line)),))


def redo(evening: Evening) -> Result:
    position, move, games = evening.game.position, evening.game.undone, evening.games
    if move is None:
        return Result(evening, _refused(refuse("nothing_to_redo"), position, games))
    said = f"Made again: {_told(move, position.after(move), games) or 'the last move.'}"
    return Result(evening, Reply("acted", said, move.public_events), (Write(Stepped(kind="redo", line=evening.line)),))


def misheard_names(reply: Reply) -> dict[str, str]:
    """A name that was put right, under the way that it had been heard."""
    return {
        event.was: name
        for event in reply.events
        if isinstance(event, Renamed | PlayerRenamed)
        and (name := event.character if isinstance(event, Renamed) else event.player) != event.was
        and names.could_be_misheard(event.was, name)
    }


def _told(move: Move, after: Position, games: PlayableGames) -> str:
    return speech.announce(move.public_events, after.view(), games)


def _seen(move: Move, after: Position, games: PlayableGames) -> str:
    shown = [event.public() for event in move.events if event.reveals]
    seen = speech.announce([event for event in shown if event], after.view(), games)
    dealt = any(event.public() is not event for event in move.events) and not any(c.private for c in move.commands)
    return f"{f'Already seen by all: {seen}' if seen else ''} {_DEALT * dealt}".strip()


def _hangs_on_a_secret(position: Position, commands: Sequence[Command], seed: int) -> bool:
    """Whether a later move needs what a card holds. Its refusal would then tell of the card, and leave it hidden."""
    without = [command for command in commands[:-1] if not command.uses_secret()] + list(commands[-1:])
    return len(without) < len(commands) and isinstance(position.decide(without, seed), Refusal)


def _refused_at(position: Position, commands: Sequence[Command], seed: int) -> Position:
    """Where the refused command stood, unless getting there would show what has not been drawn or played."""
    for command in commands:
        move = position.decide([command], seed)
        if isinstance(move, Refusal) or any(event.reveals for event in move.events):
            break
        position = position.after(move)
    return position


def _refused(refusal: Refusal, position: Position, games: PlayableGames, commands: Sequence[Command] = ()) -> Reply:
    said = speech.refuse(refusal, position.view(), games)
    if len(commands) > 1:
        said += " None of those moves was made."
    spoken = tuple(command.model_dump(mode="json") for command in commands if not command.private)
    return Reply("refused", said, refusal=refusal.code, refused=spoken)
