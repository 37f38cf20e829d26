"""The better model, behind the fast one. It is loaded while the table talks, and rests when the machine is too busy."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future

from facilitator.errors import FacilitatorError
from facilitator.hearing.recognition.engine import Engine

REST_S = 300.0
STEPPED_DOWN = "This machine is falling behind, so for five minutes I use only the fast speech model. Moves still work."


class Reserve:
    def __init__(self, load: Callable[[], Engine | None], note: Callable[[str], None], fixed: bool) -> None:
        """One that the user has `fixed` never rests."""
        self._note, self._fixed = note, fixed
        self._loaded: Future[Engine | None] = Future()
        self._rests_until = 0.0
        self._loading = threading.Thread(target=self._load, args=(load,), name="better model")
        self._loading.start()

    def wait(self) -> None:
        """Until it is loaded, or known to be missing."""
        self._loading.join()

    @property
    def engine(self) -> Engine | None:
        ready = self._loaded.done() and time.monotonic() >= self._rests_until
        return self._loaded.result() if ready else None

    def step_down(self) -> None:
        if self.engine and not self._fixed:
            self._rests_until = time.monotonic() + REST_S
            self._note(STEPPED_DOWN)

    def _load(self, load: Callable[[], Engine | None]) -> None:
        try:
            self._loaded.set_result(load())
        except (FacilitatorError, MemoryError) as error:
            self._note(f"Only the fast speech model is in use. {error}")
