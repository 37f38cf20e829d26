"""The end of what has been said, newest at the bottom."""

from collections.abc import Sequence
from functools import lru_cache

from facilitator.display.console import ink
from facilitator.display.console.layout import Row, blank, rows
from facilitator.session.storage.transcript import Line, Outcome

_MARKS: dict[Outcome, tuple[str, str]] = {
    "acted": ("✓", ink.GOOD),
    "refused": ("✗", ink.BAD),
    "asked": ("?", ink.ASKING),
    "answered": ("·", ink.FAINT),
    "narration": (" ", ""),
}
_ROWS_FOR_HEADING = 3


def transcript(lines: Sequence[Line], width: int, height: int) -> list[Row]:
    """Exactly `height` rows."""
    title = rows(ink.heading("Heard"), width) if lines and height >= _ROWS_FOR_HEADING else []
    room = height - len(title)
    shown: list[Row] = []
    for line in reversed(lines):
        if len(shown) >= room:
            break
        drawn = _drawn(line.speaker, line.words, line.outcome, width, whole=room >= _ROWS_FOR_HEADING)
        shown = [*drawn, *shown]
    shown = shown[-room:] if room > 0 else []
    return [*title, *shown, *blank(width, room - len(shown))]


@lru_cache(maxsize=128)
def _drawn(speaker: str | None, words: str, outcome: Outcome, width: int, whole: bool) -> list[Row]:
    said = (ink.prose if whole else ink.line)((f"{speaker}: " if speaker else "", ink.STRONG), words)
    return rows(ink.inset(ink.labelled((_MARKS[outcome], said))), width)
