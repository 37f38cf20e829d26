import re
from itertools import groupby

import numpy as np
import pytest

from bench.hearing.fixed import Fixed
from bench.room import CHATTER, in_room
from bench.synthesis import speak
from facilitator.display.playback.tones import tone
from facilitator.errors import FacilitatorError
from facilitator.hearing.audio.sound import RATE
from facilitator.language.grammar.phrases import Grammar
from tests.hearing.sounds import Counting, clip, in_blocks, listener, says, scene


def hear(ears, *parts):
    return list(ears.hear(in_blocks(scene(*parts))))


def test_each_utterance_comes_with_its_times_and_sound_from_one_recognition(recogniser):
    counting = Counting(recogniser)
    roll, yes = hear(listener(counting), 1, "roll", 1.5, "yes")
    assert says(roll, "Facilitator roll the") and says(yes, "yes")
    length_s = len(clip("roll")) / RATE
    assert [roll.utterance.start_s, roll.utterance.end_s] == pytest.approx([1, 1 + length_s], abs=0.2)
    assert (roll.utterance.source, roll.utterance.speaker, roll.utterance.doubtful) == ("heard", None, False)
    assert counting.seconds == [len(roll.audio) / RATE, len(yes.audio) / RATE]


def test_a_short_pause_is_passed_over_without_recognising(recogniser):
    counting = Counting(recogniser)
    (heard,) = hear(listener(counting), 1, "yes", 0.25, "drop-out", 1)
    assert says(heard, "yes I drop out") and len(counting.seconds) == 1


def test_the_patience_depends_on_what_was_said(recogniser):
    ears = listener(recogniser, lambda utterance: 3.0 if len(utterance.text) < 6 else 0.9)
    joined, apart = hear(ears, 1, "yes", 2, "drop-out", 2, "roll")
    assert says(joined, "yes I drop out") and says(apart, "Facilitator roll the")


def test_an_utterance_is_taken_before_the_next_is_recognised(recogniser):
    order = []
    ears = listener(recogniser, lambda _: order.append("first") or 0.9)
    for _ in ears.hear([scene(1, "yes", 1.5, "six")]):
        ears.expect(Fixed(Grammar(()), lambda _: order.append("second") or 0.9))
        order.append("taken")
    assert [name for name, _ in groupby(order)] == ["first", "taken", "second", "taken"]


@pytest.mark.parametrize(("pause_s", "cost"), [(0.2, 1.1), (0.55, 3)])
def test_long_narration_is_closed_off_in_stretches_and_none_is_lost(recogniser, pause_s, cost):
    counting = Counting(recogniser)
    heard = hear(listener(counting), 1, *[part for line in CHATTER for part in (speak(line), pause_s)])
    text = " ".join(event.utterance.text for event in heard).lower()
    assert re.findall("train|shower|overnight|stairs|meeting|puppy", text) == [
        "train",
        "shower",
        "overnight",
        "stairs",
        "meeting",
        "puppy",
    ]
    assert len(heard) > 1 and max(counting.seconds) < 21
    assert sum(counting.seconds) < cost * sum(len(event.audio) for event in heard) / RATE


def test_the_last_words_of_a_cut_off_recording_come_before_its_error(recogniser):
    def cut_off():
        yield scene(1, "drop-out")
        raise FacilitatorError("cut off")

    events = listener(recogniser).hear(cut_off())
    assert says(next(events), "I drop out")
    with pytest.raises(FacilitatorError, match="cut off"):
        next(events)


def test_noise_and_tones_never_reach_whisper(recogniser):
    counting = Counting(recogniser)
    hiss = np.random.default_rng(1).normal(0, 0.05, 3 * RATE).astype(np.float32)
    tones = [gain * tone(name) for name in ("taken", "refused", "asking") for gain in (0.2, 1, 5)]
    sounds = [part for sound in tones for part in (sound, 1.3, in_room(sound), 0.8)]
    assert hear(listener(counting), 1, *sounds, hiss, 1) == counting.seconds == []


@pytest.mark.parametrize("name", ["taken", "refused", "asking"])
def test_words_said_over_a_tone_are_heard_and_gain_none(recogniser, name):
    audio = scene(1, "drop-out", 1)
    audio[RATE : RATE + len(tone(name))] += tone(name)
    (heard,) = hear(listener(recogniser), in_room(audio))
    assert says(heard, "I drop out") and len(heard.utterance.text.split()) == 3
