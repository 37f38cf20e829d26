"""Where things go in the drawings. The templates turn these into SVG, and escape the words."""

import math
from dataclasses import dataclass
from itertools import groupby

from rich.cells import cell_len

from facilitator.display.chronicle.story import Chart, Node, Outline

_INDENT, _NOTED_ROW, _LEAF_ROW, _MARGIN, _LEAST_WIDTH = 20, 38, 20, 16, 300
# SVG cannot measure its text, so a letter is taken to be this wide at most.
_LABEL_CELL, _NOTE_CELL = 8.4, 7.0
_WIDTH, _LEFT, _RIGHT, _TOP, _BOTTOM = 680, 34, 668, 26, 236
_GRID_LINES, _MOST_LABELS = 5, 30


@dataclass(frozen=True)
class Placed:
    node: Node
    x: int
    y: int
    stem: str
    """The path from its parent."""


@dataclass(frozen=True)
class Vine:
    width: int
    height: int
    nodes: list[Placed]


def vine(outline: Outline) -> Vine:
    """A row for each node, so that no length of name or of branch makes two overlap."""
    placed: list[Placed] = []
    latest: dict[int, Placed] = {}
    top, width = 0, float(_LEAST_WIDTH)
    for node in outline.nodes:
        row = _NOTED_ROW if node.note else _LEAF_ROW
        x, y = _MARGIN + node.depth * _INDENT, top + row // 2
        parent = latest.get(node.depth - 1)
        stem = f"M{parent.x} {parent.y}V{y - 12}Q{parent.x} {y} {x} {y}" if parent else ""
        latest[node.depth] = Placed(node, x, y, stem)
        placed.append(latest[node.depth])
        width = max(width, x + _MARGIN + max(cell_len(node.label) * _LABEL_CELL, cell_len(node.note) * _NOTE_CELL))
        top += row
    return Vine(round(width), top, placed)


@dataclass(frozen=True)
class Plot:
    bands: list[tuple[str, float, float]]
    """Each with its left edge and its width."""
    grid: list[tuple[int, float]]
    labels: list[tuple[str, float]]
    lines: dict[str, list[tuple[float, float]]]
    width: int = _WIDTH
    left: int = _LEFT
    right: int = _RIGHT
    bottom: int = _BOTTOM


def plot(chart: Chart) -> Plot:
    points = list(enumerate(chart.points))
    column = (_RIGHT - _LEFT) / len(points)
    most = max((value for point in chart.points for value in point.values.values()), default=0)
    step = 5 * max(math.ceil(most / 5 / _GRID_LINES), 1)
    ceiling = step * max(math.ceil(most / step), 1)

    def x(at: int) -> float:
        return round(_LEFT + (at + 0.5) * column, 1)

    def y(value: int) -> float:
        return round(_BOTTOM - value / ceiling * (_BOTTOM - _TOP), 1)

    runs = [(band, [at for at, _ in run]) for band, run in groupby(points, key=lambda pair: pair[1].band)]
    numbered = [(point.label, x(at)) for at, point in points if point.label.isdigit()]
    return Plot(
        bands=[(band, round(_LEFT + run[0] * column, 1), round(len(run) * column, 1)) for band, run in runs],
        grid=[(value, y(value)) for value in range(0, ceiling + 1, step)],
        labels=numbered[:: math.ceil(len(points) / _MOST_LABELS)],
        lines={
            name: [(x(at), y(point.values[name])) for at, point in points if name in point.values]
            for name in chart.series
        },
    )
