"""Photographs moments of the console in headless Chromium, as a terminal would draw them.

python -m tests.display.console.picture phases.png 80x24 dark pilgrimage/threshold desert-rose/bidding

A name that ends in .ansi is a file of a real terminal's rows, as `tmux capture-pane -e -p -N` gives them.
"""

import sys
from html import escape
from pathlib import Path

from rich.cells import cell_len
from rich.style import Style
from rich.text import Text

from facilitator.display.console import layout
from tests.display.browsers import chromium
from tests.display.console.evening import painted
from tests.display.console.moments import moments

# Background, text, then red, green, magenta and cyan.
THEMES = {
    "dark": ("#1c1c22", "#e4e2dc", {1: "#ef6b66", 2: "#7fc97a", 5: "#d58ad8", 6: "#5cc4d0"}),
    "light": ("#ffffff", "#1c1c1c", {1: "#cc0000", 2: "#4e9a06", 5: "#75507b", 6: "#06989a"}),
}
_CSS = """
body { margin: 0; font: 15px/17px "DejaVu Sans Mono", "Noto Sans CJK JP", monospace; }
main { display: inline-grid; gap: 6px; background: gray; }
section { padding: 10px; }
div { display: flex; height: 17px; white-space: pre; }
"""


def _cells(segment, theme):
    paper, text, colours = THEMES[theme]
    style = segment.style or Style()
    if style.color and not style.color.is_default:
        text = colours.get(style.color.number, style.color.get_truecolor().hex)
    if style.bgcolor and not style.bgcolor.is_default:
        paper = style.bgcolor.get_truecolor().hex
    ink, paper = (paper, text) if style.reverse else (text, paper)
    css = f"color:{ink}{'99' if style.dim else ''};background:{paper};"
    css += "font-weight:bold;" * bool(style.bold) + "font-style:italic;" * bool(style.italic)
    return "".join(f'<span style="{css}width:{9 * cell_len(char)}px">{escape(char)}</span>' for char in segment.text)


def _terminal(rows, theme):
    lines = "".join(f"<div>{''.join(_cells(segment, theme) for segment in row)}</div>" for row in rows)
    return f'<section style="background:{THEMES[theme][0]}">{lines}</section>'


def _rows(name, width, height):
    if name.endswith(".ansi"):
        return layout.rows(Text.from_ansi(Path(name).read_text(encoding="utf-8").rstrip("\n"), no_wrap=True), width)
    group, moment = name.split("/")
    return painted(moments(group)[moment], width, height)


def photograph(path, size, theme, *names):
    width, height = map(int, size.split("x"))
    terminals = "".join(_terminal(_rows(name, width, height), theme) for name in names)
    across = min(max(160 // width, 1), len(names))
    with chromium() as browser:
        page = browser.new_page(device_scale_factor=2 if across * width <= 100 else 1)
        page.set_content(f'<style>{_CSS}</style><main style="grid:auto/repeat({across},auto)">{terminals}</main>')
        page.locator("main").screenshot(path=path)


if __name__ == "__main__":
    photograph(*sys.argv[1:])
