import copy
import tracemalloc

import numpy as np
import pytest
from faster_whisper.vad import get_vad_model

from bench.hearing import clips
from bench.room import babble, in_room, with_noise
from facilitator.hearing.audio.activity import Silero
from facilitator.hearing.audio.segmenter import Segmenter
from facilitator.hearing.audio.sound import FRAME, RATE
from tests.hearing.sounds import clip, in_blocks, scene


def pieces(audio, size=1000):
    segmenter = Segmenter()
    return [piece for block in in_blocks(audio, size) for piece in segmenter.feed(block)] + segmenter.finish()


def bounds(found):
    return [(piece.start_s, piece.end_s) for piece in found]


def test_silero_keeps_its_state_from_frame_to_frame():
    audio, silero = clip("story")[: 100 * FRAME], Silero()
    streamed = [silero.chance_of_speech(frame) for frame in audio.reshape(-1, FRAME)]
    # The bundled wrapper blanks the end of the last frame.
    assert streamed[:-1] == pytest.approx(get_vad_model()(audio.copy()).ravel()[:-1], abs=1e-3)


def test_silero_is_reset_in_silence():
    def first_chances(silero):
        return [silero.chance_of_speech(frame) for frame in clip("six")[: 10 * FRAME].reshape(-1, FRAME)]

    used, fresh, matches = Silero(), first_chances(Silero()), 0
    for frame in clip("story")[: 100 * FRAME].reshape(-1, FRAME):
        used.chance_of_speech(frame)
    for _ in range(60):
        used.chance_of_speech(np.zeros(FRAME, np.float32))
        twin = copy.copy(used)
        twin._input = used._input.copy()
        matches += first_chances(twin) == fresh
    assert 0 < matches < 5


@pytest.mark.parametrize("word", ["yes", "six"])
@pytest.mark.parametrize("gain", [1, 0.02])
def test_a_short_word_is_kept_whole_even_when_quiet_and_after_a_long_silence(word, gain):
    (piece,) = pieces(scene(20, gain * clip(word), 1))
    assert piece.start_s == pytest.approx(20, abs=0.25)
    assert (piece.audio**2).sum() >= 0.999 * ((gain * clip(word)) ** 2).sum()


def test_speech_at_the_very_start_and_end_is_kept():
    first, last = pieces(np.concatenate([clip("yes"), np.zeros(RATE, np.float32), clip("drop-out")]))
    assert first.start_s < 0.15 and len(last.audio) > len(clip("drop-out"))


def test_a_quiet_voice_is_heard_after_a_loud_one():
    assert len(pieces(scene(1, 2 * clip("drop-out"), 1, 0.15 * clip("drop-out"), 1))) == 2


def test_the_size_of_the_blocks_changes_nothing():
    audio = scene(1, "roll", 0.4, "six", 2, "yes")
    assert bounds(pieces(audio, 137)) == bounds(pieces(audio, len(audio))) != []


def test_noise_alone_is_not_speech():
    hiss = np.random.default_rng(0).normal(0, 0.1, 10 * RATE).astype(np.float32)
    assert pieces(hiss) == pieces(np.zeros(10 * RATE, np.float32)) == pieces(babble()) == []


@pytest.mark.parametrize(("snr_db", "within_s"), [(15, 0.4), (6, 0.9)])
def test_a_crowd_does_not_hide_the_pauses(snr_db, within_s):
    starts = [3, 9, 15]
    spoken = scene(3, *["roll", 6 - len(clip("roll")) / RATE] * 3)
    found = bounds(pieces(with_noise(in_room(spoken), babble(), snr_db)))
    length_s = len(clip("roll")) / RATE
    for start in starts:
        own = [time for first, last in found if first < start + length_s and last > start for time in (first, last)]
        assert [min(own), max(own)] == pytest.approx([start, start + length_s], abs=within_s)
    # The crowd's own loudest moments can get through, but only briefly.
    assert sum(last - first for first, last in found) < 3 * length_s + 1.5


def test_talk_with_no_pause_is_cut_at_its_quietest_and_nothing_is_lost():
    talk = np.resize(clip("drop-out")[800:-2400], 20 * RATE)
    talk[round(12.0 * RATE) : round(12.13 * RATE)] = 0
    first, second = pieces(talk)
    assert first.cut and first.end_s == pytest.approx(12.07, abs=0.1)
    assert np.array_equal(np.concatenate([first.audio, second.audio]), talk)


def test_memory_does_not_grow_with_the_silence():
    segmenter, second = Segmenter(), scene(1)
    tracemalloc.start()
    for _ in range(60):
        segmenter.feed(second)
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert held < 6 * second.nbytes


def test_a_faint_first_word_in_a_crowd_is_kept_with_what_follows():
    said, voice = "Facilitator, go off the record.", clips.ALTERED[4]
    seed = clips.seed_of(said, voice)
    audio = with_noise(in_room(clips.dry(said, voice), seed), babble(), 6, seed, clips.LEAD_S, clips.TAIL_S)
    first = pieces(audio)[0]
    assert first.start_s < clips.LEAD_S + 0.4 < first.noticed_s
