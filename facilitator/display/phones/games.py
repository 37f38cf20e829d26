"""Each game's page."""

from facilitator.display.phones import desert_rose, pilgrimage
from facilitator.display.phones.sheet import Sheet

SHEETS: dict[str, Sheet] = {"pilgrimage": pilgrimage.SHEET, "desert-rose": desert_rose.SHEET}
