"""A sentence as the laptop would hear it: a synthetic voice, a room, and noise."""

import json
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

from bench.room import ROOMS, SEATS, babble, in_measured_room, with_noise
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
    heard = in_measured_room(speech, data, ROOMS[seed // 100 % 2], seed % SEATS)
    echo = len(heard) - len(speech)
    background = noise(data, "babble" if seed // SEATS % 2 else "coffee-shop.ogg")
    return with_noise(heard, background, setting.snr_db, seed, LEAD_S, tail_s), LEAD_S + (len(heard) - echo) / RATE


@cache
def game_sounds(data, kind, room):
    """All the recordings of one kind, one after another and equally loud."""
    listed = [json.loads(line) for line in (data / "sounds" / "manifest.jsonl").read_text("utf-8").splitlines()]
    sounds = [read_audio(data / "sounds" / each["file"]) for each in listed if each["kind"] == kind]
    return in_measured_room(np.concatenate([0.3 * each / np.abs(each).max() for each in sounds]), data, room, 1)


def wordless(name, peak, seconds, seed, data):
    """A recorded noise, a kind of game-night sound, "hiss" or "silence"."""
    rng, length = np.random.default_rng(seed), seconds * RATE
    if name == "silence":
        return silence(seconds)
    if name == "hiss":
        audio = rng.normal(size=length)
    else:
        recorded = noise(data, name) if "." in name else game_sounds(data, name, ROOMS[seed % 2])
        audio = np.take(recorded, np.arange(length) + rng.integers(len(recorded)), mode="wrap")
    return (peak * audio / np.abs(audio).max()).astype(np.float32)
