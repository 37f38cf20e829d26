"""The adviser as the session sees it: every call returns at once, and the work is done on other threads."""

import asyncio
import contextlib
import math
import threading
import time
from collections.abc import Callable, Coroutine
from concurrent.futures import Future, InvalidStateError
from typing import Any, TypeVar

from facilitator import minilm
from facilitator.advice import briefing
from facilitator.advice.briefs import AdvisableGames, Brief, Check
from facilitator.advice.care import Care
from facilitator.advice.desk import Desk
from facilitator.advice.llm.endpoint import Endpoint
from facilitator.advice.llm.prompts import Prompts
from facilitator.advice.llm.server import Server
from facilitator.advice.local.model import LocalModel
from facilitator.advice.pseudonyms import Pseudonyms
from facilitator.advice.shapes import Advice, AdviserSettings, Finding, Kind, Remembered, Unclear, Usage
from facilitator.core.game import View
from facilitator.errors import FacilitatorError

Result = TypeVar("Result")

_LINES_BETWEEN_DOUBTS = 12
_CLOSING_S = 0.5


class Adviser:
    """For one thread, the session's. `busy` is called from another, and futures are completed there."""

    def __init__(
        self, games: AdvisableGames, settings: AdviserSettings | None = None, busy: Callable[[], bool] = lambda: False
    ) -> None:
        settings = settings or AdviserSettings()
        if not (math.isfinite(settings.deadline_s) and settings.deadline_s > 0):
            raise FacilitatorError("The adviser's deadline must be a number of seconds above 0.")
        self._games = games
        self._server = _model(settings)
        self._desk = Desk(self._server, Prompts(settings.prompts), busy, settings.deadline_s)
        self._loop: asyncio.AbstractEventLoop | None = None
        self._closed = False
        self._pending: set[Future[Any]] = set()
        self._watching: Future[Any] | None = None
        self._rewording: Future[Any] | None = None
        self._watched: int | None = None
        self._quiet_for = 0

    @property
    def usage(self) -> Usage:
        return self._server.usage if self._server else Usage()

    def ask(
        self, kind: Kind, view: View, memory: Remembered, player: str | None = None, focus: str | None = None
    ) -> Future[Advice]:
        """Done by the deadline, and never with an exception."""
        asked_at = time.monotonic()
        brief = briefing.prepare(self._games[view.game].advice, kind, view, memory, player, focus)
        if not isinstance(brief, Brief):
            return _done(brief)
        nothing = Advice(kind=brief.kind, is_check=isinstance(brief, Check), scene_number=view.scene_number)
        return self._promise(self._desk.answer(brief, asked_at), lambda why: nothing.but(note=why))[0]

    def prefetch(self, view: View, memory: Remembered) -> None:
        """Gets ready for what is likely to be asked next. For calling after every utterance."""
        game = self._games[view.game].advice
        likely, checks = briefing.likely(game, view, memory), briefing.checks(game, view, memory)
        self._submit(self._desk.prefetch(likely, checks, view.scene_number))

    def watch(self, view: View, memory: Remembered) -> Future[Advice | None]:
        """A clear doubt about the latest narration, or None. After a doubt it keeps quiet for a dozen lines."""
        latest = memory.narration[-1].id if memory.narration else None
        if latest == self._watched:
            return _done(None)
        self._watched = latest
        if self._quiet_for:
            self._quiet_for -= 1
            return _done(None)
        if self._watching and self._server:
            self._watching.cancel()
        checks = briefing.checks(self._games[view.game].advice, view, memory)
        doubt, self._watching = self._promise(self._doubt(checks), lambda why: None)
        return doubt

    def reword(self, unclear: Unclear, view: View, memory: Remembered) -> Future[str | None]:
        """The language model's plain sentence for it. None if it has none by the deadline, whatever the reason."""
        if not (self._server and self._server.rewords):
            return _done(None)
        if self._rewording:
            self._rewording.cancel()
        work = self._desk.reword(unclear, Pseudonyms.of(view, memory.other_names))
        sentence, self._rewording = self._promise(work, lambda why: None)
        return sentence

    def summarise(self, scene: str, view: View, memory: Remembered) -> Future[str | FacilitatorError]:
        """The language model's summary, "" if that is dropped, or why it gave none."""
        work = self._desk.summarise(scene, Pseudonyms.of(view, memory.other_names), Care(memory.ruled_out))
        return self._promise(work, FacilitatorError)[0]

    def forget(self) -> None:
        """Drops all that was made from narration. Whoever is waiting gets advice with no options."""
        for work in list(self._pending):
            work.cancel()
        self._watching = self._rewording = None
        if self._loop and not self._closed:
            self._loop.call_soon_threadsafe(self._desk.forget)

    def fetch(self) -> None:
        """Downloads the embedding model unless it is here. Nothing else here ever does."""
        minilm.fetch()
        if self._loop:
            self._submit(self._desk.reload())

    def check(self) -> list[Finding]:
        """Blocks while it tries both advisers, allowing for a cold model."""
        return self._submit(self._desk.check()).result()

    def close(self) -> None:
        self.forget()
        if self._loop and not self._closed:
            with contextlib.suppress(TimeoutError):
                asyncio.run_coroutine_threadsafe(self._wind_down(), self._loop).result(_CLOSING_S)
            self._loop.call_soon_threadsafe(self._loop.stop)
        self._closed = True

    async def _doubt(self, briefs: list[Brief]) -> Advice | None:
        doubt = await self._desk.doubt(briefs)
        if doubt is None or self._quiet_for:
            return None
        self._quiet_for = _LINES_BETWEEN_DOUBTS
        return doubt

    async def _wind_down(self) -> None:
        tasks = asyncio.all_tasks() - {asyncio.current_task()}
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        await self._desk.close()

    def _promise(
        self, work: Coroutine[Any, Any, Result], otherwise: Callable[[str], Result]
    ) -> tuple[Future[Result], Future[Result]]:
        """A future that always gets a result, and the work behind it, which can be cancelled."""
        promise: Future[Result] = Future()

        def keep(ended: Future[Result]) -> None:
            if ended.cancelled():
                result = otherwise("That request was withdrawn.")
            elif fault := ended.exception():
                result = otherwise(f"The adviser failed ({type(fault).__name__}). The game is not affected.")
            else:
                result = ended.result()
            with contextlib.suppress(InvalidStateError):
                promise.set_result(result)

        running = self._submit(work)
        running.add_done_callback(keep)
        return promise, running

    def _submit(self, work: Coroutine[Any, Any, Result]) -> Future[Result]:
        if self._closed:
            work.close()
            cancelled: Future[Result] = Future()
            cancelled.cancel()
            return cancelled
        if self._loop is None:
            self._loop = asyncio.new_event_loop()
            threading.Thread(target=_run, args=(self._loop,), name="adviser", daemon=True).start()
        running = asyncio.run_coroutine_threadsafe(work, self._loop)
        self._pending.add(running)
        running.add_done_callback(self._pending.discard)
        return running


def _model(settings: AdviserSettings) -> Server | LocalModel | None:
    if settings.is_local:
        return LocalModel(settings.model)
    return Server(Endpoint.of(settings)) if settings.llm else None


def _run(loop: asyncio.AbstractEventLoop) -> None:
    loop.run_forever()
    loop.close()


def _done(result: Result) -> Future[Result]:
    future: Future[Result] = Future()
    future.set_result(result)
    return future
