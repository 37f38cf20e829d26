"""From one stretch of speech to its transcript, and to the phrases that it may have been."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

from facilitator.grammar.nearest import nearest
from facilitator.grammar.phrases import Grammar
from facilitator.grammar.rewrite import Rewrite
from facilitator.grammar.words import spoken
from facilitator.hearing import models
from facilitator.hearing.scoring import Scorer
from facilitator.hearing.sound import RATE, Audio
from facilitator.hearing.whisper import FULL_WINDOW_S, Transcript, Whisper
from facilitator.text import clean
from facilitator.utterance import Candidate

_SHORTEST_S = 0.1
_WINDOW_S = 10.0
_SPARE_S = 2.0

_NEAREST = 12
_RIVALS = 8
_ROUNDS = 2
_KEPT = 10
_HOPELESS = -25.0
_PER_SOUND = 0.5


@dataclass(frozen=True)
class Recognition:
    text: str
    """Empty for noise."""
    candidates: tuple[Candidate, ...] = ()
    """Best first."""


class Recogniser:
    def __init__(self, whisper: Whisper) -> None:
        self.whisper = whisper

    @classmethod
    def load(cls, model: str = "base", note: Callable[[str], None] | None = None, threads: int = 0) -> Self:
        """The model is a name, a Hugging Face id or a folder. `note` is told of downloads, and of an unusable GPU."""
        return cls(Whisper.load(models.fetch(model, note), note or (lambda _: None), threads))

    def recognise(self, audio: Audio, grammar: Grammar) -> Recognition:
        """For up to 30 seconds."""
        if not (transcript := self.transcribe(audio, grammar)):
            return Recognition("")
        text = clean(transcript.text)
        rewrites = nearest(grammar, text, _NEAREST)
        return Recognition(text, _candidates(Scorer(self.whisper, transcript), rewrites) if rewrites else ())

    def transcribe(self, audio: Audio, grammar: Grammar) -> Transcript | None:
        """None for noise."""
        seconds = len(audio) / RATE
        if seconds < _SHORTEST_S or not audio.any():
            return None
        prompt = _prompt(grammar)
        cap = round(16 + 9 * seconds)
        window = min(max(_WINDOW_S, seconds + _SPARE_S), FULL_WINDOW_S)
        transcript = self.whisper.transcribe(self.whisper.encode(audio, window), prompt, cap)
        if transcript.cut_short or _echoes(transcript.text, prompt):
            transcript = self.whisper.transcribe(self.whisper.encode(audio, FULL_WINDOW_S), "", cap)
        return None if _is_noise(transcript) else transcript


def _prompt(grammar: Grammar) -> str:
    words = [word for word in dict.fromkeys((grammar.wake_word, *grammar.vocabulary)) if word]
    return f"{', '.join(words)}." if words else ""


def _echoes(text: str, prompt: str) -> bool:
    said = spoken(text)
    return len(said) >= 4 and " ".join(said) in " ".join(spoken(prompt))


def _is_noise(transcript: Transcript) -> bool:
    unsure = transcript.no_speech_probability > 0.6 and transcript.mean_log_probability < -1
    return unsure or not re.search(r"\w", transcript.text)


def _candidates(scorer: Scorer, rewrites: list[Rewrite]) -> tuple[Candidate, ...]:
    """Scores the nearest, and then the rivals of the best: a better one among them has its own rivals tried."""
    scored: dict[str, tuple[float, Rewrite]] = {}

    def score(rewrites: list[Rewrite]) -> tuple[float, Rewrite]:
        if new := [rewrite for rewrite in rewrites if rewrite.text not in scored]:
            for rewrite, value in zip(new, scorer.scores([rewrite.text for rewrite in new]), strict=True):
                scored[rewrite.text] = (value - _PER_SOUND * rewrite.distance, rewrite)
        return max(scored.values(), key=lambda pair: pair[0])

    value, best = score([*rewrites, *rewrites[0].without_each_phrase()])
    for _ in range(_ROUNDS):
        if value < _HOPELESS:
            break
        value, better = score(_rivals(scorer, best))
        if better is best:
            break
        best = better
    ranked = sorted(scored.items(), key=lambda item: -item[1][0])[:_KEPT]
    return tuple(Candidate(text=text, score=round(value, 2)) for text, (value, _) in ranked)


def _rivals(scorer: Scorer, rewrite: Rewrite) -> list[Rewrite]:
    """The changes of one word that Whisper was nearest to writing."""
    if not (swaps := list(rewrite.swaps())):
        return []
    openings = scorer.openings([(swap.before, swap.word) for swap in swaps])
    promise = [opening - _PER_SOUND * swap.further for swap, opening in zip(swaps, openings, strict=True)]
    ranked = sorted(range(len(swaps)), key=lambda index: -promise[index])[:_RIVALS]
    return [rewrite.swapped(swaps[index]) for index in ranked if promise[index] > -12]
