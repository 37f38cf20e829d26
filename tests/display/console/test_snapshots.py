"""Every phase, as text. After a change that is meant, run these with UPDATE_SNAPSHOTS=1 and read the diff."""

import os
from pathlib import Path

import pytest
from rich.segment import Segment

from tests.display.console.evening import painted, text_of, words_of
from tests.display.console.moments import GROUPS, moments

SNAPSHOTS = Path(__file__).parent / "snapshots"
OWN_COLOURS = {"red", "green", "magenta", "cyan"}


@pytest.mark.parametrize("size", [(80, 24), (160, 45)], ids=str)
@pytest.mark.parametrize("group", GROUPS)
def test_each_phase_looks_as_it_did(group, size):
    path = SNAPSHOTS / f"{group}-{size[0]}x{size[1]}.txt"
    now = "".join(
        f"{f'=== {name} ':=<{size[0]}}\n{text_of(screen, *size)}\n\n" for name, screen in moments(group).items()
    )
    if os.environ.get("UPDATE_SNAPSHOTS"):
        path.write_text(now, encoding="utf-8", newline="\n")
    assert now == path.read_text(encoding="utf-8"), __doc__


@pytest.mark.parametrize("size", [(80, 24), (101, 31), (120, 24), (200, 60)], ids=str)
@pytest.mark.parametrize("group", GROUPS)
def test_what_must_be_read_is_whole_at_any_size(group, size):
    for name, screen in moments(group).items():
        rows = painted(screen, *size)
        assert [Segment.get_line_length(row) for row in rows] == [size[0]] * (size[1] - 1), name
        styles = {segment.style for row in rows for segment in row if segment.style}
        assert {style.color.name for style in styles if style.color} <= OWN_COLOURS, name
        assert not any(style.bgcolor for style in styles), name
        shown = words_of(" ".join("".join(segment.text for segment in row) for row in rows))
        assert "could not be drawn" not in shown, name
        if not screen.peek:
            said = screen.last.said if screen.last and not screen.advice else ""
            hints = (screen.guide.shown(saying, screen.wake_word) for saying in screen.guide.say[:1])
            for needed in (screen.guide.task, screen.question, said.replace(screen.question, ""), *hints):
                assert needed.replace(" ", "") in shown.replace(" ", ""), name


@pytest.mark.parametrize("group", GROUPS)
def test_who_is_awaited_leads_a_small_screen_and_the_last_move_is_next(group):
    for name, screen in moments(group).items():
        if screen.peek:
            continue
        rows = painted(screen, 80, 24)
        texts = ["".join(segment.text for segment in row) for row in rows]
        bars = [at for at, row in enumerate(rows[:-1]) if row[0].style and row[0].style.reverse]
        assert bars == list(range(bars[0], bars[-1] + 1)) and bars[0] <= 5, name
        assert (screen.question if name == "question" else screen.guide.task)[:20] in texts[bars[0]], name
        assert all("█" in text or "▀" in text for text in texts[bars[0] - 3 : bars[0]]), name
        said = next(at for at, text in enumerate(texts) if text.startswith(" Say “"))
        last = [at for at, text in enumerate(texts) if text.startswith(" ┃")]
        table = [at for at, text in enumerate(texts) if text.startswith("──")]
        assert [bars[-1], said, *last, *table] == sorted([bars[-1], said, *last, *table]), name


@pytest.mark.parametrize("size", [(1, 3), (12, 5), (40, 12)], ids=str)
def test_a_window_that_is_too_small_shows_what_it_can(size):
    for group in GROUPS:
        for name, screen in moments(group).items():
            assert [Segment.get_line_length(row) for row in painted(screen, *size)] == [size[0]] * (size[1] - 1), name
