"""What listening tells the session."""

from dataclasses import dataclass, field
from typing import TypeAlias

from facilitator.hearing.audio.sound import Audio
from facilitator.hearing.audio.sources import Recovered, Trouble
from facilitator.utterance import Utterance


@dataclass(frozen=True)
class Pending:
    """What was said up to a short pause. Show it and do not act: a `Heard` or a `Resumed` follows."""

    utterance: Utterance


@dataclass(frozen=True)
class Resumed:
    """The speaker went on, so what was pending is withdrawn."""


@dataclass(frozen=True)
class Heard:
    utterance: Utterance
    audio: Audio = field(repr=False, compare=False)
    late: bool = False
    """Later speech has been reported already, because recognition was behind and short utterances went first."""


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


Event: TypeAlias = Pending | Resumed | Heard | Level | Trouble | Recovered | Behind | Listening | Ended
