"""From one stretch of speech to its transcript, and to the phrases that it may have been."""

import re
import threading
import time
from collections.abc import Callable
from typing import Self

from facilitator.hearing.audio.sound import RATE, Audio
from facilitator.hearing.recognition import answering
from facilitator.hearing.recognition.contest import GUIDED_WORDS, Contest
from facilitator.hearing.recognition.engine import Engine, Take
from facilitator.hearing.recognition.hearings import Hearings, Recognition
from facilitator.hearing.recognition.reserve import Reserve
from facilitator.hearing.recognition.whisper import models
from facilitator.hearing.recognition.whisper.engine import WhisperEngine
from facilitator.language.grammar.landmarks import may_call
from facilitator.language.grammar.nearest import nearest
from facilitator.language.grammar.phrases import Grammar
from facilitator.language.grammar.rewrite import Rewrite
from facilitator.language.grammar.words import spoken
from facilitator.text import clean

_NEAREST = 8
_LONGEST_COMMAND_S = 10.0
_CLEAR_SOUNDS = 0.5
_OPENS_WITH_WAKE_WORD = -8.0
_SURE_OF_EACH_TOKEN = -1.2
_CARRIED_OVER = 3
_MERE_TALK = -12.0
_TOO_SLOW_S = 3.0
"""How much longer than the speech itself the better model may keep a move waiting."""


class Recogniser:
    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.reserve: Reserve | None = None
        self._urgent = threading.RLock()

    @classmethod
    def load(
        cls, model: str = models.AUTO, note: Callable[[str], None] | None = None, threads: int = 0, wait: bool = True
    ) -> Self:
        """With Whisper. The model is a name, a Hugging Face id or a folder. `note` is told of downloads and faults.

        Unless it is to `wait`, any better model is still loading when this returns.
        """
        engine, tell = WhisperEngine.load(model, note, threads), note or (lambda _: None)
        recogniser = cls(engine)
        if model == models.AUTO or models.pair(model)[1]:
            # A recording can take as long as it needs.
            fixed = wait or model != models.AUTO
            recogniser.reserve = Reserve(lambda: engine.better(model, tell, recogniser._give_way), tell, fixed)
            if wait:
                recogniser.reserve.wait()
        return recogniser

    @property
    def has_better(self) -> bool:
        return bool(self.reserve and self.reserve.engine)

    def step_down(self) -> None:
        if self.reserve:
            self.reserve.step_down()

    def recognise(self, audio: Audio, grammar: Grammar) -> Recognition:
        """For up to 30 seconds."""
        with self._urgent:
            answer = _answer(self.engine, audio, grammar)
            return answer or self._recognise(self.engine, audio, grammar, polishes=not self.has_better)

    def reconsider(self, audio: Audio, grammar: Grammar) -> Recognition | None:
        """The same with the better model, if there is one."""
        if not (engine := self.reserve and self.reserve.engine):
            return None
        began = time.monotonic()
        with self._urgent:
            first, second = (_answer(each, audio, grammar) for each in (self.engine, engine))
            answer = answering.agreed(first, second) if first and second else first or second
            found = answer or self._recognise(engine, audio, grammar, polishes=False)
        if time.monotonic() - began > _TOO_SLOW_S + len(audio) / RATE:
            self.step_down()
        return found

    def transcribe(self, audio: Audio, grammar: Grammar) -> str:
        """The better model's words, or nothing. It is for another thread, and stands still for any move."""
        take = self.reserve and (engine := self.reserve.engine) and engine.listen(audio, grammar)
        return clean(take.text) if take else ""

    def _give_way(self) -> None:
        with self._urgent:
            pass

    def _recognise(self, engine: Engine, audio: Audio, grammar: Grammar, polishes: bool) -> Recognition:
        if not (take := engine.listen(audio, grammar)):
            return Recognition("")
        text = clean(take.text)
        found = self._with_candidates(take, text, len(audio) / RATE, grammar)
        if any(each.score > _MERE_TALK for each in found.candidates) or may_call(grammar, text):
            return found
        if len(spoken(text)) == 1 and take.may_be_noise:
            return Recognition("")
        better = clean(take.polished()) if polishes else text
        # A phrase that only this text holds has not been weighed against its rivals.
        usable = better and (better == text or all(each.distance for each in nearest(grammar, better)))
        return Recognition(better, found.candidates) if usable else found

    def _with_candidates(self, take: Take, text: str, seconds: float, grammar: Grammar) -> Recognition:
        rewrites = nearest(grammar, text, _NEAREST)
        if not (rewrites or (grammar.phrases and len(spoken(text)) <= GUIDED_WORDS) or may_call(grammar, text)):
            return Recognition(text)
        plain = Contest(take.judge(), text)
        unclear = seconds <= _LONGEST_COMMAND_S and _is_unclear_command(grammar, plain, rewrites)
        if primed := self._listen_again(take, grammar, rewrites) if unclear else None:
            plain.enter([rewrite.text for rewrite in rewrites[:_CARRIED_OVER]])
        else:
            plain.run(grammar, rewrites)
        return Hearings(grammar, plain, primed).outcome()

    def _listen_again(self, first: Take, grammar: Grammar, rewrites: list[Rewrite]) -> Contest | None:
        if not (again := first.primed(grammar)):
            return None
        text = clean(again.text)
        if text != clean(first.text):
            rewrites = [*nearest(grammar, text, _NEAREST), *rewrites[:_CARRIED_OVER]]
        contest = Contest(again.judge(), text)
        contest.run(grammar, rewrites)
        return contest


def _answer(engine: Engine, audio: Audio, grammar: Grammar) -> Recognition | None:
    seconds = len(audio) / RATE
    takes = engine.listen_for_answer(audio, grammar) if grammar.answers and seconds <= answering.LONGEST_S else None
    return answering.answer(*takes, grammar, seconds) if takes else None


def _is_unclear_command(grammar: Grammar, contest: Contest, rewrites: list[Rewrite]) -> bool:
    if not (grammar.wake_word and grammar.examples) or spoken(contest.text) == spoken(grammar.wake_word):
        return False
    whole = rewrites and rewrites[0].is_plain and rewrites[0].addressed and rewrites[0].distance <= _CLEAR_SOUNDS
    # Numbers that are written as one are often miscounted.
    if whole and contest.judge.least_sure > _SURE_OF_EACH_TOKEN and not re.search(r"\d\d", contest.text):
        return False
    opening = contest.judge.chance_of_opening(grammar.wake_word)
    return opening > _OPENS_WITH_WAKE_WORD or may_call(grammar, contest.text)
