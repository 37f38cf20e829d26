"""Synthetic speech from Piper, the same on every run, and kept on disk because making it is slow."""

import hashlib
import json
import os
from functools import cache
from pathlib import Path

import numpy as np
import soxr
from platformdirs import user_cache_path

from facilitator.display.playback.speech import piper_file
from facilitator.hearing.audio.sound import RATE

VOICES = ("john", "kristin", "bryce", "ljspeech")
CACHE = user_cache_path("facilitator") / "bench"


def speak(text, voice="ljspeech", speed=1.0):
    """`text` as float32 at 16 kHz, with a peak of 0.5 and no silence at either end. A speed over 1 is faster."""
    if voice not in VOICES:
        raise ValueError(f"The voices are {', '.join(VOICES)}, not {voice}.")
    return cached("speech", (text, voice, float(speed)), lambda: _synthesise(text, voice, speed))


def silence(seconds):
    return np.zeros(round(seconds * RATE), np.float32)


def cached(kind, key, make):
    """The array that `make` gives, made once for each key."""
    path = CACHE / kind / f"{hashlib.sha256(repr(key).encode()).hexdigest()[:24]}.npy"
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        partial = path.with_suffix(f".{os.getpid()}.npy")
        np.save(partial, make())
        partial.replace(path)
    return np.load(path)


def _synthesise(text, voice, speed):
    from piper import SynthesisConfig

    piper = _load(voice)
    # Piper's noise cannot be seeded for one call, so it is turned off.
    config = SynthesisConfig(length_scale=piper.config.length_scale / speed, noise_scale=0.0, noise_w_scale=0.0)
    parts = []
    for sentence in piper.synthesize(text, config):
        parts += [_trimmed(soxr.resample(sentence.audio_float_array, sentence.sample_rate, RATE)), silence(0.3)]
    audio = np.concatenate(parts[:-1])
    return (0.5 * audio / np.abs(audio).max()).astype(np.float32)


def _trimmed(audio):
    loud = np.flatnonzero(np.abs(audio) > 0.01 * np.abs(audio).max())
    return audio[max(0, loud[0] - 160) : loud[-1] + 160]


@cache
def _load(voice):
    import onnxruntime
    from piper import PiperConfig, PiperVoice

    name = f"en/en_US/{voice}/medium/en_US-{voice}-medium.onnx"
    config = PiperConfig.from_dict(json.loads(Path(piper_file(name + ".json")).read_bytes()))
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    return PiperVoice(onnxruntime.InferenceSession(piper_file(name), options, ["CPUExecutionProvider"]), config)
