"""Where briefs are answered. Everything here runs on the service's event loop."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from facilitator import minilm
from facilitator.advice.briefs import Brief, Genre, Limits, Suggest
from facilitator.advice.builtin import adviser as built_in
from facilitator.advice.builtin import meaning
from facilitator.advice.care import Care
from facilitator.advice.llm import adviser as llm
from facilitator.advice.llm import checkup
from facilitator.advice.llm.jobs import Jobs
from facilitator.advice.llm.prompts import Prompts
from facilitator.advice.llm.replies import Unanswered
from facilitator.advice.llm.rewording import reworded
from facilitator.advice.llm.server import Server
from facilitator.advice.llm.summary import summarised
from facilitator.advice.local import adviser as local
from facilitator.advice.local import checkup as local_checkup
from facilitator.advice.local.model import LocalModel
from facilitator.advice.pseudonyms import Pseudonyms
from facilitator.advice.shapes import Advice, Finding, Unclear
from facilitator.errors import FacilitatorError

Result = TypeVar("Result")

# Play is over, so a summary may take this much longer than advice.
_SUMMARY_S = 90.0


class Desk:
    def __init__(
        self, server: Server | LocalModel | None, prompts: Prompts, busy: Callable[[], bool], deadline_s: float
    ) -> None:
        self._server, self._prompts, self._deadline_s = server, prompts, deadline_s
        self._worker = ThreadPoolExecutor(1, thread_name_prefix="built-in adviser")
        self._meaning: meaning.Meaning | None = None
        self._connected: asyncio.Future[None] | None = None
        self._warmed: set[object] = set()
        self._jobs: Jobs | None = None
        self._world_read = ""
        if isinstance(server, LocalModel):
            # Its process yields to recognition, so it need not wait for silence.
            self._jobs = Jobs(self._consult, lambda: False, True, deadline_s)
        elif server:
            is_local = server.endpoint.is_local
            self._jobs = Jobs(self._consult, lambda: server.shares_processor and busy(), is_local, deadline_s)

    async def answer(self, brief: Brief, asked_at: float) -> Advice:
        return await self._answer(
            brief, asked_at, self._jobs.answer if self._jobs and self._has_a_part(brief) else None
        )

    async def doubt(self, briefs: Sequence[Brief]) -> Advice | None:
        """The first check that clearly fails. A local model is troubled only for what the built-in adviser doubts."""
        for brief in briefs:
            advice = await self._answer(brief, time.monotonic(), None)
            is_spared = advice.fits and self._server and self._server.shares_processor
            if self._jobs and self._has_a_part(brief) and not is_spared:
                advice = await self._answer(brief, time.monotonic(), self._jobs.answer_quietly)
            if advice.fits is False:
                return advice
        return None

    async def reword(self, unclear: Unclear, pseudonyms: Pseudonyms) -> str | None:
        server, jobs = self._server, self._jobs
        assert server and jobs
        async with asyncio.timeout(self._deadline_s):
            await self._connect(server)
            return await jobs.aside(lambda: reworded(unclear, pseudonyms, server, self._prompts))

    async def summarise(self, scene: str, pseudonyms: Pseudonyms, care: Care) -> str | FacilitatorError:
        server, jobs = self._server, self._jobs
        assert server and jobs
        jobs.forget()
        try:
            async with asyncio.timeout(self._deadline_s + _SUMMARY_S):
                await self._connect(server)
                return await summarised(scene, pseudonyms, care, server.ask, self._prompts)
        except (Unanswered, TimeoutError) as fault:
            return FacilitatorError(str(fault) or "The language model did not answer in time.")

    async def prefetch(self, likely: Sequence[Brief], checks: Sequence[Brief], scene_number: int) -> None:
        if self._jobs:
            # The local model reads the setting once, and had better do so before the first check is asked for.
            is_own = isinstance(self._server, LocalModel)
            unread = [each for each in checks if isinstance(each, Genre) and each.heard.setting != self._world_read]
            self._jobs.plan([*filter(self._has_a_part, likely), *(unread if is_own else ())], scene_number)
        # The first answer from a bank has to embed it, and perhaps to load the model.
        for brief in (*likely, *checks):
            bank = brief.prompt, brief.ideas[:1] if isinstance(brief, Suggest) else (), bool(brief.heard.lines)
            if bank not in self._warmed:
                self._warmed.add(bank)
                await self._work(built_in.advise, brief)

    def forget(self) -> None:
        if self._jobs:
            self._jobs.forget()
        if isinstance(self._server, LocalModel):
            self._server.forget()
            self._world_read = ""
        self._worker.submit(lambda: self._meaning.forget() if self._meaning else None)

    async def reload(self) -> None:
        if self._meaning and self._meaning.by_words_alone:
            self._meaning = None
            self._warmed.clear()

    async def check(self) -> list[Finding]:
        by_words = await self._work(lambda loaded: loaded.by_words_alone)
        remedy = "not fetched, so it goes by words alone. While online, run: facilitator doctor --fetch"
        detail = f"{minilm.MODEL}: {remedy if by_words else 'ready'}"
        findings = [Finding(name="Built-in adviser", ok=not by_words, detail=detail, public=detail)]
        if isinstance(self._server, LocalModel):
            findings.append(await local_checkup.of(self._server, self._deadline_s))
        elif self._server:
            findings.append(await checkup.of(self._server, self._connect, self._deadline_s))
        return findings

    async def close(self) -> None:
        self._worker.shutdown(wait=False, cancel_futures=True)
        if self._server:
            await self._server.close()

    def _has_a_part(self, brief: Brief) -> bool:
        """Whether the language model is to be asked at all."""
        if isinstance(self._server, LocalModel):
            return local.has_a_part(brief)
        return not (isinstance(brief, Limits) and brief.stated)

    async def _answer(
        self, brief: Brief, asked_at: float, ask: Callable[[Brief], Awaitable[tuple[Brief, llm.Consulted]]] | None
    ) -> Advice:
        stand_in = self._work(built_in.advise, brief)
        try:
            async with asyncio.timeout(asked_at + self._deadline_s - time.monotonic()):
                try:
                    if ask is None:
                        return await stand_in
                    asked, said = await ask(brief)
                    return await self._work(llm.advise, asked, said, await stand_in)
                except Unanswered as fault:
                    return _standing_in(await stand_in, str(fault))
        except TimeoutError:
            is_ready = stand_in.done() and not stand_in.cancelled()
            advice = stand_in.result() if is_ready else built_in.advise(brief, meaning.Meaning())
            return _standing_in(advice, f"The language model took more than {self._deadline_s:g} s." if ask else "")
        finally:
            stand_in.cancel()

    def _work(self, task: Callable[..., Result], *arguments: object) -> asyncio.Future[Result]:
        """Runs it on the one thread that has the embedding model, which it gets as its last argument."""

        def run() -> Result:
            loaded = self._meaning = self._meaning or meaning.load()
            return task(*arguments, loaded)

        return asyncio.get_running_loop().run_in_executor(self._worker, run)

    async def _connect(self, server: Server | LocalModel) -> None:
        self._connected = self._connected or asyncio.get_running_loop().run_in_executor(None, server.connect)
        try:
            await asyncio.shield(self._connected)
        except Exception as error:
            remedy = "Check this machine's proxy and certificate settings."
            raise Unanswered(f"The openai client could not start ({type(error).__name__}). {remedy}") from None

    async def _consult(self, brief: Brief) -> llm.Consulted:
        assert self._server
        if isinstance(self._server, LocalModel):
            said = await local.consult(brief, self._server, self._prompts, self._work)
            self._world_read = brief.heard.setting if isinstance(brief, Genre) else self._world_read
            return said
        await self._connect(self._server)
        return await llm.consult(brief, self._server, self._prompts)


def _standing_in(advice: Advice, why: str) -> Advice:
    return advice.but(stand_in=f"{why} {advice.stand_in}".strip())
