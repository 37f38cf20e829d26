"""What a game gives the console, and the pieces that all games share."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from rich.console import Group, RenderableType
from rich.rule import Rule
from rich.table import Table
from rich.text import Text

from facilitator.core.game import View
from facilitator.display.console import ink
from facilitator.display.console.layout import Form, Need, Part
from facilitator.language.dialect import Spoken

_LATEST_FACTS = 3
_GAP = 2
_TAG_CELLS = 9


@dataclass(frozen=True)
class Layout:
    headline: Text
    """Follows the game's title, in the top row."""
    parts: list[Part]
    """The state of the game. It is drawn faintly."""
    at_hand: Sequence[Part] = ()
    """What the awaited player has to look at. It stands above the rest, at full strength."""
    calls: Mapping[str, str] = field(default_factory=dict)
    """By the guide's step, a word for what is asked. It stands in large letters after the player's name."""


def name(view: View, player: str, cells: int, character: bool = True) -> Text:
    """With a mark on whoever has the turn. The character is the first thing to be cut."""
    seat = view.players[player]
    text = ink.line(
        f"{ink.AWAITED} " if player == view.turn else "  ",
        (player, ink.FAINT if seat.away or seat.left else ink.STRONG),
        f" as {seat.character}" if character else "",
    )
    text.truncate(cells, overflow="ellipsis")
    return text


def tag(view: View, player: str) -> Text:
    """A short name for running text."""
    mark = f"{ink.AWAITED} " if player == view.turn else ""
    return ink.line(mark, (ink.short(player, _TAG_CELLS), ink.STRONG))


def name_cells(width: int) -> int:
    return width * 3 // 10


def seats(headings: Sequence[ink.Piece], rows: Sequence[Sequence[Text]]) -> RenderableType:
    """A row for each player, under headings that are set in a rule. The last column takes the room that is left."""
    titles = [ink.line(("── ", ink.FAINT), (str(headings[0]), ink.STRONG))]
    titles += [ink.line(each) for each in headings[1:]]
    cells = [[ink.line(" ", row[0]), *row[1:]] for row in rows]
    widths = [max(cell.cell_len for cell in column) + _GAP for column in zip(titles, *cells, strict=True)]
    grid = Table.grid(expand=True)
    for width in widths[:-1]:
        grid.add_column(width=width)
    grid.add_column(ratio=1)
    for row in cells:
        grid.add_row(*row)
    ruled = (_ruled(title, width) for title, width in zip(titles[:-1], widths, strict=False))
    return Group(Rule(ink.line(*ruled, titles[-1]), align="left", style=ink.FAINT), grid)


def _ruled(title: Text, width: int) -> Text:
    dashes = width - title.cell_len - _GAP
    return ink.line(title, (f" {'─' * dashes} " if dashes else " " * _GAP, ink.FAINT))


def absence(view: View, player: str) -> str:
    seat = view.players[player]
    return "left" if seat.left else "away" if seat.away else ""


def world(view: View) -> Part:
    """The tone, the setting and the facts. They matter most while they are being agreed."""
    told = [(label, text) for label, text in (("Tone", view.tone), ("Setting", view.setting)) if text]
    if not (told or view.facts):
        return []

    def listing(facts: tuple[str, ...]) -> RenderableType:
        lines = [*told, *([("Facts", " · ".join(facts))] if facts else [])]
        return Group(ink.heading("The world"), ink.inset(ink.labelled(*((at, ink.prose(text)) for at, text in lines))))

    need = Need.DETAIL if view.phase == "setup" else Need.LUXURY
    return [Form(need, listing(view.facts[-_LATEST_FACTS:])), Form(Need.SPARE, listing(view.facts))]


Panel = Callable[[Any, int], Layout]
"""(the game's own kind of view, the width) -> what to draw."""


class Drawn(Spoken, Protocol):
    """A game, as far as the console needs it."""

    @property
    def panel(self) -> Panel: ...


DrawnGames = Mapping[str, Drawn]
