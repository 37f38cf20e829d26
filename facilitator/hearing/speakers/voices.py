"""Who spoke, among the players who have enrolled."""

import json
import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from facilitator.errors import FacilitatorError
from facilitator.hearing.audio.files import write_private
from facilitator.hearing.audio.sound import RATE, Audio
from facilitator.hearing.speakers.voiceprint import (
    COEFFICIENTS,
    HOP_S,
    Mixture,
    Numbers,
    Panel,
    Voiceprint,
    adapted,
    clearest,
    features,
    voiceprint,
)
from facilitator.utterance import SURE_LEAD

ENROLMENT_S = 10
_PER_STRANGENESS = 0.22
_AWAITED_LEAD = 0.1
"""Is enough where the voice is likest the very player whom the game is waiting for."""
_CERTAIN_LEAD, _TEACHES_S = 0.32, 2.0
_GUEST_SHARE, _TELLS_S = 0.25, 1.0
"""Speech of this length that is less like every player than this is a guest's."""
_CHANGE_LEAD, _GUEST_GAP = 0.2, 0.3
_DOUBT_LEAD = 0.05
_DOUBT_SHARE = 0.5
_LAST_WORDS = round(1.5 * RATE)
_ENOUGH_S = 0.5
"""Less speech than this must lead by more, in proportion."""
_FORMAT = 1


@dataclass(frozen=True)
class Match:
    name: str | None
    """The best guess, where there is one."""
    confidence: float
    """Its lead over the next guess, from 0 to 1. It is not a probability."""
    sure: bool


class Voices:
    """The voice prints of one session. One thread may change them while another asks."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / "voices.json"
        self._use(_load(self.path))
        self._lines: dict[str, list[Audio]] = {}

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(self._prints)

    def enrol(self, name: str, audio: Audio, goes_on: bool = False) -> int:
        """Adds a line, and tells how many seconds of speech are still needed. At 0 a new print is made and saved."""
        lines = self._lines.setdefault(name, [])
        if len(features(audio)):
            lines.append(audio)
        needed_s = max(int(goes_on), math.ceil(ENROLMENT_S - HOP_S * sum(len(features(line)) for line in lines)))
        if not needed_s:
            self._save(self._prints | {name: voiceprint(lines)})
            del self._lines[name]
        return needed_s

    def learn(self, name: str, audio: Audio, vouched: bool = False) -> None:
        """From more of an enrolled voice, if it is beyond doubt or somebody has `vouched` for it."""
        if name not in self._prints or len(features(audio)) * HOP_S < (_ENOUGH_S if vouched else _TEACHES_S):
            return
        if vouched or ((match := self.identify(audio)).name == name and match.confidence >= _CERTAIN_LEAD):
            self._save(self._prints | {name: adapted(self._prints[name], audio)})

    def rename(self, old: str, new: str) -> None:
        if old in self._lines:
            self._lines[new] = self._lines.pop(old)
        if old in self._prints:
            self._save(self._without(old) | {new: self._prints[old]})

    def forget(self, name: str) -> None:
        self._lines.pop(name, None)
        if name in self._prints:
            self._save(self._without(name))

    def clear(self) -> None:
        """Forgets everybody, and leaves the file to its owner."""
        self._use({})
        self._lines = {}

    def identify(self, audio: Audio, parts: Sequence[Audio] = (), awaited: str | None = None) -> Match:
        """Never sure if one of its parts, or its last words, may be somebody else's."""
        panel, rows = self.panel, clearest(audio)
        if not (panel and len(rows)):
            return Match(None, 0.0, sure=False)
        votes = _votes(panel, rows)
        name = _leader(votes)
        lead = _lead(panel, name, rows)
        match = Match(name, round(min(max(lead, 0), 1), 3), lead >= (_AWAITED_LEAD if name == awaited else SURE_LEAD))
        if lead < 0 and len(rows) * HOP_S >= _TELLS_S and votes[name] < _GUEST_SHARE:
            return Match(None, match.confidence, sure=False)
        if match.sure and any(
            _unlike(panel, name, votes[name], clearest(part)) for part in [*parts, audio[-_LAST_WORDS:]]
        ):
            return Match(match.name, match.confidence, sure=False)
        return match

    def differ(self, before: Audio, after: Audio) -> bool:
        """Each of two stretches of speech is clearly not by the other's speaker."""
        panel, rows = self.panel, (clearest(before), clearest(after))
        if not (panel and all(map(len, rows))):
            return False
        first, second = (_votes(panel, each) for each in rows)
        if min(_against(_leader(first), second), _against(_leader(second), first)) > _CHANGE_LEAD:
            return True
        # A guest has no print to lead with, and can only fail to be the player.
        leads = (sorted(_lead(panel, _leader(votes), each) for each in rows) for votes in (first, second))
        telling = min(map(len, rows)) * HOP_S >= _TELLS_S
        return telling and any(high >= SURE_LEAD and low < min(0, high - _GUEST_GAP) for low, high in leads)

    def _without(self, name: str) -> dict[str, Voiceprint]:
        return {other: it for other, it in self._prints.items() if other != name}

    def _save(self, prints: dict[str, Voiceprint]) -> None:
        stored = {name: [vars(mixture) for mixture in mixtures] for name, mixtures in prints.items()}
        write_private(self.path, json.dumps({"format": _FORMAT, "voices": stored}, default=np.ndarray.tolist).encode())
        self._use(prints)

    def _use(self, prints: dict[str, Voiceprint]) -> None:
        self._prints = prints
        self.panel = Panel(prints) if prints else None


