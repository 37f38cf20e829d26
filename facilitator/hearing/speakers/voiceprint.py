"""What a voice sounds like, as Gaussian mixtures over the shape of its spectrum."""

from collections.abc import Mapping
from dataclasses import astuple, dataclass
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
_WIDENED = 0.2
"""A few lines show only part of a voice."""
_WEIGHS_AS_S = 40
"""Against new speech, a print counts as this much."""
_NOISE_DB = 15
_STRETCHES = (1.0, 0.85, 1.18)
_USUAL_DISTANCE, _SETTLES = 0.23, -0.23
"""For a second of a known voice, and the power of the time by which that shrinks. Fitted on the tuning voices."""


def features(audio: Audio, over_floor_db: float = 4) -> Numbers:
    """A row of cepstral coefficients for each hundredth of a second that is loud enough to be speech."""
    if len(audio) < _WINDOW:
        return np.zeros((0, COEFFICIENTS))
    cepstra, level = spectra(audio)
    floor, peak = np.percentile(level, [5, 97])
    spoken: Numbers = cepstra[level > max(peak - 30, floor + 4, min(floor + over_floor_db, peak - 9))]
    return spoken


def clearest(audio: Audio) -> Numbers:
    """The rows to tell a voice by. Those that barely stand out from music or a crowd would vote at random."""
    return features(audio, over_floor_db=10)


def spectra(audio: Audio) -> tuple[Numbers, Numbers]:
    """Every hundredth of a second's coefficients, and its loudness in dB."""
    frames = np.lib.stride_tricks.sliding_window_view(audio, _WINDOW)[:: round(HOP_S * RATE)]
    filters, cosines = _transforms()
    bands = np.abs(np.fft.rfft(frames * np.hanning(_WINDOW))) ** 2 @ filters
    power = bands.sum(axis=1) + 1e-12
    return np.log(bands + 1e-7 * power.max()) @ cosines, 10 * np.log10(power)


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
            shares = mixture.shares(rows)
            counts = shares.sum(axis=0)[:, None] + 1e-6
            means = shares.T @ rows / counts
            variances = shares.T @ rows**2 / counts - means**2 + _WIDENED * spread
            mixture = Mixture(counts[:, 0] / counts.sum(), means, variances)
        return mixture

    def adapted(self, rows: Numbers) -> "Mixture":
        """Moved some way towards more of the same voice, so that old speech slowly counts for less."""
        shares = self.shares(rows)
        had = _WEIGHS_AS_S / HOP_S * self.weights[:, None]
        counts = had + shares.sum(axis=0)[:, None]
        means = (had * self.means + shares.T @ rows) / counts
        widened = rows**2 + _WIDENED * rows.var(axis=0)
        squares = (had * (self.variances + self.means**2) + shares.T @ widened) / counts
        return Mixture(counts[:, 0] / counts.sum(), means, squares - means**2)

    @property
    def centre(self) -> Numbers:
        return self.weights @ self.means

    @property
    def covariance(self) -> Numbers:
        apart = self.means - self.centre
        whole: Numbers = (apart.T * self.weights) @ apart + np.diag(self.weights @ self.variances)
        return whole

    def shares(self, rows: Numbers) -> Numbers:
        """For each row, how likely each component is."""
        joint = self._joint(rows)
        chances: Numbers = np.exp(joint - joint.max(axis=1, keepdims=True))
        chances /= chances.sum(axis=1, keepdims=True)
        return chances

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
    return tuple(Mixture.fit(_stretched(lines, stretch)) for stretch in _STRETCHES)


def adapted(known: Voiceprint, audio: Audio) -> Voiceprint:
    return tuple(each.adapted(_stretched([audio], stretch)) for each, stretch in zip(known, _STRETCHES, strict=True))


def _stretched(lines: list[Audio], stretch: float) -> Numbers:
    import soxr

    stretched = [soxr.resample(line, RATE, RATE * stretch) for line in lines]
    # The table will be noisier later than it is while one player reads.
    return np.concatenate([features(it) for line in stretched for it in (line, _in_noise(line))])


class Panel:
    """Some voice prints, as one mixture. It never changes, so threads can share it."""

    def __init__(self, prints: Mapping[str, Voiceprint]) -> None:
        self.names = tuple(prints)
        mixtures = [mixture for each in prints.values() for mixture in each]
        self._all = Mixture(*(np.concatenate(parts) for parts in zip(*map(astuple, mixtures), strict=True)))
        self._firsts = np.cumsum([0, *(len(each.weights) for each in mixtures[:-1])])
        self._centres = {name: each[0].centre for name, each in prints.items()}
        self._precision = np.linalg.inv(np.mean([each[0].covariance for each in prints.values()], axis=0))

    def strangeness(self, name: str, rows: Numbers) -> float:
        """How far the rows' average lies from this voice's: mostly under 0 for itself, and over for a stranger.

        Votes say only which voice is nearest, and a stranger is nearest to somebody.
        """
        apart = rows.mean(axis=0) - self._centres[name]
        usual = _USUAL_DISTANCE * np.clip(len(rows) * HOP_S, 0.5, 4) ** _SETTLES
        return float(np.log(apart @ self._precision @ apart / COEFFICIENTS / usual + 1e-9))

    def shares(self, rows: Numbers) -> Numbers:
        """Each voice's share of the rows. Every row has one vote, so that a cough or a clatter cannot decide."""
        votes: Numbers = np.add.reduceat(self._all.shares(rows).mean(axis=0), self._firsts)[:: len(_STRETCHES)]
        return votes


def _in_noise(audio: Audio) -> Audio:
    white = np.fft.rfft(np.random.default_rng(0).normal(size=len(audio)))
    pink = np.fft.irfft(white / np.sqrt(np.maximum(np.fft.rfftfreq(len(audio), 1 / RATE), 200)), len(audio))
    loudest = np.sqrt((np.pad(audio, (0, -len(audio) % 2048)).reshape(-1, 2048) ** 2).mean(axis=1).max())
    return np.asarray(audio + pink / pink.std() * loudest * 10 ** (-_NOISE_DB / 20), np.float32)
