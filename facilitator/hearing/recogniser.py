"""From one stretch of speech to its transcript, and to the phrases that it may have been."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

from facilitator.grammar.phrases import Grammar
from facilitator.hearing import models
from facilitator.hearing.whisper import FULL_WINDOW_S, RATE, Samples, Whisper
from facilitator.text import clean
from facilitator.utterance import Candidate


@dataclass(frozen=True)
class Recognition:
    text: str
    """Empty for noise."""
    candidates: tuple[Candidate, ...] = ()


class Recogniser:
    def __init__(self, whisper: Whisper) -> None:
        self.whisper = whisper

    @classmethod
    def load(cls, model: str = "base", note: Callable[[str], None] | None = None) -> Self:
        return cls(Whisper.load(models.fetch(model, note), note or (lambda _: None)))

    def recognise(self, audio: Samples, grammar: Grammar) -> Recognition:
        """The audio is mono, at 16 kHz."""
        seconds = len(audio) / RATE
        if seconds < 0.1 or not audio.any():
            return Recognition("")
        prompt = self.whisper.prompt(", ".join(word for word in (grammar.wake_word, *grammar.vocabulary) if word))
        encoded = self.whisper.encode(audio, min(max(10.0, seconds + 2), FULL_WINDOW_S))
        transcript = self.whisper.transcribe(encoded, prompt, round(12 + 8 * seconds))
        if transcript.no_speech_probability > 0.6 or not re.search(r"\w", transcript.text):
            return Recognition("")
        return Recognition(clean(transcript.text))
