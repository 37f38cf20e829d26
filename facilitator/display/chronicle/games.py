"""Who writes each game's chronicle."""

from facilitator.display.chronicle.chronicler import Chronicler
from facilitator.games.desert_rose.chronicle import DesertRoseChronicler
from facilitator.games.pilgrimage.chronicle import PilgrimageChronicler

CHRONICLERS: dict[str, type[Chronicler]] = {"pilgrimage": PilgrimageChronicler, "desert-rose": DesertRoseChronicler}
