"""Whisper as an `Engine`."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from facilitator.hearing.audio.activity import chance_of_voice
from facilitator.hearing.audio.sound import RATE, Audio
from facilitator.hearing.recognition.whisper import choice, models, prompts
from facilitator.hearing.recognition.whisper.beam import improved
from facilitator.hearing.recognition.whisper.guided import guided
from facilitator.hearing.recognition.whisper.model import FULL_WINDOW_S, Transcript, Whisper
from facilitator.hearing.recognition.whisper.scoring import Scorer
from facilitator.language.grammar.phrases import Grammar
from facilitator.language.grammar.words import spoken

_SHORTEST_S = 0.1
_WINDOW_S = 10.0
_SPARE_S = 2.0
_DOUBTED = 0.3
"""A loop, or a lone word that is no phrase, is taken for noise on this much doubt that there was speech."""
_PLAIN_VOICE = (0.9, 0.96)
"""Silero's chances between which Whisper's doubt fades out. Noise stays under the first, and a café between."""
_LIKELY_VOICE = 0.85
_RAMBLES = 1.5
_NO_ANSWER, _NO_CHANT = 0.3, 0.6
_WHOLE_S = 3.0
"""Speech this short cannot hold enough repeats to pass for a loop."""
_WORDS_PER_S = (1.2, 7.0)
"""Fewer, and some repeats were lost; more, and nobody said them."""
# Whisper learnt from subtitles, and fills sound that it cannot make out with their closing lines.
_SIGN_OFF = re.compile(
    r"(?i)(?<![^.!?])[^.!?]*\b(end of the video|(this|next) video|for watching|(please|and) subscribe|subtitles by)"
    r"[^.!?]*[.!?]*"
)
_SURE = -0.3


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

    @property
    def loops(self) -> bool:
        return self.transcript.cut_short

    def judge(self) -> WhisperJudge:
        return WhisperJudge(self.whisper, self.transcript)

    def primed(self, grammar: Grammar) -> "WhisperTake | None":
        first = self.transcript
        again = self.whisper.transcribe(first.encoded, prompts.primed(grammar), first.seconds)
        if again.cut_short or len(again.text) > _RAMBLES * len(first.text) + len(grammar.wake_word):
            return None
        return WhisperTake(self.whisper, again)

    def polished(self) -> str:
        return self.text if self.transcript.is_edited else improved(self.whisper, self.transcript)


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

    def listen_for_answer(self, audio: Audio, grammar: Grammar) -> tuple[WhisperTake, WhisperTake] | None:
        if (seconds := len(audio) / RATE) < _SHORTEST_S:
            return None
        encoded = self.whisper.encode(audio, _WINDOW_S)
        led = _weighed(self.whisper.transcribe(encoded, prompts.asking(grammar), seconds), audio)
        if led.no_speech_probability > _NO_ANSWER:
            return None
        plain = self.whisper.transcribe(encoded, prompts.plain(grammar), seconds)
        # Asked for a yes, Whisper finds one even in the clatter of plates.
        if _is_noise(plain) and chance_of_voice(audio, _LIKELY_VOICE) < _LIKELY_VOICE:
            return None
        return WhisperTake(self.whisper, led), WhisperTake(self.whisper, plain)

    def transcribe(self, audio: Audio, grammar: Grammar) -> Transcript | None:
        """None for noise."""
        seconds = len(audio) / RATE
        if seconds < _SHORTEST_S or not audio.any():
            return None
        prompt, transcript = prompts.plain(grammar), self._once(audio, grammar)
        if seconds > _WHOLE_S and _may_be_chanted(transcript) and transcript.no_speech_probability < _NO_CHANT:
            return self._in_parts(transcript, audio, grammar)
        if transcript.no_speech_probability > _DOUBTED and transcript.cut_short:
            return None
        if not _is_noise(transcript) and (transcript.cut_short or prompts.echoes(transcript.text, prompt)):
            encoded = self.whisper.encode(audio, FULL_WINDOW_S)
            transcript = _weighed(self.whisper.transcribe(encoded, "", seconds), audio)
        if transcript.mean_log_probability < _SURE and _SIGN_OFF.search(transcript.text):
            transcript = _settled(transcript, _SIGN_OFF.sub("", transcript.text).strip())
        return None if _is_noise(transcript) else transcript

    def _once(self, audio: Audio, grammar: Grammar) -> Transcript:
        seconds = len(audio) / RATE
        window = min(max(_WINDOW_S, seconds + _SPARE_S), FULL_WINDOW_S)
        encoded = self.whisper.encode(audio, window)
        return _weighed(self.whisper.transcribe(encoded, prompts.plain(grammar), seconds), audio)

    def _in_parts(self, whole: Transcript, audio: Audio, grammar: Grammar) -> Transcript | None:
        """Whisper cannot tell a chant from its own loops. Shorter stretches have the repeats that were really said."""
        if _is_repetitive(whole.text):
            # It doubts that a chant is speech at all, so less is asked of these.
            found = [self._once(part, grammar) for part in _parts(audio, round(_WHOLE_S * RATE))]
            parts = [part for part in found if not part.cut_short and part.no_speech_probability < _NO_CHANT]
        else:
            parts = [part for half in _parts(audio, len(audio) - 1) if (part := self.transcribe(half, grammar))]
        text = " ".join(part.text for part in parts)
        return _settled(whole, text) if text else None


def _weighed(transcript: Transcript, audio: Audio) -> Transcript:
    """One checkpoint doubts real speech ten times as much as another. Silero is the same whichever is chosen."""
    share = float(np.interp(chance_of_voice(audio, _PLAIN_VOICE[1]), _PLAIN_VOICE, (1, 0)))
    return replace(transcript, no_speech_probability=share * transcript.no_speech_probability)


def _parts(audio: Audio, longest: int) -> list[Audio]:
    """Halved at quiet moments, until none is longer."""
    if len(audio) <= longest:
        return [audio]
    third, step = len(audio) // 3, RATE // 20
    at = min(range(third, 2 * third, step), key=lambda at: float(np.abs(audio[at - step : at + step]).sum()))
    return [*_parts(audio[:at], longest), *_parts(audio[at:], longest)]


def _is_repetitive(text: str) -> bool:
    opening = spoken(text)[:16]
    return 0 < 2 * len(set(opening)) <= len(opening)


def _may_be_chanted(transcript: Transcript) -> bool:
    words = spoken(transcript.text)
    sparse = transcript.began_again and len(words) < _WORDS_PER_S[0] * transcript.seconds
    return transcript.cut_short or sparse or _is_repetitive(transcript.text)


def _settled(transcript: Transcript, text: str) -> Transcript:
    return replace(transcript, text=text, cut_short=False, is_edited=True)


def _is_noise(transcript: Transcript) -> bool:
    """Whisper doubts both that there was speech and its own words."""
    absent, unsure = transcript.no_speech_probability, -transcript.mean_log_probability
    doubted = absent > 0.2 and unsure > 0.3 and absent + 0.35 * unsure > 0.63
    return doubted or not 0 < len(spoken(transcript.text)) <= _WORDS_PER_S[1] * transcript.seconds + 1
