"""How each game is spoken."""

from facilitator.language.desert_rose import slots as desert_rose
from facilitator.language.dialect import Dialect
from facilitator.language.pilgrimage import slots as pilgrimage

DIALECTS: dict[str, Dialect] = {"pilgrimage": pilgrimage.DIALECT, "desert-rose": desert_rose.DIALECT}
