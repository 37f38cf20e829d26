import threading
import time

import numpy as np
import pytest

from facilitator.hearing import events
from facilitator.session import loop as looping
from facilitator.session.loop import Loop
from facilitator.utterance import Utterance
from tests.tables import table

BID = Utterance(text="I bid two Control.", source="heard", start_s=0, end_s=1)


@pytest.fixture
def loop():
    session = table("desert-rose/bidding")
    session.can_peek = True
    with Loop(session) as loop:
        yield loop


def screen_when(loop, holds):
    deadline = time.monotonic() + 30
    while not holds(screen := loop.screen):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return screen


def test_a_move_is_pending_before_it_is_made(loop):
    loop.hear(events.Pending(BID))
    screen = screen_when(loop, lambda screen: screen.pending)
    assert (screen.pending, screen.pending_move, screen.view.players["Peter"].bid) == ("I bid two Control", True, 0)
    loop.hear(events.Heard(BID, np.zeros(1, np.float32)))
    assert (loop.screen.pending, loop.screen.view.players["Peter"].bid) == ("", 2)


def test_a_move_that_ends_a_conflict_or_hangs_waits_longer(loop):
    loop.type("Ruth: I drop out.").result()
    usual = loop.patience(BID)
    loop.type("Anna: I drop out.")
    loop.type("Facilitator, undo").result()
    assert loop.patience(BID.but(text="I drop out.")) > usual
    assert loop.patience(BID.but(text="I bid two Control and")) > usual


def test_a_peek_waits_shows_and_hides_itself(loop, monkeypatch):
    monkeypatch.setattr(looping, "LOOK_AWAY_S", 0.3)
    monkeypatch.setattr(looping, "PEEK_S", 2)
    screens = []
    loop.on_screen.append(screens.append)
    reply = loop.type("Peter: Facilitator, let me peek").result()
    screen_when(loop, lambda screen: screen.peek is None)
    shown = [screen.peek.lines for screen in screens if screen.peek]
    assert shown[0] == ()
    assert "Motive" in " ".join(shown[-1])
    assert "Motive" not in str(reply.record)


def test_faults_in_a_watcher_or_a_job_do_not_end_the_game(loop):
    loop.on_screen.append(lambda screen: 1 / 0)
    loop.on_reply.append(lambda reply: 1 / 0)
    assert loop.call(lambda: 1 / 0).result().refusal == "fault"
    assert loop.type("Peter: I bid two Control.").result().outcome == "acted"


def test_advice_comes_in_a_reply_of_its_own(loop):
    advised = threading.Event()
    loop.on_reply.append(lambda reply: advised.set() if reply.advice else None)
    assert loop.type("Peter: Facilitator, any ideas?").result().awaits_advice
    assert advised.wait(30)
    assert len(loop.screen.advice.options) == 3


def test_lines_keep_their_place_in_time_after_a_lost_microphone():
    session = table("desert-rose/bidding")
    session.now_s = 600.0
    with Loop(session) as loop:
        loop.hear(events.Recovered())
        loop.hear(events.Heard(BID, np.zeros(1, np.float32)))
    assert 598 < next(session.store.lines).end_s <= 600
