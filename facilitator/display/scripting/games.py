"""How each game's commands are said in a script."""

from facilitator.display.scripting.sayings import Sayings
from facilitator.games.desert_rose import scripting as desert_rose
from facilitator.games.pilgrimage import scripting as pilgrimage

SAYINGS: dict[str, Sayings] = {"pilgrimage": pilgrimage.SAYINGS, "desert-rose": desert_rose.SAYINGS}
