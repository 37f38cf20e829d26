"""Whisper as an `Engine`."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

from facilitator.hearing.audio.sound import RATE, Audio
from facilitator.hearing.recognition.whisper import choice, models, prompts
from facilitator.hearing.recognition.whisper.beam import improved
from facilitator.hearing.recognition.whisper.guided import guided
from facilitator.hearing.recognition.whisper.model import FULL_WINDOW_S, Transcript, Whisper
from facilitator.hearing.recognition.whisper.scoring import Scorer
from facilitator.language.grammar.phrases import Grammar

_SHORTEST_S = 0.1
_WINDOW_S = 10.0
_SPARE_S = 2.0
_DOUBTED = 0.3
"""A loop, or a lone word that is no phrase, is taken for noise on this much doubt that there was speech."""
_RAMBLES = 1.5


class WhisperJudge(Scorer):
    def phrases(self, grammar: Grammar, addressed: str) -> list[str]:
        return guided(self, grammar, addressed)


@dataclass(frozen=True)
class WhisperTake:
    whisper: Whisper
    transcript: Transcript

    @property
    def text(self) -> str:
        return self.transcript.text

    @property
    def may_be_noise(self) -> bool:
        return self.transcript.no_speech_probability > _DOUBTED

    def judge(self) -> WhisperJudge:
        return WhisperJudge(self.whisper, self.transcript)

    def primed(self, grammar: Grammar) -> "WhisperTake | None":
        first = self.transcript
        again = self.whisper.transcribe(first.encoded, prompts.primed(grammar), first.seconds)
        if again.cut_short or len(again.text) > _RAMBLES * len(first.text) + len(grammar.wake_word):
            return None
        return WhisperTake(self.whisper, again)

    def polished(self) -> str:
        return improved(self.whisper, self.transcript)


class WhisperEngine:
    def __init__(self, whisper: Whisper) -> None:
        self.whisper = whisper

    @classmethod
    def load(cls, model: str, note: Callable[[str], None] | None, threads: int) -> Self:
        return cls(Whisper.load(models.fetch(model, note), note or (lambda _: None), threads))

    def better(self, model: str, note: Callable[[str], None], give_way: Callable[[], None]) -> "WhisperEngine | None":
        """The one that this choice of models puts behind it."""
        if not (name := choice.better(model, self.whisper)):
            return None
        engine = self.load(name, note, self.whisper.threads)
        engine.whisper.give_way = give_way
        return engine

    def listen(self, audio: Audio, grammar: Grammar) -> WhisperTake | None:
        transcript = self.transcribe(audio, grammar)
        return WhisperTake(self.whisper, transcript) if transcript else None

    def transcribe(self, audio: Audio, grammar: Grammar) -> Transcript | None:
        """None for noise."""
        seconds = len(audio) / RATE
        if seconds < _SHORTEST_S or not audio.any():
            return None
        prompt = prompts.plain(grammar)
        window = min(max(_WINDOW_S, seconds + _SPARE_S), FULL_WINDOW_S)
        transcript = self.whisper.transcribe(self.whisper.encode(audio, window), prompt, seconds)
        if transcript.no_speech_probability > _DOUBTED and transcript.cut_short:
            return None
        if not _is_noise(transcript) and (transcript.cut_short or prompts.echoes(transcript.text, prompt)):
            transcript = self.whisper.transcribe(self.whisper.encode(audio, FULL_WINDOW_S), "", seconds)
        return None if _is_noise(transcript) else transcript


def _is_noise(transcript: Transcript) -> bool:
    """Whisper doubts both that there was speech and its own words."""
    absent, unsure = transcript.no_speech_probability, -transcript.mean_log_probability
    return (absent > 0.2 and unsure > 0.3 and absent + 0.35 * unsure > 0.63) or not re.search(r"\w", transcript.text)
