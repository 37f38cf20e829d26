"""What listening tells the session."""

from dataclasses import dataclass, field
from typing import Generic, TypeAlias, TypeVar

from facilitator.hearing.audio.sound import Audio
from facilitator.hearing.audio.sources import Gap, Recovered, Trouble
from facilitator.utterance import Utterance

MAX_BACKLOG_S = 300.0
"""The most speech that may wait to be recognised. It is held in memory, at 64 kB a second."""

Read = TypeVar("Read", covariant=True)
"""Whatever the listener's expectation makes of an utterance."""


@dataclass(frozen=True)
class Pending(Generic[Read]):
    """What was said up to a short pause. Show it and do not act: a `Heard` or a `Resumed` follows."""

    utterance: Utterance
    reading: Read = field(repr=False, compare=False)


@dataclass(frozen=True)
class Resumed:
    """The speaker went on, so what was pending is withdrawn."""


@dataclass(frozen=True)
class Heard(Generic[Read]):
    utterance: Utterance
    reading: Read = field(repr=False, compare=False)
    audio: Audio = field(repr=False, compare=False)


@dataclass(frozen=True)
class Unheard:
    starts: tuple[float, ...]
    """When each piece of speech began that is under way or not yet reported, by `time.monotonic`."""


@dataclass(frozen=True)
class Dropped:
    """Speech that will never be recognised, because the backlog was at its bound."""

    start: float
    """By `time.monotonic`."""


@dataclass(frozen=True)
class Level:
    loudness: float
    """For a meter: 0 at -60 dB of full scale, and 1 at full scale."""
    speech: bool
    """Somebody is talking."""


@dataclass(frozen=True)
class Behind:
    seconds: float
    """How long the oldest speech has waited to be recognised; 0 once it has caught up."""


@dataclass(frozen=True)
class Listening:
    on: bool
    """False while the facilitator speaks, and would hear itself."""


@dataclass(frozen=True)
class Ended:
    """The source has run out, and all of it has been reported. A microphone never does."""


Event: TypeAlias = (
    Pending[Read]
    | Resumed
    | Heard[Read]
    | Unheard
    | Dropped
    | Gap
    | Level
    | Trouble
    | Recovered
    | Behind
    | Listening
    | Ended
)
