"""The Desert Rose in words."""

from facilitator.language.desert_rose.announcements import announce
from facilitator.language.desert_rose.answers import ANSWERS, secrets, status
from facilitator.language.desert_rose.guide import guide
from facilitator.language.desert_rose.refusals import refuse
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
