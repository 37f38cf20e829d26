"""What takes the place of the table for a while: a peek, or the phones' codes."""

from collections.abc import Callable

from rich import box
from rich.align import Align
from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.panel import Panel
from rich.text import Text

from facilitator.display.console import ink, letters
from facilitator.display.console.layout import Row, blank, fault, rows
from facilitator.session.screen import Peek, Screen

_PEEK_WIDTH = 76


def peek(peeked: Peek, width: int, height: int) -> list[Row]:
    drawn = _secrets(peeked, width, height) if peeked.lines else _look_away(peeked, width)
    return [*blank(width, (height - len(drawn)) // 2), *drawn]


def _look_away(peeked: Peek, width: int) -> list[Row]:
    lines = (
        letters.large(Text("Look away"), width) or Text(),
        Text(),
        ink.prose(f" Everyone but {peeked.player}, look away. ", style=ink.BAR),
        Text(),
        ink.prose(f"The secrets show in {peeked.seconds_left} s. Any key stops this."),
    )
    return rows(Group(*map(Align.center, lines)), width)


def _secrets(peeked: Peek, width: int, height: int) -> list[Row]:
    """In small type on purpose. A long hand runs on, rather than off the screen."""

    def boxed(lines: RenderableType) -> list[Row]:
        title = ink.line(f"For {peeked.player} only", style=ink.STRONG)
        hides = ink.line(f"Hides in {peeked.seconds_left} s, or at any key")
        return rows(Align.center(Panel(lines, box.DOUBLE, title=title, subtitle=hides, width=_PEEK_WIDTH)), width)

    drawn = boxed(Padding(Group(*map(ink.prose, peeked.lines)), 1))
    return drawn if len(drawn) <= height else boxed(ink.joined(peeked.lines, " │ "))


def phones(
    screen: Screen, codes: Callable[[], RenderableType], width: int, height: int, page: int
) -> tuple[list[Row], bool]:
    """Codes that are too tall come a page at a time, which the second value tells."""
    room = max(height - 1, 1)
    try:
        drawn = rows(codes(), width, room)
    except Exception as error:
        drawn = rows(fault(error), width)
    starts = range(0, max(len(drawn), 1), room)
    shown = drawn[starts[page % len(starts)] :][:room]
    back = ink.line(f" To go back: “{screen.wake_word}, hide”, or F2", style=ink.STRONG)
    return [*shown, *blank(width, room - len(shown)), *rows(back, width)], len(starts) > 1
