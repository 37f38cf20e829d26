"""Settles who makes a move, and asks where a guess could spend what is another player's."""

from dataclasses import dataclass

from facilitator.core.game import View
from facilitator.language.reading import names
from facilitator.language.reading.reader import Intent


@dataclass(frozen=True)
class Voice:
    speaker: str | None = None
    doubtful: bool = False

    @property
    def known(self) -> str | None:
        return None if self.doubtful else self.speaker


@dataclass(frozen=True)
class Unsettled:
    """It could be any of these. The guess, if any, is put to the table."""

    players: tuple[str, ...]
    guess: str | None = None


def awaited_from(move: str, view: View) -> tuple[str, ...]:
    """Who is meant by default: those whom the game waits for, or else all who may."""
    entries = [each for each in view.awaited if each.move == move]
    chosen = [each for each in entries if each.needed] or entries
    return tuple(dict.fromkeys(player for each in chosen for player in each.players))


def is_awaited(move: str, player: str | None, view: View) -> bool:
    entries = (each.players for each in view.awaited if each.move == move)
    return any(player is None or not players or player in players for players in entries)


def mover(intent: Intent, personal: bool, voice: Voice, view: View | None) -> str | Unsettled | None:
    """None leaves it to the rules."""
    if named := intent.get("player"):
        return names.seated_as(named, view) or str(named)
    awaited = awaited_from(intent.name, view) if view else ()
    if not (personal or intent.get("me")):
        return voice.known if voice.known in awaited else None
    if voice.known:
        return voice.known
    if view is None or not view.players:
        return Unsettled(())
    if voice.doubtful and personal:
        guess = awaited[0] if len(awaited) == 1 else voice.speaker
        return Unsettled(awaited or tuple(view.players), guess)
    if len(awaited) == 1:
        return awaited[0]
    if not awaited and view.turn:
        return view.turn
    return Unsettled(awaited or tuple(view.players), voice.speaker if voice.speaker in awaited else None)
