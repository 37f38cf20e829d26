"""Makes moves and takes them back: decided, then stored, and only then announced."""

from collections.abc import Sequence

from facilitator.core.game import Command, Refusal, refuse
from facilitator.core.history import Move, Position
from facilitator.core.table import PlayerRenamed, Renamed
from facilitator.language import speech
from facilitator.language.reading import names
from facilitator.session.playable import PlayableGames
from facilitator.session.reply import Reply
from facilitator.session.storage.journal import Moved, Stepped
from facilitator.session.storage.store import Store

_SEEN_BEFORE = "This draw was seen before an undo: chance falls the same way again, and only added dice are new."
_DEALT = "Whoever has looked at what it dealt has seen that, and the same would be dealt again."


def start_of(store: Store, replaces_last: bool) -> Position:
    return store.history.previous if replaces_last else store.history.position


def make(store: Store, line: int, commands: Sequence[Command], replaces_last: bool = False) -> Reply:
    history, games = store.history, store.games
    if replaces_last and not history.moves:
        return _refused(refuse("nothing_to_undo"), history.position, games)
    before = start_of(store, replaces_last)
    if _hangs_on_a_secret(before, commands, store.header.seed):
        return _refused(refuse("secret_first"), before, games, commands)
    move = before.decide(commands, store.header.seed)
    if isinstance(move, Refusal):
        return _refused(move, _refused_at(before, commands, store.header.seed), games, commands)
    seen = before.draws < min(move.draws, history.draws_seen) and any(event.reveals for event in move.events)
    taken_back = (
        f"In place of the last move. {_seen(history.moves[-1], history.position, games)}" if replaces_last else ""
    )
    # The sentences are made first, so that a fault in them leaves no move stored and untold.
    said = _told(move, before.after(move), games)
    store.record(Moved.of(move, line, replaces_last))
    return Reply("acted", " ".join(f"{taken_back} {said} {_SEEN_BEFORE * seen}".split()), move.public_events)


def undo(store: Store, line: int) -> Reply:
    position = store.history.position
    if not store.history.moves:
        return _refused(refuse("nothing_to_undo"), position, store.games)
    move = store.history.moves[-1]
    first = speech.announce(move.public_events[:1], position.view(), store.games) or _told(move, position, store.games)
    seen = _seen(move, position, store.games)
    said = f"Taken back. {seen}" if first and first in seen else f"Taken back: {first or 'the last move.'} {seen}"
    store.record(Stepped(kind="undo", line=line))
    return Reply("acted", said.strip())


def redo(store: Store, line: int) -> Reply:
    if not store.history.undone:
        return _refused(refuse("nothing_to_redo"), store.history.position, store.games)
    move = store.history.undone[-1]
    said = _told(move, store.history.position.after(move), store.games)
    store.record(Stepped(kind="redo", line=line))
    return Reply("acted", f"Made again: {said}", move.public_events)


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
