"""The seats' QR codes, for a terminal."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from itertools import zip_longest

import segno
from rich.console import Console, ConsoleOptions, RenderResult
from rich.table import Table
from rich.text import Text

from facilitator.text import clean, listed

TURN_S = 12
_QUIET_MODULES, _GAP = 2, 4
_BLOCKS = {(0, 0): " ", (1, 0): "▀", (0, 1): "▄", (1, 1): "█"}
# Named colours follow the terminal's theme; these two do not.
_INK = "#000000 on #ffffff"


@dataclass(frozen=True)
class Codes:
    """As many as fit side by side. The rest take turns, so that a player with no phone holds nobody up."""

    links: dict[str, str]
    claimed: list[str]
    clock: Callable[[], float] = time.monotonic

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        have = f"On their phones: {listed(map(clean, self.claimed))}." if self.claimed else ""
        if not self.links:
            yield Text(f"Every seat is claimed. {have}" if have else "Each seat gets a code here once it is taken.")
            return
        players = list(self.links)
        width = max(len(_rows(link)[0]) for link in self.links.values())
        across = max((options.max_width + _GAP) // (width + _GAP), 1)
        turns = [players[at : at + across] for at in range(0, len(players), across)]
        shown = turns[int(self.clock() // TURN_S) % len(turns)]
        yield self._side_by_side(shown, width)
        waiting = [clean(player) for player in players if player not in shown]
        coming = f"In a moment: {listed(waiting)}." if waiting else ""
        yield Text(f"{have} {coming}".strip() or "Scan yours from the same Wi-Fi.", no_wrap=True, overflow="ellipsis")

    def _side_by_side(self, players: list[str], width: int) -> Table:
        grid = Table.grid(padding=(0, _GAP, 0, 0))
        for _ in players:
            grid.add_column(width=width)
        grid.add_row(*(Text(clean(player), "bold", no_wrap=True, overflow="ellipsis") for player in players))
        grid.add_row(*(_code(self.links[player]) for player in players))
        grid.add_row(*(Text(self.links[player], overflow="fold") for player in players))
        return grid


def _code(link: str) -> Text:
    return Text("\n", no_wrap=True, overflow="crop").join(Text(row, _INK) for row in _rows(link))


@lru_cache(maxsize=32)
def _rows(link: str) -> tuple[str, ...]:
    """Two rows of modules to a line, which makes them about square."""
    modules = [tuple(row) for row in segno.make_qr(link, error="L").matrix_iter(border=_QUIET_MODULES)]
    pairs = zip_longest(modules[::2], modules[1::2], fillvalue=(0,) * len(modules))
    return tuple("".join(_BLOCKS[pair] for pair in zip(upper, lower, strict=True)) for upper, lower in pairs)
