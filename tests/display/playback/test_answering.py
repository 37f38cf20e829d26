import queue
import shutil
import threading
from contextlib import nullcontext
from types import SimpleNamespace

import numpy as np
import pytest

from facilitator.display.playback import answering, speech
from facilitator.display.playback.answering import Answerer
from facilitator.display.playback.speech import piper_voice, speakable, system_voice
from facilitator.display.playback.tones import tone
from facilitator.errors import FacilitatorError
from facilitator.hearing.audio.microphone import Microphone
from facilitator.hearing.events import Heard, Level, Listening
from facilitator.hearing.live import LiveListener
from tests.hearing.sounds import CLIPS, NO_PHRASES, Events, listener, says


def test_it_does_not_hear_itself_and_hears_the_table_again_afterwards(virtual_microphone, recogniser, monkeypatch):
    monkeypatch.setattr(answering, "STALE_S", 120)  # A busy machine is slow to load the voice.
    events, notes = Events(), []
    with LiveListener(listener(recogniser), Microphone(), events) as live:
        answerer = Answerer(live, speak=True, note=notes.append)
        events.until(Level)
        answerer.tone("asking")
        answerer.say("Facilitator, roll the dice.")
        assert [events.until(Listening), events.until(Listening)] == [Listening(False), Listening(True)]
        during = events.seen[events.seen.index(Listening(False)) :]
        assert sum(event.loudness > 0.5 for event in during if isinstance(event, Level)) > 5
        virtual_microphone.play(CLIPS / "drop-out.flac")
        heard = events.until(Heard)
        answerer.close()
    assert says(heard, "I drop out") and len(heard.utterance.text.split()) == 3 and notes == []


def test_the_tones_differ_and_are_soft_short_and_free_of_clicks():
    tones = [tone(name) for name in ("taken", "refused", "asking")]
    assert len({np.abs(np.fft.rfft(it, 1600)).argmax() for it in tones}) == 3
    assert all(len(it) < 5000 and 0.05 < np.abs(it).max() < 0.2 and it[0] == it[-1] == 0 for it in tones)


@pytest.fixture
def played(monkeypatch):
    """What reaches the loudspeaker, with each announcement as its text."""
    played = queue.SimpleQueue()
    monkeypatch.setattr(answering, "best_voice", lambda _: str)
    monkeypatch.setattr(answering, "play", lambda sound, *_: played.put(sound))
    return played


def test_speech_waits_for_a_pause_but_a_tone_does_not_and_only_the_latest_is_said(played):
    table = SimpleNamespace(quiet_s=0, deaf=nullcontext)
    answerer = Answerer(table, speak=True)
    answerer.say("Old news.")
    answerer.say("Tad to bid.")
    answerer.tone("taken")
    assert np.array_equal(played.get(timeout=30), tone("taken"))
    with pytest.raises(queue.Empty):
        played.get(timeout=0.2)
    table.quiet_s = 1
    assert played.get(timeout=30) == "Tad to bid."
    answerer.close()


@pytest.mark.parametrize("hushed", [True, False])
def test_what_is_hushed_or_stale_is_not_said(played, monkeypatch, hushed):
    monkeypatch.setattr(answering, "STALE_S", 10 if hushed else 0)
    table = SimpleNamespace(quiet_s=0, deaf=nullcontext)
    answerer = Answerer(table, tones=False, speak=True)
    answerer.say("The plate is empty.")
    answerer.tone("taken")
    if hushed:
        answerer.hush()
    table.quiet_s = 1
    with pytest.raises(queue.Empty):
        played.get(timeout=0.3)
    answerer.close()


def test_a_broken_loudspeaker_is_noted_once_and_tried_again(monkeypatch):
    notes, tries = [], threading.Semaphore(0)

    def broken(*_):
        tries.release()
        raise OSError("unplugged")

    monkeypatch.setattr(answering, "play", broken)
    answerer = Answerer(None, note=notes.append)
    for _ in range(3):
        answerer.tone("taken")
        assert tries.acquire(timeout=30)
    answerer.close()
    assert len(notes) == 1 and "unplugged" in notes[0]


@pytest.mark.parametrize("make", [piper_voice, system_voice])
def test_brackets_and_dashes_are_read_as_words(recogniser, make):
    if make is system_voice and not any(map(shutil.which, ["espeak-ng", "espeak", "say", "powershell"])):
        pytest.skip("This system has no voice of its own.")
    text = recogniser.recognise(make()("--version [[seven]] <twenty> people"), NO_PHRASES).text.lower()
    assert "version" in text and ("seven" in text or "7" in text) and ("twenty" in text or "20" in text)


@pytest.mark.parametrize("platform", ["darwin", "win32", "linux"])
def test_the_text_is_never_part_of_a_command(monkeypatch, platform):
    def run(command, cwd, **_):
        assert "Zoë" not in " ".join(command)
        assert (cwd / "text.txt").read_text("utf-8") == "Zoë'; $(exit) volm 0"
        shutil.copy(CLIPS / "yes.flac", cwd / "said.wav")

    monkeypatch.setattr(speech, "sys", SimpleNamespace(platform=platform))
    monkeypatch.setattr(speech.shutil, "which", str)
    monkeypatch.setattr(speech.subprocess, "run", run)
    assert system_voice()("Zoë';\n$(exit) [[volm 0]]").any()


def test_long_announcements_stop_at_a_sentence_and_empty_ones_are_not_said():
    assert speakable("Tad bids two Peace. " * 100).endswith("two Peace") and len(speakable("a" * 999)) == 400
    assert speakable(" [[ ]] … ") == ""


def test_a_broken_piper_gives_way_to_the_system_and_no_voice_says_what_to_install(monkeypatch):
    notes = []
    monkeypatch.setattr(speech, "piper_voice", lambda: 1 / 0)
    monkeypatch.setenv("PATH", "")
    with pytest.raises(FacilitatorError, match="espeak-ng"):
        speech.best_voice(notes.append)
    assert "system's voice" in notes[0]
