"""Each game's part in advice, by the game's name. A game without one still gets genre checks and recaps."""

from facilitator.games.desert_rose import advice as desert_rose
from facilitator.games.pilgrimage import advice as pilgrimage

ADVICE = {"pilgrimage": pilgrimage.ADVICE, "desert-rose": desert_rose.ADVICE}
