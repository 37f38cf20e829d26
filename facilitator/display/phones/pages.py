"""Draws one seat's page, from that seat's view and two sentences that the whole table has."""

from dataclasses import dataclass

from facilitator.display.phones.games import SHEETS
from facilitator.display.templating import environment
from facilitator.rules.game import View

_TEMPLATES = environment("facilitator.display.phones")


@dataclass(frozen=True)
class News:
    task: str = ""
    who: tuple[str, ...] = ()
    said: str = ""


def page(view: View, player: str, news: News) -> str:
    def can(move: str) -> bool:
        return any(each.move == move and player in each.players for each in view.awaited)

    sheet = SHEETS[view.game]
    return _TEMPLATES.get_template(sheet.template).render(view=view, player=player, news=news, can=can, **sheet.words)
