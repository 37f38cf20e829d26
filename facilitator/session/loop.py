"""The one thread that owns a live session. Ears, keyboard, adviser and phones reach it through its queue."""

import logging
import math
import queue
import threading
import time
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Self, TypeVar

from facilitator.advice.shapes import Advice
from facilitator.core.game import Command
from facilitator.core.history import Position
from facilitator.hearing import events
from facilitator.hearing.audio.sources import Recovered, Trouble
from facilitator.language.dialogue.meanings import Moves, When
from facilitator.language.dialogue.patience import USUAL_S
from facilitator.language.grammar.phrases import Grammar
from facilitator.session.advising import Ticket
from facilitator.session.expecting import Expecting
from facilitator.session.reply import Reply
from facilitator.session.screen import Ears, Peek, Screen
from facilitator.session.session import Session
from facilitator.session.storage.transcript import Line
from facilitator.utterance import Utterance

LOOK_AWAY_S, PEEK_S = 3, 8
NOTE_LASTS_S = 30.0
_TICK_S = 0.25
_LINES_SHOWN = 60
_TIMES_EXPLAINED = 2
_log = logging.getLogger(__name__)

Told = TypeVar("Told")


class Loop:
    """Every public method can be called from any thread. Watchers are called on the loop's own."""

    def __init__(self, session: Session) -> None:
        self._session = session
        session.live = True
        self.on_screen: list[Callable[[Screen], None]] = []
        self.on_reply: list[Callable[[Reply], None]] = []
        self.loudness = 0.0
        """From 0 to 1. It changes too often to be part of the screen."""
        self._jobs: queue.SimpleQueue[tuple[Callable[[], Reply | None], Future[Reply | None]] | None] = (
            queue.SimpleQueue()
        )
        self._thread = threading.Thread(target=self._run, name="session", daemon=True)
        self._stopped = self._was_deaf = False
        self._talk_until = 0.0
        self._ears = Ears()
        self._pending = ("", False)
        self._last: Reply | None = None
        self._doubt: Advice | None = None
        self._notes = [(note, time.monotonic()) for note in session.store.notes]
        self._peek: tuple[str, float] | None = None
        self._tickets: list[Ticket] = []
        self._step = ""
        self._steps_done: Counter[str] = Counter()
        self._expecting = Expecting.of(session)
        self.screen = self._draw()

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        """Finishes what is queued."""
        self._stopped = True
        self._jobs.put(None)
        self._thread.join()

    @property
    def position(self) -> Position:
        """For building a seat's own view."""
        return self._expecting.position

    def grammar(self) -> Grammar:
        return self._expecting.grammar()

    def patience(self, utterance: Utterance) -> float:
        return self._expecting.patience(utterance)

    def busy(self) -> bool:
        """Somebody is talking or has just stopped, so recognition needs the processor."""
        return time.monotonic() < self._talk_until or self._ears.behind_s > 0

    def type(self, line: str) -> "Future[Reply | None]":
        return self.call(partial(self._session.say, line))

    def make(self, commands: Sequence[Command], quietly: bool = False) -> "Future[Reply | None]":
        """`quietly` keeps a refusal, or a secret move that has no announcement, off the shared console."""

        def job() -> Reply:
            last_said, reply = self._session.last_said, self._session.make(commands)
            if not quietly or (reply.said and not reply.refusal):
                return reply
            self._session.last_said = last_said
            return replace(reply, private=True)

        return self.call(job)

    def x_card(self) -> "Future[Reply | None]":
        return self.call(self._session.x_card)

    def hide(self) -> None:
        self.call(self._session.hide)

    def end(self) -> None:
        self.call(lambda: setattr(self._session, "ended", True))

    def note(self, text: str) -> None:
        self.call(lambda: self._notes.append((text, time.monotonic())))

    def set_ears(self, ears: Ears) -> None:
        self.call(lambda: setattr(self, "_ears", ears))

    def hear(self, event: events.Event) -> None:
        """Blocks on a `Heard`, so that the next speech is recognised against the game as it then stands."""
        if isinstance(event, events.Level):
            self.loudness = event.loudness
            self._talk_until = time.monotonic() + 1.5 if event.speech else self._talk_until
        elif isinstance(event, events.Heard):
            self.call(partial(self._heard, event)).result()
        else:
            self.call(partial(self._follow, event))

    def call(self, job: Callable[[], Reply | None]) -> "Future[Reply | None]":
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
        while True:
            try:
                item = self._jobs.get(timeout=_TICK_S)
            except queue.Empty:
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

    def _heard(self, heard: events.Heard) -> Reply:
        session, self._pending = self._session, ("", False)
        # The audio's clock stands still while the microphone is lost.
        lag_s = session.clock_s() - session.audio_began_s - (heard.utterance.end_s or 0)
        if self._was_deaf and not (heard.late or self._ears.behind_s):
            session.audio_began_s += max(lag_s - USUAL_S, 0)
            self._was_deaf = False
        return session.hear(heard.utterance.but(late=heard.late), heard.audio)

    def _follow(self, event: events.Event) -> None:
        match event:
            case events.Pending(utterance):
                meaning = self._expecting.preview(utterance).meaning
                private = self.screen.off_record or self.screen.on_break
                words = "" if private and self._session.welcome.step != "microphone" else utterance.text
                self._pending = (meaning.attempt.quoted, True) if isinstance(meaning, Moves) else (words, False)
            case events.Resumed():
                self._pending = ("", False)
            case Trouble(message):
                self._ears = Ears("trouble", message)
            case Recovered():
                self._ears, self._was_deaf = Ears("listening"), True
            case events.Behind(seconds):
                self._ears = replace(self._ears, behind_s=seconds)
            case events.Listening(on) if self._ears.state in ("listening", "speaking"):
                self._ears = replace(self._ears, state="listening" if on else "speaking")
            case events.Ended() if self._ears.state != "trouble":
                self._ears = Ears("ended")

    def _advised(self, ticket: Ticket) -> Reply | None:
        self._tickets.remove(ticket)
        reply = self._session.advised(ticket)
        if reply and reply.advice and not ticket.asked:
            self._doubt = reply.advice
            return None
        return reply

    def _publish(self, reply: Reply | None) -> None:
        for ticket in self._session.advising.tickets:
            if ticket not in self._tickets:
                self._tickets.append(ticket)
                ticket.answer.add_done_callback(partial(self._collect, ticket))
        if reply and reply.said and not reply.private:
            self._last, self._doubt = reply, None
        try:
            self._expecting = Expecting.of(self._session)
            before, self.screen = self.screen, self._draw()
        except Exception:
            _log.exception("the screen could not be worked out")
            before = self.screen
        if reply and not reply.private:
            _tell(self.on_reply, reply)
        if reply or self.screen != before:
            _tell(self.on_screen, self.screen)

    def _collect(self, ticket: Ticket, _: object) -> None:
        self.call(partial(self._advised, ticket))

    def _draw(self) -> Screen:
        session, view = self._session, self._session.view
        guide = session.guide
        if guide.step != self._step:
            self._steps_done[self._step] += 1
            self._step = guide.step
        context = session.context.at(When(session.line + 1, session.clock_s()))
        recent = (entry for entry in reversed(session.store.entries) if isinstance(entry, Line))
        self._notes = [note for note in self._notes if time.monotonic() - note[1] < NOTE_LASTS_S]
        return Screen(
            view=view,
            guide=guide,
            familiar=self._steps_done[guide.step] >= _TIMES_EXPLAINED,
            wake_word=session.store.preferences.wake_word,
            title=session.store.games[view.game].dialect.wording.title if view else "",
            last=self._last,
            lines=tuple(islice(recent, _LINES_SHOWN))[::-1],
            pending=self._pending[0],
            pending_move=self._pending[1],
            question=context.question.text if context.question else "",
            offer=context.offer.attempt.quoted if context.offer else "",
            advice=session.advising.on_offer(view),
            doubt=self._doubt,
            thinking=any(ticket.asked for ticket in session.advising.tickets),
            usage=session.advising.usage,
            off_record=session.store.preferences.off_record,
            on_break=session.on_break,
            keeps_audio=session.keeps_audio,
            ears=self._ears,
            peek=self._peeked(),
            notes=tuple(text for text, _ in self._notes),
            show_phones=session.showing_phones,
            ended=session.ended,
        )

    def _peeked(self) -> Peek | None:
        session, now = self._session, time.monotonic()
        if session.peeking and not (self._peek and self._peek[0] == session.peeking):
            self._peek = (session.peeking, now)
        if not (session.peeking and self._peek and session.view) or now - self._peek[1] >= LOOK_AWAY_S + PEEK_S:
            session.peeking = self._peek = None
            return None
        player, since = self._peek
        if now - since < LOOK_AWAY_S:
            return Peek(player, (), math.ceil(LOOK_AWAY_S - (now - since)))
        lines = session.store.games[session.view.game].dialect.wording.secrets(
            session.store.history.position.view(player)
        )
        return Peek(player, lines, math.ceil(LOOK_AWAY_S + PEEK_S - (now - since)))


def _tell(watchers: list[Callable[[Told], None]], news: Told) -> None:
    for watcher in list(watchers):
        try:
            watcher(news)
        # A fault in a panel, a phone or the speech never ends the game.
        except Exception:
            _log.exception("a watcher failed")
