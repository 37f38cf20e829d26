"""Sounds and listeners that the hearing tests share."""

import queue
import time
from functools import cache
from pathlib import Path

import numpy as np

from bench.hearing.fixed import Fixed
from bench.synthesis import silence
from facilitator.hearing.audio.recording import read_audio
from facilitator.hearing.audio.sound import RATE
from facilitator.hearing.audio.sources import Block
from facilitator.hearing.listener import Listener
from facilitator.language.grammar.phrases import Grammar
from facilitator.text import fold

CLIPS = Path(__file__).parents[2] / "fixtures" / "clips"
NO_PHRASES = Grammar(())


@cache
def clip(name):
    return read_audio(CLIPS / f"{name}.flac")


def scene(*parts):
    """Clips by name, pauses in seconds and arrays, one after another, over a microphone's own faint hiss."""
    audio = np.concatenate(
        [clip(it) if isinstance(it, str) else silence(it) if np.isscalar(it) else it for it in parts]
    )
    return audio + np.random.default_rng(0).normal(0, 1e-4, len(audio)).astype(np.float32)


def in_blocks(audio, size=1000):
    return (audio[start : start + size] for start in range(0, len(audio), size))


def says(event, words):
    return fold(words) in fold(event.utterance.text)


class Counting:
    """The real recogniser, noting the length of all that it is given."""

    def __init__(self, recogniser):
        self._recogniser = recogniser
        self.seconds = []

    def recognise(self, audio, grammar):
        self.seconds.append(len(audio) / RATE)
        return self._recogniser.recognise(audio, grammar)


def listener(recogniser, patience=lambda _: 0.9, voices=None):
    return Listener(recogniser, Fixed(NO_PHRASES, patience), voices)


class Events:
    """A callback that a test can wait on."""

    def __init__(self):
        self._queue = queue.SimpleQueue()
        self.seen = []

    def __call__(self, event):
        self._queue.put(event)

    def until(self, kind):
        deadline = time.monotonic() + 120
        while True:
            self.seen.append(self._queue.get(timeout=max(0, deadline - time.monotonic())))
            if isinstance(self.seen[-1], kind):
                return self.seen[-1]
            assert time.monotonic() < deadline, f"No {kind} came."

    def of(self, *kinds):
        return [event for event in self.seen if isinstance(event, kinds)]


class ByHand:
    """A source whose sound arrives when the test says, so that no test depends on the machine's speed."""

    def __init__(self):
        self._items = queue.Queue()

    def stream(self, stop):
        while not stop.is_set():
            try:
                item = self._items.get(timeout=0.05)
            except queue.Empty:
                continue
            if item is None:
                return
            yield item
            self._items.task_done()

    def give(self, *parts, captured=None):
        for block in in_blocks(scene(*parts)):
            self._items.put(Block(block, captured or time.monotonic()))
        self._items.join()

    def put(self, item):
        self._items.put(item)
