import threading
import time

import numpy as np
import pytest

from facilitator.core.table import AddFact
from facilitator.hearing import events
from facilitator.hearing.listener import Listener
from facilitator.hearing.live import LiveListener
from facilitator.session import expectation, presenter
from facilitator.session.loop import Loop
from facilitator.utterance import Utterance
from tests.hearing.sounds import ByHand
from tests.tables import table

BID = Utterance(text="I bid two Control.", source="heard", start_s=0, end_s=1)
SOUND = np.zeros(1, np.float32)


@pytest.fixture
def loop():
    session = table("desert-rose/bidding")
    session.change(can_peek=True)
    with Loop(session) as loop:
        yield loop


def read(loop, utterance):
    return loop.expectation.read(utterance, time.monotonic() - 1)


def screen_when(loop, holds):
    deadline = time.monotonic() + 30
    while not holds(screen := loop.screen):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return screen


def test_a_move_is_pending_before_it_is_made(loop):
    taken = read(loop, BID)
    loop.hear(events.Pending(BID, taken))
    screen = screen_when(loop, lambda screen: screen.pending)
    assert (screen.pending, screen.pending_move, screen.view.players["Peter"].bid) == ("I bid two Control", True, 0)
    loop.hear(events.Heard(BID, taken, SOUND))
    assert (loop.screen.pending, loop.screen.view.players["Peter"].bid) == ("", 2)


def test_a_move_that_ends_a_conflict_or_hangs_waits_longer(loop):
    loop.type("Ruth: I drop out.").result()
    usual = read(loop, BID).patience_s
    loop.type("Anna: I drop out.")
    loop.type("Facilitator, undo").result()
    assert read(loop, BID.but(text="I drop out.")).patience_s > usual
    assert read(loop, BID.but(text="I bid two Control and")).patience_s > usual


def test_a_peek_waits_shows_and_hides_itself(loop, monkeypatch):
    monkeypatch.setattr(presenter, "LOOK_AWAY_S", 0.3)
    monkeypatch.setattr(presenter, "PEEK_S", 2)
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


@pytest.fixture
def readings(monkeypatch):
    texts, understand = [], expectation.understand
    monkeypatch.setattr(expectation, "understand", lambda said, at: texts.append(said.text) or understand(said, at))
    return texts


def test_an_utterance_is_read_once_from_the_microphone_to_the_screen(loop, readings):
    class Bidding:
        def recognise(self, audio, grammar):
            return BID

    source, listener = ByHand(), Listener(Bidding(), loop.expectation)
    loop.on_expectation.append(listener.expect)
    with LiveListener(listener, source, loop.hear):
        source.give(1, "drop-out", 0.4)
        screen_when(loop, lambda screen: screen.pending)
        source.give(1.5)
        screen_when(loop, lambda screen: screen.view.players["Peter"].bid == 2)
    assert readings == [BID.text]


def test_it_is_read_again_only_if_the_game_moved_meanwhile(loop, readings):
    taken = read(loop, BID)
    loop.note("Nothing that a reading turns on.")
    loop.make([AddFact(text="the well is dry")]).result()
    loop.hear(events.Heard(BID, taken, SOUND))
    assert readings == [BID.text] * 2
    assert loop.screen.view.players["Peter"].bid == 2


def test_a_typed_line_is_read_once(loop, readings):
    loop.type("Peter: I bid two Control.").result()
    assert readings == [BID.text]


def test_a_tap_while_somebody_speaks_keeps_their_words_off_the_screen(loop):
    loop.type("Anna: The sun is high.").result()
    said, screens = BID.but(text="A centipede crawls out."), []
    taken = loop.expectation.read(said, began := time.monotonic() + 0.01)
    loop.hear(events.Unheard((began,)))
    loop.hear(events.Pending(said, taken))
    screen_when(loop, lambda screen: screen.pending and time.monotonic() > began + 0.01)
    loop.x_card().result()
    loop.on_screen.append(screens.append)
    loop.hear(events.Heard(said, taken, SOUND))
    assert "centipede" not in repr(screens)
    assert [line.words for line in loop.screen.lines] == ["The sun is high."]


def test_the_table_is_told_when_speech_is_lost(loop):
    loop.hear(events.Dropped(time.monotonic()))
    assert "5 minutes behind" in screen_when(loop, lambda screen: screen.notes).notes[0]
