"""A case as the laptop would hear it: a synthetic voice, a measured room, and noise. Only today's code can run it."""

from functools import cache

import numpy as np
from scipy.signal import fftconvolve

from bench.hearing.clips import LEAD_S, TAIL_S, dry, noise, seed_of
from bench.room import with_noise
from bench.synthesis import VOICES
from facilitator.hearing.audio.recording import read_audio

SNR_DB = 15
_ROOMS = ("meeting", "office")
_NOISES = ("babble", "coffee-shop.ogg")


def clip(case, data):
    """Voices, rooms, noises and places in a room take turns, so that each meets all the others."""
    turn, voice = divmod(case.turn, len(VOICES))
    turn, room = divmod(turn, len(_ROOMS))
    turn, background = divmod(turn, len(_NOISES))
    responses = _responses(data, _ROOMS[room])
    speech = fftconvolve(dry(case.words, VOICES[voice]), responses[(turn + voice) % len(responses)])
    return with_noise(speech, noise(data, _NOISES[background]), SNR_DB, seed_of(case.line), LEAD_S, TAIL_S)


@cache
def _responses(data, room):
    """Scaled so that speech is as loud after them as before."""
    found = [read_audio(path) for path in sorted((data / "rooms").glob(f"{room}-*.flac"))]
    return [response / np.linalg.norm(response) for response in found]
