"""The console as a running program: under Textual's pilot, and in a real terminal."""

import asyncio
import os
import select
import sys
import time

import pytest
from rich.text import Text
from textual import events

from facilitator.display.console.app import Board, ConsoleApp
from facilitator.display.console.source import addressed
from facilitator.games import GAMES
from facilitator.hearing.events import Level
from facilitator.session.screen import Ears
from tests.display.console.evening import Evening

_PATIENCE_S = 60


def drive(source, script, codes=None, read_only=False):
    app = ConsoleApp(source, GAMES, codes, read_only)

    async def sees(words, there=True):
        async with asyncio.timeout(_PATIENCE_S):
            while (words in "".join(s.text for row in app.query_one(Board).rows for s in row)) != there:
                await asyncio.sleep(0.02)

    async def run():
        async with app.run_test(size=(80, 24)) as pilot:
            await script(pilot, sees)

    asyncio.run(run())
    assert not app.failure and not source.on_screen
    return app


def type_at_once(app, text):
    for char in text:
        app.post_message(events.Key("enter", "\r") if char == "\n" else events.Key(char, char))


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("/undo", "Keeper, undo"),
        (" / undo ", "Keeper, undo"),
        ("Eric: /I bid two Peace", "Eric: Keeper, I bid two Peace"),
        ("美咲：/undo", "美咲：Keeper, undo"),
        ("either/or: /so", "either/or: /so"),
        ("Eric: north and/or south", "Eric: north and/or south"),
    ],
)
def test_a_slash_stands_for_the_wake_word(typed, meant):
    assert addressed(typed, "Keeper") == meant


def test_lines_typed_or_pasted_in_a_rush_each_arrive():
    async def script(pilot, sees):
        type_at_once(pilot.app, "/let's play Pilgrimage\n\n/Eric plays Cherak\n")
        await sees("Eric as Cherak")
        pilot.app.post_message(events.Paste("/Jody plays\x1b Ilse\r\n/Brad plays Tobias\n/Wanda"))
        await sees("Brad as Tobias")
        assert pilot.app.query_one("Input").value == "/Wanda"

    with Evening() as evening:
        drive(evening.loop, script)
        assert [seat.character for seat in evening.screen.view.players.values()] == ["Cherak", "Ilse", "Tobias"]


def test_any_key_hides_a_peek_and_is_not_typed():
    async def script(pilot, sees):
        type_at_once(pilot.app, "Jody: /let me peek\n")
        await sees("Everyone but Jody, look away. ")
        await sees("For Jody only")
        await pilot.press("x")
        await sees("Piles")
        await sees("Motive:", there=False)
        assert pilot.app.query_one("Input").value == ""

    with Evening() as evening:
        evening.seat("The Desert Rose", 2)
        evening.until("frame_act_1")
        drive(evening.loop, script)


def test_the_codes_come_and_go_by_key_and_by_voice():
    async def script(pilot, sees):
        for there in (True, False):
            await pilot.press("f2")
            await sees("the codes", there)
        evening.loop.call(lambda: evening.session.change(showing_phones=True))
        await sees("the codes")
        await pilot.press("f2")
        await sees("Choose a game")
        assert not evening.loop.call(lambda: None).result() and not evening.screen.show_phones

    with Evening() as evening:
        drive(evening.loop, script, codes=lambda: Text("the codes"))


def test_the_level_moves_without_the_screen_being_painted_again(monkeypatch):
    async def script(pilot, sees):
        await sees("·········· Listening")
        monkeypatch.setattr("facilitator.display.console.painter.Painter.paint", lambda *_: 1 / 0)
        evening.loop.hear(Level(0.5, speech=False))
        await sees("█████····· Listening")

    with Evening() as evening:
        evening.loop.set_ears(Ears("listening"))
        drive(evening.loop, script)


@pytest.mark.parametrize("key", ["ctrl+c", "ctrl+q"])
def test_quitting_ends_the_evening(key):
    async def script(pilot, sees):
        await sees("Choose a game")
        assert not pilot.app.query("Input")
        await pilot.press(key)

    with Evening() as evening:
        assert drive(evening.loop, script, read_only=True).return_code == 0
    assert evening.screen.ended


_PEEKER = """
import sys
from facilitator.display.console.app import ConsoleApp, run_console
from facilitator.errors import FacilitatorError
from facilitator.session.screen import Peek, Screen
from facilitator.games import GAMES
from facilitator.language.speech import guide

class Source:
    screen = Screen(None, guide(None, GAMES), False, "Facilitator", peek=Peek("Jody", ("Motive: " + "Rivalry",), 8))
    on_screen, loudness = [], 0.0
    def end(self): pass
    def hide(self):
        secret = self.screen.peek
        raise RuntimeError(secret)
try:
    run_console(Source(), GAMES)
except FacilitatorError as error:
    print(error)
"""


def _read(terminal, until):
    seen, deadline = b"", time.monotonic() + _PATIENCE_S
    while not (until and until in seen) and select.select([terminal], [], [], max(deadline - time.monotonic(), 0))[0]:
        try:
            seen += (more := os.read(terminal, 65536))
        except OSError:
            break
        if not more:
            break
    return seen


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize("way_out", ["ctrl-c", "crash", "terminate"])
def test_a_peek_leaves_nothing_behind(way_out):
    import pty
    import subprocess

    terminal, inside = pty.openpty()
    env = {**os.environ, "TERM": "xterm", "COLUMNS": "80", "LINES": "24", "NO_COLOR": "1"}
    with subprocess.Popen(
        [sys.executable, "-c", _PEEKER], stdin=inside, stdout=inside, stderr=inside, env=env
    ) as child:
        os.close(inside)
        try:
            before = _read(terminal, b"Hides in")
            if way_out == "terminate":
                child.terminate()
            else:
                os.write(terminal, b"\x03" if way_out == "ctrl-c" else b"x")
            after = _read(terminal, None)
        finally:
            child.kill()
            os.close(terminal)
    assert before.index(b"\x1b[?1049h") < before.index(b"Rivalry")
    wiped = after[after.index(b"\x1b[1;1H\x1b[2K") :]
    assert wiped.index(b"\x1b[24;1H\x1b[2K") < wiped.index(b"\x1b[?1049l") and b"Rivalry" not in wiped
    assert (b"The console failed (RuntimeError)" in wiped) == (way_out == "crash")
