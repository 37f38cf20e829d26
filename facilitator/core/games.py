"""The games that can be played."""

from typing import Any

from facilitator.core.game import Game
from facilitator.games.desert_rose import rules as desert_rose
from facilitator.games.pilgrimage import rules as pilgrimage

GAMES: dict[str, Game[Any]] = {game.name: game for game in (pilgrimage.GAME, desert_rose.GAME)}
