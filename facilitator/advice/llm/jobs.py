"""Requests to the language model: those that somebody waits for, and those made ahead. All on the service's loop."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from facilitator.advice.briefs import Brief, Suggest, Weigh
from facilitator.advice.llm.adviser import Consulted
from facilitator.advice.llm.replies import Unanswered, Unusable
from facilitator.text import fold

Answer = TypeVar("Answer")

DEBOUNCE_S = 1.0
_POLL_S = 0.05
_GIVE_UP_S = 60.0
"""A request outlives its deadline by this much, so that a cold model finishes loading and "again" finds the answer."""
_REST_S = 30.0
"""How long nothing is fetched ahead after the server has failed."""
_WORDS_BEHIND = 15
_KEPT = 12


@dataclass(eq=False)
class Job:
    brief: Brief
    task: asyncio.Task[Consulted | Unanswered]
    waiters: int = 0

    def serves(self, brief: Brief) -> bool:
        """Suggestions may be a few words behind the table. Checks and recaps may not."""
        if self.task.cancelled() or self.task.cancelling() or self.brief.situation != brief.situation:
            return False
        then, now = self.brief.heard.lines, brief.heard.lines
        if not (isinstance(brief, Suggest) and then and now):
            return then == now
        since = now[now.index(then[-1]) + 1 :] if then[-1] in now else None
        if since is None or sum(len(line.text.split()) for line in since) > _WORDS_BEHIND:
            return False
        return isinstance(brief, Weigh) or not self._repeats(brief)

    def _repeats(self, brief: Brief) -> bool:
        said = self.task.result() if self.task.done() else None
        newly_offered = set(map(fold, brief.heard.offered[-_KEPT:])) - set(map(fold, self.brief.heard.offered))
        return isinstance(said, Consulted) and sum(fold(each.text) in newly_offered for each in said.options) > 1

    @property
    def failed(self) -> bool:
        return self.task.done() and not self.task.cancelled() and isinstance(self.task.result(), Unanswered)


class Jobs:
    def __init__(
        self,
        consult: Callable[[Brief], Awaitable[Consulted]],
        busy: Callable[[], bool],
        one_at_a_time: bool,
        deadline_s: float,
    ) -> None:
        self._consult, self._busy, self._one_at_a_time = consult, busy, one_at_a_time
        self._deadline_s = deadline_s
        self._jobs: list[Job] = []
        self._planner: asyncio.Task[None] | None = None
        self._rest_until = 0.0

    async def answer(self, brief: Brief) -> tuple[Brief, Consulted]:
        """With the brief that it was made from. If the caller gives up, the request goes on in the background."""
        job = self._serving(brief)
        if job is None or job.failed:
            job = self._start(brief)
        job.waiters += 1
        if not job.task.done():
            self._make_way()
        try:
            await asyncio.wait([job.task])
        finally:
            job.waiters -= 1
        self._drop(lambda other: other is job)
        # The plan would now fetch the same answer again. The next utterance brings a new plan.
        self._stop_planning()
        said = Unanswered("The request was withdrawn.") if job.task.cancelled() else job.task.result()
        if isinstance(said, Unanswered):
            raise said
        return job.brief, said

    async def answer_quietly(self, brief: Brief) -> tuple[Brief, Consulted]:
        """The same, but it yields to recognition and to anything that a player asks for."""
        while self._busy() or (self._one_at_a_time and self._running()):
            await asyncio.sleep(_POLL_S)
        job = self._start(brief)
        try:
            await asyncio.wait([job.task])
        finally:
            self._drop(lambda other: other is job and not job.waiters)
        if job.task.cancelled() or not isinstance(said := job.task.result(), Consulted):
            raise Unanswered("The quiet check went unanswered.")
        return brief, said

    async def aside(self, ask: Callable[[], Awaitable[Answer]]) -> Answer:
        """A request that is not kept. It goes before those made ahead, and yields to recognition."""
        while self._busy():
            await asyncio.sleep(_POLL_S)
        self._make_way()
        request = asyncio.ensure_future(ask())
        try:
            while not (await asyncio.wait([request], timeout=_POLL_S))[0]:
                if self._busy():
                    raise Unanswered("Recognition needed the processor.")
            return request.result()
        finally:
            request.cancel()

    def plan(self, briefs: Sequence[Brief], scene_number: int) -> None:
        """Fetches these ahead, once the table has paused, and drops what no longer serves."""

        def is_stale(job: Job) -> bool:
            kin = [brief for brief in briefs if brief.kind == job.brief.kind]
            passed = job.brief.heard.scene_number != scene_number
            return not job.waiters and (passed or (bool(kin) and not any(map(job.serves, kin))))

        self._drop(is_stale)
        self._stop_planning()
        self._planner = asyncio.create_task(self._work_ahead(briefs))

    def forget(self) -> None:
        self._stop_planning()
        self._drop(lambda job: True)

    def _make_way(self) -> None:
        if self._one_at_a_time:
            self._drop(lambda job: not (job.waiters or job.task.done()))

    def _stop_planning(self) -> None:
        if self._planner:
            self._planner.cancel()
        self._planner = None

    async def _work_ahead(self, briefs: Sequence[Brief]) -> None:
        await asyncio.sleep(DEBOUNCE_S)
        for brief in briefs:
            job = self._serving(brief)
            while time.monotonic() >= self._rest_until and (job is None or job.task.cancelled()):
                if self._busy() or self._running():
                    await asyncio.sleep(_POLL_S)
                    job = self._serving(brief)
                else:
                    job = self._start(brief)
                    await asyncio.wait([job.task])

    def _running(self) -> bool:
        return any(not job.task.done() for job in self._jobs)

    def _serving(self, brief: Brief) -> Job | None:
        return next((job for job in reversed(self._jobs) if job.serves(brief)), None)

    def _start(self, brief: Brief) -> Job:
        old = self._jobs[:-_KEPT]
        self._drop(lambda job: job.task.cancelled() or (job in old and not job.waiters))
        job: Job = Job(brief, asyncio.create_task(self._run(brief, lambda: job.waiters > 0)))
        self._jobs.append(job)
        return job

    def _drop(self, unwanted: Callable[[Job], bool]) -> None:
        for job in [job for job in self._jobs if unwanted(job)]:
            job.task.cancel()
            self._jobs.remove(job)

    async def _run(self, brief: Brief, is_awaited: Callable[[], bool]) -> Consulted | Unanswered:
        request = asyncio.ensure_future(self._consult(brief))
        give_up = time.monotonic() + self._deadline_s + _GIVE_UP_S
        try:
            while not (await asyncio.wait([request], timeout=_POLL_S))[0]:
                if not is_awaited() and self._busy():
                    raise asyncio.CancelledError
                if time.monotonic() > give_up:
                    raise Unanswered("The language model never answered.")
            return request.result()
        except Exception as error:
            if not isinstance(error, Unusable):
                self._rest_until = time.monotonic() + _REST_S
            # A new one, with no traceback to keep the brief alive.
            known = isinstance(error, Unanswered)
            return Unanswered(str(error) if known else f"The language model's client failed ({type(error).__name__}).")
        finally:
            request.cancel()
