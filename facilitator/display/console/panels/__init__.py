"""Each game's part of the console."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.text import Text

from facilitator.core.game import View
from facilitator.display.console import ink
from facilitator.display.console.layout import Form, Need, fault, rows
from facilitator.display.console.panels import plain
from facilitator.display.console.panels.panel import Layout
from facilitator.games.desert_rose import panel as desert_rose
from facilitator.games.pilgrimage import panel as pilgrimage
from facilitator.language.games import DIALECTS

PANELS: dict[str, Callable[[Any, int], Layout]] = {"pilgrimage": pilgrimage.lay_out, "desert-rose": desert_rose.lay_out}
"""By game: (its kind of view, the width) -> what to draw."""


def lay_out(view: View, width: int) -> Layout:
    try:
        return PANELS.get(view.game, plain.lay_out)(view, width)
    # A fault in a panel never ends the game.
    except Exception as error:
        return Layout(Text(), [[Form(Need.COUNT, fault(error))]])


def table_of(view: View) -> RenderableType:
    """The whole state, as tall as it needs to be."""
    return _Whole(view)


@dataclass(frozen=True)
class _Whole:
    view: View

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        game, width = self.view.game, options.max_width
        layout = lay_out(self.view, width)
        title = DIALECTS[game].wording.title if game in DIALECTS else game
        top = rows(ink.prose(" ", ink.joined([(title, ink.STRONG), layout.headline])), width)
        for row in (*top, *(row for part in layout.parts if part for row in part[-1].rows(width))):
            text = Text.assemble(*((segment.text, segment.style or "") for segment in row), no_wrap=True)
            text.rstrip()
            yield text
