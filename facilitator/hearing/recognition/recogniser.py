"""From one stretch of speech to its transcript, and to the phrases that it may have been."""

import re
from collections.abc import Callable
from typing import Self

from facilitator.hearing.audio.sound import RATE, Audio
from facilitator.hearing.recognition.contest import GUIDED_WORDS, Contest
from facilitator.hearing.recognition.hearings import Hearings, Recognition
from facilitator.hearing.recognition.whisper import models, prompts
from facilitator.hearing.recognition.whisper.beam import improved
from facilitator.hearing.recognition.whisper.model import FULL_WINDOW_S, Transcript, Whisper
from facilitator.hearing.recognition.whisper.scoring import Scorer
from facilitator.language.grammar.landmarks import may_call
from facilitator.language.grammar.nearest import nearest
from facilitator.language.grammar.phrases import Grammar
from facilitator.language.grammar.rewrite import Rewrite
from facilitator.language.grammar.words import spoken
from facilitator.text import clean

_SHORTEST_S = 0.1
_WINDOW_S = 10.0
_SPARE_S = 2.0
_DOUBTED = 0.3
"""A loop, or a lone word that is no phrase, is taken for noise on this much doubt that there was speech."""

_NEAREST = 8
_LONGEST_COMMAND_S = 10.0
_CLEAR_SOUNDS = 0.5
_OPENS_WITH_WAKE_WORD = -8.0
_SURE_OF_EACH_TOKEN = -1.2
_CARRIED_OVER = 3
_MERE_TALK = -12.0
_RAMBLES = 1.5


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
        found = self._with_candidates(transcript, text, grammar)
        if any(each.score > _MERE_TALK for each in found.candidates) or may_call(grammar, text):
            return found
        if len(spoken(text)) == 1 and transcript.no_speech_probability > _DOUBTED:
            return Recognition("")
        better = clean(improved(self.whisper, transcript))
        # A phrase that only this text holds has not been weighed against its rivals.
        usable = better and (better == text or all(each.distance for each in nearest(grammar, better)))
        return Recognition(better, found.candidates) if usable else found

    def _with_candidates(self, transcript: Transcript, text: str, grammar: Grammar) -> Recognition:
        rewrites = nearest(grammar, text, _NEAREST)
        if not (rewrites or (grammar.phrases and len(spoken(text)) <= GUIDED_WORDS) or may_call(grammar, text)):
            return Recognition(text)
        plain = Contest(Scorer(self.whisper, transcript), text)
        unclear = transcript.seconds <= _LONGEST_COMMAND_S and _is_unclear_command(grammar, plain, rewrites)
        if primed := self._listen_again(transcript, grammar, rewrites) if unclear else None:
            plain.enter([rewrite.text for rewrite in rewrites[:_CARRIED_OVER]])
        else:
            plain.run(grammar, rewrites)
        return Hearings(grammar, plain, primed).outcome()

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

    def _listen_again(self, first: Transcript, grammar: Grammar, rewrites: list[Rewrite]) -> Contest | None:
        again = self.whisper.transcribe(first.encoded, prompts.primed(grammar), first.seconds)
        if again.cut_short or len(again.text) > _RAMBLES * len(first.text) + len(grammar.wake_word):
            return None
        text = clean(again.text)
        if text != clean(first.text):
            rewrites = [*nearest(grammar, text, _NEAREST), *rewrites[:_CARRIED_OVER]]
        contest = Contest(Scorer(self.whisper, again), text)
        contest.run(grammar, rewrites)
        return contest


def _is_unclear_command(grammar: Grammar, contest: Contest, rewrites: list[Rewrite]) -> bool:
    if not (grammar.wake_word and grammar.examples) or spoken(contest.text) == spoken(grammar.wake_word):
        return False
    whole = rewrites and rewrites[0].is_plain and rewrites[0].addressed and rewrites[0].distance <= _CLEAR_SOUNDS
    # Whisper miscounts dice that it writes as one number.
    if whole and contest.scorer.least_sure > _SURE_OF_EACH_TOKEN and not re.search(r"\d\d", contest.text):
        return False
    opening = contest.scorer.chance_of_opening(grammar.wake_word)
    return opening > _OPENS_WITH_WAKE_WORD or may_call(grammar, contest.text)


def _is_noise(transcript: Transcript) -> bool:
    """Whisper doubts both that there was speech and its own words."""
    absent, unsure = transcript.no_speech_probability, -transcript.mean_log_probability
    return (absent > 0.2 and unsure > 0.3 and absent + 0.35 * unsure > 0.63) or not re.search(r"\w", transcript.text)
