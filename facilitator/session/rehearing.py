"""Transcribes talk again, with a better model or from kept audio. Only the words for reading change."""

import contextlib
import logging
import threading
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Protocol, runtime_checkable

from facilitator.errors import FacilitatorError
from facilitator.hearing.audio.recording import read_audio
from facilitator.hearing.audio.sound import RATE, Audio
from facilitator.hearing.drafts import Recognises
from facilitator.hearing.events import Heard
from facilitator.language.grammar.phrases import Grammar
from facilitator.language.reading import names
from facilitator.language.reading.expectation import grammar_for
from facilitator.session.expectation import Taken
from facilitator.session.session import Session
from facilitator.session.storage.folder import AUDIO
from facilitator.session.storage.lines_file import NotStored
from facilitator.session.storage.store import Store
from facilitator.session.storage.transcript import Line

MAX_WAITING_S = 90.0
_LATELY = 10
_CONTEXT_WORDS = 30
_log = logging.getLogger(__name__)


@runtime_checkable
class Revises(Protocol):
    @property
    def has_better(self) -> bool: ...
    def transcribe(self, audio: Audio, grammar: Grammar) -> str: ...
    def step_down(self) -> None: ...


@dataclass(frozen=True)
class Revision:
    line: Line
    audio: Audio
    grammar: Grammar
    follows: tuple[int, ...]
    """The lines of talk just before it. Whisper leaves out far fewer words when it has these to go on from."""

    @staticmethod
    def of(session: Session, heard: Heard[Taken]) -> "Revision | None":
        """For an utterance just taken, if it was kept as talk. What was private is never heard again."""
        latest = [each for each in session.store.entries[-_LATELY:] if isinstance(each, Line)]
        line = next((each for each in reversed(latest) if each.start_s == heard.reading.spoken.start_s), None)
        if not (line and line.is_talk and line.outcome == "narration"):
            return None
        before = [each for each in latest if each.is_talk and each.outcome == "narration" and each.id < line.id]
        grammar = _going_on_from(session.expectation().grammar, [each.words for each in before])
        return Revision(line, heard.audio, grammar, tuple(each.id for each in before))

    def store(self, store: Store, text: str) -> None:
        """Unless the line has been erased or reworded meanwhile, or one that it may echo has been erased."""
        if not {line.id for line in store.lines if line.is_talk and line.words}.issuperset(self.follows):
            return
        words, was = names.respelled(text, store.preferences.sounds), (self.line.id, self.line.words)
        entries = [
            each.but(words=words) if isinstance(each, Line) and (each.id, each.words) == was else each
            for each in store.entries
        ]
        if words and entries != store.entries:
            # The first words are on the disk, and will do.
            with contextlib.suppress(NotStored):
                store.rewrite(entries)


def _going_on_from(grammar: Grammar, lines: Sequence[str]) -> Grammar:
    return replace(grammar, lately=" ".join(" ".join(lines).split()[-_CONTEXT_WORDS:]))


class Reviser:
    """Has the better model go over a live table's talk, on a thread of its own."""

    def __init__(self, session: Session, recogniser: Revises, post: Callable[[Callable[[], None]], object]) -> None:
        """`post` runs a job on the session's thread."""
        self._session, self._recogniser, self._post = session, recogniser, post
        self._waiting: deque[Revision] = deque()
        self._news = threading.Condition()
        self._closed = False
        self._thread = threading.Thread(target=self._run, name="revising", daemon=True)
        self._thread.start()

    @property
    def waiting_s(self) -> float:
        with self._news:
            return sum(len(each.audio) for each in self._waiting) / RATE

    def follow(self, heard: Heard[Taken]) -> None:
        """On the session's thread, when the utterance has been taken."""
        if not (self._recogniser.has_better and (revision := Revision.of(self._session, heard))):
            return
        with self._news:
            self._waiting.append(revision)
            if self.waiting_s > MAX_WAITING_S:
                self._waiting.clear()
                self._recogniser.step_down()
            self._news.notify()

    def close(self) -> None:
        """Finishes what is waiting."""
        with self._news:
            self._closed = True
            self._news.notify()
        while self._thread.is_alive():
            # On Windows, Ctrl-C cannot break a wait that has no end.
            self._thread.join(0.5)

    def _run(self) -> None:
        while True:
            with self._news:
                self._news.wait_for(lambda: self._waiting or self._closed)
                if not self._waiting:
                    return
                revision = self._waiting.popleft()
            try:
                text = self._recogniser.transcribe(revision.audio, revision.grammar)
            except Exception:
                _log.exception("line %d was not transcribed again", revision.line.id)
            else:
                self._post(partial(revision.store, self._session.store, text))


def rehear(
    store: Store,
    recogniser: Recognises,
    progress: Callable[[Sequence[Line]], Iterable[Line]],
    note: Callable[[str], None],
) -> int:
    """Returns how many lines changed. A bare move keeps the words that made it."""
    preferences = store.preferences
    grammar = grammar_for(store.history.position.view(), store.games, preferences.sounds, preferences.wake_word)
    better: dict[int, str] = {}
    heard: deque[str] = deque(maxlen=_LATELY)
    for line in progress([line for line in store.lines if line.audio and line.is_talk]):
        try:
            audio = read_audio((store.folder or Path()) / AUDIO / Path(line.audio or "").name)
            text = (
                recogniser.transcribe(audio, _going_on_from(grammar, heard)) if isinstance(recogniser, Revises) else ""
            )
            heard.append(text := text or recogniser.recognise(audio, grammar).text)
        except FacilitatorError as error:
            note(f"Line {line.id} stays as it was: {error}")
            continue
        if text and (words := names.respelled(text, preferences.sounds)) != line.words:
            better[line.id] = words
    store.rewrite([e.but(words=better[e.id]) if isinstance(e, Line) and e.id in better else e for e in store.entries])
    return len(better)
