"""The Desert Rose in words."""

from facilitator.games.desert_rose.wording.announcements import announce
from facilitator.games.desert_rose.wording.answers import ANSWERS, secrets, status
from facilitator.games.desert_rose.wording.guide import guide
from facilitator.games.desert_rose.wording.refusals import refuse
from facilitator.language.wording import Wording

WORDING = Wording(
    title="The Desert Rose",
    author="Mark A. Robertson",
    announce=announce,
    refuse=refuse,
    guide=guide,
    status=status,
    answers=ANSWERS,
    secrets=secrets,
)
