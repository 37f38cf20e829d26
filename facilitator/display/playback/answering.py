"""Tones and spoken announcements, which never hold up the game or raise into it."""

import queue
import threading
import time
from collections.abc import Callable
from contextlib import nullcontext
from functools import cached_property, partial
from typing import Any

from facilitator.display.playback.speech import Voice, best_voice, speakable
from facilitator.display.playback.tones import Tone, tone
from facilitator.errors import FacilitatorError
from facilitator.hearing.audio.loudspeaker import play
from facilitator.hearing.audio.sound import Audio
from facilitator.hearing.live import LiveListener

PAUSE_S = 0.6
STALE_S = 10.0
"""An announcement that has found no pause in this time is left to the screen."""


class Answerer:
    def __init__(
        self,
        live: LiveListener[Any] | None,
        tones: bool = True,
        speak: bool = False,
        note: Callable[[str], None] = lambda _: None,
    ) -> None:
        self._live = live
        self._note = note
        self._closed = threading.Event()
        self._latest: object = None
        # A tone must not queue behind an announcement that is waiting for a pause.
        self._tones = _Worker("Tones", note, self._closed) if tones else None
        self._speech = _Worker("Announcements", note, self._closed) if speak else None
        if self._speech:
            self._speech.jobs.put(lambda: self._voice)

    def tone(self, name: Tone) -> None:
        if self._tones:
            self._tones.jobs.put(lambda: play(tone(name), self._closed))

    def say(self, text: str) -> None:
        """Reads it out in the next pause, unless something newer is to be said by then."""
        if self._speech and speakable(text):
            self._latest = token = object()
            self._speech.jobs.put(partial(self._say, text, token, time.monotonic() + STALE_S))

    def hush(self) -> None:
        """Drops what has not been begun."""
        self._latest = None

    def close(self) -> None:
        self._closed.set()
        for worker in filter(None, (self._tones, self._speech)):
            worker.finish()

    @cached_property
    def _voice(self) -> Voice:
        return best_voice(self._note)

    def _say(self, text: str, token: object, stale: float) -> None:
        audio: Audio | None = None
        while token is self._latest and time.monotonic() < stale and not self._closed.is_set():
            if audio is None:
                audio = self._voice(text)
            elif self._live and self._live.quiet_s < PAUSE_S:
                self._closed.wait(0.05)
            else:
                play(audio, self._closed, self._live.deaf if self._live else nullcontext)
                return


class _Worker:
    def __init__(self, what: str, note: Callable[[str], None], closed: threading.Event) -> None:
        self.jobs: queue.SimpleQueue[Callable[[], object] | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._work, args=(what, note, closed), name=what, daemon=True)
        self._thread.start()

    def finish(self) -> None:
        self.jobs.put(None)
        self._thread.join(2.0)

    def _work(self, what: str, note: Callable[[str], None], closed: threading.Event) -> None:
        told = False
        while (job := self.jobs.get()) and not closed.is_set():
            try:
                job()
            except Exception as error:
                if not told:
                    reason = error if isinstance(error, FacilitatorError) else f"{type(error).__name__}: {error}"
                    note(f"{what} cannot be played. {reason}")
                told = True
