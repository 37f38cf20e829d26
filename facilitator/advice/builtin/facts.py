"""Whether narration speaks, with no denial, of what a recorded fact denies."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from facilitator.advice.briefs import Overheard
from facilitator.advice.builtin.meaning import Meaning
from facilitator.advice.builtin.mentions import is_meant
from facilitator.advice.reading import content, singular, sort_of, stem, stems, words
from facilitator.advice.verdict import CLEAR, Ruling

ABSENCE = re.compile(r"\b(?:no|not|nothing|nobody|none|never|without|cannot|unknown|extinct)\b|n't\b", re.I)
_NEGATION = re.compile(r"\b(?:no one|no|not|nothing|nobody|none|never|without|cannot)\b|n't\b", re.I)
_ENDED = re.compile(
    r"\b(?:dead|died|destroyed|gone|extinct|unknown|abolished|closed|vanished|lost|impossible|dried up|run dry"
    r"|(?:burn(?:ed|t) down)|(?:does|do) not exist)\b",
    re.I,
)
# Narration that keeps to a fact often speaks of it all the same.
_LACKING = re.compile(
    r"\b(?:pray\w*|hop(?:e|es|ing)|miss|used to|if|since"
    r"|grave|funeral|ruins?|ashes|where|empty|try|tries|new|instead)\b",
    re.I,
)
_OBLIQUE = {"of", "for", "about", "from"}
_BEASTS = stems("animal beast creature livestock")
_UNTELLING = stems(
    "exist allowed able known seen anyone anywhere year years long time last since ago place town village land world "
    "country kingdom city people person living left thing own owns tell use used carry grow day month single"
)
# A cat is as near to a dog as an oak is to a tree, so nearness alone makes it unsure, and no more.
_SAME, _NEAR = 0.8, 0.55
_TOUCHES = 0.65


class _Denial(NamedTuple):
    subject: list[str]
    """Of whom or what it is denied. Empty where that is everybody."""
    denied: list[str]


def contradictions(heard: Overheard, meaning: Meaning) -> Iterator[Ruling]:
    said = content(heard.story)[-40:]
    if not said or ABSENCE.search(heard.story) or _ENDED.search(heard.story):
        return
    for fact in heard.facts:
        subject, denied = _denial(fact)
        if not denied:
            continue
        # Most of what is denied must be there, and so must whoever it is denied of.
        matches = _matches(denied, said, meaning)
        if (nearness := matches[(len(matches) - 1) // 2][0]) < _NEAR:
            continue
        (best, word), story = matches[-1], heard.story
        is_of_them = not subject or not stems(" ".join(subject)).isdisjoint(map(stem, _before(word, story)))
        is_direct = all(_is_direct(each, story) for near, each in matches if near >= _NEAR)
        is_there = is_meant(story, word) and is_direct and not _LACKING.search(story)
        if is_there and (is_of_them or best < _SAME):
            doubt = CLEAR if nearness >= _SAME and is_of_them else CLEAR / 4
            yield against(fact, doubt)


def against(fact: str, doubt: float) -> Ruling:
    return Ruling(doubt, f'It may go against a fact: "{fact}"', "Tell it as a rumour, or say what has changed.")


def touched(heard: Overheard, meaning: Meaning) -> str | None:
    """The fact that the narration comes nearest to, as a whole and in two of its words, if any is near."""
    said = [singular(word) for word in content(heard.story)[-40:]]

    def nearness(fact: str) -> float:
        own = [singular(word) for word in content(fact)]
        by_word = np.sort((meaning.said(own) @ meaning.said(said).T).max(axis=1))[-2:].mean() if own and said else 0
        return float(by_word + meaning.said([fact])[0] @ meaning.said([heard.story])[0])

    return max((fact for fact in heard.facts if nearness(fact) > _TOUCHES), key=nearness, default=None)


def _before(word: str, story: str) -> list[str]:
    return list(takewhile(lambda each: each.removesuffix("'s") != word, words(story)))


def _is_direct(word: str, story: str) -> bool:
    """Not "the chief's cloak", nor "I watch for a ship"."""
    return f"{word}'s" not in words(story) and _OBLIQUE.isdisjoint(_before(word, story)[-3:])


def _denial(fact: str) -> _Denial:
    def telling(text: str) -> list[str]:
        return [word for word in content(text) if stem(word) not in _UNTELLING]

    if ended := _ENDED.search(fact):
        return _Denial([], telling(fact[: ended.start()]))
    if negation := _NEGATION.search(fact):
        before, after = fact[: negation.start()], re.split(r"[,;]| (?:for|since|in) ", fact[negation.end() :])[0]
        # What "has no bell" is mostly where the whole story is, and so goes unsaid.
        is_a_person = not re.search(r"\b(?:has|have|is|are) $", before) or negation[0].casefold() != "no"
        return _Denial(telling(before) if is_a_person else [], telling(after) or telling(fact[negation.end() :]))
    return _Denial([], [])


def _matches(wanted: list[str], said: list[str], meaning: Meaning) -> list[tuple[float, str]]:
    """For each wanted word, how near the narration comes to it and with which word. The least near is first."""
    nearness = meaning.said(list(map(singular, wanted))) @ meaning.said(list(map(singular, said))).T

    def is_one(word: str, kind: str) -> bool:
        is_a_form = stem(word) == stem(kind) and any(each.endswith(("ed", "ing")) for each in (word, kind))
        return singular(word) == singular(kind) or is_a_form or (stem(kind) in _BEASTS and sort_of(word) == "creature")

    return sorted(
        max((1.0 if is_one(word, kind) else float(near), word) for word, near in zip(said, row, strict=True))
        for kind, row in zip(wanted, nearness, strict=True)
    )
