"""Turns one `Screen` into the rows of a terminal."""

from collections.abc import Callable
from dataclasses import dataclass

from rich.console import RenderableType
from rich.segment import Segment
from rich.text import Text

from facilitator.core.game import View
from facilitator.display.console import covers, panels, status, talk
from facilitator.display.console.layout import WIDE, Form, Need, Part, Row, blank, fit, gap, rows
from facilitator.display.console.panels.panel import DrawnGames, Layout
from facilitator.display.console.transcript import transcript
from facilitator.session.screen import Screen

_GUTTER = 2
_TALK_SHARE = 0.62


@dataclass(frozen=True)
class Picture:
    rows: list[Row]
    paged: bool = False
    """Something did not fit, and the next page shows more of it."""


class Painter:
    """Keeps the drawn table for as long as the game stands still, since talk changes the screen far more often."""

    def __init__(self, games: DrawnGames) -> None:
        self._games = games
        self._drawn: tuple[View, int, Layout] | None = None

    def paint(
        self, screen: Screen, width: int, height: int, page: int = 0, codes: Callable[[], RenderableType] | None = None
    ) -> Picture:
        """Exactly `height` rows, for all that is above the microphone's row. `codes` take the table's place."""
        if screen.peek:
            drawn, paged = covers.peek(screen.peek, width, height), False
        elif codes:
            drawn, paged = covers.phones(screen, codes, width, height, page)
        else:
            drawn, paged = self._game(screen, width, height, page)
        return Picture([*drawn, *blank(width, height - len(drawn))][:height], paged)

    def _table(self, view: View | None, width: int) -> Layout:
        if view is None:
            return Layout(Text(), [])
        if not (self._drawn and self._drawn[0] is view and self._drawn[1] == width):
            self._drawn = (view, width, panels.lay_out(self._games, view, width))
        return self._drawn[2]

    def _game(self, screen: Screen, width: int, height: int, page: int) -> tuple[list[Row], bool]:
        """The table hangs from the top and the talk stands on the bottom, so that each is found where it was."""
        table = self._table(screen.view, width)
        talk_width = int(width * _TALK_SHARE) if width >= WIDE else width
        header = [Form(Need.ALWAYS, status.header(screen, table.headline, width))]
        room = height - len(header[0].rows(width))
        spoken, paged = _talk(screen, talk_width, room, page)
        latest: Part = gap(Need.DETAIL) if screen.lines else []
        parts = [(header, width), *((part, talk_width) for part in spoken), *((part, width) for part in table.parts)]
        air = gap(Need.SPARE, sum(map(bool, table.parts))) if width >= WIDE else []
        _, top, *fitted, _ = fit([(air, width), *parts, (latest, width)], height)
        below = [row for part in fitted[: len(spoken)] for row in part]
        sections = [part for part in fitted[len(spoken) :] if part]
        airy = width >= WIDE and sum(map(len, (top, *fitted))) + len(sections) < height
        above = [*top, *(row for part in sections for row in (*blank(width, airy), *part))]
        spare = height - len(above) - len(below)
        if talk_width == width:
            return [*above, *transcript(screen.lines, width, spare), *below], paged
        left = [*blank(talk_width, spare), *below]
        right = transcript(screen.lines, width - talk_width - _GUTTER, len(left))
        return [*above, *([*a, Segment(" " * _GUTTER), *b] for a, b in zip(left, right, strict=True))], paged


def _talk(screen: Screen, width: int, room: int, page: int) -> tuple[list[Part], bool]:
    guide = [
        talk.banner(screen, width),
        talk.task(screen),
        talk.why(screen),
        talk.examples(screen),
        status.trouble(screen),
        gap(Need.LUXURY),
    ]
    taken = sum(len(part[0].rows(width)) for part in guide if part and part[0].need == Need.ALWAYS)
    announcement, paged = talk.announcement(screen, width, room - taken, page)
    return [announcement, talk.suggestions(screen), *talk.asides(screen), *guide], paged


def footer(screen: Screen, steps: int, keys: str, width: int) -> Row:
    return rows(status.footer(screen, steps, keys, width), width)[0]
