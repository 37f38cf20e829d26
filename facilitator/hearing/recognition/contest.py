"""Gathers the phrases that a transcript may have been, and scores them against the audio."""

import re

from facilitator.hearing.recognition.engine import Judge
from facilitator.language.grammar.phrases import Grammar
from facilitator.language.grammar.rewrite import Rewrite
from facilitator.language.grammar.sound import apart
from facilitator.language.grammar.words import spoken

GUIDED_WORDS = 14
_RIVALS = 6
# Scores, as log-probabilities.
_HOPELESS = -25.0
_SETTLED = -1.5
_PLAIN = 6.0
_UNLIKELY_RIVAL = -10.0
_PER_SOUND = 0.5
# Each is a sound or two from its opposite, which may be no phrase and so no rival.
_WILLING = re.compile(r"(?: want to| will|'ll)\b")


class Contest:
    def __init__(self, judge: Judge, text: str) -> None:
        self.judge = judge
        self.text = text
        self.scores: dict[str, float] = {}
        self._rewrites: dict[str, Rewrite] = {}

    @property
    def settled(self) -> bool:
        """A whole phrase fits about as well as the transcript."""
        return any(self.scores[text] > _SETTLED for text, rewrite in self._rewrites.items() if rewrite.is_plain)

    def run(self, grammar: Grammar, rewrites: list[Rewrite]) -> None:
        if rewrites:
            self._enter_rewrites([*rewrites, *rewrites[0].without_each_phrase()])
            if self.scores[(best := self._best()).text] > _HOPELESS:
                self._enter_rewrites(self._rivals(best))
        addressed = self._best().addressed if rewrites else ""
        if not self.settled and len(spoken(self.text)) - len(spoken(addressed)) <= GUIDED_WORDS:
            mark = "?" if self.text.endswith("?") else "."
            self.enter([text + mark for text in self.judge.phrases(grammar, addressed)])
        self.enter([_WILLING.sub(" won't", text, count=1) for text in self.leaders(1)])

    def enter(self, texts: list[str]) -> None:
        if new := [text for text in dict.fromkeys(texts) if text not in self.scores]:
            for text, score in zip(new, self.judge.scores(new), strict=True):
                self.scores[text] = score - _PER_SOUND * apart(text, self.text)

    def leaders(self, count: int) -> list[str]:
        ranked = sorted(self.scores, key=lambda text: -self.scores[text])
        return [text for text in ranked[:count] if self.scores[text] > _HOPELESS]

    @property
    def likeliest(self) -> list[Rewrite]:
        return sorted(self._rewrites.values(), key=lambda each: -self.scores[each.text])

    def _best(self) -> Rewrite:
        """Free text and half a phrase fit any mishearing, so they count for less."""
        return max(self._rewrites.values(), key=lambda each: self.scores[each.text] + _PLAIN * each.is_plain)

    def _enter_rewrites(self, rewrites: list[Rewrite]) -> None:
        self._rewrites = {rewrite.text: rewrite for rewrite in rewrites} | self._rewrites
        self.enter([rewrite.text for rewrite in rewrites])

    def _rivals(self, rewrite: Rewrite) -> list[Rewrite]:
        """The changes of one word that the engine was nearest to writing."""
        if not (swaps := list(rewrite.swaps())):
            return []
        openings = self.judge.openings([(swap.before, swap.word) for swap in swaps])
        promise = [opening - _PER_SOUND * swap.further for swap, opening in zip(swaps, openings, strict=True)]
        ranked = sorted(range(len(swaps)), key=lambda index: -promise[index])[:_RIVALS]
        return [rewrite.swapped(swaps[index]) for index in ranked if promise[index] > _UNLIKELY_RIVAL]
