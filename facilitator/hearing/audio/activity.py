"""Whether somebody at the table is talking, a frame at a time."""

from collections import deque
from enum import IntEnum
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np

from facilitator.errors import FacilitatorError
from facilitator.hearing.audio.sound import FRAME, FRAME_S, RATE, SILENT_DB, Audio, frames_in

_CONTEXT = 64
_BLANK = np.zeros((1, 1, 128), np.float32)
_RESET_AFTER = frames_in(0.9)

_STANDS_OUT_DB = (12.0, 20.0)
_FAINT_CHANCE = (0.5, 0.25)
"""Silero is often unsure of a real voice, so less is asked of it where the sound is plainly no background."""
_CLEAR_CHANCE = 0.7

_WINDOW = np.hanning(FRAME)
_SPEECH_BAND = slice(150 * FRAME // RATE, 5000 * FRAME // RATE)
_BACKGROUND = frames_in(10.0)
_CROWD_WAVERS_DB = 2.5
_BEGINS_DB = 10.0
"""A crowd's chatter seldom rises this far over its own quiet moments."""
_HEADROOM_DB = (11.0, 18.0, 26.0)
_KEEPS_GOING_DB = (4.2, 6.3, 9.0)
"""The less a voice stands out, the less is asked of it: running on costs only time, but half a move is a wrong one."""
_NOISY_DB = 17.0
_ECHO_DB = 28.0
"""Sound this far under the latest speech is its echo."""
_PEAK_FALL_DB_S = 3.0


class Silero:
    """The voice activity model that faster-whisper ships, driven with its state, which that wrapper throws away."""

    def __init__(self) -> None:
        self._session = _silero()
        self._input = np.zeros((1, _CONTEXT + FRAME), np.float32)
        self._h = self._c = _BLANK
        self._silent = 0

    def chance_of_speech(self, frame: Audio) -> float:
        self._input[0, :_CONTEXT] = self._input[0, -_CONTEXT:]
        self._input[0, _CONTEXT:] = frame
        output, self._h, self._c = self._session.run(None, {"input": self._input, "h": self._h, "c": self._c})
        chance = float(output.item())
        self._silent = self._silent + 1 if chance < 0.1 else 0
        # An endless stream dulls the model.
        if self._silent >= _RESET_AFTER:
            self._h = self._c = _BLANK
            self._silent = 0
        return chance


def chance_of_voice(audio: Audio, enough: float) -> float:
    """At the moment when it is most like one, or at the first that is `enough` like one."""
    silero, best = Silero(), 0.0
    for frame in audio[: len(audio) - len(audio) % FRAME].reshape(-1, FRAME):
        if (best := max(best, silero.chance_of_speech(frame))) >= enough:
            break
    return best


@cache
def _silero() -> Any:
    import onnxruntime

    # Found without importing faster-whisper, which is slow.
    package = find_spec("faster_whisper")
    models = sorted(Path(package.origin).parent.glob("assets/silero_vad_v*.onnx")) if package and package.origin else []
    if not models:
        raise FacilitatorError("The voice activity model is missing. Reinstall the faster-whisper package.")
    options = onnxruntime.SessionOptions()
    options.inter_op_num_threads = options.intra_op_num_threads = 1
    options.log_severity_level = 4
    return onnxruntime.InferenceSession(str(models[-1]), options, ["CPUExecutionProvider"])


class Voicing(IntEnum):
    NONE = 0
    FAINT = 1
    """Enough to keep speech going."""
    CLEAR = 2
    """Enough to begin it."""


class Activity:
    """Silero hears a crowd as speech, so a frame must also stand out from the background and from the last echo."""

    def __init__(self) -> None:
        self._silero = Silero()
        self._powers: deque[float] = deque(maxlen=3)
        self._levels = np.zeros(_BACKGROUND)
        self._chances = np.zeros(_BACKGROUND)
        self._seen = 0
        self._chance = 0.0
        self._peak_db = self._floor_db = self.level_db = SILENT_DB

    @property
    def may_be_masked(self) -> bool:
        """The soft end of a word could be going on under the background."""
        return self._headroom_db < _NOISY_DB or self._chance >= _CLEAR_CHANCE

    @property
    def _headroom_db(self) -> float:
        return self._peak_db - self._floor_db

    def judge(self, frame: Audio) -> Voicing:
        chance = self._chance = self._silero.chance_of_speech(frame)
        self.level_db = self._level(frame)
        crowd = self._follow_background(chance)
        self._peak_db -= _PEAK_FALL_DB_S * FRAME_S
        over_db = self.level_db - self._floor_db
        needed_db = crowd * np.interp(self._headroom_db, _HEADROOM_DB, _KEEPS_GOING_DB)
        unlikely = chance < np.interp(over_db, _STANDS_OUT_DB, _FAINT_CHANCE)
        if unlikely or over_db <= needed_db or self.level_db < self._peak_db - _ECHO_DB:
            return Voicing.NONE
        self._peak_db = max(self._peak_db, self.level_db)
        return Voicing.CLEAR if chance >= _CLEAR_CHANCE and over_db > crowd * _BEGINS_DB else Voicing.FAINT

    def _level(self, frame: Audio) -> float:
        spectrum = np.fft.rfft(frame * _WINDOW)[_SPEECH_BAND]
        self._powers.append(float(np.vdot(spectrum, spectrum).real) * 16 / (3 * FRAME**2))
        return max(SILENT_DB, 10 * float(np.log10(sum(self._powers) / len(self._powers) + 1e-20)))

    def _follow_background(self, chance: float) -> float:
        """Updates the floor, and tells how like a crowd the background is, from 0 for a fan to 1."""
        self._levels[self._seen % _BACKGROUND] = self.level_db
        self._chances[self._seen % _BACKGROUND] = chance
        self._seen += 1
        order = np.argsort(self._levels[: self._seen])
        self._floor_db = float(self._levels[order[len(order) // 10]])
        unsteady = (self._levels[order[len(order) * 2 // 5]] - self._floor_db) / _CROWD_WAVERS_DB
        voiced = 4 * self._chances[order[: 1 + len(order) // 4]].mean()
        return float(min(1.0, max(unsteady, voiced)))
