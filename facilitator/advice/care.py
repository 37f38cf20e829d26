"""What no adviser may suggest: sexual content, and the topics that the table has ruled out."""

from collections.abc import Iterable

from facilitator.advice.banks import bank, word_list
from facilitator.advice.reading import singular, stem, stems, words

# "Harm to children" rules out children, not every kind of harm.
_FRAMING = stems("harm hurt cruelty involving description graphic mention talk stuff thing topic please story scene")


class Care:
    def __init__(self, ruled_out: Iterable[str]) -> None:
        self.topics = tuple(ruled_out)
        named = {each for topic in self.topics for each in _named_by(topic)}
        self._barred = set(named)
        for entry in bank("words")["topics"]:
            names, related = entry.split(":")
            if named & stems(names):
                self._barred |= stems(related) | stems(names)

    def allows(self, text: str) -> bool:
        return not is_sexual(text) and self._barred.isdisjoint(map(stem, _parts(text)))


def is_sexual(text: str) -> bool:
    parts = _parts(text)
    listed = word_list("sexual")
    if any(form in listed for part in parts for form in (part, singular(part), stem(part), stem(part) + "e")):
        return True
    return any(f" {phrase} " in f" {' '.join(parts)} " for phrase in bank("words")["sexual_phrases"])


def _parts(text: str) -> list[str]:
    """Its words, and the halves of those with hyphens."""
    whole = words(text)
    return [*whole, *(part for word in whole if "-" in word for part in word.split("-"))]


def _named_by(topic: str) -> frozenset[str]:
    return stems(topic) - _FRAMING or stems(topic)
