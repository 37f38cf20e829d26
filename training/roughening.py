"""What becomes of a sentence between a mouth and a transcript."""

import re
from collections import defaultdict
from dataclasses import replace
from functools import cache

from training.sentences import MISHEARINGS

_MISHEARD_LINES, _MISHEARD_WORDS = 0.3, 0.2
_SMALL = frozenset({"i", "a", "the", "my", "i'll", "and", "is", "to"})


@cache
def mishearings():
    """For each word, what Whisper has written in its place."""
    heard = defaultdict(list)
    for line in MISHEARINGS.read_text(encoding="utf-8").splitlines():
        if not line.startswith("#"):
            said, *written = line.split("\t")
            heard[said] += written
    return heard


def roughened(example, rng):
    ways = []
    if rng.random() < _MISHEARD_LINES:
        ways.append(lambda text: re.sub(r"[\w']+", lambda word: _misheard(word.group(), rng), text))
    if rng.random() < 0.25:
        ways.append(str.lower)
    chance = rng.random()
    if chance < 0.06 and not example.text.rstrip().endswith("?"):
        ways.append(lambda text: re.sub(r'[,.!:;"]', "", text))
    elif chance < 0.3:
        ways.append(lambda text: re.sub(r'[,.!:;"]', lambda mark: _repunctuated(mark.group(), rng), text))
    pieces = example.pieces
    for way in ways:
        pieces = [(way(text), label, slot) for text, label, slot in pieces]
    if rng.random() < 0.25:
        pieces = [*pieces[:-1], (pieces[-1][0].rstrip(" .!"), *pieces[-1][1:])]
    return replace(example, pieces=pieces)


def _misheard(word, rng):
    if word.lower() in _SMALL and rng.random() < 0.04:
        return ""
    heard = mishearings().get(word.lower())
    # A word that Whisper often gets wrong is changed more often.
    return rng.choice(heard) if heard and rng.random() < _MISHEARD_WORDS * min(len(heard), 4) / 2 else word


def _repunctuated(mark, rng):
    return rng.choice({",": ",,. ", ".": "..,", "!": ".", ":": ",. ", ";": ",.", '"': ' "'}[mark]).strip()
