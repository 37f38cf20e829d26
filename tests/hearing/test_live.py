import queue
import threading
import time

import numpy as np
import pytest

from bench.hearing.fixed import Fixed
from facilitator.errors import FacilitatorError
from facilitator.hearing.audio.sound import RATE
from facilitator.hearing.audio.sources import Block, Paced, Recovered, Trouble
from facilitator.hearing.events import Behind, Dropped, Ended, Heard, Level, Listening, Pending, Resumed, Unheard
from facilitator.hearing.listener import Listener
from facilitator.hearing.live import LiveListener
from facilitator.utterance import Utterance
from tests.hearing.sounds import NO_PHRASES, ByHand, Counting, Events, clip, listener, says, scene


@pytest.fixture
def source():
    return ByHand()


@pytest.fixture
def events():
    return Events()


def test_a_move_is_shown_at_a_short_pause_and_committed_with_no_second_recognition(recogniser, source, events):
    counting = Counting(recogniser)
    with LiveListener(listener(counting), source, events) as live:
        source.give(1, "drop-out", 0.4)
        pending = events.until(Pending)
        assert says(pending, "I drop out") and live.quiet_s == 0
        source.give(0.7)
        assert events.until(Heard).utterance == pending.utterance
    assert len(counting.seconds) == 1
    assert {level.speech for level in events.of(Level)} == {True, False}
    assert min(it.loudness for it in events.of(Level)) == 0 and 0.6 < max(it.loudness for it in events.of(Level)) < 1


def test_the_grammar_is_made_ready_once_while_the_speaker_talks(recogniser, source, events, monkeypatch):
    prepared = queue.SimpleQueue()
    monkeypatch.setattr("facilitator.hearing.turns.prepare", prepared.put)
    with LiveListener(listener(recogniser), source, events):
        for _ in range(2):
            source.give(1, clip("drop-out")[:-2400])
            assert prepared.get(timeout=60) is NO_PHRASES
            source.give(1.5)
            events.until(Heard)
    assert prepared.empty()


def test_going_on_withdraws_what_was_pending(recogniser, source, events):
    with LiveListener(listener(recogniser), source, events):
        source.give(1, "yes", 0.45)
        events.until(Pending)
        source.give("drop-out", 0.45)
        events.until(Pending)
        source.give(1)
        assert says(events.until(Heard), "yes I drop out")
    assert [type(event) for event in events.of(Pending, Resumed, Heard)] == [Pending, Resumed, Pending, Heard]


def test_a_paced_recording_is_heard_as_the_file_is(recogniser, events):
    audio = scene(0.3, "yes", 1.2, "drop-out")
    paced = Paced([audio])
    with LiveListener(listener(recogniser), paced, events):
        events.until(Ended)
    assert time.monotonic() - paced.began >= len(audio) / RATE - 0.02
    assert events.of(Heard) == list(listener(recogniser).hear([audio]))
    assert len(events.of(Heard)) == 2


def test_when_behind_moves_go_first_and_no_narration_is_dropped(recogniser, source, events):
    started, free = threading.Event(), threading.Event()

    class Held:
        def recognise(self, audio, grammar):
            started.set()
            free.wait(120)
            return recogniser.recognise(audio, grammar)

    with LiveListener(listener(Held()), source, events):
        source.give(1, "yes", 1.5)
        assert started.wait(120)
        source.give("six", 0.2, "roll", 0.2, "story", 1.5, "drop-out", 1.5)
        source.give("story", 0.2, "roll", 0.2, "yes", 1.5, "roll", 1.5)
        free.set()
        source.put(None)
        events.until(Ended)
    heard = events.of(Heard)
    for event, words in zip(heard, ["yes", "drop out", "roll", "morning", "come facilitator"], strict=True):
        assert says(event, words)
    assert [event.utterance.late for event in heard] == [False, False, False, True, True]
    assert events.of(Behind)[0].seconds > 10 and events.of(Behind)[-1].seconds == 0


def test_sound_captured_while_deaf_is_dropped_however_late_it_arrives(recogniser, source, events):
    with LiveListener(listener(recogniser), source, events) as live:
        before = time.monotonic()
        with live.deaf():
            during = time.monotonic()
        source.give(1, "yes", captured=before - 1)
        source.give("roll", captured=during + 0.01)
        source.give("six", captured=during + 0.3)
        source.give(1, "drop-out", captured=time.monotonic() + 1)
        source.put(None)
        events.until(Ended)
    yes, drop_out = events.of(Heard)
    assert says(yes, "yes") and says(drop_out, "I drop out") and drop_out.utterance.start_s > 4
    assert events.of(Listening) == [Listening(False), Listening(True)]


