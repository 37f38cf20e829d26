"""Chooses the passages that answer a question, and keeps an answer short."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from facilitator.language.grammar.words import spoken
from facilitator.language.teaching.passages import Passage, sentences
from facilitator.language.teaching.ranking import ranker
from facilitator.minilm import MiniLM

MAX_WORDS = 70
SOMEBODY = "Sam"
"""Stands for every name at the table, in the passages' ways of asking."""
_KNOWN_FROM, _NEAR_FROM = 0.2, 0.12
_REPEATS = 0.85
_RUNNER_UP = 0.45
_MOST_PASSAGES = 3
_LONGEST_QUESTION = 400


def named(question: str, people: Mapping[str, str]) -> tuple[str, list[str]]:
    """The question as the passages would put it, and the players that it names."""
    if not people:
        return question, []
    # In a line with capitals, "will" is not Will.
    flags = re.IGNORECASE if question[1:].islower() else re.NOFLAG
    names = sorted(people, key=len, reverse=True)
    pattern = re.compile(rf"(?<!\w)(?:{'|'.join(f'({re.escape(name)})' for name in names)})(?!\w)", flags)
    players = [people[names[(found.lastindex or 1) - 1]] for found in pattern.finditer(question)]
    return pattern.sub(SOMEBODY, question), list(dict.fromkeys(players))


@dataclass(frozen=True)
class Found:
    score: float
    passages: tuple[Passage, ...] = ()
    """The best, and then any that are nearly as good. Empty where none is good enough."""
    nearest: str = ""
    """With no passage: a question that could be answered, and may be what was meant."""


def look_up(folder: Path, question: str, encoder: MiniLM | None) -> Found:
    best, *others = ranker(folder, encoder).rank(question[-_LONGEST_QUESTION:])[:_MOST_PASSAGES]
    if not best.passage.answers or best.score < _NEAR_FROM:
        return Found(0)
    if best.score < _KNOWN_FROM:
        return Found(best.score, nearest=best.passage.ways[0])
    close = (each.passage for each in others if each.score >= _RUNNER_UP * best.score)
    return Found(best.score, (best.passage, *close))


def fitted(answer: str, *more: str) -> str:
    """The answer, and as much of the opening of each other text as there is room for and it does not say already."""
    words = answer.split()
    if len(words) > MAX_WORDS:
        return f"{' '.join(words[:MAX_WORDS]).rstrip('.,;:')}…"
    for text in more:
        known = set(spoken(answer))
        for sentence in sentences(text):
            if len(f"{answer} {sentence}".split()) > MAX_WORDS:
                break
            said = spoken(sentence)
            if sum(word in known for word in said) <= _REPEATS * len(said):
                answer = f"{answer} {sentence}"
    return answer
