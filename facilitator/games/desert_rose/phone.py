"""The Desert Rose on a phone: the Motive and the hand."""

from pathlib import Path
from typing import Any

from facilitator.display.phones.sheet import PhoneSheet, Submitted
from facilitator.games.desert_rose.rules import cards
from facilitator.games.desert_rose.rules.commands import Bid, Cash, PickMotive, ReportDraw, Show, TellMotive
from facilitator.games.desert_rose.rules.tokens import DRIVES, Tokens
from facilitator.games.desert_rose.wording import names


def _tokens(form: Submitted, heap: str) -> Tokens:
    return Tokens.of(form.number(f"{heap}-{drive}") for drive in DRIVES)


def _cards(form: Submitted) -> dict[str, Any]:
    return {"cards": form.numbers("card"), "faces": tuple(filter(None, form.fields.get("face", [])))}


SHEET = PhoneSheet(
    template=Path(__file__).parent / "templates" / "phone.html",
    style=Path(__file__).parent / "templates" / "phone.css",
    words={"names": names, "cards": cards, "drives": DRIVES},
    moves={
        "pick_motive": lambda player, form: PickMotive(player=player, motive=form.text("motive")),
        "cash": lambda player, form: Cash(player=player, choice=_tokens(form, "choice"), **_cards(form)),
        "show": lambda player, form: Show(player=player, **_cards(form)),
        "report_draw": lambda player, form: ReportDraw(player=player, rose=form.text("drawn") == cards.ROSE),
        "tell_motive": lambda player, form: TellMotive(player=player, motive=form.text("motive")),
        "bid": lambda player, form: Bid(
            player=player, tokens=_tokens(form, "bid"), choice=_tokens(form, "choice"), **_cards(form)
        ),
    },
)
