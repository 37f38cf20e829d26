"""Which models a machine gets: a fast one for moves, and behind it a better one if it has the speed to spare."""

import contextlib
import time

import numpy as np

from facilitator.errors import FacilitatorError
from facilitator.hearing.audio.sound import RATE
from facilitator.hearing.recognition.whisper import models
from facilitator.hearing.recognition.whisper.model import Whisper
from facilitator.hearing.recognition.whisper.models import AUTO, BETTER, FAST, Note

_TIMED_S = 10
_QUICK_S = 0.3
"""The better model takes about four times as long, and an unclear move must not wait much over two seconds."""


def is_fetched(model: str) -> bool:
    """The better model is tried for once, so that a table which is offline is not held up at every start."""
    settled = model != AUTO or any(map(models.is_cached, BETTER)) or (models.cache_folder() / "chosen").exists()
    return settled and models.is_cached(model)


def fetch(model: str, note: Note) -> None:
    """All that this choice can use here."""
    folder = models.fetch(model, note)
    if model != AUTO:
        return
    with contextlib.suppress(FacilitatorError):
        folder = models.fetch(FAST[0], note)
    if is_quick(Whisper.load(folder, note)):
        try:
            models.fetch_any(BETTER, note)
        except FacilitatorError:
            note("The better speech model could not be fetched. To try again later: facilitator doctor --fetch")
    with contextlib.suppress(OSError):
        (models.cache_folder() / "chosen").touch()


def better(model: str, fast: Whisper) -> str | None:
    """The model to put behind the fast one. Nothing is fetched for it."""
    if model != AUTO:
        return models.pair(model)[1]
    here = next(filter(models.is_cached, BETTER), None)
    return here if here and is_quick(fast) else None


def is_quick(fast: Whisper) -> bool:
    began, worked = time.perf_counter(), time.process_time()
    fast.encode(np.zeros(RATE, np.float32), _TIMED_S)
    # A busy moment lengthens the first, and our own other threads the second.
    return min(time.perf_counter() - began, (time.process_time() - worked) / fast.threads) <= _QUICK_S