def test_words_cut_short_by_a_lost_microphone_are_not_kept_waiting(recogniser, source, events):
    with LiveListener(listener(recogniser), source, events):
        source.give(1, "drop-out")
        source.put(Trouble("lost"))
        assert says(events.until(Heard), "I drop out")


@pytest.mark.parametrize("first", [("yes",), ("story", 0.3, "story") * 2])
def test_a_fault_in_recognition_is_told_and_listening_goes_on(recogniser, source, events, first):
    faults = [MemoryError("no room")]

    class Faulty:
        def recognise(self, audio, grammar):
            if faults:
                raise faults.pop()
            return recogniser.recognise(audio, grammar)

    with LiveListener(listener(Faulty()), source, events):
        source.give(1, *first, 1.5)
        assert "no room" in events.until(Trouble).message
        source.give("drop-out", 1.5)
        source.put(None)
        events.until(Ended)
    assert any(says(event, "I drop out") for event in events.of(Heard))
    assert len(events.of(Trouble)) == len(events.of(Recovered)) == 1


def test_a_source_that_fails_says_why_and_ends(recogniser, events):
    def cut_off():
        yield scene(0.1)
        raise FacilitatorError("It is cut off.")

    with LiveListener(listener(recogniser), Paced(cut_off()), events):
        events.until(Ended)
    assert events.of(Trouble) == [Trouble("It is cut off.")]


class Wordy:
    """Hears one word in any sound, once it is let go."""

    def __init__(self, free=True):
        self.started, self.free = threading.Event(), threading.Event()
        if free:
            self.free.set()

    def recognise(self, audio, grammar):
        self.started.set()
        self.free.wait(120)
        return Utterance(text="word")


def test_speech_is_told_of_from_when_it_begins_until_it_is_reported(source, events):
    with LiveListener(listener(Wordy()), source, events):
        source.give(1, clip("drop-out")[:-2400])
        assert len(events.until(Unheard).starts) == 1
        source.give(1.5)
        events.until(Heard)
        assert all(each.starts for each in events.of(Unheard))
        assert events.until(Unheard).starts == ()


def test_speech_keeps_its_place_in_time_after_a_lost_microphone(events):
    class Interrupted:
        def stream(self, stop):
            for began in (100, 700):
                for count, block in enumerate(np.split(scene(1, "yes", 2)[: 3 * RATE], 30), 1):
                    yield Block(block, began + count / 10)
                yield Trouble("lost")

    with LiveListener(listener(Wordy()), Interrupted(), events):
        events.until(Ended)
    times = [each.reading.origin_s + each.utterance.start_s for each in events.of(Heard)]
    assert times == pytest.approx([101, 701], abs=0.3)


def test_at_the_bound_of_the_backlog_what_is_lost_is_told_and_the_rest_is_kept_to_the_end(source, events, monkeypatch):
    monkeypatch.setattr("facilitator.hearing.live.MAX_BACKLOG_S", 5)
    monkeypatch.setattr("facilitator.hearing.live._STOP_WAIT_S", 0.2)
    slow = Wordy(free=False)
    with LiveListener(listener(slow), source, events) as live:
        source.give(1, *["drop-out", 1.5] * 8)
        assert 3 < live.backlog_s <= 5
        threading.Timer(1, slow.free.set).start()
    assert live.backlog_s == 0
    events.until(Ended)
    assert len(events.of(Heard)) + len(events.of(Dropped)) == 8 and events.of(Heard) and events.of(Dropped)


def test_in_private_no_speech_overtakes_other_speech(source, events):
    slow = Wordy(free=False)
    with LiveListener(Listener(slow, Fixed(NO_PHRASES, lambda _: 0.9, in_order=True)), source, events):
        source.give(1, "yes", 1.5)
        assert slow.started.wait(120)
        source.give("six", 0.2, "roll", 0.2, "story", 1.5, "drop-out", 3)
        slow.free.set()
    events.until(Ended)
    assert [each.utterance.late for each in events.of(Heard)] == [False] * 3
