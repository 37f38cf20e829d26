"""Listening as it happens: one thread follows the sound, so that the other can take its time over the words."""

import bisect
import math
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Generic, Self

from facilitator.errors import FacilitatorError
from facilitator.hearing.audio.segmenter import Piece, Segmenter
from facilitator.hearing.audio.sound import RATE, Audio, decibels
from facilitator.hearing.audio.sources import Block, Recovered, Source, Trouble
from facilitator.hearing.drafts import Read
from facilitator.hearing.events import (
    MAX_BACKLOG_S,
    Behind,
    Dropped,
    Ended,
    Event,
    Level,
    Listening,
    Unheard,
)
from facilitator.hearing.listener import Listener
from facilitator.hearing.turns import BEHIND_S, Moment, Turns

ECHO_S = 0.4
"""How long the loudspeaker's delay and the room keep the facilitator's voice in the air."""
_LEVEL_EVERY_S = 0.1
_METER_DB = 60
_STOP_WAIT_S = 5.0
# The sound's clock stands still while the microphone is lost, and drifts a little at all times.
_SLIP_S = 0.15


class LiveListener(Generic[Read]):
    """`on_event` is called from both threads. It may block only on a `Heard`, to hold back the next recognition."""

    def __init__(self, listener: Listener[Read], source: Source, on_event: Callable[[Event[Read]], None]) -> None:
        self._listener = listener
        self._source = source
        self._tell = on_event
        self._turns = Turns(listener, live=True, origin_s=self._origin)
        self._origins: list[tuple[float, float]] = []
        """From each time in the sound on, when the sound would have begun had it never slipped."""
        self._with_turns: list[Piece] = []
        self._unheard: tuple[float, ...] = ()
        self._stop = threading.Event()
        self._news = threading.Condition()
        self._pieces: list[Piece] = []
        self._moment = Moment(0.0, 0.0, talking=False)
        self._source_ended = False
        self._deaf: deque[tuple[float, float]] = deque(maxlen=16)
        self._last_talk = -math.inf
        self._level_due = 0.0
        self._loudest_db = -math.inf
        self._behind_s = 0
        self._failing = False
        self._threads = [
            threading.Thread(target=self._capture, name="capture", daemon=True),
            threading.Thread(target=self._recognise, name="recognition", daemon=True),
        ]

    def start(self) -> None:
        for thread in self._threads:
            thread.start()

    def stop(self) -> None:
        """Closes the source, and reports all that had been said before it returns."""
        self._stop.set()
        capture, recognition = self._threads
        if capture.is_alive() and capture is not threading.current_thread():
            capture.join(_STOP_WAIT_S)
        with self._news:
            self._source_ended = True
            self._news.notify()
        while recognition.is_alive() and recognition is not threading.current_thread():
            # On Windows, Ctrl-C cannot break a wait that has no end.
            recognition.join(0.5)

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    @property
    def quiet_s(self) -> float:
        """How long nobody has talked; 0 while an utterance may still go on."""
        return time.monotonic() - self._last_talk if self._turns.idle else 0.0

    @property
    def backlog_s(self) -> float:
        """How much speech is still to be recognised."""
        with self._news:
            return sum(len(piece.audio) for piece in (*self._with_turns, *self._pieces)) / RATE

    @contextmanager
    def deaf(self) -> Iterator[None]:
        """Whatever is captured during this, and its echo, is never heard, however late it arrives."""
        began = time.monotonic()
        with self._news:
            self._deaf.append((began, math.inf))
        self._tell(Listening(on=False))
        try:
            yield
        finally:
            with self._news:
                self._deaf[-1] = (began, time.monotonic() + ECHO_S)
            self._stop.wait(ECHO_S)
            self._tell(Listening(on=True))

    def _capture(self) -> None:
        segmenter = None
        try:
            segmenter = self._listener.segmenter()
            for item in self._source.stream(self._stop):
                if isinstance(item, Block):
                    self._follow(item, segmenter)
                    continue
                if isinstance(item, Trouble):
                    # No more sound may come, so the last words must not wait for a silence.
                    self._publish(segmenter.finish(), Moment.end(segmenter))
                self._tell(item)
        except Exception as error:
            self._tell(Trouble(_explained("Listening has stopped", error)))
        finally:
            with self._news:
                if segmenter:
                    self._publish(segmenter.finish(), Moment.end(segmenter))
                self._source_ended = True
                self._news.notify()

    def _follow(self, block: Block, segmenter: Segmenter) -> None:
        first = block.captured - len(block.audio) / RATE
        with self._news:
            deaf = any(began < block.captured and first < ended for began, ended in self._deaf)
            if not self._origins or abs(first - segmenter.now_s - self._origins[-1][1]) > _SLIP_S:
                self._origins.append((segmenter.now_s, first - segmenter.now_s))
        pieces = segmenter.skip(block.audio) if deaf else segmenter.feed(block.audio)
        if segmenter.talking:
            self._last_talk = block.captured
        self._publish(pieces, Moment.of(segmenter))
        self._meter(block.audio, segmenter)

    def _meter(self, audio: Audio, segmenter: Segmenter) -> None:
        self._loudest_db = max(self._loudest_db, decibels(audio))
        if segmenter.now_s >= self._level_due:
            self._tell(Level(min(1.0, max(0.0, 1 + self._loudest_db / _METER_DB)), segmenter.talking))
            self._level_due, self._loudest_db = segmenter.now_s + _LEVEL_EVERY_S, -math.inf

    def _publish(self, pieces: list[Piece], moment: Moment) -> None:
        with self._news:
            for piece in pieces:
                if self.backlog_s + len(piece.audio) / RATE <= MAX_BACKLOG_S:
                    self._pieces.append(piece)
                else:
                    self._tell(Dropped(self._origin(piece.start_s) + piece.start_s))
            changed, self._moment = bool(pieces) or moment.talking != self._moment.talking, moment
            if changed:
                self._tell_unheard()
            self._news.notify()

    def _origin(self, at_s: float) -> float:
        with self._news:
            return self._origins[max(bisect.bisect(self._origins, (at_s, math.inf)) - 1, 0)][1]

    def _tell_unheard(self) -> None:
        """With the lock held, so that the two threads' news cannot cross."""
        starts = [piece.start_s for piece in (*self._with_turns, *self._pieces)]
        starts += [self._moment.quiet_until_s] if self._moment.talking else []
        unheard = tuple(self._origin(start_s) + start_s for start_s in starts)
        if unheard != self._unheard:
            self._unheard = unheard
            self._tell(Unheard(unheard))

    def _recognise(self) -> None:
        while True:
            with self._news:
                self._turns.waiting.extend(self._pieces)
                self._pieces.clear()
                if (unreported := self._turns.unreported) != self._with_turns:
                    self._with_turns = unreported
                    self._tell_unheard()
                moment, ended = self._moment, self._source_ended
            self._watch_backlog(moment)
            if self._step(moment):
                continue
            if ended:
                self._tell(Ended())
                return
            with self._news:
                if self._moment is moment and not self._source_ended:
                    self._news.wait()

    def _step(self, moment: Moment) -> bool:
        try:
            events = self._turns.step(moment)
            if events and self._failing:
                self._failing = False
                self._tell(Recovered())
            for event in events or ():
                self._tell(event)
        except Exception as error:
            self._failing = True
            self._tell(Trouble(_explained("Some speech could not be recognised; please say it again", error)))
            return True
        return events is not None

    def _watch_backlog(self, moment: Moment) -> None:
        behind_s = self._turns.behind_s(moment.now_s)
        seconds = round(behind_s) if behind_s > BEHIND_S else 0
        if seconds != self._behind_s:
            self._behind_s = seconds
            self._tell(Behind(seconds))


def _explained(what: str, error: Exception) -> str:
    return str(error) if isinstance(error, FacilitatorError) else f"{what} ({type(error).__name__}: {error})."
