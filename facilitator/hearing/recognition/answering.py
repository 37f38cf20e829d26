"""Hears a short answer by way of the question that was asked."""

import re
from collections.abc import Sequence

from facilitator.hearing.recognition.contest import Contest
from facilitator.hearing.recognition.engine import Take
from facilitator.hearing.recognition.hearings import Recognition
from facilitator.language.grammar.nearest import nearest
from facilitator.language.grammar.phrases import Grammar
from facilitator.language.grammar.words import spoken
from facilitator.text import clean
from facilitator.utterance import Candidate

LONGEST_S = 6.0
_KEPT = 8
_UNHEARD = -12.0
_ECHOED = -4.0
"""For each word more than the plain listening heard."""
_MISCOUNTED = -1.0
"""Whisper cannot count repeats, so one fewer is always this close, and the rules settle it."""
_SILENT_S, _WORD_S = 0.55, 0.4


def answer(expecting: Take, plain: Take, grammar: Grammar, seconds: float) -> Recognition | None:
    """None if it is no such answer. The plain listening only ranks the answers, and rules out what is far from any."""
    text = re.sub(r"[.!?]+\s+", ", ", clean(expecting.text)).rstrip(".,!?") + "."
    known = {key for each in grammar.answers for key in spoken(each)}
    if not (words := spoken(text)) or not known.issuperset(words):
        return None
    if expecting.loops:
        # No score can be had against a loop, and only the time taken tells how many there were.
        words = words[: max(1, int((seconds - _SILENT_S) / _WORD_S))]
        return _ranked({_written(words): 0.0}) if spoken(plain.text)[: len(words)] == words else None
    led, unled = Contest(expecting.judge(), text), Contest(plain.judge(), text)
    # Led so, an engine is apt to say an answer twice, or to go on down the list.
    shorter = [_written(words[:count]) for count in range(1, len(words))]
    led.enter([text, *shorter, *(f"{each.capitalize()}." for each in grammar.answers if len(words) <= 2)])
    led.run(grammar, nearest(grammar, text, _KEPT))
    unled.enter(texts := [each for each in led.leaders(_KEPT) if known.issuperset(spoken(each))])
    if not texts or (best := max(unled.scores[each] for each in texts)) < _UNHEARD:
        return None
    heard = len(spoken(plain.text))
    scores = {
        each: (led.scores[each] + unled.scores[each] - best) / 2 + _ECHOED * max(0, len(spoken(each)) - heard)
        for each in texts
    }
    return _ranked(scores)


def _ranked(scores: dict[str, float]) -> Recognition:
    top = max(scores.values())
    for fewer in _one_repeat_fewer(spoken(max(scores, key=scores.__getitem__))):
        scores[fewer] = max(scores.get(fewer, _UNHEARD), top + _MISCOUNTED)
    ranked = sorted(scores, key=lambda each: -scores[each])
    return Recognition(ranked[0], tuple(Candidate(text=each, score=round(scores[each], 2)) for each in ranked))


def _one_repeat_fewer(words: Sequence[str]) -> list[str]:
    return [_written([*words[:at], *words[at + 1 :]]) for at in range(1, len(words)) if words[at] == words[at - 1]]


def _written(words: Sequence[str]) -> str:
    return ", ".join(words).capitalize() + "."
