"""Puts the painter's rows in a terminal, with an input line under them."""

import asyncio
import logging
import signal
from collections.abc import Callable
from typing import Any, ClassVar

from rich.console import RenderableType
from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from facilitator.display.console import status
from facilitator.display.console.entry import InputLine
from facilitator.display.console.layout import Row
from facilitator.display.console.painter import Painter, footer
from facilitator.display.console.panels.panel import DrawnGames
from facilitator.display.console.source import ScreenSource, addressed
from facilitator.errors import FacilitatorError
from facilitator.session.screen import Screen

PAGE_S = 15.0
_METER_S = 0.125
_CODES_S = 1.0
_QUIT_KEYS = ("ctrl+c", "ctrl+q")
_log = logging.getLogger(__name__)


def run_console(
    source: ScreenSource,
    games: DrawnGames,
    *,
    extra: Callable[[], RenderableType] | None = None,
    read_only: bool = False,
) -> None:
    """On the main thread, until the evening ends or Ctrl-C or Ctrl-Q is pressed. `extra` draws the phones' codes."""
    app = ConsoleApp(source, games, extra, read_only)
    # Left to itself, being terminated would leave the terminal raw, and whatever was showing still on it.
    before = signal.signal(signal.SIGTERM, lambda *_: app.leave_soon())
    try:
        app.run(mouse=False)
    finally:
        signal.signal(signal.SIGTERM, before)
    if app.failure:
        raise FacilitatorError(
            f"The console failed ({app.failure}). Every move is kept: `facilitator resume --plain` goes on without it."
        )


class Board(Widget):
    """Rows that are drawn already. Only those that change are sent to the terminal."""

    def __init__(self, resized: Callable[[], None]) -> None:
        super().__init__()
        self.rows: list[Row] = []
        self._resized = resized

    def show(self, rows: list[Row]) -> None:
        before, self.rows = self.rows, rows
        changed = [y for y, row in enumerate(rows) if y >= len(before) or row != before[y]]
        if changed:
            self.refresh(*(Region(0, y, self.size.width, 1) for y in changed))

    def render_line(self, y: int) -> Strip:
        return Strip(self.rows[y] if y < len(self.rows) else []).apply_style(self.rich_style)

    def on_resize(self) -> None:
        self._resized()


class Changed(Message):
    """The source has a new screen."""


class ConsoleApp(App[None]):
    CSS = """
    Screen, Board, Input, Input:focus { background: ansi_default; color: ansi_default; background-tint: 0%; }
    Board { height: 1fr; }
    Input, Input:focus { height: 1; border: none; padding: 0 1; }
    Input > .input--placeholder { color: ansi_default; text-style: dim; }
    Input > .input--cursor, Input > .input--selection {
        background: ansi_default; color: ansi_default; text-style: reverse;
    }
    """
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(",".join(_QUIT_KEYS), "quit", priority=True),
        Binding("f2", "codes"),
        Binding("pagedown", "turn_page", priority=True),
    ]

    def __init__(
        self, source: ScreenSource, games: DrawnGames, codes: Callable[[], RenderableType] | None, read_only: bool
    ) -> None:
        super().__init__(ansi_color=True)
        self.failure = ""
        self._source = source
        self._codes = codes
        self._read_only = read_only
        self._keys = f"{'F2 phones · ' if codes else ''}Ctrl-Q ends"
        self._painter = Painter(games)
        self._board = Board(self._paint)
        self._shown = source.screen
        self._codes_open = bool(codes) and self._shown.show_phones
        self._page = 0
        self._steps = 0
        self._leaving = False

    def compose(self) -> ComposeResult:
        yield self._board
        if not self._read_only:
            yield InputLine(self._send)

    def on_mount(self) -> None:
        self._meter = self.set_interval(_METER_S, self._measure, pause=True)
        self._pager = self.set_interval(PAGE_S, self.action_turn_page, pause=True)
        self._recoder = self.set_interval(_CODES_S, self._paint, pause=True)
        self._source.on_screen.append(self._notice)
        self.post_message(Changed())

    def on_unmount(self) -> None:
        if self._notice in self._source.on_screen:
            self._source.on_screen.remove(self._notice)

    def _notice(self, _: Screen) -> None:
        self.post_message(Changed())

    def on_changed(self) -> None:
        before, now = self._shown, self._source.screen
        if now.ended:
            self.exit()
        elif now is not before:
            self._shown = now
            if now.last is not before.last:
                self._page = 0
                self._pager.reset()
            if now.show_phones != before.show_phones:
                self._codes_open = bool(self._codes) and now.show_phones
            self._paint()

    def _paint(self) -> None:
        width, height = self._board.size
        if self._leaving or not (width and height):
            return
        codes = self._codes if self._codes_open else None
        picture = self._painter.paint(self._shown, width, height - 1, self._page, codes)
        self._board.show([*picture.rows, footer(self._shown, self._steps, self._keys, width)])
        listening = self._shown.ears.state == "listening"
        for timer, needed in ((self._meter, listening), (self._pager, picture.paged), (self._recoder, codes)):
            (timer.resume if needed else timer.pause)()

    def _measure(self) -> None:
        steps = status.level(self._source.loudness)
        if steps != self._steps and not self._leaving:
            self._steps = steps
            self._board.show([*self._board.rows[:-1], footer(self._shown, steps, self._keys, self._board.size.width)])

    async def on_event(self, event: events.Event) -> None:
        if self._shown.peek and isinstance(event, events.Key) and event.key not in _QUIT_KEYS:
            self._source.hide()
        else:
            await super().on_event(event)

    def _send(self, typed: str) -> None:
        self._source.type(addressed(typed, self._shown.wake_word))

    def action_codes(self) -> None:
        self._codes_open = bool(self._codes) and not self._codes_open
        if self._shown.show_phones and not self._codes_open:
            self._source.hide()
        self._paint()

    def action_turn_page(self) -> None:
        self._page += 1
        self._paint()

    def leave_soon(self) -> None:
        """For a signal's handler, which must wake the event loop."""
        asyncio.get_running_loop().call_soon_threadsafe(self.call_next, self.action_quit)

    async def action_quit(self) -> None:
        self._source.end()
        self.exit()

    def exit(self, *args: Any, **kwargs: Any) -> None:
        """Wipes the screen first: some terminals keep what was last on it, and that could be a peek."""
        self._leaving = True
        self._board.rows = []
        if self._driver and not self.is_headless:
            # Row by row, since clearing the whole screen can itself push it into the scrollback.
            self._driver.write("".join(f"\x1b[{y + 1};1H\x1b[2K" for y in range(self.size.height)))
        super().exit(*args, **kwargs)

    def _handle_exception(self, error: Exception) -> None:
        """Textual's own would print every local variable, secrets and talk among them."""
        _log.error("the console failed", exc_info=error)
        self.failure = type(error).__name__
        self.exit(return_code=1)
