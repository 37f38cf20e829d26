"""What one or two listenings to the same speech come to."""

import math
from dataclasses import dataclass
from statistics import fmean

from facilitator.hearing.recognition import familiar
from facilitator.hearing.recognition.contest import Contest
from facilitator.language.grammar.phrases import Grammar
from facilitator.language.grammar.sound import apart
from facilitator.language.grammar.words import split, spoken
from facilitator.utterance import Candidate

_KEPT = 12
_SPELLINGS = 3
_ECHO = -2.5
_UNCERTAINTY = 0.3
_BORNE_OUT = -3.0
_UNHEARD_SHARE = 0.8
_BETTER_WITHOUT = 5.0


@dataclass(frozen=True)
class Recognition:
    text: str
    """Empty for noise."""
    candidates: tuple[Candidate, ...] = ()
    """Best first."""


class Hearings:
    """Primed with the likely commands, an engine hears them far better, but may echo one. So both listenings count."""

    def __init__(self, grammar: Grammar, plain: Contest, primed: Contest | None = None) -> None:
        self._grammar = grammar
        self._contests = [plain, primed] if primed else [plain]
        self._echoes = [each for each in grammar.examples if not _holds(plain.text, each)] if primed else []
        # To fit nearly as well as a guess is no proof.
        self._muffled = _UNCERTAINTY * plain.judge.certainty if primed else 0.0

    def outcome(self) -> Recognition:
        text = self._contests[0].text
        transcripts = [contest.text for contest in self._contests] if len(self._contests) > 1 else []
        leaders = [each for contest in self._contests for each in contest.leaders(_KEPT)]
        texts = list(dict.fromkeys([*transcripts, *leaders]))
        scores = dict(zip(texts, self._scores(texts), strict=True))
        made_up = set(filter(self._is_made_up, texts))
        if self._grammar.familiar and (opening := self._before_own_words(scores)):
            ways = {each: words for each in texts if (words := _after(opening, each))}
            whole = self._mended(opening, ways)
            # The mended words stand for all their spellings.
            scores[whole] = max([scores.pop(each) for each in ways])
            made_up.discard(whole)
            text = whole if text in ways else text
        ranked = sorted((each for each in scores if each not in made_up), key=lambda each: -scores[each])
        kept = (each for place, each in enumerate(ranked) if place < _KEPT or each == text)
        return Recognition(text, tuple(Candidate(text=each, score=round(scores[each], 2)) for each in kept))

    def _is_made_up(self, text: str) -> bool:
        """It finishes a broken-off phrase with a last word for which the plain listening heard nothing."""
        plain, words = self._contests[0], spoken(text)
        if len(words) < 2 or plain.scores[text] > _BORNE_OUT or text == plain.text:
            return False
        unfinished = (score for each, score in plain.scores.items() if spoken(each) == words[:-1])
        if max(unfinished, default=-math.inf) > plain.scores[text] + _BETTER_WITHOUT:
            return True
        spare = apart(text, plain.text) - apart(" ".join(words[:-1]), plain.text)
        return spare >= _UNHEARD_SHARE * apart(words[-1], "")

    def _scores(self, texts: list[str]) -> list[float]:
        for contest in self._contests:
            contest.enter(texts)
        return [
            fmean(contest.scores[text] for contest in self._contests)
            + self._muffled
            + _ECHO * any(_holds(text, each) for each in self._echoes)
            for text in texts
        ]

    def _before_own_words(self, scores: dict[str, float]) -> str:
        """'My name is', if the likeliest phrase ends in a few free words."""
        best = next((each for each in self._contests[-1].likeliest if each.text in scores), None)
        return best.before_free_text if best and _after(best.before_free_text, best.text) else ""

    def _mended(self, opening: str, ways: dict[str, str]) -> str:
        def scores(endings: list[str]) -> list[float]:
            return self._scores([f"{opening} {ending}." for ending in endings])

        ending = familiar.mended(list(ways.values())[:_SPELLINGS], self._grammar.familiar, scores)
        return next((text for text in ways if ways[text] == ending), f"{opening} {ending}.")


def _holds(text: str, part: str) -> bool:
    return f" {' '.join(spoken(part))} " in f" {' '.join(spoken(text))} "


def _after(opening: str, text: str) -> str:
    """The few words with which the text goes on from this opening; empty if it does not."""
    start, words = len(spoken(opening)), split(text)
    goes_on = spoken(text)[:start] == spoken(opening) and 0 < len(words) - start <= familiar.MOST_WORDS
    return text[words[start].start : words[-1].end] if goes_on else ""
