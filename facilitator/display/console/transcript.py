"""The end of what has been said, newest at the bottom."""

from collections.abc import Sequence
from functools import lru_cache

from rich.segment import SegmentLines

from facilitator.display.console import ink
from facilitator.display.console.layout import Form, Need, Part, Row, rows
from facilitator.session.storage.transcript import Line, Outcome

_MARKS: dict[Outcome, tuple[str, str]] = {
    "acted": ("✓", ink.GOOD),
    "refused": ("✗", ink.BAD),
    "asked": ("?", ink.ASKING),
    "answered": ("·", ink.FAINT),
    "narration": (" ", ""),
}
_ROWS = ((Need.DETAIL, 1), (Need.COMFORT, 2), (Need.LUXURY, 3), (Need.SPARE, 6))


def transcript(lines: Sequence[Line], width: int) -> Part:
    latest = lines[-_ROWS[-1][1] :]
    drawn = [row for line in latest for row in _drawn(line.speaker, line.words, line.outcome, width)]
    # A single row shows how the line began, and so who spoke.
    opening = _drawn(lines[-1].speaker, lines[-1].words, lines[-1].outcome, width, whole=False) if lines else []
    return [
        Form(need, SegmentLines(drawn[-count:] if count > 1 else opening, new_lines=True))
        for need, count in _ROWS
        if lines
    ]


@lru_cache(maxsize=128)
def _drawn(speaker: str | None, words: str, outcome: Outcome, width: int, whole: bool = True) -> list[Row]:
    said = (ink.prose if whole else ink.line)(f"{speaker}: " if speaker else "", words, style="italic")
    return rows(ink.inset(ink.labelled((_MARKS[outcome], said))), width)
