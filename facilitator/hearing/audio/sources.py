"""Sound that arrives as it happens."""

import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from threading import Event
from typing import Protocol

from facilitator.hearing.audio.sound import FRAME, RATE, Audio


@dataclass(frozen=True)
class Trouble:
    message: str


@dataclass(frozen=True)
class Recovered:
    """The last `Trouble` is over."""


@dataclass(frozen=True)
class Gap:
    """A moment of sound was lost, and listening goes on."""

    message: str


@dataclass(frozen=True, eq=False)
class Block:
    audio: Audio
    captured: float
    """When its last sample was in the air, by `time.monotonic`."""


class Source(Protocol):
    def stream(self, stop: Event) -> Iterator[Block | Gap | Trouble | Recovered]:
        """Runs until `stop` is set or the sound runs out."""


class Paced:
    """A recording, let out no faster than it was spoken."""

    def __init__(self, blocks: Iterable[Audio]) -> None:
        self._blocks = blocks
        self.began: float | None = None
        """When its first sample was due, by `time.monotonic`."""

    def stream(self, stop: Event) -> Iterator[Block]:
        due = self.began = time.monotonic()
        for block in self._blocks:
            for start in range(0, len(block), FRAME):
                audio = block[start : start + FRAME]
                due += len(audio) / RATE
                if stop.wait(max(0.0, due - time.monotonic())):
                    return
                yield Block(audio, due)
