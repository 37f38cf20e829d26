"""How each game's commands are said in a script."""

from facilitator.display.scripting import desert_rose, pilgrimage
from facilitator.display.scripting.sayings import Sayings

SAYINGS: dict[str, Sayings] = {"pilgrimage": pilgrimage.SAYINGS, "desert-rose": desert_rose.SAYINGS}
