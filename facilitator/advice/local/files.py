"""Finds the local model by its name or folder, and fetches and converts it the first time."""

import errno
import hashlib
import os
import re
import shutil
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from facilitator.advice.local import convert
from facilitator.checkpoints import Repository, installed
from facilitator.errors import FacilitatorError
from facilitator.places import cached

DEFAULT = "smollm2:1.7b"
# Each with its download, in gigabytes.
KNOWN = {
    DEFAULT: ("HuggingFaceTB/SmolLM2-1.7B-Instruct", 3.4),
    "smollm2:360m": ("HuggingFaceTB/SmolLM2-360M-Instruct", 0.7),
    "smollm2:135m": ("HuggingFaceTB/SmolLM2-135M-Instruct", 0.3),
}
_HUB_ID = re.compile(r"\w[\w.-]*/\w[\w.-]*", re.ASCII)
_ROOM_PER_GB = 1.6e9
"""The download, and the converted copy beside it."""


def place(model: str) -> Path:
    """Where its converted files are, or will be."""
    if folder := _folder(model):
        # New weights in the same folder are converted again.
        weights = [(str(path.resolve()), path.stat().st_mtime_ns) for path in sorted(folder.glob("*.safetensors"))]
        return cached("llm") / f"folder-{hashlib.sha256(repr(weights).encode()).hexdigest()[:16]}"
    return cached("llm") / _repository(model).replace("/", "--")


def is_here(model: str) -> bool:
    return _is_ready(place(model))


def fetch(model: str, note: Callable[[str], None]) -> Path:
    """The hub's client shows the download's progress."""
    return installed(place(model), "language model", _is_ready, partial(_build, model, note))


def _is_ready(folder: Path) -> bool:
    return (folder / "model.bin").is_file()


def _folder(model: str) -> Path | None:
    path = os.path.expanduser(model)  # noqa: PTH111 - Path's own raises on "~nobody"
    return Path(path) if os.path.isdir(path) else None  # noqa: PTH112 - and on a long name


def _repository(model: str) -> str:
    if model.casefold() in KNOWN:
        return KNOWN[model.casefold()][0]
    if _HUB_ID.fullmatch(model):
        return model
    raise FacilitatorError(
        f"There is no local language model called “{model}”. "
        f"Give --llm-model one of {', '.join(KNOWN)}, a Hugging Face id, or a folder."
    )


def _build(model: str, note: Callable[[str], None], downloads: Path, built: Path) -> None:
    source = _folder(model) or _download(model, downloads, note)
    note("Converting the language model. This is done once, and takes about a minute.")
    try:
        convert.convert(source, built)
    except (ValueError, FileNotFoundError) as error:
        raise FacilitatorError(
            f"“{model}” cannot be run here: {error}. It must be a whole model in safetensors, of the Llama kind "
            f"with ChatML turns. Leave out --llm-model for {DEFAULT}."
        ) from error


def _download(model: str, downloads: Path, note: Callable[[str], None]) -> Path:
    name = _repository(model)
    with suppress(OSError):
        if any((found := _published(Repository(name, None))).glob("*.safetensors")):
            return found
    gigabytes = KNOWN.get(model.casefold(), ("", 0))[1]
    arrived = sum(path.stat().st_size for path in downloads.glob("*"))
    if shutil.disk_usage(downloads.parent).free + arrived < gigabytes * _ROOM_PER_GB:
        raise OSError(errno.ENOSPC, f"it needs {gigabytes * _ROOM_PER_GB / 1e9:.1f} GB free")
    note(f"Fetching the language model {name}{f' ({gigabytes} GB)' if gigabytes else ''}. This is done once.")
    try:
        return _published(Repository(name, downloads))
    except Exception as error:  # The client's errors, and those of its transport, share no base.
        if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EACCES):
            raise
        raise FacilitatorError(
            f"The language model {name} could not be fetched from huggingface.co ({type(error).__name__}). "
            "Check the name and the connection. The next try goes on from what has arrived."
        ) from error


def _published(repository: Repository) -> Path:
    needed = [repository.get(file) for file in convert.NEEDED]
    repository.get_weights()
    return needed[0].parent
