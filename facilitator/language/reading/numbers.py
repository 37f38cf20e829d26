"""Numbers that no move can take, and that would otherwise be read in part: the 1 of "1,000"."""

import re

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
