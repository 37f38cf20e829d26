"""`doctor`'s trial of the language model."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import date, timedelta

from facilitator.advice.llm.replies import Unanswered
from facilitator.advice.llm.requests import ChatRequest
from facilitator.advice.llm.server import Server
from facilitator.advice.shapes import Finding

_NAME = "Language model"
_COLD_START_S = 60
_SOON = timedelta(days=30)


async def of(server: Server, connect: Callable[[Server], Awaitable[None]], deadline_s: float) -> Finding:
    host = server.endpoint.host
    try:
        await connect(server)
        started = time.monotonic()
        async with asyncio.timeout(deadline_s + _COLD_START_S):
            said = (await server.ask(ChatRequest([{"role": "user", "content": "Say the word: ready"}], 8))).text
    except (Unanswered, TimeoutError) as fault:
        detail = str(fault) or f"{host} did not answer in time."
        # The message gives its cause first, and quotes any model's name.
        public = detail.partition("“")[0].replace(host, "[server]").strip()
        return Finding(name=_NAME, ok=False, detail=detail, public=public)
    where = "narration is sent there" if server.usage.leaves_machine else "on this machine"
    answered = f"answered in {time.monotonic() - started:.1f} s; {where}."
    ok, remedy = bool(said), ""
    if server.endpoint.is_openai:
        # A key may be allowed to chat, and not to list the models.
        with suppress(Unanswered, TimeoutError):
            catalogue = await asyncio.wait_for(server.catalogue(), deadline_s)
            if day := catalogue.shutdown(server.usage.model):
                ok, remedy = day > date.today() + _SOON, catalogue.remedy(server.usage.model)
                answered += f" OpenAI retires it on {day}."
    detail = f"{server.usage.model} at {host} {answered} {remedy}".strip()
    return Finding(name=_NAME, ok=ok, detail=detail, public=f"It {answered}")
