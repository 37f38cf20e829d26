"""From one stretch of speech to its transcript, and to the phrases that it may have been."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

from facilitator.grammar.nearest import nearest
from facilitator.grammar.phrases import Grammar
from facilitator.grammar.rewrite import Rewrite
from facilitator.grammar.sound import apart
from facilitator.grammar.words import spoken
from facilitator.hearing import models
from facilitator.hearing.guided import guided
from facilitator.hearing.scoring import Scorer
from facilitator.hearing.sound import RATE, Audio
from facilitator.hearing.whisper import FULL_WINDOW_S, Transcript, Whisper
from facilitator.text import clean, listed
from facilitator.utterance import Candidate

_SHORTEST_S = 0.1
_WINDOW_S = 10.0
_SPARE_S = 2.0
_NO_RETRY = 0.3
"""A loop is sure of its words, so it is taken for noise on this much doubt that there was speech."""

_NEAREST = 8
_RIVALS = 6
_KEPT = 12
_GUIDED_WORDS = 14
# Scores, as log-probabilities.
_SETTLED = -1.5
_PLAIN = 6.0
_UNLIKELY_RIVAL = -10.0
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
        if not (rewrites or (grammar.phrases and len(spoken(text)) <= _GUIDED_WORDS)):
            return Recognition(text)
        return Recognition(text, _Contest(Scorer(self.whisper, transcript), text).run(grammar, rewrites))

    def transcribe(self, audio: Audio, grammar: Grammar) -> Transcript | None:
        """None for noise."""
        seconds = len(audio) / RATE
        if seconds < _SHORTEST_S or not audio.any():
            return None
        prompt = _prompt(grammar)
        window = min(max(_WINDOW_S, seconds + _SPARE_S), FULL_WINDOW_S)
        transcript = self.whisper.transcribe(self.whisper.encode(audio, window), prompt, seconds)
        if transcript.no_speech_probability > _NO_RETRY and transcript.cut_short:
            return None
        if not _is_noise(transcript) and (transcript.cut_short or _echoes(transcript.text, prompt)):
            transcript = self.whisper.transcribe(self.whisper.encode(audio, FULL_WINDOW_S), "", seconds)
        return None if _is_noise(transcript) else transcript


def _prompt(grammar: Grammar) -> str:
    """Whisper takes it for what was said just before: it copies its style, and skips speech that repeats its end."""
    words = [word for word in dict.fromkeys(grammar.vocabulary) if word]
    have = f"have {listed(words)} with us tonight." if words else "are all here tonight."
    return f"{grammar.wake_word}, we {have}" if grammar.wake_word else f"We {have}" if words else ""


def _echoes(text: str, prompt: str) -> bool:
    said = spoken(text)
    return len(said) >= 4 and " ".join(said) in " ".join(spoken(prompt))


def _is_noise(transcript: Transcript) -> bool:
    """Whisper doubts both that there was speech and its own words."""
    absent, unsure = transcript.no_speech_probability, -transcript.mean_log_probability
    return (absent > 0.2 and unsure > 0.3 and absent + 0.35 * unsure > 0.63) or not re.search(r"\w", transcript.text)


class _Contest:
    """Gathers and scores the candidates for one transcript."""

    def __init__(self, scorer: Scorer, text: str) -> None:
        self.scorer = scorer
        self.text = text
        self.scores: dict[str, float] = {}
        self.rewrites: dict[str, Rewrite] = {}

    def run(self, grammar: Grammar, rewrites: list[Rewrite]) -> tuple[Candidate, ...]:
        if rewrites:
            self._enter_rewrites([*rewrites, *rewrites[0].without_each_phrase()])
            if self.scores[(best := self._best()).text] > _HOPELESS:
                self._enter_rewrites(self._rivals(best))
        settled = any(self.scores[text] > _SETTLED for text, rewrite in self.rewrites.items() if rewrite.is_plain)
        addressed = self._best().addressed if rewrites else ""
        if not settled and len(spoken(self.text)) - len(spoken(addressed)) <= _GUIDED_WORDS:
            mark = "?" if self.text.endswith("?") else "."
            self._enter([text + mark for text in guided(self.scorer, grammar, addressed)])
        ranked = sorted(self.scores.items(), key=lambda item: -item[1])[:_KEPT]
        return tuple(Candidate(text=text, score=round(score, 2)) for text, score in ranked if score > _HOPELESS)

    def _best(self) -> Rewrite:
        """Free text and half a phrase fit any mishearing, so they count for less."""
        return max(self.rewrites.values(), key=lambda each: self.scores[each.text] + _PLAIN * each.is_plain)

    def _enter_rewrites(self, rewrites: list[Rewrite]) -> None:
        self.rewrites = {rewrite.text: rewrite for rewrite in rewrites} | self.rewrites
        self._enter([rewrite.text for rewrite in rewrites])

    def _enter(self, texts: list[str]) -> None:
        if new := [text for text in dict.fromkeys(texts) if text not in self.scores]:
            for text, score in zip(new, self.scorer.scores(new), strict=True):
                self.scores[text] = score - _PER_SOUND * apart(text, self.text)

    def _rivals(self, rewrite: Rewrite) -> list[Rewrite]:
        """The changes of one word that Whisper was nearest to writing."""
        if not (swaps := list(rewrite.swaps())):
            return []
        openings = self.scorer.openings([(swap.before, swap.word) for swap in swaps])
        promise = [opening - _PER_SOUND * swap.further for swap, opening in zip(swaps, openings, strict=True)]
        ranked = sorted(range(len(swaps)), key=lambda index: -promise[index])[:_RIVALS]
        return [rewrite.swapped(swaps[index]) for index in ranked if promise[index] > _UNLIKELY_RIVAL]
