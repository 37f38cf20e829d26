"""Tells hearing what has just been asked, since one word is hard to make out with nothing around it."""

from dataclasses import replace

from facilitator.language.dialogue.meanings import Question
from facilitator.language.grammar.automaton import automaton
from facilitator.language.grammar.phrases import Grammar
from facilitator.language.grammar.words import SMALL_NUMBERS, TENS
from facilitator.language.reading.expectation import ANSWER

_MOST = 12
_RARE_NUMBERS = frozenset({SMALL_NUMBERS[0], *SMALL_NUMBERS[7:], *TENS})


def after_question(grammar: Grammar, question: Question | None) -> Grammar:
    """Unchanged unless the answer is a choice among a few words."""
    if question is None or question.attempt is None:
        return grammar
    phrases = tuple(each for each in grammar.phrases if each.intent == ANSWER)
    first = automaton(grammar).start(phrases, awake=True, alone=True, leaning=True)
    listed = [term.written for key, term in first.terms.items() if term.listed and key not in _RARE_NUMBERS]
    answers = listed if question.kind == "piece" else ["yes", "no", *listed]
    if first.free or not 0 < len(answers) <= _MOST:
        return grammar
    return replace(grammar, question=question.text, answers=tuple(answers))
