"""The Desert Rose on a phone: the Motive and the hand."""

from pathlib import Path

from facilitator.display.phones.sheet import PhoneSheet, Submitted
from facilitator.games.desert_rose.rules import cards
from facilitator.games.desert_rose.rules.commands import Bid, Cash, PickMotive, Show
from facilitator.games.desert_rose.rules.tokens import DRIVES, Tokens
from facilitator.games.desert_rose.wording import names


def _tokens(form: Submitted, heap: str) -> Tokens:
    return Tokens.of(form.number(f"{heap}-{drive}") for drive in DRIVES)


SHEET = PhoneSheet(
    template=Path(__file__).parent / "templates" / "phone.html",
    style=Path(__file__).parent / "templates" / "phone.css",
    words={"names": names, "cards": cards, "drives": DRIVES},
    moves={
        "pick_motive": lambda player, form: PickMotive(player=player, motive=form.text("motive")),
        "cash": lambda player, form: Cash(player=player, cards=form.numbers("card"), choice=_tokens(form, "choice")),
        "show": lambda player, form: Show(player=player, cards=form.numbers("card")),
        "bid": lambda player, form: Bid(
            player=player, tokens=_tokens(form, "bid"), cards=form.numbers("card"), choice=_tokens(form, "choice")
        ),
    },
)
