"""The models that a server lists: which can chat, which are retired, and which to turn to."""

import re
from contextlib import suppress
from datetime import date

from facilitator.advice.llm.endpoint import OPENAI_MODEL
from facilitator.advice.llm.replies import Model, Models
from facilitator.advice.reading import clipped
from facilitator.text import clean

_NOT_FOR_CHAT = ("embed", "minilm", "cloud")
# OpenAI's list does not say what a model is for. Its plain chat models have a version, and at most one word for a size.
_OPENAI_CHAT = re.compile(r"gpt-\d[\d.]*o?(?:-(?!pro$|codex$|instruct$|transcribe$|search$|audio$|realtime$)[a-z]+)?")
_OPENAI_CHEAP = ("-luna", "-mini", "-nano")


class Catalogue:
    def __init__(self, listed: Models, is_openai: bool) -> None:
        self._models = listed.data or []
        self._is_openai = is_openai

    def shutdown(self, name: str | None) -> date | None:
        return next((_shutdown(model) for model in self._models if model.id == name), None)

    def choice(self, other_than: str | None = None) -> str | None:
        """The first that can chat. At OpenAI: one that is staying, then ours or another cheap one, then the newest."""
        models = [model for model in self._models if model.id != other_than and self._chats(model)]
        if self._is_openai:
            models.sort(key=_merit, reverse=True)
        return clipped(clean(models[0].id), 300) if models else None

    def remedy(self, instead_of: str | None) -> str:
        other = self.choice(instead_of)
        return f"It has “{other}”: give that to --llm-model." if other else "Check --llm-model."

    def _chats(self, model: Model) -> bool:
        if (_shutdown(model) or date.max) <= date.today():
            return False
        if self._is_openai:
            return bool(_OPENAI_CHAT.fullmatch(model.id))
        return not any(mark in model.id.casefold() for mark in _NOT_FOR_CHAT)


def _merit(model: Model) -> tuple[date, bool, bool, float]:
    created = model.created if isinstance(model.created, int | float) else 0
    return _shutdown(model) or date.max, model.id == OPENAI_MODEL, model.id.endswith(_OPENAI_CHEAP), created


def _shutdown(model: Model) -> date | None:
    with suppress(ValueError):
        return date.fromisoformat(str(model.shutdown_date)[:10])
    return None
