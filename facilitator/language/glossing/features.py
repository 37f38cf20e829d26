"""A line as the network sees it. Training and play both come through here, so that they cannot differ."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

import numpy as np
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist

from facilitator.language.grammar.sound import marks, sound
from facilitator.language.grammar.words import Word, split, spoken
from facilitator.minilm import Vectors

Lists = Mapping[str, tuple[str, ...]]
"""What the table has names for: by list, every spelling."""

SELF, OTHER = "self", "other"
"""The lists of the speaker's own names, and of everybody else's."""
# Every name reaches the network as one of these, so that an odd name reads like any other.
_STAND_INS = {SELF: "sam", OTHER: "alex"}
_MARKS = (",", ".", "?", "!", ":", ";", "…", "—", '"')
_LONGEST_MENTION = 3
_ALIKE = 0.6
_SAME_SOUND = 0.85
SHAPES = 2
"""How many of a word's features come before those of the lists."""


@dataclass(frozen=True)
class Line:
    text: str
    words: tuple[Word, ...]
    features: Vectors
    """For each word: its capital, whether it is quoted, and how like each list it sounds."""

    def tokens(self, tokenizer: Any) -> tuple[list[int], list[int], Vectors]:
        """MiniLM's ids, the place among them where each word starts, and the features there."""
        pieces: list[str] = []
        owners = []
        for word in self.words:
            owners.append(len(pieces))
            pieces += [word.key, *(mark for mark in _MARKS if mark in _plain(word.after))]
        encoding = tokenizer.encode(pieces, is_pretokenized=True)
        firsts = {owner: at for at, owner in reversed(list(enumerate(encoding.word_ids)))}
        starts = [firsts.get(owner, 0) for owner in owners]
        features = np.zeros((len(encoding.ids), self.features.shape[1]), np.float32)
        features[starts] = self.features
        return encoding.ids, starts, features


def line_of(text: str, lists: Lists) -> Line:
    """The features follow the order of `lists`."""
    words = _with_stand_ins(split(text), lists)
    features = np.zeros((len(words), SHAPES + len(lists)), np.float32)
    quoted = text.lstrip().startswith(('"', "“"))
    for at, word in enumerate(words):
        after = _plain(word.after)
        features[at, :SHAPES] = text[word.start].isupper(), quoted
        quoted ^= after.count('"') % 2 == 1
    keys = [word.key for word in words]
    spans = [(a, b) for a in range(len(keys)) for b in range(a + 1, min(a + _LONGEST_MENTION, len(keys)) + 1)]
    heard = ["".join(_marks(key) for key in keys[a:b]) for a, b in spans]
    for column, (name, spellings) in enumerate(lists.items(), SHAPES):
        exact, sounds = _prepared(spellings)
        if sounds and spans:
            likeness = cdist(heard, sounds, scorer=Levenshtein.normalized_similarity, score_cutoff=_ALIKE).max(axis=1)
            for index in np.flatnonzero(likeness):
                column_of_span = features[slice(*spans[index]), column]
                np.maximum(column_of_span, (likeness[index] - _ALIKE) / (1 - _ALIKE) * _SAME_SOUND, out=column_of_span)
        for start, end in mentions(keys, exact if name not in _STAND_INS else frozenset({(_STAND_INS[name],)})):
            features[start:end, column] = 1
    return Line(text, words, features)


def mentions(keys: Sequence[str], known: frozenset[tuple[str, ...]]) -> list[tuple[int, int]]:
    """Where these words stand, from the left and the longest first."""
    found = []
    longest, at = max(map(len, known), default=0), 0
    while at < len(keys):
        ends = range(min(at + longest, len(keys)), at, -1)
        if end := next((end for end in ends if tuple(keys[at:end]) in known), None):
            found.append((at, end))
        at = end or at + 1
    return found


def _with_stand_ins(words: tuple[Word, ...], lists: Lists) -> tuple[Word, ...]:
    owners = {keys: name for name in _STAND_INS for keys in _prepared(lists[name])[0]}
    keys = [word.key for word in words]
    changed = [replace(word, key="jo") if word.key in _STAND_INS.values() else word for word in words]
    for start, end in reversed(mentions(keys, frozenset(owners))):
        last = words[end - 1]
        changed[start:end] = [
            Word(_STAND_INS[owners[tuple(keys[start:end])]], words[start].start, last.end, last.after)
        ]
    return tuple(changed)


@lru_cache(maxsize=256)
def _prepared(spellings: tuple[str, ...]) -> tuple[frozenset[tuple[str, ...]], list[str]]:
    exact = frozenset(keys for each in spellings if (keys := spoken(each)))
    return exact, ["".join(map(_marks, keys)) for keys in exact]


def _marks(key: str) -> str:
    return marks(sound(key))


def _plain(punctuation: str) -> str:
    return punctuation.replace("...", "…").replace("–", "—").replace("-", "—")
