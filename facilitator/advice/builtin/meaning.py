"""How near two texts are in meaning: by MiniLM where it has been fetched, and otherwise by their words."""

import contextlib
import hashlib
import tempfile
import zlib
from collections.abc import Callable, Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from facilitator.advice.reading import stems
from facilitator.errors import FacilitatorError
from facilitator.places import cached

Vectors = NDArray[np.float32]

MODEL = "Xenova/all-MiniLM-L6-v2"
_FILES = ("onnx/model_quantized.onnx", "tokenizer.json")
_MAX_TOKENS = 256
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
    try:
        embed = _mini_lm(*_paths(download=False))
    except Exception:  # The hub, the tokenizer and the runtime each have their own for a missing or damaged file.
        return Meaning()
    return Meaning(embed, cached("advice"))


def fetch() -> None:
    if not load().by_words_alone:
        return
    try:
        _mini_lm(*_paths(download=True))
    except Exception as error:
        raise FacilitatorError(
            f"The adviser's model, {MODEL} (23 MB), could not be fetched from huggingface.co ({type(error).__name__}). "
            "Try again when online. Until then, the built-in adviser goes by words alone."
        ) from error


def _paths(download: bool) -> list[str]:
    from huggingface_hub import hf_hub_download

    return [hf_hub_download(MODEL, name, local_files_only=not download, force_download=download) for name in _FILES]


def _mini_lm(model_path: str, tokenizer_path: str) -> Callable[[str], Vectors]:
    import onnxruntime
    from tokenizers import Tokenizer

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # The other cores are for recognition.
    session = onnxruntime.InferenceSession(model_path, options, providers=["CPUExecutionProvider"])
    tokenizer = Tokenizer.from_file(tokenizer_path)
    tokenizer.no_padding()
    tokenizer.enable_truncation(_MAX_TOKENS)

    # One text at a time: in a quantised model, a text's vector would otherwise depend on the rest of its batch.
    def embed(text: str) -> Vectors:
        ids = np.array([tokenizer.encode(text).ids], dtype=np.int64)
        feed = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        return unit(session.run(None, feed)[0][0].mean(axis=0))

    return embed


def _hashed(text: str) -> Vectors:
    vector = np.zeros(_HASHED_WIDTH, dtype=np.float32)
    vector[[zlib.crc32(each.encode()) % _HASHED_WIDTH for each in stems(text)]] = 1
    return unit(vector)


def unit(vector: Vectors) -> Vectors:
    return (vector / (np.linalg.norm(vector) or 1)).astype(np.float32)
