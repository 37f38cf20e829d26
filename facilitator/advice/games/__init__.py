"""Each game's part in advice, by the game's name. A game without one still gets genre checks and recaps."""

from facilitator.advice.games import desert_rose, pilgrimage

ADVICE = {"pilgrimage": pilgrimage.ADVICE, "desert-rose": desert_rose.ADVICE}
