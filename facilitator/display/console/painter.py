"""Turns one `Screen` into the rows of a terminal."""

from collections.abc import Callable
from dataclasses import dataclass

from rich.console import RenderableType
from rich.text import Text

from facilitator.core.game import View
from facilitator.display.console import covers, lead, panels, status, talk
from facilitator.display.console.layout import Form, Need, Part, Row, blank, fit, gap, quiet, rows
from facilitator.display.console.panels.panel import DrawnGames, Layout
from facilitator.display.console.transcript import transcript
from facilitator.session.screen import Screen

_TALL = 30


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
        """The lead hangs from the top and the table stands on the bottom, so that each is found where it was."""
        table = self._table(screen.view, width)
        header = [Form(Need.ALWAYS, status.header(screen, table.headline, width))]
        leading = [lead.banner(screen, table.calls, width, height >= _TALL), lead.bar(screen), *_guidance(screen)]
        trouble = status.trouble(screen)
        fixed = (part[0] for part in (header, *leading, trouble) if part and part[0].need == Need.ALWAYS)
        last, paged = talk.announcement(screen, width, height - sum(len(form.rows(width)) for form in fixed), page)
        told = [last, talk.suggestions(screen), *talk.asides(screen)]
        top = [header, gap(Need.LUXURY), *leading, gap(Need.CHOICE) if any(told) else [], *told, gap(Need.AIR)]
        rest = [*table.parts, transcript(screen.lines, width)]
        # On a small screen, room that is left over stays empty: more to read there would bury the lead.
        least = Need.SPARE if height >= _TALL else Need.COMFORT
        parts = [[form for form in part if form.need <= least] for part in (*top, *table.at_hand, *rest, trouble)]
        air = gap(Need.LUXURY, sum(map(bool, parts[len(top) :]))) if height >= _TALL else []
        airy, *fitted = fit([(part, width) for part in (air, *parts)], height)
        *sections, alarm = fitted[len(top) :]
        sections = [*sections[: len(table.at_hand)], *map(quiet, sections[len(table.at_hand) :])]
        above = [row for part in fitted[: len(top)] for row in part]
        below = [*(row for part in sections if part for row in (*blank(width, bool(airy)), *part)), *alarm]
        return [*above, *blank(width, height - len(above) - len(below)), *below], paged


def _guidance(screen: Screen) -> list[Part]:
    """Words to read out or agree to come before the answers, and an explanation after them."""
    said, why = [lead.examples(screen), lead.story(screen)], lead.why(screen)
    return [why, *said] if screen.guide.why_needed else [*said, why]


def footer(screen: Screen, steps: int, keys: str, width: int) -> Row:
    return rows(status.footer(screen, steps, keys, width), width)[0]
