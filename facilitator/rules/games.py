"""The games that can be played."""

from typing import Any

from facilitator.rules import desert_rose, pilgrimage
from facilitator.rules.game import Game

GAMES: dict[str, Game[Any]] = {game.name: game for game in (pilgrimage.GAME, desert_rose.GAME)}
