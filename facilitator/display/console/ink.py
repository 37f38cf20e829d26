"""The few styles in use, and small ways to set text.

Only the terminal's own colours appear, and of those only the ones that read on both light and dark. Each goes with
a word or a mark that says the same.
"""

from collections.abc import Iterable

from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.padding import Padding
from rich.rule import Rule
from rich.table import Table
from rich.text import Text

STRONG = "bold"
FAINT = "dim"
BAR = "bold reverse"
GOOD = "green"
BAD = "red"
ASKING = "magenta"
ACCENT = "cyan"
ALARM = "bold reverse red"

AWAITED = "▶"

Piece = str | Text | tuple[str, str]


def line(*pieces: Piece, style: str = "") -> Text:
    """Cut short with an ellipsis where it does not fit."""
    return Text.assemble(*pieces, style=style, no_wrap=True, overflow="ellipsis")


def prose(*pieces: Piece, style: str = "") -> Text:
    """Wrapped where it does not fit."""
    return Text.assemble(*pieces, style=style, overflow="fold")


def joined(pieces: Iterable[Piece | None], between: str = " · ") -> Text:
    """Those that are not empty."""
    texts = (text for piece in pieces if piece and (text := Text.assemble(piece)))
    return prose(Text.assemble((between, FAINT)).join(texts))


def short(text: str, cells: int) -> str:
    cut = Text(text)
    cut.truncate(cells, overflow="ellipsis")
    return cut.plain


def heading(*pieces: Piece) -> RenderableType:
    return Rule(line(("── ", FAINT), line(*pieces)), align="left", style=FAINT)


def inset(renderable: RenderableType) -> RenderableType:
    return Padding(renderable, (0, 1))


def labelled(*rows: tuple[Piece, RenderableType]) -> Table:
    """Labels on the left, and what they label hanging beside them."""
    grid = Table.grid(padding=(0, 1), expand=True)
    grid.add_column(no_wrap=True)
    grid.add_column(ratio=1, overflow="fold")
    for label, content in rows:
        grid.add_row(line(label, style=FAINT if isinstance(label, str) else ""), content)
    return grid


def beside(*columns: tuple[RenderableType, int | None], gap: int = 2) -> Table:
    """Each with its width. Those with none share what is left."""
    grid = Table.grid(expand=True)
    cells: list[RenderableType] = []
    for renderable, width in columns:
        if cells:
            grid.add_column(width=gap)
            cells.append(Text())
        grid.add_column(width=width, ratio=None if width else 1, overflow="fold")
        cells.append(renderable)
    grid.add_row(*cells)
    return grid


class Flow:
    """Items in rows, broken between items rather than inside them.

    With `most_rows` those left over are left out, and `more` stands in for them.
    """

    def __init__(
        self, items: Iterable[Piece], between: str = "   ", most_rows: int | None = None, more: str = ""
    ) -> None:
        self._items = [Text.assemble(item) for item in items]
        self._between = between
        self._most_rows = most_rows
        self._more = f" {more}" if more else ""

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        rows: list[Text] = []
        for item in self._items:
            last_row = len(rows) == self._most_rows
            room = options.max_width - cell_len(self._between) - (cell_len(self._more) if last_row else 0)
            if rows and rows[-1].cell_len + item.cell_len <= room:
                rows[-1] = prose(rows[-1], (self._between, FAINT), item)
            elif last_row:
                rows[-1] = prose(rows[-1], (self._more, FAINT))
                break
            else:
                rows.append(prose(item))
        yield from rows
