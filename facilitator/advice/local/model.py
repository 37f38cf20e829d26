"""The local model as the adviser sees it. It answers what a server would, and can also weigh words."""

import asyncio
import contextlib
import json
import subprocess
import sys
import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from facilitator.advice.llm.replies import Generated, Message, Unanswered
from facilitator.advice.llm.requests import ChatRequest
from facilitator.advice.local import files, probes
from facilitator.advice.local.engine import Messages
from facilitator.advice.shapes import Usage

NICENESS = 19
_ANSWERS_KEPT = 48
_END_OF_OBJECT = r'"\s*}'
# The package need not be installed, and nothing may be imported from whatever folder the table is in.
_START = "import sys; sys.path.append(sys.argv[1]); import facilitator.advice.local.worker as w; w.main(*sys.argv[2:])"


class LocalModel:
    """For the service's event loop. The model's process starts with the first request."""

    shares_processor = True
    rewords = False
    """Asked for a second opinion, SmolLM2-1.7B repeats the first move on the list, whatever was said."""

    def __init__(self, name: str | None) -> None:
        self.name = name or files.DEFAULT
        self._folder = files.place(self.name)
        self.probes = probes.fitted_to(self._folder.name)
        self.usage = Usage(host="this machine", model=self.name)
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="local model")
        self._process: subprocess.Popen[bytes] | None = None
        self._pipe = threading.Lock()
        self._answers: dict[str, dict[str, Any]] = {}

    def connect(self) -> None:
        """There is no client to load."""

    async def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)
        self.forget()

    def forget(self) -> None:
        """Ends its process, and with it all that the model has read."""
        self._answers.clear()
        with self._pipe:
            process, self._process = self._process, None
            if process:
                process.kill()
                # What could not be sent no longer matters.
                with contextlib.suppress(OSError), process:
                    pass

    async def ask(self, question: ChatRequest) -> Generated:
        # An answer that has been begun for it keeps a small model to the form.
        begun = f'{{"{next(iter(question.fields))}":"' if question.fields else ""
        messages = [*question.messages, *([{"role": "assistant", "content": begun}] if begun else [])]
        until = _END_OF_OBJECT if begun else ""
        answer = await self._written(messages, question.max_tokens, until, question.temperature, question.seed)
        ending = "length" if answer["written"] >= question.max_tokens else "stop"
        return Generated(message=Message(content=begun + answer["text"]), finish_reason=ending)

    async def write(self, messages: Messages, most: int, until: str) -> str:
        return str((await self._written(messages, most, until, 0, 0))["text"])

    async def weigh(self, messages: Messages, words: Sequence[str]) -> dict[str, float]:
        """The log probability that the answer goes on with each."""
        lead = " " if messages[-1]["role"] == "assistant" else ""
        answer = await self._done({"messages": messages, "words": [lead + word for word in words]})
        return dict(zip(words, answer["odds"], strict=True))

    async def sense(self, messages: Messages) -> list[float]:
        """Its state when it has read them, for a probe."""
        return list((await self._done({"messages": messages}))["state"])

    async def _written(
        self, messages: Messages, most: int, until: str, temperature: float, seed: int
    ) -> dict[str, Any]:
        job = {"messages": messages, "most": most, "until": until, "temperature": temperature, "seed": seed}
        return await self._done(job)

    async def _done(self, job: dict[str, Any]) -> dict[str, Any]:
        line = json.dumps(job)
        if not (answer := self._answers.pop(line, None)):
            working = self._thread.submit(self._exchange, line)
            try:
                answer = await asyncio.wrap_future(working)
            except asyncio.CancelledError:
                if working.running():
                    self._send("")
                raise
            usage = self.usage
            self.usage = usage.but(
                requests=usage.requests + 1,
                prompt_tokens=usage.prompt_tokens + answer["read"],
                completion_tokens=usage.completion_tokens + answer.get("written", 0),
            )
        self._answers[line] = answer
        if len(self._answers) > _ANSWERS_KEPT:
            del self._answers[next(iter(self._answers))]
        return answer

    def _exchange(self, line: str) -> dict[str, Any]:
        if not (self._folder / "model.bin").is_file():
            raise Unanswered(
                "The local model is not here yet. While online, run: facilitator doctor --fetch --llm local"
            )
        with self._pipe:
            if self._process and self._process.poll() is not None:
                self._process = None
            process = self._process = self._process or _started(self._folder)
        self._send(line)
        try:
            assert process.stdout
            return dict(json.loads(process.stdout.readline()))
        except (OSError, ValueError):
            remedy = "Close other programs, or delete it and fetch it again: see facilitator doctor --llm local"
            raise Unanswered(f"The local model stopped, for want of memory or from a damaged file. {remedy}") from None

    def _send(self, line: str) -> None:
        # A process that has died is noticed when its answer is read.
        with self._pipe, contextlib.suppress(OSError):
            if self._process and self._process.stdin:
                self._process.stdin.write(f"{line}\n".encode())
                self._process.stdin.flush()


def _started(folder: Path) -> "subprocess.Popen[bytes]":
    command = [
        sys.executable,
        "-P",
        "-c",
        _START,
        str(Path(__file__).parents[3]),
        str(folder),
        str(NICENESS),
    ]
    # Its errors would tear the console.
    return subprocess.Popen(
        command,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        creationflags=getattr(subprocess, "IDLE_PRIORITY_CLASS", 0),
    )
