"""Asks an adviser and notes how long it took. A real model's answers can be kept, so that a run can be resumed."""

import hashlib
import json
import sys
import time
import tomllib
from dataclasses import dataclass
from pathlib import Path

from facilitator.advice.llm.replies import Generated
from facilitator.advice.llm.server import Server
from facilitator.advice.local import files, model
from facilitator.advice.service import Adviser
from facilitator.advice.shapes import Advice
from facilitator.games import GAMES

HALVES = ("tuning", "held_out")


def cases(half):
    """The name of a file in cases/, or the path of one like them."""
    path = Path(half) if Path(half).suffix else Path(__file__).parent / "cases" / f"{half}.toml"
    return tomllib.loads(path.read_text(encoding="utf-8"))


def print_aside(text):
    print(text, file=sys.stderr)


@dataclass
class Answer:
    advice: Advice
    seconds: float
    valid: bool
    """The rules accept every option."""


class Asker:
    def __init__(self, settings, kept=None):
        self.name = "LLM" if settings.llm else "built-in"
        if settings.is_local:
            files.fetch(settings.model or files.DEFAULT, print_aside)
            # Nothing here needs it to yield, and on a busy machine it would hardly run.
            model.NICENESS = 0
        self.adviser = Adviser(GAMES, settings)
        self.answers = []
        self._kept_s = 0
        if kept and settings.llm and not settings.is_local:
            self._keep_in(kept, self.adviser._server)

    def ask(self, kind, table, **more):
        self._kept_s, started = 0, time.perf_counter()
        advice = self.adviser.ask(kind, table.view, table.memory, **more).result()
        seconds = time.perf_counter() - started + self._kept_s
        self.answers.append(Answer(advice, seconds, all(map(table.accepts, advice.options))))
        return advice

    def _keep_in(self, folder, server):
        folder.mkdir(parents=True, exist_ok=True)

        async def complete(request):
            path = folder / f"{hashlib.sha256(json.dumps(request).encode()).hexdigest()[:20]}.json"
            if path.exists():
                kept = json.loads(path.read_text(encoding="utf-8"))
                self._kept_s += kept["seconds"]
                return Generated.model_validate(kept["choice"])
            started = time.perf_counter()
            choice = await Server._complete(server, request)
            kept = {"seconds": time.perf_counter() - started, "choice": choice.model_dump()}
            path.write_text(json.dumps(kept), encoding="utf-8")
            return choice

        server._complete = complete
