"""Photographs moments of the console in headless Chromium, as a terminal would draw them.

python -m tests.display.console.picture docs/console.png 160x45 dark pilgrimage/threshold
"""

import sys
from html import escape

from rich.cells import cell_len
from rich.style import Style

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
    ink = colours.get(style.color.number, style.color.get_truecolor().hex) if style.color else text
    paper = style.bgcolor.get_truecolor().hex if style.bgcolor else paper
    ink, paper = (paper, ink) if style.reverse else (ink, paper)
    css = f"color:{ink}{'99' if style.dim else ''};background:{paper};"
    css += "font-weight:bold;" * bool(style.bold) + "font-style:italic;" * bool(style.italic)
    return "".join(f'<span style="{css}width:{9 * cell_len(char)}px">{escape(char)}</span>' for char in segment.text)


def _terminal(rows, theme):
    lines = "".join(f"<div>{''.join(_cells(segment, theme) for segment in row)}</div>" for row in rows)
    return f'<section style="background:{THEMES[theme][0]}">{lines}</section>'


def photograph(path, size, theme, *names):
    width, height = map(int, size.split("x"))
    screens = (moments(group)[name] for group, name in (each.split("/") for each in names))
    terminals = "".join(_terminal(painted(screen, width, height), theme) for screen in screens)
    across = min(max(160 // width, 1), len(names))
    with chromium() as browser:
        page = browser.new_page()
        page.set_content(f'<style>{_CSS}</style><main style="grid:auto/repeat({across},auto)">{terminals}</main>')
        page.locator("main").screenshot(path=path)


if __name__ == "__main__":
    photograph(*sys.argv[1:])
