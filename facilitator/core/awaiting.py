"""Builds and reads the entries of a game's `awaited`."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from facilitator.core.game import Awaited, View


# Most entries stay the same from one state to the next, and building them is the greater part of a view's cost.
@lru_cache(maxsize=4096)
def awaits(move: str, players: tuple[str, ...] = (), needed: bool = False, **options: tuple[Any, ...]) -> Awaited:
    return Awaited(move=move, players=players, needed=needed, options=options)


def if_any(move: str, players: Iterable[str], needed: bool = False, **options: tuple[Any, ...]) -> tuple[Awaited, ...]:
    """A move of certain players, if there are any."""
    names = tuple(players)
    return (awaits(move, names, needed, **options),) if names else ()


def allows(view: View, move: str, player: str | None = None) -> bool:
    """Whether the move can be made now: by that player, or by anybody."""
    return any(each.move == move and (player is None or player in each.players) for each in view.awaited)


def waits_for(view: View, move: str) -> tuple[str, ...]:
    """The players by whose making of this move the game goes on."""
    return tuple(
        dict.fromkeys(who for each in view.awaited if each.move == move and each.needed for who in each.players)
    )
