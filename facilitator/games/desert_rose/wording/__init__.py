"""The Desert Rose in words."""

from facilitator.games.desert_rose.wording.announcements import announce, remark
from facilitator.games.desert_rose.wording.answers import ANSWERS, secret_aloud, secrets, status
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
    secret_aloud=secret_aloud,
    remark=remark,
    passage=(
        "I told the facilitator that I would drop out. I bid for peace, I ante with control, "
        "I spend empathy on hedonism. One, two, three, four, five, six: shall I raise or refuse? "
        "I choose the yellow road home."
    ),
)
