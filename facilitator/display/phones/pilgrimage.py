"""Pilgrimage on a phone: the sheet, and a face-down card for the setting game."""

import re

from facilitator.display.phones.sheet import Form, Sheet
from facilitator.language.pilgrimage import names
from facilitator.rules.pilgrimage.commands import PlayCardUnseen
from facilitator.rules.table import MAX_TEXT_CHARS
from facilitator.text import clean


def _card(player: str, form: Form) -> PlayCardUnseen:
    items = tuple(filter(None, map(clean, re.split(r"[,;，、\n]", form.text("items")))))
    return PlayCardUnseen(player=player, rank=form.number("rank"), items=items)


SHEET = Sheet(
    template="pilgrimage.html",
    words={"names": names, "max_chars": MAX_TEXT_CHARS},
    moves={"play_card_unseen": _card},
)
