"""Ranks passages against a question: by its words and, where MiniLM has been fetched, by its meaning.

It is kernel ridge regression from the ways of asking to their passages, which learns what tells like passages apart.
"""

import hashlib
import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from facilitator.language.grammar.words import split
from facilitator.language.teaching.passages import ITSELF, Passage, passages, sentences, synonyms
from facilitator.minilm import MiniLM, Vectors

FITTED = "ranker.npz"
_IDLE = re.compile(
    r"^(?:(?:sorry|so|okay|wait|hang on|hey|oh|well|right|and|but|um|uh|er|erm|quick question|remind (?:me|us)) )+"
    r"| (?:um|uh|er|erm|actually|exactly|basically|please|sorry)\b"
    r"|^(?:(?:can|could|would) you )?(?:(?:tell|remind) (?:me|us)|explain|\w+ (?:me |us )?through|i was wondering"
    r"|i (?:would like|want) to know|no idea) (?=how|wh|if )"
)
_ENDING = re.compile(r"(?<=\w{3})(ing|ed|es|s|e)$")
_WORDS_SHARE, _PAIR_WEIGHT = 0.3, 0.6
_RIDGE = 0.4
# Coarse numbers compress.
_MEANING_STEPS, _WEIGHT_STEPS = 31, 128

_Terms = dict[str, float]


@dataclass(frozen=True)
class Ranked:
    passage: Passage
    score: float
    """Towards 1 for one of its own ways of asking, and 0 for a question that has nothing to do with it."""
    bearing: tuple[float, ...]
    """How like the question each of its sentences is."""


class _Example(NamedTuple):
    passage: int
    text: str
    is_sentence: bool


class Ranker:
    """For a game's passages, and those that every game shares."""

    def __init__(self, folder: Path, encoder: MiniLM | None) -> None:
        self._encoder = encoder
        self._passages = (*passages(folder), *passages(ITSELF))
        self._examples = [
            _Example(at, _plainly(text), is_sentence)
            for at, passage in enumerate(self._passages)
            for texts, is_sentence in ((passage.ways, False), (sentences(passage.says), True))
            for text in texts
        ]
        self._synonyms = synonyms(ITSELF) | synonyms(folder)
        self._synonym = re.compile(rf"\b(?:{'|'.join(sorted(self._synonyms, key=len, reverse=True))})\b")
        self._index_words()
        settings = (_WORDS_SHARE, _PAIR_WEIGHT, _RIDGE, _ENDING.pattern, self._synonyms)
        self.fingerprint = hashlib.sha256(repr((self._examples, settings)).encode()).hexdigest()
        saved = _saved(folder, self.fingerprint)
        self.was_fitted = bool(saved)
        self.meanings = None
        if encoder:
            meanings = saved["meanings"] if saved else [encoder.sentence(each.text) for each in self._examples]
            self.meanings = np.array(meanings, np.float32)
            self.meanings /= np.linalg.norm(self.meanings, axis=1, keepdims=True)
        self.weights = saved["weights" if encoder else "word_weights"].astype(np.float32) if saved else self._fit()

    def score(self, question: str) -> list[Ranked]:
        text = _plainly(question)
        meaning = self._encoder.sentence(text)[None] if self._encoder else None
        likeness = self._likeness([self._weighted(self._terms(text))], meaning)[0]
        bearings: list[list[float]] = [[] for _ in self._passages]
        for example, value in zip(self._examples, likeness.tolist(), strict=True):
            if example.is_sentence:
                bearings[example.passage].append(value)
        return list(map(Ranked, self._passages, (likeness @ self.weights).tolist(), map(tuple, bearings)))

    def _index_words(self) -> None:
        terms = [self._terms(each.text) for each in self._examples]
        held = {(each.passage, term) for each, its in zip(self._examples, terms, strict=True) for term in its}
        spread = Counter(term for _, term in held)
        self._rarity = {term: math.log(1 + len(self._passages) / count) for term, count in spread.items()}
        self._holders: dict[str, dict[int, float]] = {term: {} for term in spread}
        for row, its in enumerate(terms):
            for term, weight in self._weighted(its).items():
                self._holders[term][row] = weight

    def _fit(self) -> Vectors:
        kernel = self._likeness([self._weighted(self._terms(each.text)) for each in self._examples], self.meanings)
        kernel[np.diag_indices_from(kernel)] += _RIDGE
        wanted = np.eye(len(self._passages), dtype=np.float32)[[each.passage for each in self._examples]]
        return np.linalg.solve(kernel, wanted).astype(np.float32)

    def _terms(self, plain: str) -> list[str]:
        usual = self._synonym.sub(lambda found: self._synonyms[found[0]], plain)
        stems = [_ENDING.sub("", word) for word in usual.replace("'s", " is").split()]
        return [*stems, *map(" ".join, pairwise(stems))]

    def _weighted(self, held: list[str]) -> _Terms:
        # A word that no passage has is as rare as can be, so it weakens the match of all the others.
        rarest = math.log(1 + len(self._passages))
        terms = {term: self._rarity.get(term, rarest) * (_PAIR_WEIGHT if " " in term else 1) for term in held}
        length = math.hypot(*terms.values())
        return {term: weight / length for term, weight in terms.items() if term in self._rarity}

    def _likeness(self, texts: Sequence[_Terms], meanings: Vectors | None) -> Vectors:
        """Of each text to each example, from 0 to 1."""
        if meanings is None or self.meanings is None:
            likeness, share = np.zeros((len(texts), len(self._examples)), np.float32), 1.0
        else:
            likeness, share = np.maximum(meanings @ self.meanings.T, 0) ** 2 * (1 - _WORDS_SHARE), _WORDS_SHARE
        for row, terms in zip(likeness, texts, strict=True):
            for term, weight in terms.items():
                holders = self._holders[term]
                row[list(holders)] += share * weight * np.fromiter(holders.values(), np.float32)
        return likeness


@lru_cache(maxsize=4)
def ranker(folder: Path, encoder: MiniLM | None) -> Ranker:
    """It is made when the first question is asked."""
    return Ranker(folder, encoder)


def save(folder: Path, encoder: MiniLM) -> None:
    """Fitting takes seconds and much memory, which no evening should pay for."""
    full, by_words = Ranker(folder, encoder), Ranker(folder, None)
    assert full.meanings is not None
    scaled = full.meanings / np.abs(full.meanings).max(axis=1, keepdims=True)
    np.savez_compressed(
        folder / FITTED,
        fingerprint=full.fingerprint,
        meanings=np.round(scaled * _MEANING_STEPS).astype(np.int8),
        weights=_rounded(full.weights),
        word_weights=_rounded(by_words.weights),
    )


def _rounded(weights: Vectors) -> NDArray[np.float16]:
    return (np.round(weights * _WEIGHT_STEPS) / _WEIGHT_STEPS + 0).astype(np.float16)


def _saved(folder: Path, fingerprint: str) -> dict[str, Vectors]:
    """Empty if the passages have never been fitted, or have changed since."""
    if not (folder / FITTED).is_file():
        return {}
    with np.load(folder / FITTED) as file:
        return dict(file) if file["fingerprint"] == fingerprint else {}


def _plainly(text: str) -> str:
    """The same however it was punctuated or hesitated over, and its numbers written."""
    return _IDLE.sub("", " ".join(word.key for word in split(text))).replace(" 's", "'s").strip()
