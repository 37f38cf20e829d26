"""Each game's page."""

from facilitator.display.phones.sheet import Sheet
from facilitator.games.desert_rose import phone as desert_rose
from facilitator.games.pilgrimage import phone as pilgrimage

SHEETS: dict[str, Sheet] = {"pilgrimage": pilgrimage.SHEET, "desert-rose": desert_rose.SHEET}
