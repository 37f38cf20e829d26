"""A chapter as a language model gets it: by name, since a small one loses track of who "I" and "she" are."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable

from facilitator.advice.reading import stems
from facilitator.display.story.prose import QUOTED, sentences
from facilitator.text import straight_quotes

_OPENING = re.compile(r"^((?:And|So|But|Then) )?(he|she)\b", re.IGNORECASE)
_ME = re.compile(r"\b(?:I|me|my)\b", re.IGNORECASE)
_SHORTENED = {"'m": " is", " am": " is", "'re": " is", " are": " is", "'ve": " has", " have": " has", "'ll": " will"}
_OWN = {"he": "his", "she": "her"}

Told = Iterable[tuple[str | None, str]]
"""Narration, each piece with the character whose part it is."""


def pronouns(evening: Told) -> dict[str, str]:
    """By character, the "he" or "she" with which its player mostly begins, where that is clear."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for character, sentence in _sentences(evening):
        if character and (opening := _opening(sentence, character)):
            counts[character][opening] += 1
    return {name: each for name, used in counts.items() for each in used if used[each] > used.total() / 2}


def retold(scene: Told, called: dict[str, str]) -> str:
    """`called` are the `pronouns`."""
    told = _sentences(scene)
    cast = {character for character, _ in told if character}
    # Those who narrate without a character say "you" to the one whose scene it is.
    hero = min(cast) if len(cast) == 1 else None
    return " ".join(_by_name(sentence, character, hero, called) for character, sentence in told)


def _sentences(told: Told) -> list[tuple[str | None, str]]:
    return [(character, each) for character, words in told for each in sentences(straight_quotes(words))]


def _opening(sentence: str, character: str) -> str | None:
    """In "she takes my hand", she is somebody else."""
    found = _OPENING.match(sentence)
    return found[2].lower() if found and not (_ME.search(sentence) or stems(character) & stems(sentence)) else None


def _by_name(sentence: str, character: str | None, hero: str | None, called: dict[str, str]) -> str:
    if not (name := character or hero):
        return sentence
    if character and QUOTED.fullmatch(sentence):
        return f"{name} says, {sentence}"
    if character and name in called and _opening(sentence, name) == called[name]:
        return _OPENING.sub(lambda _: name, sentence)
    person, own = ("I|me", "my") if character else ("you", "your")
    pattern = re.compile(rf"\b(?:(?:{person})({'|'.join(_SHORTENED)})?|({own}))\b", re.IGNORECASE)

    def named(found: re.Match[str]) -> str:
        if not found[2]:
            return name + _SHORTENED.get((found[1] or "").lower(), "")
        named_already = pattern.search(found.string, 0, found.start())
        return _OWN.get(called.get(name, ""), "their") if named_already else f"{name}'s"

    return "".join(part if at % 2 else pattern.sub(named, part) for at, part in enumerate(QUOTED.split(sentence)))
