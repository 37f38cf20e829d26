"""Hears a short answer, or a row of them, by way of the question that was asked."""

from collections.abc import Iterable, Sequence
from itertools import product
from statistics import fmean

from facilitator.hearing.recognition.engine import Take
from facilitator.hearing.recognition.hearings import Recognition
from facilitator.language.grammar.phrases import Grammar
from facilitator.language.grammar.words import spoken
from facilitator.utterance import Candidate

Row = tuple[str, ...]

LONGEST_S = 6.0
_KEPT = 8
_UNHEARD = -12.0
_MOST_MISHEARD = 1
_NEARLY_WRITTEN = -3.0
"""A row with a mended word must fit this well, or the word was really something else."""
_DISAGREEMENT = 0.25
"""How far the worse of the two listenings counts against the best row."""
_ECHOED = -4.0
"""For each word more than the plain listening heard, where that made out a row."""
_MISCOUNTED = -1.0
"""Whisper cannot count repeats, so one fewer is always this close, and the rules settle it."""
_SILENT_S, _WORD_S = 0.55, 0.4


def answer(expecting: Take, plain: Take, grammar: Grammar, seconds: float) -> Recognition | None:
    """None if it is no such answer. The listening that expects one hears it best, but may also echo its prompt."""
    answers = [key for each in grammar.answers for key in spoken(each)]
    led, unled = spoken(expecting.text), spoken(plain.text)
    unknown = sum(word not in answers for word in led)
    if not led or unknown > (0 if expecting.loops else _MOST_MISHEARD):
        return None
    if expecting.loops:
        # No score can be had against a loop, and only the time taken tells how many there were.
        row = led[: max(1, int((seconds - _SILENT_S) / _WORD_S))]
        return (
            _ranked(dict.fromkeys(_one_repeat_fewer(row), _MISCOUNTED) | {row: 0}) if unled[: len(row)] == row else None
        )
    plain_row = set(answers).issuperset(unled) and not plain.loops
    rows = _Rows(expecting, plain, most_words=min(len(unled), len(led)) if plain_row or len(unled) == 1 else len(led))
    rows.enter([*product(*([word] if word in answers else answers for word in led)), *[unled] * plain_row])
    rows.enter(
        [*_one_fewer(best := rows.best), *(best[:count] for count in range(len(best))), *_swapped(best, answers)]
    )
    if rows.best != best:
        rows.enter([*_one_fewer(rows.best), *_swapped(rows.best, answers)])
    best, (worse, better) = rows.best, sorted(rows.fits[rows.best])
    fit = min(0, better + _DISAGREEMENT * (worse - better))
    if max(each for _, each in rows.fits.values()) < _UNHEARD or (unknown and fit < _NEARLY_WRITTEN):
        return None
    scores = {row: rows.score(row) - rows.score(best) + fit for row in rows.fits}
    if fewer := _one_repeat_fewer(best):
        lift = max(0, fit + _MISCOUNTED - max(scores[row] for row in fewer))
        scores |= {row: scores[row] + lift for row in fewer}
    return _ranked(scores)


def agreed(first: Recognition, second: Recognition) -> Recognition:
    """Two models mishear different words. A row that one left out fits it a little worse than any that it kept."""
    both = [{spoken(each.text): each.score for each in found.candidates} for found in (first, second)]
    rows = {row: fmean(each.get(row, min(each.values()) - 1) for each in both) for row in both[0] | both[1]}
    return _ranked(rows)


class _Rows:
    """How well rows fit each of the two listenings, against what it wrote itself."""

    def __init__(self, expecting: Take, plain: Take, most_words: int) -> None:
        self._led, self._unled, self._most_words = expecting.judge(), plain.judge(), most_words
        self.fits: dict[Row, tuple[float, float]] = {}

    def enter(self, rows: Iterable[Row]) -> None:
        if new := [row for row in dict.fromkeys(rows) if row and row not in self.fits]:
            # The prompt that expects them has each as a sentence, and Whisper follows suit.
            led = self._led.scores([" ".join(_written([word]) for word in row) for row in new])
            self.fits |= zip(new, zip(led, self._unled.scores(list(map(_written, new))), strict=True), strict=True)

    def score(self, row: Row) -> float:
        return sum(self.fits[row]) / 2 + _ECHOED * max(0, len(row) - self._most_words)

    @property
    def best(self) -> Row:
        return max(self.fits, key=self.score)


def _ranked(scores: dict[Row, float]) -> Recognition:
    ranked = sorted(scores, key=lambda row: -scores[row])[:_KEPT]
    candidates = tuple(Candidate(text=_written(row), score=round(scores[row], 2)) for row in ranked)
    return Recognition(candidates[0].text, candidates)


def _swapped(row: Row, answers: list[str]) -> list[Row]:
    return [(*row[:at], other, *row[at + 1 :]) for at in range(len(row)) for other in answers]


def _one_fewer(row: Row) -> list[Row]:
    return [row[:at] + row[at + 1 :] for at in range(len(row))]


def _one_repeat_fewer(row: Row) -> list[Row]:
    return list(dict.fromkeys(each for at, each in enumerate(_one_fewer(row)) if at and row[at] == row[at - 1]))


def _written(row: Sequence[str]) -> str:
    return ", ".join(row).capitalize() + "."
