"""The one thread that owns a live session. Ears, keyboard, adviser and phones post jobs, which it takes in order."""

import logging
import queue
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import partial
from typing import Self, TypeVar

from facilitator.core.game import Command
from facilitator.hearing import events
from facilitator.session.advising import Ticket
from facilitator.session.expectation import Expectation, Taken
from facilitator.session.presenter import Presenter
from facilitator.session.reply import Reply
from facilitator.session.screen import Ears, Screen
from facilitator.session.session import Session

_TICK_S = 0.25
_RETRY_S = 2.0
_log = logging.getLogger(__name__)

Job = Callable[[], Reply | None]
Told = TypeVar("Told")


class Loop:
    """Every public method can be called from any thread. Watchers are called on the loop's own."""

    def __init__(self, session: Session) -> None:
        self._session, self._presenter = session, Presenter(session)
        session.advising.deliver_to(lambda ticket: self.call(partial(self._advised, ticket)))
        self.on_screen: list[Callable[[Screen], None]] = []
        self.on_reply: list[Callable[[Reply], None]] = []
        self.on_expectation: list[Callable[[Expectation], None]] = []
        # Frozen values, each replaced whole after a job, for other threads to read.
        self.screen = self._presenter.draw()
        self.expectation = session.expectation(live=True)
        self.position = session.evening.game.position
        self._level, self._talked = events.Level(0.0, speech=False), -float("inf")
        self._jobs: queue.SimpleQueue[tuple[Job, Future[Reply | None]] | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._run, name="session", daemon=True)
        self._stopped = False

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        """Finishes what is queued."""
        self._stopped = True
        self._jobs.put(None)
        self._thread.join()

    @property
    def loudness(self) -> float:
        """From 0 to 1. It changes too often to be part of the screen."""
        return self._level.loudness

    def busy(self) -> bool:
        """Somebody is talking or has just stopped, so recognition needs the processor."""
        return time.monotonic() < self._talked + 1.5 or self.screen.ears.behind_s > 0

    def type(self, line: str) -> "Future[Reply | None]":
        return self.call(partial(self._session.say, line, self._session.clock_s()))

    def make(self, commands: Sequence[Command], quietly: bool = False) -> "Future[Reply | None]":
        return self.call(partial(self._session.make, commands, quietly))

    def x_card(self) -> "Future[Reply | None]":
        return self.call(partial(self._session.x_card, self._session.clock_s()))

    def hide(self) -> None:
        self.call(partial(self._session.change, peeking=None, showing_phones=False))

    def end(self) -> None:
        self.call(partial(self._session.change, ended=True))

    def note(self, text: str) -> None:
        self.call(partial(self._presenter.note, text))

    def set_ears(self, ears: Ears) -> None:
        self.call(partial(self._presenter.set_ears, ears))

    def hear(self, event: "events.Event[Taken]") -> None:
        """Blocks on a `Heard`, so that the next speech is recognised against the game as it then stands."""
        if isinstance(event, events.Level):
            self._level, self._talked = event, time.monotonic() if event.speech else self._talked
        elif isinstance(event, events.Heard):
            self.call(partial(self._follow, event)).result()
        else:
            self.call(partial(self._follow, event))

    def call(self, job: Job) -> "Future[Reply | None]":
        """Runs it on the loop's thread. The future never raises."""
        done: Future[Reply | None] = Future()
        # So that a caller who gives up cannot cancel it.
        done.set_running_or_notify_cancel()
        if self._stopped:
            done.set_result(None)
        else:
            self._jobs.put((job, done))
        return done

    def _run(self) -> None:
        retry_at = 0.0
        while True:
            try:
                item = self._jobs.get(timeout=_TICK_S)
            except queue.Empty:
                if self._session.store.owes and time.monotonic() >= retry_at:
                    self._session.store.settle()
                    retry_at = time.monotonic() + _RETRY_S
                self._publish(None)
                continue
            if item is None:
                return
            job, done = item
            try:
                reply = job()
            except Exception as error:
                _log.exception("an utterance could not be dealt with")
                said = f"A fault of mine ({type(error).__name__}) got in the way. Check the state, and say it again."
                reply = Reply("refused", said, refusal="fault", view=self.screen.view)
            self._publish(reply)
            done.set_result(reply)

    def _follow(self, event: "events.Event[Taken]") -> Reply | None:
        session = self._session
        self._presenter.follow(event)
        match event:
            case events.Heard():
                return session.take(event.reading, event.audio)
            case events.Unheard(starts):
                return session.wait_for(tuple(map(session.clock_s, starts)))
            case events.Dropped(start):
                session.lose(session.clock_s(start))
        return None

    def _advised(self, ticket: Ticket) -> Reply | None:
        reply = self._session.advised(ticket)
        if reply and reply.advice and not ticket.asked:
            self._presenter.doubt(reply.advice)
            return None
        return reply

    def _publish(self, reply: Reply | None) -> None:
        before, evening = self.screen, self._session.evening
        if evening is not self.expectation.evening:
            self.expectation, self.position = self._session.expectation(live=True), evening.game.position
            _tell(self.on_expectation, self.expectation)
        try:
            self.screen = self._presenter.draw(reply)
        except Exception:
            _log.exception("the screen could not be worked out")
        if reply and not reply.private:
            _tell(self.on_reply, reply)
        if reply or self.screen != before:
            _tell(self.on_screen, self.screen)


def _tell(watchers: list[Callable[[Told], None]], news: Told) -> None:
    for watcher in list(watchers):
        try:
            watcher(news)
        # A fault in a panel, a phone or the speech never ends the game.
        except Exception:
            _log.exception("a watcher failed")
