"""Pilgrimage in words."""

from facilitator.language.pilgrimage import names
from facilitator.language.pilgrimage.announcements import announce
from facilitator.language.pilgrimage.answers import ANSWERS, status
from facilitator.language.pilgrimage.guide import guide
from facilitator.language.pilgrimage.refusals import refuse
from facilitator.language.wording import Wording
from facilitator.rules.pilgrimage.view import PilgrimageView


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
)
