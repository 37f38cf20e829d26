"""What no adviser may suggest: sexual content, and the topics that the table has ruled out."""

from collections.abc import Iterable
from functools import cache

from facilitator.advice.banks import bank, word_list
from facilitator.advice.reading import stem, stems, words

# "Harm to children" rules out children, not every kind of harm.
_FRAMING = stems("harm hurt cruelty involving description graphic mention talk stuff thing topic please story scene")


class Care:
    def __init__(self, ruled_out: Iterable[str]) -> None:
        self.topics = tuple(ruled_out)
        named = {each for topic in self.topics for each in _named_by(topic)}
        self._barred = set(named)
        for entry in bank("words")["topics"] if named else ():
            names, related = entry.split(":")
            if named & stems(names):
                self._barred |= stems(related) | stems(names)

    def allows(self, text: str) -> bool:
        return not (is_sexual(text) or (self._barred and self._barred.intersection(map(stem, _parts(text)))))


def is_sexual(text: str) -> bool:
    parts = _parts(text)
    spaced = f" {' '.join(parts)} "
    has_phrase = any(f" {phrase} " in spaced for phrase in bank("words")["sexual_phrases"])
    return has_phrase or not _sexual_stems().isdisjoint(map(stem, parts))


@cache
def _sexual_stems() -> frozenset[str]:
    return frozenset(map(stem, word_list("sexual")))


def _parts(text: str) -> list[str]:
    """Its words, and the halves of those with hyphens."""
    whole = words(text)
    return [*whole, *(part for word in whole if "-" in word for part in word.split("-"))]


def _named_by(topic: str) -> frozenset[str]:
    return stems(topic) - _FRAMING or stems(topic)
