"""How near two texts are in meaning: by MiniLM where it has been fetched, and otherwise by their words."""

import contextlib
import hashlib
import tempfile
import zlib
from collections.abc import Callable, Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np

from facilitator import minilm
from facilitator.advice.reading import stems
from facilitator.minilm import MODEL, Vectors, unit
from facilitator.places import cached

_HASHED_WIDTH = 4096
_KEPT_ON_DISK_FROM = 12


class Meaning:
    """Vectors of length one. Not for two threads at once."""

    def __init__(self, embed: Callable[[str], Vectors] | None = None, folder: Path | None = None) -> None:
        self.by_words_alone = embed is None
        self._embed = embed or _hashed
        self._said = lru_cache(maxsize=512)(self._embed)
        self._folder = folder
        self._banks: dict[tuple[str, ...], Vectors] = {}

    def said(self, texts: Sequence[str]) -> Vectors:
        """For the table's words, which are kept only in memory, and only until `forget`."""
        return np.stack([self._said(text) for text in texts])

    def banked(self, texts: Sequence[str]) -> Vectors:
        """For our own words, which are kept on disk too."""
        key = tuple(texts)
        if key not in self._banks:
            self._banks[key] = self._stored(key)
        return self._banks[key]

    def forget(self) -> None:
        self._said.cache_clear()

    def _stored(self, texts: tuple[str, ...]) -> Vectors:
        if self._folder is None or len(texts) < _KEPT_ON_DISK_FROM:
            return np.stack([self._embed(text) for text in texts])
        path = self._folder / f"{hashlib.sha256(repr((MODEL, texts)).encode()).hexdigest()[:24]}.npy"
        with contextlib.suppress(OSError, ValueError, EOFError):
            kept: Vectors = np.load(path)
            return kept
        vectors = np.stack([self._embed(text) for text in texts])
        with contextlib.suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True)
            with tempfile.NamedTemporaryFile(dir=self._folder, delete=False) as file:
                np.save(file, vectors)
            Path(file.name).replace(path)
        return vectors


def load() -> Meaning:
    """Never touches the network."""
    model = minilm.load()
    return Meaning(model.sentence, cached("advice")) if model else Meaning()


def _hashed(text: str) -> Vectors:
    vector = np.zeros(_HASHED_WIDTH, dtype=np.float32)
    vector[[zlib.crc32(each.encode()) % _HASHED_WIDTH for each in stems(text)]] = 1
    return unit(vector)
