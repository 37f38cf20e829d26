"""Pilgrimage, by Bryan Hansel."""

from facilitator.games.pilgrimage import advice, chronicle, dialect, panel, phone, rules, scripting
from facilitator.games.record import GameRecord

RECORD = GameRecord(
    rules=rules.GAME,
    dialect=dialect.DIALECT,
    advice=advice.ADVICE,
    panel=panel.lay_out,
    phone=phone.SHEET,
    chronicler=chronicle.PilgrimageChronicler,
    sayings=scripting.SAYINGS,
)
