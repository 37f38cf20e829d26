"""The compass, with who sits at each point."""

from rich.console import Group, RenderableType
from rich.text import Text

from facilitator.display.console import ink
from facilitator.games.pilgrimage.rules.view import PilgrimageView

POINTS = {
    "north": "N", "northeast": "NE", "east": "E", "southeast": "SE",
    "south": "S", "southwest": "SW", "west": "W", "northwest": "NW",
}  # fmt: skip
_NAME_CELLS = 11
_ROSE_CELLS = 9
WIDTH = 2 * _NAME_CELLS + _ROSE_CELLS + 2
# The spoke of each direction, and its needle.
_SPOKES = {
    "northwest": "╲↖", "north": "│▲", "northeast": "╱↗",
    "west": "─◀", "east": "─▶",
    "southwest": "╱↙", "south": "│▼", "southeast": "╲↘",
}  # fmt: skip


def compass(view: PilgrimageView) -> RenderableType:
    """Five rows. The needle is on the scene's direction."""
    pointing = view.scene.direction if view.scene else None

    def label(direction: str) -> Text:
        bearing = view.directions.get(direction)
        words = f"{POINTS[direction]} {bearing.holder or ''}".strip() if bearing else ""
        return ink.line((ink.short(words, _NAME_CELLS), ink.BAR if direction == pointing else ""))

    def spoke(direction: str) -> ink.Piece:
        plain, needle = _SPOKES[direction][0], _SPOKES[direction][1]
        if direction == pointing:
            return needle, f"{ink.STRONG} {ink.ASKING}"
        return (plain, ink.FAINT) if direction in view.directions else " "

    def row(left: str, middle: Text, right: str) -> Text:
        before = label(left)
        return ink.line(" " * (_NAME_CELLS - before.cell_len), before, " ", middle, " ", label(right))

    def fan(left: str, middle: str, right: str) -> Text:
        return row(left, ink.line("  ", spoke(left), " ", spoke(middle), " ", spoke(right), "  "), right)

    def pole(direction: str) -> Text:
        return ink.line(" " * ((WIDTH - label(direction).cell_len) // 2), label(direction))

    hub = ink.line(spoke("west"), ("───┼───", ink.FAINT), spoke("east"))
    return Group(
        pole("north"),
        fan("northwest", "north", "northeast"),
        row("west", hub, "east"),
        fan("southwest", "south", "southeast"),
        pole("south"),
    )
