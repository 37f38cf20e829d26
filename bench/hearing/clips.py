"""A sentence as the laptop would hear it: a synthetic voice, a room, and noise."""

import re
import shutil
import subprocess
import tempfile
import zlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import soxr

from bench.room import CHATTER, SEATS, babble, in_room, overlapped, with_noise
from bench.synthesis import RATE, VOICES, cached, silence, speak
from facilitator.hearing.audio.recording import read_audio

LEAD_S = 0.5
TAIL_S = 1.0
PAUSE_S = 0.6
# (Piper voice, pitch, speed): for tuning, the same four are made into other speakers, and espeak-ng joins them.
ALTERED = (
    *(("john", 1.12, 1.1), ("kristin", 0.88, 1.0), ("bryce", 1.1, 1.15), ("ljspeech", 0.86, 1.1)),
    *(("john", 0.92, 0.95), ("kristin", 1.08, 1.15), ("bryce", 0.93, 1.05)),
)
TUNING_VOICES = (*ALTERED, *(["espeak"] if shutil.which("espeak-ng") else []))


@dataclass(frozen=True)
class Setting:
    snr_db: float = 15
    distance_m: float = 1
    overlap: bool = False
    clean: bool = False
    """No room and no noise."""


def dry(text, voice):
    """Three dots are a pause."""
    first, *others = [_voiced(part.strip(), voice) for part in text.split("...") if re.search(r"\w", part)]
    return np.concatenate([first, *(piece for other in others for piece in (silence(PAUSE_S), other))])


def _voiced(text, voice):
    if voice in VOICES:
        return speak(text, voice)
    if voice == "espeak":
        return cached("espeak", text, lambda: _espeak(text))
    name, pitch, speed = voice
    return soxr.resample(speak(text, name, speed / pitch), RATE * pitch, RATE)


def _espeak(text):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "said.wav"
        subprocess.run(
            ["espeak-ng", "-v", "en-us", "-s", "160", "-w", path, "--stdin"], input=text.encode(), check=True
        )
        audio = np.trim_zeros(read_audio(path))
    return 0.5 * audio / np.abs(audio).max()


def seed_of(*parts):
    return zlib.crc32(repr(parts).encode())


@cache
def noise(data, name):
    return babble() if name == "babble" else read_audio(data / "noise" / name)


def at_table(speech, setting, seed, data, tail_s=TAIL_S):
    """With babble or a café by turns. Also gives the time at which the speaker stops."""
    if setting.clean:
        return np.concatenate([silence(LEAD_S), speech, silence(tail_s)]), LEAD_S + len(speech) / RATE
    heard = in_room(speech, seed % SEATS, setting.distance_m)
    echo = len(heard) - len(speech)
    if setting.overlap:
        # The end of somebody else's sentence.
        other = speak(" ".join(CHATTER[seed % len(CHATTER)].split()[-6:]), VOICES[seed // 7 % len(VOICES)])
        heard = overlapped(heard, in_room(other, seed % SEATS + 3, setting.distance_m))
    background = noise(data, "babble" if seed // SEATS % 2 else "coffee-shop.ogg")
    return with_noise(heard, background, setting.snr_db, seed, LEAD_S, tail_s), LEAD_S + (len(heard) - echo) / RATE


def wordless(name, peak, seconds, seed, data):
    """A recorded noise, or "hiss", "dice" (rattles and knocks on the table) or "silence"."""
    rng, length = np.random.default_rng(seed), seconds * RATE
    if name == "silence":
        return silence(seconds)
    if name == "hiss":
        audio = rng.normal(size=length)
    elif name == "dice":
        knocks = np.zeros(length)
        for start in rng.integers(length - RATE, size=seconds // 2):
            knocks[start + rng.integers(RATE // 2, size=rng.integers(1, 12))] = rng.uniform(0.2, 1)
        ring = rng.normal(size=400) * np.exp(-np.arange(400) / 60)
        audio = in_room(np.convolve(knocks, ring))[:length] + rng.normal(0, 0.002, length)
    else:
        recorded = noise(data, name)
        audio = np.take(recorded, np.arange(length) + rng.integers(len(recorded)), mode="wrap")
    return (peak * audio / np.abs(audio).max()).astype(np.float32)
