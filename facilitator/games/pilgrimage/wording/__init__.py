"""Pilgrimage in words."""

from facilitator.games.pilgrimage.rules.view import PilgrimageView
from facilitator.games.pilgrimage.wording import names
from facilitator.games.pilgrimage.wording.announcements import announce
from facilitator.games.pilgrimage.wording.answers import ANSWERS, status
from facilitator.games.pilgrimage.wording.guide import guide
from facilitator.games.pilgrimage.wording.refusals import refuse
from facilitator.language.wording import Wording


def _secrets(view: PilgrimageView) -> tuple[str, ...]:
    card = view.setting_game.my_card if view.setting_game else None
    return (f"Face down: card {card.rank}, {names.quoted(card.items) or 'blank'}",) if card else ()


WORDING = Wording(
    title="Pilgrimage",
    author="Bryan Hansel",
    announce=announce,
    refuse=refuse,
    guide=guide,
    status=status,
    answers=ANSWERS,
    secrets=_secrets,
    passage=(
        "I told the facilitator that I would seek the rose. I go north, I use my trait, "
        "I spend my wealth on a new path. One, two, three, four, five, six: shall I help or refuse? "
        "I choose the yellow road home."
    ),
)
