"""Chooses the passages that answer a question, and keeps an answer short."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from facilitator.language.grammar.words import spoken
from facilitator.language.teaching.passages import Passage, sentences
from facilitator.language.teaching.ranking import Ranked, ranker
from facilitator.minilm import MiniLM

MAX_WORDS = 70
UNSURE = "This may be the answer."
SOMEBODY = "Sam"
"""Stands for every name at the table, in the passages' ways of asking."""
# Below the second score an answer is wrong about as often as right. Below the third, nothing is even near.
_SURE_FROM, _NEAR_FROM, _FAR = 0.3, 0.23, 0.1
_TIMELY = 0.06
_REPEATS = 0.85
# A runner-up has at least this share of the best score, and is at most this far behind.
_RUNNER_UP, _BEHIND = 0.4, 0.25
_ANY_SENTENCE = 0.8
_MOST_PASSAGES = 3
_LONGEST_QUESTION = 400
_POINTS_BACK = re.compile(
    r"(?:(?:If|When|While) )?(?:it|its|they|their|he|his|then|or|but|otherwise|that|either|both|some|others|none"
    r"|each further|until then|after that|in (?:any )?later)\b",
    re.IGNORECASE,
)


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
    ranked: tuple[Ranked, ...] = ()
    """The best, and then any that are nearly as good. Empty where none is good enough."""
    nearest: tuple[str, ...] = ()
    """Then, questions that do have an answer."""

    @property
    def sure(self) -> bool:
        return self.score >= _SURE_FROM

    @property
    def passages(self) -> tuple[Passage, ...]:
        return tuple(each.passage for each in self.ranked)


class Part(NamedTuple):
    """Something that an answer may say."""

    text: str
    worth: float = 1.0
    bearing: tuple[float, ...] = ()
    """How like the question each sentence is. Without it, they count in their order."""


def look_up(folder: Path, question: str, encoder: MiniLM | None, step: str = "") -> Found:
    """The guide's `step` tells what a question leaves unsaid: "what are my choices?"."""
    scored = ranker(folder, encoder).score(question[-_LONGEST_QUESTION:])
    timely = (replace(each, score=each.score + _TIMELY * (step in each.passage.steps)) for each in scored)
    best, *others = sorted(timely, key=lambda each: -each.score)[:_MOST_PASSAGES]
    if not best.passage.answers or best.score < _FAR:
        return Found(0)
    if best.score < _NEAR_FROM:
        return Found(best.score, (), tuple(each.passage.ways[0] for each in (best, others[0]) if each.passage.answers))
    least = max(_RUNNER_UP * best.score, best.score - _BEHIND)
    return Found(best.score, (best, *(each for each in others if each.score >= least)))


def fitted(*parts: Part, room: int = MAX_WORDS) -> str:
    """The first part's opening, and then the sentences of most worth, as far as there is room. None is said twice."""
    texts = [sentences(part.text) for part in parts]
    # How things stand is all one fact, so it shows when some is left out.
    if len(words := (texts[0][0] if parts[0].bearing else parts[0].text).split()) > room:
        return f"{' '.join(words[:room]).rstrip('.,;:')}…"
    worths = {(at, place): worth for at, part in enumerate(parts) for place, worth in enumerate(_worths(part))}

    def said(places: set[tuple[int, int]]) -> str:
        return " ".join(texts[at][place] for at, place in sorted(places))

    def is_new(places: set[tuple[int, int]], at: int) -> bool:
        known, new = set(spoken(said({each for each in chosen if each[0] != at}))), spoken(said(places))
        return sum(word in known for word in new) <= _REPEATS * len(new)

    chosen = {(0, 0)}
    for at, place in sorted(worths, key=lambda each: -worths[each]):
        more = {(at, each) for each in range(_start(texts[at], place), place + 1)} - chosen
        # Without its passage's opening, nobody could tell what a sentence is about.
        longer = chosen | more | ({(at, 0)} if is_new({(at, 0)}, at) else set())
        if len(said(longer).split()) <= room and is_new(more, at):
            chosen = longer
    return said(chosen)


def _worths(part: Part) -> list[float]:
    if not part.bearing:
        return [part.worth] * len(sentences(part.text))
    most = max(part.bearing) or 1
    return [part.worth * (_ANY_SENTENCE + (1 - _ANY_SENTENCE) * each / most) for each in part.bearing]


def _start(texts: list[str], place: int) -> int:
    """A sentence that points back is said only after the one before it."""
    return _start(texts, place - 1) if place and _POINTS_BACK.match(texts[place]) else place
