"""Builds the entries of a game's `awaited`."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from facilitator.core.game import Awaited


# Most entries stay the same from one state to the next, and building them is the greater part of a view's cost.
@lru_cache(maxsize=4096)
def awaits(move: str, players: tuple[str, ...] = (), needed: bool = False, **options: tuple[Any, ...]) -> Awaited:
    return Awaited(move=move, players=players, needed=needed, options=options)


def if_any(move: str, players: Iterable[str], needed: bool = False, **options: tuple[Any, ...]) -> tuple[Awaited, ...]:
    """A move of certain players, if there are any."""
    names = tuple(players)
    return (awaits(move, names, needed, **options),) if names else ()
