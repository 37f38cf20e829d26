"""Where running speech passes from one voice to another."""

from collections import deque
from collections.abc import Callable

import numpy as np

from facilitator.hearing.audio.segmenter import Change
from facilitator.hearing.audio.sound import Audio, frames_in
from facilitator.hearing.speakers.voiceprint import Numbers, Panel, spectra

_REMEMBERED = frames_in(4.0)
_FORGETS_AFTER = frames_in(2.0)
_AROUND = frames_in(0.4)
_FAINT_DB = (-24.0, -10.0)
"""A frame has no vote this far under the loudest of late, where it is mostly echo, and a whole one from here."""
_GUEST = 0.33
"""How much of the stand-ins' votes count for a voice that is not enrolled."""
_DIP_DB = (6.0, 18.0)
_EVIDENCE = (7.0, 3.5)
"""The votes by which each side's voice must lead, with no dip in loudness between them and with a deep one."""
_DRAWN_TO_DIPS = 1.5
_SHORTEST = frames_in(0.25)


class Changes:
    """Every frame votes for the voices that it is like. A change is a place that parts the votes in two."""

    def __init__(self, panel: Callable[[], Panel | None]) -> None:
        self._current = panel
        self._panel: Panel | None = None
        self._before: Audio = np.zeros(0, np.float32)
        self._votes: deque[Numbers] = deque(maxlen=_REMEMBERED)
        self._levels: deque[float] = deque(maxlen=_REMEMBERED)
        self._quiet = 0

    @property
    def knows_voices(self) -> bool:
        return self._panel is not None

    def follow(self, frame: Audio, voiced: bool) -> Change | None:
        audio, self._before = np.concatenate([self._before[-256:], frame]), frame
        was, self._panel = self._panel, self._current()
        self._quiet = 0 if voiced else self._quiet + 1
        if not (was and self._panel and was.names == self._panel.names) or self._quiet > _FORGETS_AFTER:
            self._keep(0)
            return None
        rows, levels = spectra(audio)
        self._levels.append(float(levels.mean()))
        if not voiced:
            self._votes.append(np.zeros(len(self._panel.names) + 1))
            return None
        shares = self._panel.shares(rows)
        weight = np.interp(self._levels[-1] - max(list(self._levels)[-2 * _AROUND :]), _FAINT_DB, (0, 1))
        self._votes.append(weight * np.append(shares, _GUEST * (1 - shares.sum())))
        if change := self._change():
            self._keep(change.ago)
        return change

    def _keep(self, count: int) -> None:
        while len(self._votes) > count:
            self._votes.popleft()
            self._levels.popleft()

    def _change(self) -> Change | None:
        if len(self._votes) <= 2 * _SHORTEST:
            return None
        sums = np.cumsum(self._votes, axis=0)
        before, after, dips = sums, sums[-1] - sums, _dips(np.array(self._levels))
        fit = before.max(axis=1) + after.max(axis=1) + np.interp(dips, (0, 2 * _DIP_DB[1]), (0, 2 * _DRAWN_TO_DIPS))
        fit[before.argmax(axis=1) == after.argmax(axis=1)] = -np.inf
        at = int(fit.argmax())
        first, second = before[at].argmax(), after[at].argmax()
        evidence = min(before[at, first] - before[at, second], after[at, second] - after[at, first])
        ago = len(sums) - 1 - at
        if ago < _SHORTEST or evidence < np.interp(dips[at], _DIP_DB, _EVIDENCE):
            return None
        return Change(ago, overlaps=bool(dips[at] < sum(_DIP_DB) / 2))


def _dips(levels: Numbers) -> Numbers:
    """How far each frame, with the two before it, lies under the speech on its quieter side."""
    padded = np.pad(levels, (2, 0), "edge")
    low = (padded[2:] + padded[1:-1] + padded[:-2]) / 3
    peaks = np.lib.stride_tricks.sliding_window_view(np.pad(levels, _AROUND, "edge"), _AROUND + 1).max(axis=1)
    dips: Numbers = np.minimum(peaks[:-_AROUND], peaks[_AROUND:]) - low
    return dips
