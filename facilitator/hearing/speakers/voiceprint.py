"""What a voice sounds like, as Gaussian mixtures over the shape of its spectrum."""

from dataclasses import dataclass
from functools import cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from facilitator.hearing.audio.sound import RATE, Audio

Numbers: TypeAlias = NDArray[np.float64]

HOP_S = 0.01
COEFFICIENTS = 22
_WINDOW = 400
_BANDS = 48
_KNEE_HZ = 200
"""Lower than the mel scale's 700, which gives more bands to the pitch, where voices differ most."""
_COMPONENTS = 16
_ROUNDS = 20
_NOISE_DB = 20
_STRETCHES = (1.0, 0.85, 1.18)


def features(audio: Audio) -> Numbers:
    """A row of cepstral coefficients for each hundredth of a second that is loud enough to be speech."""
    if len(audio) < _WINDOW:
        return np.zeros((0, COEFFICIENTS))
    frames = np.lib.stride_tricks.sliding_window_view(audio, _WINDOW)[:: round(HOP_S * RATE)]
    filters, cosines = _transforms()
    bands = np.abs(np.fft.rfft(frames * np.hanning(_WINDOW))) ** 2 @ filters
    level = 10 * np.log10(bands.sum(axis=1) + 1e-12)
    floor, peak = np.percentile(level, [5, 97])
    spoken = bands[level > max(peak - 30, floor + 4)]
    cepstra: Numbers = np.log(spoken + 1e-7 * 10 ** (peak / 10)) @ cosines
    return cepstra


@cache
def _transforms() -> tuple[Numbers, Numbers]:
    edges = _KNEE_HZ * np.expm1(np.linspace(np.log1p(30 / _KNEE_HZ), np.log1p(7600 / _KNEE_HZ), _BANDS + 2))
    hertz = np.fft.rfftfreq(_WINDOW, 1 / RATE)
    filters = np.stack([np.interp(hertz, edges[band : band + 3], [0, 1, 0]) for band in range(_BANDS)], axis=1)
    # The first cosine, which is only loudness, is left out.
    cosines = np.cos(np.pi / _BANDS * np.outer(np.arange(_BANDS) + 0.5, np.arange(1, COEFFICIENTS + 1)))
    return filters, cosines


@dataclass(frozen=True, eq=False)
class Mixture:
    weights: Numbers
    means: Numbers
    variances: Numbers

    @staticmethod
    def fit(rows: Numbers) -> "Mixture":
        spread = rows.var(axis=0) + 1e-6
        means = rows[np.linspace(0, len(rows) - 1, _COMPONENTS).astype(int)]
        mixture = Mixture(np.full(_COMPONENTS, 1 / _COMPONENTS), means, np.tile(spread, (_COMPONENTS, 1)))
        for _ in range(_ROUNDS):
            joint = mixture._joint(rows)
            shares = np.exp(joint - joint.max(axis=1, keepdims=True))
            shares /= shares.sum(axis=1, keepdims=True)
            counts = shares.sum(axis=0)[:, None] + 1e-6
            means = shares.T @ rows / counts
            # Widened, since a few lines show only part of a voice.
            variances = shares.T @ rows**2 / counts - means**2 + 0.2 * spread
            mixture = Mixture(counts[:, 0] / counts.sum(), means, variances)
        return mixture

    def log_likelihoods(self, rows: Numbers) -> Numbers:
        logs: Numbers = np.logaddexp.reduce(self._joint(rows), axis=1)
        return logs

    def _joint(self, rows: Numbers) -> Numbers:
        precisions = 1 / self.variances
        constant = np.log(self.weights) - 0.5 * (np.log(self.variances) + self.means**2 * precisions).sum(axis=1)
        joint: Numbers = constant + rows @ (self.means * precisions).T - 0.5 * rows**2 @ precisions.T
        return joint


Voiceprint: TypeAlias = tuple[Mixture, ...]
"""The voice itself, then the same voice made higher and deeper, which stand in for strangers."""


def voiceprint(lines: list[Audio]) -> Voiceprint:
    import soxr

    def fit(stretch: float) -> Mixture:
        stretched = [soxr.resample(line, RATE, RATE * stretch) for line in lines]
        # The table will be noisier later than it is while one player reads.
        return Mixture.fit(np.concatenate([features(it) for line in stretched for it in (line, _in_noise(line))]))

    return tuple(fit(stretch) for stretch in _STRETCHES)


def shares(audio_rows: Numbers, prints: list[Voiceprint]) -> Numbers:
    """Each voice's share of the rows. Every row has one vote, so that a cough or a clatter cannot decide."""
    logs = np.array([[mixture.log_likelihoods(audio_rows) for mixture in mixtures] for mixtures in prints])
    chances = np.exp(logs - logs.max(axis=(0, 1)))
    votes: Numbers = (chances[:, 0] / chances.sum(axis=(0, 1))).mean(axis=1)
    return votes


def _in_noise(audio: Audio) -> Audio:
    white = np.fft.rfft(np.random.default_rng(0).normal(size=len(audio)))
    pink = np.fft.irfft(white / np.sqrt(np.maximum(np.fft.rfftfreq(len(audio), 1 / RATE), 200)), len(audio))
    loudest = np.sqrt((np.pad(audio, (0, -len(audio) % 2048)).reshape(-1, 2048) ** 2).mean(axis=1).max())
    return np.asarray(audio + pink / pink.std() * loudest * 10 ** (-_NOISE_DB / 20), np.float32)