def _weight(rows: Numbers) -> float:
    return min(1.0, len(rows) * HOP_S / _ENOUGH_S)


def _votes(panel: Panel, rows: Numbers) -> dict[str, float]:
    return dict(zip(panel.names, (_weight(rows) * panel.shares(rows)).tolist(), strict=True))


def _leader(votes: dict[str, float]) -> str:
    return max(votes, key=votes.__getitem__)


def _lead(panel: Panel, name: str, rows: Numbers) -> float:
    votes = _votes(panel, rows)
    # With few enrolled, a stranger's votes have nowhere else to go, so a rival is supposed.
    rival = max([share for other, share in votes.items() if other != name] + [0.48 / len(votes)])
    return votes[name] - rival - _PER_STRANGENESS * _weight(rows) * panel.strangeness(name, rows)


def _against(name: str, votes: dict[str, float]) -> float:
    """How far another voice leads this one."""
    return max(votes.values()) - votes[name]


def _unlike(panel: Panel, name: str, whole_share: float, part: Numbers) -> bool:
    if not len(part):
        return False
    votes = _votes(panel, part)
    return _against(name, votes) > _DOUBT_LEAD or (_weight(part) == 1 and votes[name] < _DOUBT_SHARE * whole_share)


def _load(path: Path) -> dict[str, Voiceprint]:
    try:
        stored = json.loads(path.read_bytes())
        if stored["format"] != _FORMAT:
            raise FacilitatorError(f"The voice prints in {path} are of a newer format. Upgrade, or delete that file.")
        return {name: (_mixture(a), _mixture(b), _mixture(c)) for name, (a, b, c) in stored["voices"].items()}
    except FileNotFoundError:
        return {}
    except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
        raise FacilitatorError(f"The voice prints in {path} cannot be read. Delete it and enrol again.") from error


def _mixture(stored: dict[str, object]) -> Mixture:
    mixture = Mixture(**{key: np.array(value, np.float64) for key, value in stored.items()})
    shaped = mixture.means.shape == mixture.variances.shape == (len(mixture.weights), COEFFICIENTS)
    if not (shaped and (mixture.weights > 0).all() and (mixture.variances > 0).all()):
        raise ValueError("not a mixture")
    return mixture
