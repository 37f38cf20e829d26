"""Who writes each game's chronicle."""

from facilitator.display.chronicle.chronicler import Chronicler
from facilitator.display.chronicle.desert_rose import DesertRoseChronicler
from facilitator.display.chronicle.pilgrimage import PilgrimageChronicler

CHRONICLERS: dict[str, type[Chronicler]] = {"pilgrimage": PilgrimageChronicler, "desert-rose": DesertRoseChronicler}
