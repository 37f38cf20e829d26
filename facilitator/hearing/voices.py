"""Who spoke, among the players who have enrolled."""

import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from facilitator.errors import FacilitatorError
from facilitator.hearing.files import write_private
from facilitator.hearing.sound import Audio
from facilitator.hearing.voiceprint import HOP_S, Numbers, Voiceprint, features

ENROLMENT_S = 12.0
_FORMAT = 1


@dataclass(frozen=True)
class Match:
    name: str | None
    """The best guess, where there is one."""
    confidence: float
    sure: bool


class Voices:
    """The voice prints of one session. One thread may change them while another asks."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / "voices.json"
        self._prints = _load(self.path)
        self._unfinished: dict[str, Numbers] = {}

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(self._prints)

    def enrol(self, name: str, audio: Audio) -> float:
        """Adds a line, and tells how many seconds of speech are still needed. At 0 the print is made and saved."""
        rows = features(audio)
        if name in self._unfinished:
            rows = np.concatenate([self._unfinished[name], rows])
        needed_s = max(0.0, ENROLMENT_S - len(rows) * HOP_S)
        self._unfinished[name] = rows
        if not needed_s:
            self._save(self._prints | {name: Voiceprint.fit(rows)})
            del self._unfinished[name]
        return needed_s

    def rename(self, old: str, new: str) -> None:
        if old in self._unfinished:
            self._unfinished[new] = self._unfinished.pop(old)
        if old in self._prints:
            self._save({name: it for name, it in self._prints.items() if name != old} | {new: self._prints[old]})

    def forget(self, name: str) -> None:
        self._unfinished.pop(name, None)
        if name in self._prints:
            self._save({other: it for other, it in self._prints.items() if other != name})

    def identify(self, audio: Audio) -> Match:
        rows, prints = features(audio), self._prints
        if not len(rows) or len(prints) < 2:
            return Match(None, 0.0, sure=False)
        scores = sorted((float(it.likelihoods(rows).mean()), name) for name, it in prints.items())
        margin = scores[-1][0] - scores[-2][0]
        return Match(scores[-1][1], round(1 - float(np.exp(-margin)), 3), margin > 2)

    def differ(self, before: Audio, after: Audio) -> bool:
        """Two stretches of speech are by different players."""
        if not self._prints:
            return False
        one, other = self.identify(before), self.identify(after)
        return one.name != other.name and min(one.confidence, other.confidence) > 0.5

    def _save(self, prints: dict[str, Voiceprint]) -> None:
        stored = {
            name: {key: np.asarray(value).tolist() for key, value in vars(it).items()} for name, it in prints.items()
        }
        write_private(self.path, json.dumps({"format": _FORMAT, "voices": stored}).encode())
        self._prints = prints


def _load(path: Path) -> dict[str, Voiceprint]:
    try:
        stored = json.loads(path.read_bytes())
        return {name: Voiceprint(**{k: np.array(v) for k, v in it.items()}) for name, it in stored["voices"].items()}
    except FileNotFoundError:
        return {}
    except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
        raise FacilitatorError(
            f"The voice prints in {path} cannot be read. Delete that file and enrol again."
        ) from error
