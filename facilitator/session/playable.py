"""What a session needs of a game."""

from collections.abc import Mapping
from typing import Protocol

from facilitator.advice.briefs import Advisable
from facilitator.core.history import Position
from facilitator.language.dialect import Spoken


class Playable(Spoken, Advisable, Protocol):
    """Its rules, its dialect and its advice."""


PlayableGames = Mapping[str, Playable]


def opening(games: PlayableGames) -> Position:
    """Before any of them is chosen."""
    return Position(games={name: game.rules for name, game in games.items()})
