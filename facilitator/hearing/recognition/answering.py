"""Hears a short answer by way of the question that was asked."""

import re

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


def answer(expecting: Take, plain: Take, grammar: Grammar) -> Recognition | None:
    """None if it is no such answer. The plain listening only ranks the answers, and rules out what is far from any."""
    text = re.sub(r"[.!?]+\s+", ", ", clean(expecting.text)).rstrip(".,!?") + "."
    known = {key for each in grammar.answers for key in spoken(each)}
    if not (words := spoken(text)) or not known.issuperset(words):
        return None
    led, unled = Contest(expecting.judge(), text), Contest(plain.judge(), text)
    # Led so, an engine is apt to say an answer twice, or to go on down the list.
    shorter = [", ".join(words[:count]).capitalize() + "." for count in range(1, len(words))]
    led.enter([text, *shorter, *(f"{each.capitalize()}." for each in grammar.answers if len(words) <= 2)])
    led.run(grammar, nearest(grammar, text, _KEPT))
    unled.enter(texts := led.leaders(_KEPT))
    if not texts or (best := max(unled.scores[each] for each in texts)) < _UNHEARD:
        return None
    heard = len(spoken(plain.text))
    scores = {
        each: (led.scores[each] + unled.scores[each] - best) / 2 + _ECHOED * max(0, len(spoken(each)) - heard)
        for each in texts
    }
    ranked = sorted(texts, key=lambda each: -scores[each])
    return Recognition(ranked[0], tuple(Candidate(text=each, score=round(scores[each], 2)) for each in ranked))
