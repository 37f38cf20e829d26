"""Sound as the rest of the package takes it: mono float32 at 16 kHz."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Audio: TypeAlias = NDArray[np.float32]

RATE = 16_000
FRAME = 512
"""The samples that Silero judges at a time."""
FRAME_S = FRAME / RATE
SILENT_DB = -100.0


def decibels(audio: Audio) -> float:
    """The mean power, where full scale is 0."""
    power = float(np.dot(audio, audio)) / max(1, len(audio))
    return max(SILENT_DB, 10 * float(np.log10(power + 1e-20)))


def frames_in(seconds: float) -> int:
    return round(seconds / FRAME_S)
