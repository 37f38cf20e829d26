"""Ranks passages against a question: by its words and, where MiniLM has been fetched, by its meaning."""

import math
import re
import zlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from pathlib import Path

import numpy as np

from facilitator.language.grammar.words import spoken
from facilitator.language.teaching.passages import ITSELF, Passage, passages
from facilitator.minilm import WIDTH, MiniLM, Vectors

VECTORS = "vectors.npz"
_BYTE = 127
_SENTENCE = re.compile(r"(?<=[.!?])\s+(?=[A-Z“])")
_IDLE = re.compile(
    r"^(?:(?:sorry|so|okay|wait|hang on|hey|oh|well|right|and|but|um|uh|er|erm|quick question|remind (?:me|us)) )+"
    r"| (?:um|uh|er|erm|actually|exactly|basically|please|sorry)\b"
)
_WORDS_SHARE, _SHARPNESS, _RIDGE = 0.3, 2.0, 0.4
_PAIR_WEIGHT, _SAYS_WEIGHT = 0.6, 0.6


@dataclass(frozen=True)
class Ranked:
    passage: Passage
    score: float
    """About 1 for one of its own ways of asking, and 0 for a question that has nothing to do with it."""


def sentences(text: str) -> list[str]:
    return _SENTENCE.split(text) if text else []


def examples(folder: Path) -> list[tuple[Passage, str, float]]:
    """What a question is compared with, and how much each counts."""
    return [
        (passage, plainly(text), weight)
        for passage in passages(folder)
        for texts, weight in ((passage.asks.strip().splitlines(), 1.0), (sentences(passage.says), _SAYS_WEIGHT))
        for text in texts
    ]


def plainly(text: str) -> str:
    """The same however it was punctuated or hesitated over, and its numbers written."""
    return _IDLE.sub("", " ".join(spoken(text))).replace(" 's", "'s").strip()


def keys(texts: Sequence[str]) -> list[int]:
    return [zlib.crc32(text.encode()) for text in texts]


def save_vectors(folder: Path, encoder: MiniLM) -> None:
    """Working them out takes seconds, which the first question of an evening should not wait for."""
    texts = [text for _, text, _ in examples(folder)]
    vectors = _vectors(folder, texts, encoder)
    as_bytes = np.round(vectors / np.abs(vectors).max(axis=1, keepdims=True) * _BYTE).astype(np.int8)
    np.savez_compressed(folder / VECTORS, keys=np.array(keys(texts), np.uint32), vectors=as_bytes)


def _vectors(folder: Path, texts: Sequence[str], encoder: MiniLM) -> Vectors:
    saved: dict[int, Vectors] = {}
    if (folder / VECTORS).is_file():
        with np.load(folder / VECTORS) as file:
            saved = dict(zip(file["keys"].tolist(), file["vectors"], strict=True))
    rows = [
        saved[key] if key in saved else encoder.sentence(text) for key, text in zip(keys(texts), texts, strict=True)
    ]
    vectors = np.array(rows, np.float32).reshape(len(texts), WIDTH)
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def _terms(text: str) -> list[str]:
    stems = [re.sub(r"(?<=\w{3})(ing|ed|es|s|e)$", "", word) for word in spoken(text)]
    return [*stems, *map(" ".join, pairwise(stems))]


class Ranker:
    """Kernel ridge regression from the examples to their passages. It learns which words tell like passages apart."""

    def __init__(self, folders: Sequence[Path], encoder: MiniLM | None) -> None:
        self._encoder = encoder
        self.passages = [passage for folder in folders for passage in passages(folder)]
        by_folder = {folder: examples(folder) for folder in folders}
        rows = [row for each in by_folder.values() for row in each]
        self._count = len(rows)
        if encoder:
            texts = {folder: [text for _, text, _ in each] for folder, each in by_folder.items()}
            self._meanings = np.concatenate([_vectors(folder, each, encoder) for folder, each in texts.items()])
        spread = Counter(
            term for _, term in {(id(passage), term) for passage, text, _ in rows for term in _terms(text)}
        )
        self._rarity = {term: math.log(1 + len(self.passages) / count) for term, count in spread.items()}
        weighted = [self._weighted(text) for _, text, _ in rows]
        holders: dict[str, dict[int, float]] = {term: {} for term in spread}
        for row, terms in enumerate(weighted):
            for term, weight in terms.items():
                holders[term][row] = weight
        self._holders = {
            term: (np.array([*each]), np.array([*each.values()], np.float32)) for term, each in holders.items()
        }
        kernel = self._likeness(weighted, self._meanings if encoder else None)
        kernel[np.diag_indices(len(rows))] += [_RIDGE / weight**2 for _, _, weight in rows]
        wanted = np.array([[passage is each for each in self.passages] for passage, _, _ in rows], np.float32)
        self._weights = np.linalg.solve(kernel, wanted)

    def rank(self, question: str) -> list[Ranked]:
        text = plainly(question)
        meaning = self._encoder.sentence(text)[None] if self._encoder else None
        scores = self._likeness([self._weighted(text)], meaning)[0] @ self._weights
        return sorted(map(Ranked, self.passages, scores.tolist()), key=lambda each: -each.score)

    def _weighted(self, text: str) -> dict[str, float]:
        # A word that no passage has is as rare as can be, so it weakens the match of all the others.
        rarest = math.log(1 + len(self.passages))
        terms = {term: self._rarity.get(term, rarest) * (_PAIR_WEIGHT if " " in term else 1) for term in _terms(text)}
        length = math.hypot(*terms.values())
        return {term: weight / length for term, weight in terms.items() if term in self._rarity}

    def _likeness(self, texts: Sequence[dict[str, float]], meanings: Vectors | None) -> Vectors:
        """Of each text to each example, from 0 to 1."""
        if meanings is None:
            likeness, share = np.zeros((len(texts), self._count), np.float32), 1.0
        else:
            likeness, share = meanings @ self._meanings.T, _WORDS_SHARE
            np.maximum(likeness, 0, out=likeness)
            likeness **= _SHARPNESS
            likeness *= 1 - share
        for row, terms in zip(likeness, texts, strict=True):
            for term, weight in terms.items():
                holders, weights = self._holders[term]
                row[holders] += share * weight * weights
        return likeness


@lru_cache(maxsize=4)
def ranker(folder: Path, encoder: MiniLM | None) -> Ranker:
    """For a game's passages and those that all share. It is made when the first question is asked."""
    return Ranker((folder, ITSELF), encoder)
