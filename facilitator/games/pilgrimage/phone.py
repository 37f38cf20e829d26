"""Pilgrimage on a phone: the sheet, and a face-down card for the setting game."""

import re
from pathlib import Path

from facilitator.core.table import MAX_TEXT_CHARS
from facilitator.display.phones.sheet import PhoneSheet, Submitted
from facilitator.games.pilgrimage.rules.commands import PlayCardUnseen
from facilitator.games.pilgrimage.wording import names
from facilitator.games.pilgrimage.world import setting_of
from facilitator.text import clean


def _card(player: str, form: Submitted) -> PlayCardUnseen:
    items = tuple(filter(None, map(clean, re.split(r"[,;，、\n]", form.text("items")))))
    return PlayCardUnseen(player=player, rank=form.number("rank"), items=items)


SHEET = PhoneSheet(
    template=Path(__file__).parent / "templates" / "phone.html",
    words={"names": names, "setting_of": setting_of, "max_chars": MAX_TEXT_CHARS},
    moves={"play_card_unseen": _card},
)
