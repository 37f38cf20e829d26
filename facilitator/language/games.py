"""How each game is spoken."""

from facilitator.games.desert_rose import dialect as desert_rose
from facilitator.games.pilgrimage import dialect as pilgrimage
from facilitator.language.dialect import Dialect

DIALECTS: dict[str, Dialect] = {"pilgrimage": pilgrimage.DIALECT, "desert-rose": desert_rose.DIALECT}
