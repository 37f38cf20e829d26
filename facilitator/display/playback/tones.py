"""Three soft tones, for players who watch each other and not the screen."""

from typing import Literal, TypeAlias

import numpy as np

from facilitator.hearing.audio.sound import RATE, Audio

Tone: TypeAlias = Literal["taken", "refused", "asking"]

# Pure, short and steady, so that neither Silero nor Whisper takes them for a voice, and nobody need wait for them.
_NOTES_HZ: dict[Tone, tuple[int, ...]] = {"taken": (1047,), "refused": (523, 392), "asking": (784, 988, 1319)}
_LENGTH_S = 0.27
_VOLUME = 0.1


def tone(name: Tone) -> Audio:
    notes = _NOTES_HZ[name]
    time = np.arange(round(_LENGTH_S / len(notes) * RATE)) / RATE
    bell = np.minimum(1, time / 0.008) * (1 - time / time[-1]) ** 1.5
    return np.concatenate([_VOLUME * bell * np.sin(2 * np.pi * hertz * time) for hertz in notes], dtype=np.float32)
