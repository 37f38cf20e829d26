"""Finds a Whisper model by its name or folder, and fetches and converts it the first time."""

import errno
import hashlib
import os
import re
import shutil
from collections.abc import Callable
from functools import partial
from pathlib import Path

from facilitator.checkpoints import Repository, installed
from facilitator.errors import FacilitatorError
from facilitator.hearing.recognition.whisper import alignment, convert, hub
from facilitator.places import cached

Note = Callable[[str], None]

_SIZES = ("tiny", "base", "small", "medium")
NAMES = (*_SIZES, *(f"{size}.en" for size in _SIZES), "large-v2", "large-v3", "large-v3-turbo")
AUTO = "auto"
# The English-only checkpoints hear English better. Not every mirror of the hub has them.
FAST, BETTER = ("base.en", "base"), ("small.en", "small")
_HUB_ID = re.compile(r"\w[\w.-]*/\w[\w.-]*", re.ASCII)


def cache_folder() -> Path:
    return cached("whisper")


def is_cached(model: str) -> bool:
    """Whether it can be loaded with no download and no conversion."""
    if model == AUTO:
        return any(map(is_cached, FAST))
    return all(_is_ready(_place(each)) for each in pair(model) if each)


def pair(model: str) -> tuple[str, str | None]:
    """ "base+small" is a fast model and a better one behind it."""
    fast, _, better = model.partition("+")
    return (fast, better) if fast and better and not _folder(model) else (model, None)


def fetch(model: str, note: Note | None = None) -> Path:
    """Its CTranslate2 folder; of two, the fast one's."""
    if model == AUTO:
        return fetch_any(FAST, note)
    folders = [_fetch(each, note) for each in pair(model) if each is not None]
    return folders[0]


def fetch_any(alike: tuple[str, str], note: Note | None) -> Path:
    """One that is here already; or else the first, or failing that the second."""
    first, second = alike
    try:
        return _fetch(next(filter(is_cached, alike), first), note)
    except FacilitatorError:
        if note:
            note(f"“{first}” could not be had, so I try “{second}”, the closest to it.")
        return _fetch(second, note)


def _fetch(model: str, note: Note | None) -> Path:
    """The hub is not contacted when there is a copy here, since that can stall for minutes."""
    build = partial(_build, model, note or (lambda _: None))
    return installed(_place(model), "speech model", _is_ready, build)


def _is_ready(folder: Path) -> bool:
    return all((folder / name).is_file() for name in hub.READY_NEEDED) and any(folder.glob("vocabulary.*"))


def _folder(model: str) -> Path | None:
    """A standard name stays a name even beside a folder that is called "base"."""
    path = os.path.expanduser(model)  # noqa: PTH111 - Path's own raises on "~nobody"
    return Path(path) if model not in NAMES and os.path.isdir(path) else None  # noqa: PTH112 - and on a long name


def _place(model: str) -> Path:
    """Where its CTranslate2 files are, or will be."""
    if folder := _folder(model):
        return _place_of_folder(folder)
    if model in NAMES or _HUB_ID.fullmatch(model):
        return cache_folder() / model.replace("/", "--")
    raise FacilitatorError(
        f"There is no speech model or folder called “{model}”. "
        f"Give --model one of {AUTO}, {', '.join(NAMES)}, a Hugging Face id such as openai/whisper-base, or a folder."
    )


def _place_of_folder(folder: Path) -> Path:
    if _is_ready(folder):
        # The user's folder is only read, so one that needs mending is copied.
        if not alignment.mended_config(folder):
            return folder
        weights = [folder / "model.bin"]
    elif not (weights := sorted(folder.glob("model*.safetensors"))):
        raise FacilitatorError(
            f"{folder} holds no whole Whisper model. It needs config.json, tokenizer.json and either "
            "model.bin with its vocabulary (CTranslate2) or model.safetensors (Hugging Face)."
        )
    # New weights in the same folder are converted again.
    stamp = repr([(str(path.resolve()), path.stat().st_size, path.stat().st_mtime_ns) for path in weights])
    return cache_folder() / f"folder-{hashlib.sha256(stamp.encode()).hexdigest()[:16]}"


def _build(model: str, note: Note, downloads: Path, built: Path) -> None:
    if not (source := _folder(model)):
        note(f"Fetching the speech model “{model}”. This is done once.")
        source = _download(model, downloads)
    if _is_ready(source):
        for name in (*hub.READY_NEEDED, *hub.READY_OPTIONAL):
            if (source / name).is_file():
                shutil.copyfile(source / name, built / name)
        if config := alignment.mended_config(built):
            (built / "config.json").write_text(config, encoding="utf-8")
    else:
        note("Converting the speech model. This is done once.")
        convert.convert(source, built)


def _sources(model: str) -> list[tuple[str, hub.Build]]:
    """The ready build first, then the same weights as their makers published them."""
    if model not in NAMES:
        return [(model, hub.ready), (model, hub.published)]
    maker = "mobiuslabsgmbh" if model.endswith("turbo") else "Systran"
    return [(f"{maker}/faster-whisper-{model}", hub.ready), (f"openai/whisper-{model}", hub.published)]


def _download(model: str, downloads: Path) -> Path:
    faults = []
    for offline in (True, False):
        for repository, build in _sources(model):
            into = None if offline else downloads / repository.replace("/", "--")
            try:
                folder = build(Repository(repository, into))
            except Exception as error:  # The client's errors, and those of its transport, share no base.
                if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EACCES) and not offline:
                    raise
                fault = type(error).__name__
            else:
                if _is_ready(folder) or _is_convertible(folder):
                    return folder
                fault = "no Whisper files"
            if not offline:
                faults.append(f"{repository}: {fault}")
    raise FacilitatorError(
        f"The speech model “{model}” could not be fetched from huggingface.co ({'; '.join(dict.fromkeys(faults))}). "
        "Check the name and the connection, give --model a folder that holds a model, or play with --typed. "
        "The next try goes on from what has arrived."
    )


def _is_convertible(folder: Path) -> bool:
    return any(folder.glob("model*.safetensors")) and all((folder / name).is_file() for name in convert.NEEDED)
