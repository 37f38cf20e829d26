"""Answers a rules question from the game's rules page."""

import re
from functools import cache

from facilitator.language.grammar.words import spoken
from facilitator.places import shipped

# A section names the terms that it answers, and its first paragraph is the answer.
_SECTION = re.compile(r"<!-- asks: (.+?) -->\s+(.+?)(?:\n\n|\Z)", re.DOTALL)
_MARKUP = re.compile(r"[*`]|\]\([^)]*\)|\[")


def _stems(text: str) -> tuple[str, ...]:
    return tuple(re.sub(r"(?<=\w{3})(ing|ed|es|s|e)$", "", word) for word in spoken(text))


@cache
def _sections(game: str) -> list[tuple[tuple[str, ...], str]]:
    path = shipped(f"docs/rules/{game}.md")
    # A game with no page has no answers.
    page = path.read_text(encoding="utf-8") if path.is_file() else ""
    return [
        (_stems(term), " ".join(_MARKUP.sub("", answer).split()))
        for terms, answer in _SECTION.findall(page)
        for term in terms.split(",")
    ]


def look_up(game: str, question: str) -> str | None:
    """The section with the longest term that the question holds."""
    asked = _stems(question)
    found = [
        (len(term), -at, answer)
        for term, answer in _sections(game)
        for at in range(len(asked))
        if term and asked[at : at + len(term)] == term
    ]
    return max(found, key=lambda each: each[:2])[2] if found else None
