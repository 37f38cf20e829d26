"""Each game's part of the console."""

from dataclasses import dataclass

from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.text import Text

from facilitator.core.game import View
from facilitator.display.console import ink
from facilitator.display.console.layout import Form, Need, fault, rows
from facilitator.display.console.panels.panel import DrawnGames, Layout


def lay_out(games: DrawnGames, view: View, width: int) -> Layout:
    try:
        return games[view.game].panel(view, width)
    # A fault in a panel never ends the game.
    except Exception as error:
        return Layout(Text(), [[Form(Need.COUNT, fault(error))]])


def table_of(games: DrawnGames, view: View) -> RenderableType:
    """The whole state, as tall as it needs to be."""
    return _Whole(games, view)


@dataclass(frozen=True)
class _Whole:
    games: DrawnGames
    view: View

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        game, width = self.view.game, options.max_width
        layout = lay_out(self.games, self.view, width)
        title = self.games[game].dialect.wording.title
        top = rows(ink.prose(" ", ink.joined([(title, ink.STRONG), layout.headline])), width)
        for row in (*top, *(row for part in (*layout.at_hand, *layout.parts) if part for row in part[-1].rows(width))):
            text = Text.assemble(*((segment.text, segment.style or "") for segment in row), no_wrap=True)
            text.rstrip()
            yield text
