"""The Desert Rose, by Mark A. Robertson."""

from facilitator.games.desert_rose import advice, chronicle, dialect, panel, phone, rules, scripting
from facilitator.games.record import GameRecord

RECORD = GameRecord(
    rules=rules.GAME,
    dialect=dialect.DIALECT,
    advice=advice.ADVICE,
    panel=panel.lay_out,
    phone=phone.SHEET,
    chronicler=chronicle.DesertRoseChronicler,
    sayings=scripting.SAYINGS,
)
