"""Draws one seat's page, from that seat's view and two sentences that the whole table has."""

from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

from jinja2 import Template

from facilitator.core.awaiting import allows
from facilitator.core.game import View
from facilitator.display.phones.sheet import PhoneSheet
from facilitator.display.templating import environment

_TEMPLATES = environment("facilitator.display.phones")


@dataclass(frozen=True)
class News:
    task: str = ""
    who: tuple[str, ...] = ()
    said: str = ""


@cache
def _template(path: Path) -> Template:
    return _TEMPLATES.from_string(path.read_text(encoding="utf-8"))


def page(sheet: PhoneSheet, view: View, player: str, news: News) -> str:
    can = partial(allows, view, player=player)
    return _template(sheet.template).render(view=view, player=player, news=news, can=can, **sheet.words)
