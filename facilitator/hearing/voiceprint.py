"""What a voice sounds like, as a Gaussian mixture over the shape of its spectrum."""

from dataclasses import dataclass
from functools import cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from facilitator.hearing.sound import RATE, Audio

Numbers: TypeAlias = NDArray[np.float64]

HOP_S = 0.01
COEFFICIENTS = 30
_HOP = 160
_WINDOW = 512
_BANDS = 48
_COMPONENTS = 16


def features(audio: Audio) -> Numbers:
    """A row of mel cepstral coefficients for each hundredth of a second that is loud enough to be speech."""
    if len(audio) < _WINDOW:
        return np.zeros((0, COEFFICIENTS))
    frames = np.lib.stride_tricks.sliding_window_view(audio, _WINDOW)[::_HOP]
    filters, cosines = _transforms()
    bands = np.abs(np.fft.rfft(frames * np.hanning(_WINDOW))) ** 2 @ filters
    level = 10 * np.log10(bands.sum(axis=1) + 1e-12)
    floor, peak = np.percentile(level, [5, 97])
    spoken = bands[level > max(peak - 25, floor + 4, -60)]
    cepstra: Numbers = np.log(spoken + 1e-7 * 10 ** (peak / 10)) @ cosines
    return cepstra


@cache
def _transforms() -> tuple[Numbers, Numbers]:
    edges = 700 * np.expm1(np.linspace(np.log1p(60 / 700), np.log1p(7600 / 700), _BANDS + 2))
    hertz = np.fft.rfftfreq(_WINDOW, 1 / RATE)
    filters = np.stack([np.interp(hertz, edges[band : band + 3], [0, 1, 0]) for band in range(_BANDS)], axis=1)
    cosines = np.cos(np.pi / _BANDS * np.outer(np.arange(_BANDS) + 0.5, np.arange(1, COEFFICIENTS + 1)))
    return filters, cosines


@dataclass(frozen=True, eq=False)
class Voiceprint:
    weights: Numbers
    means: Numbers
    variances: Numbers

    @staticmethod
    def fit(rows: Numbers) -> "Voiceprint":
        spread = rows.var(axis=0) + 1e-6
        means = rows[np.linspace(0, len(rows) - 1, _COMPONENTS).astype(int)]
        mixture = Voiceprint(np.full(_COMPONENTS, 1 / _COMPONENTS), means, np.tile(spread, (_COMPONENTS, 1)))
        for _ in range(20):
            joint = mixture._joint(rows)
            shares = np.exp(joint - np.logaddexp.reduce(joint, axis=1, keepdims=True))
            counts = shares.sum(axis=0)[:, None] + 1e-6
            means = shares.T @ rows / counts
            variances = shares.T @ rows**2 / counts - means**2 + 0.2 * spread
            mixture = Voiceprint(counts[:, 0] / counts.sum(), means, variances)
        return mixture

    def likelihoods(self, rows: Numbers) -> Numbers:
        logs: Numbers = np.logaddexp.reduce(self._joint(rows), axis=1)
        return logs

    def _joint(self, rows: Numbers) -> Numbers:
        precisions = 1 / self.variances
        constant = np.log(self.weights) - 0.5 * (np.log(self.variances) + self.means**2 * precisions).sum(axis=1)
        joint: Numbers = constant + rows @ (self.means * precisions).T - 0.5 * rows**2 @ precisions.T
        return joint
