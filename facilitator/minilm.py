"""MiniLM, a small model of what sentences mean. The learned reader and the built-in adviser share one copy."""

import hashlib
import threading
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from facilitator.errors import FacilitatorError

Vectors = NDArray[np.float32]

MODEL = "Xenova/all-MiniLM-L6-v2"
WIDTH = 384
UNFETCHED = "Only the set phrases are understood, until you run this while online: facilitator doctor --fetch"
_FILES = ("onnx/model_quantized.onnx", "tokenizer.json")
MAX_TOKENS = 256
_SHA256 = "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1"
_loading = threading.Lock()
_loaded: list["MiniLM"] = []


class MiniLM:
    """Any thread can use it."""

    def __init__(self, model_path: str, tokenizer_path: str) -> None:
        from tokenizers import Tokenizer

        self.path = Path(model_path)
        # A file that was damaged on the disk is fetched again, and no other version would fit the reader's weights.
        with self.path.open("rb") as file:
            if hashlib.file_digest(file, "sha256").hexdigest() != _SHA256:
                raise ValueError("it is not the file that was expected")
        self.mapped = np.memmap(self.path, mode="r")
        self.tokenizer = Tokenizer.from_file(tokenizer_path)
        self.tokenizer.no_padding()
        self.tokenizer.enable_truncation(MAX_TOKENS)

    @cached_property
    def _session(self) -> Any:
        return one_thread(self.path)

    def sentence(self, text: str) -> Vectors:
        """One text at a time: in a quantised model, a text's vector would depend on the rest of its batch."""
        ids = np.array([self.tokenizer.encode(text).ids], dtype=np.int64)
        feed = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        return unit(self._session.run(None, feed)[0][0].mean(axis=0))


def load() -> MiniLM | None:
    """None if it has not been fetched. It never touches the network."""
    with _loading:
        if not _loaded:
            try:
                _loaded.append(MiniLM(*_paths(download=False)))
            except Exception:  # The hub, the tokenizer and the runtime each have their own for a missing file.
                return None
        return _loaded[0]


def fetch() -> MiniLM:
    try:
        return load() or MiniLM(*_paths(download=True))
    except Exception as error:
        raise FacilitatorError(
            f"The model of English, {MODEL} (23 MB), could not be fetched from huggingface.co "
            f"({type(error).__name__}). Try again when online. Until then, only the set phrases are understood, "
            "and the built-in adviser goes by words alone."
        ) from error


def _paths(download: bool) -> list[str]:
    from huggingface_hub import hf_hub_download

    return [hf_hub_download(MODEL, name, local_files_only=not download, force_download=download) for name in _FILES]


def one_thread(path: Path) -> Any:
    """An ONNX session."""
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # The other cores are for recognition.
    return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])


def unit(vector: Vectors) -> Vectors:
    return (vector / (np.linalg.norm(vector) or 1)).astype(np.float32)
