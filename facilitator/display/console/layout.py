"""Shares out the rows of a terminal. Each part comes in several forms, and room goes to the most pressing first."""

import io
import logging
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import IntEnum, auto

from rich.cells import cell_len
from rich.console import Console, RenderableType
from rich.segment import Segment
from rich.style import Style
from rich.text import Text

from facilitator.display.console import ink
from facilitator.text import clean

Row = list[Segment]
WIDE = 120
"""From this many columns, things stand side by side."""

# With markup off, no string that reaches it can be taken for a style.
_CONSOLE = Console(file=io.StringIO(), markup=False, emoji=False, highlight=False, legacy_windows=False)
_QUIET = Style(dim=True, bold=False)
_log = logging.getLogger(__name__)


class Need(IntEnum):
    """How much a form is missed when it is left out, most first."""

    ALWAYS = auto()
    SPOKEN = auto()
    """The announcement and the suggestions, whole."""
    COUNT = auto()
    """The least that tells the state of the game."""
    LEAD = auto()
    """Who is awaited, in large letters."""
    CHOICE = auto()
    """What the awaited player chooses from."""
    GUIDANCE = auto()
    AIR = auto()
    """The blank row between the talk and the table."""
    DETAIL = auto()
    COMFORT = auto()
    LUXURY = auto()
    SPARE = auto()


@dataclass
class Form:
    need: Need
    renderable: RenderableType
    _drawn: dict[int, list[Row]] = field(default_factory=dict, repr=False)

    def rows(self, width: int) -> list[Row]:
        if width not in self._drawn:
            self._drawn[width] = rows(self.renderable, width)
        return self._drawn[width]


Part = Sequence[Form]
"""Ways to show one thing, from the least to the fullest."""


def rows(renderable: RenderableType, width: int, height: int | None = None) -> list[Row]:
    """Every row is `width` cells of printable text. A renderable that raises becomes a note."""
    options = _CONSOLE.options.update(width=max(width, 1), height=height)
    try:
        drawn = list(Segment.split_and_crop_lines(_CONSOLE.render(renderable, options), width, None, True, False))
    except Exception as error:
        return rows(fault(error), width)
    return [[_printable(segment) for segment in row if not segment.control] for row in drawn]


def fault(error: Exception) -> Text:
    _log.error("part of the console could not be drawn", exc_info=error)
    return ink.prose(f" This part could not be drawn ({type(error).__name__}). The game goes on: ask “status”.")


def _printable(segment: Segment) -> Segment:
    if segment.text.isprintable():
        return segment
    return Segment("".join(char if clean(char) else " " * cell_len(char) for char in segment.text), segment.style)


def quiet(drawn: list[Row]) -> list[Row]:
    return [list(Segment.apply_style(row, post_style=_QUIET)) for row in drawn]


def blank(width: int, height: int) -> list[Row]:
    return [[Segment(" " * width)] for _ in range(height)]


def fit(parts: Sequence[tuple[Part, int]], height: int) -> list[list[Row]]:
    """The rows of each part at its width: the fullest forms that fit together, by need and then by the order given."""
    chosen: list[list[Row]] = [[] for _ in parts]
    wishes = [(form, at, width) for at, (part, width) in enumerate(parts) for form in part]
    for form, at, width in sorted(wishes, key=lambda wish: wish[0].need):
        room = height - sum(map(len, chosen)) + len(chosen[at])
        if room > 0 and (len(drawn := form.rows(width)) <= room or form.need == Need.ALWAYS):
            chosen[at] = drawn[:room]
    return chosen


def gap(need: Need, height: int = 1) -> Part:
    return [Form(need, Text("\n".join(" " * height)))]
