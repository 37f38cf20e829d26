"""The games, each whole in its own folder."""

from collections.abc import Mapping
from types import MappingProxyType

from facilitator.games import desert_rose, pilgrimage
from facilitator.games.record import GameRecord

GAMES: Mapping[str, GameRecord] = MappingProxyType(
    {game.rules.name: game for game in (pilgrimage.RECORD, desert_rose.RECORD)}
)
"""By name, in the order in which a table is offered them."""
