"""Numbers that would be misread: the 1 of "1,000", and a count that was transcribed as other words."""

import re
from itertools import pairwise

from facilitator.language.grammar.sound import sound
from facilitator.language.grammar.words import SMALL_NUMBERS, split
from facilitator.language.reading.expectation import MAX_NUMBER
from facilitator.language.reading.reader import Reading

_DIGIT = r"(?:\d+|zero|one|two|three|four|five|six|seven|eight|nine|ten|\w+teen|\w+ty)"
_FAULTS = (
    (rf"\b\d+,000\b|\b(?:{_DIGIT}|a)[ -](?:hundred|thousand|million|billion)\b", f"go up to {MAX_NUMBER}"),
    (
        rf"\b{_DIGIT}[ -](?:and[ -](?:a|one|three)[ -](?:half|third|quarters?)|point {_DIGIT})\b",
        "are whole, with no fractions",
    ),
    (rf"\b(?:minus|negative) {_DIGIT}\b", f"go from 0 to {MAX_NUMBER}"),
)
# A transcriber puts commas, points and dashes between the digits of several numbers.
_TYPED_FAULTS = (
    (r"\d+(?:,\d{3})+\b", f"go up to {MAX_NUMBER}"),
    (r"\d+[./]\d+|\d*[¼½¾]", "are whole, with no fractions"),
    (r"\s[-−]\d+", f"go from 0 to {MAX_NUMBER}"),
)


def with_counted_terms(text: str, terms: tuple[str, ...], addressed: bool) -> str:
    """A transcript in which a number and one of the game's names, side by side, are spelled as such.

    "To" and "for" are numbers only after the wake word, since talk is full of them.
    """
    numbers = {sound(each): each for each in SMALL_NUMBERS}
    named = {sound(term.lower()): term for term in terms if term.istitle()}
    for count, word in reversed(list(pairwise(split(text)))):
        number, term = numbers.get(sound(count.key)), named.get(sound(word.key))
        together = not count.pause and count.end < word.start and not text[word.end :].startswith(" of ")
        if number and term and together and (addressed or number == count.key):
            text = f"{text[: count.start]}{number} {term}{text[word.end :]}"
    return text


def number_fault(said: str, reading: Reading, heard: bool) -> str | None:
    """What is wrong with a number in a line whose move takes numbers. Free words may hold any."""
    numbered = any(isinstance(value, int | tuple) for intent in reading.intents for _, value in intent.fills)
    if not numbered and reading.complete:
        return None
    for intent in reading.intents:
        said = said.replace(intent.free_text, "") if intent.free_text else said
    # The story that follows a move has numbers of its own.
    first = re.search(
        rf"(?i)(?:\s[-−]|\b(?:minus|negative) |\b(?:a )?)(?:{_DIGIT}|hundred|thousand).*?(?:[,.;!?]\s|$)", said
    )
    # The grammar knows where a run of digits is several small numbers, and a gloss does not.
    glossed = [(r"\d{3,}", f"go up to {MAX_NUMBER}")] if any(each.glossed for each in reading.intents) else []
    for pattern, rule in (*_FAULTS, *(() if heard else _TYPED_FAULTS), *glossed):
        if first and (found := re.search(pattern, first.group(), re.IGNORECASE)):
            return f"I cannot take “{found.group().strip()}”: numbers in a move {rule}. Say it again."
    return None
