"""What is sent to a server. None says which parameters its model takes, so that is learnt from what it refuses."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

OPTIONAL = ("max_tokens", "temperature", "top_logprobs", "logprobs", "seed", "response_format", "reasoning_effort")
_ROOM_TO_THINK = 2000
# The table is waiting, so the least that a model takes is used. Each generation of models has its own least.
_EFFORTS = ("none", "minimal", "low")


@dataclass(frozen=True)
class ChatRequest:
    messages: Sequence[Mapping[str, str]]
    max_tokens: int
    fields: Mapping[str, Sequence[str] | None] | None = None
    """Those of the JSON answer, each with its allowed values if they can be listed. None for plain text."""
    temperature: float = 0
    seed: int = 0
    logprobs: bool = False


class Habits:
    """What is known of one model."""

    def __init__(self, is_openai: bool) -> None:
        self._is_openai = is_openai
        # OpenAI wants max_completion_tokens, which Ollama ignores.
        self._refused = {"max_tokens"} if is_openai else set()
        self._efforts = list(_EFFORTS)
        self.thinks = False
        """Its thinking counts against the limit on tokens."""

    def request(self, model: str | None, question: ChatRequest) -> dict[str, Any]:
        limit = "max_completion_tokens" if "max_tokens" in self._refused else "max_tokens"
        request: dict[str, Any] = {
            "model": model,
            "messages": question.messages,
            limit: question.max_tokens + _ROOM_TO_THINK * self.thinks,
            "temperature": question.temperature,
            "seed": question.seed,
        }
        if self._efforts and (self._is_openai or self.thinks):
            request["reasoning_effort"] = self._efforts[0]
        if question.logprobs and self._refused.isdisjoint(("logprobs", "top_logprobs")):
            request |= {"logprobs": True, "top_logprobs": 5}
        if question.fields:
            request["response_format"] = _format(question.fields)
        return {name: value for name, value in request.items() if name not in self._refused}

    def refused(self, parameter: str, request: Mapping[str, Any], only_its_value: bool) -> None:
        if parameter == "reasoning_effort" and only_its_value:
            self._efforts = [each for each in self._efforts if each != request.get(parameter)]
            self.thinks = True
        else:
            self._refused.add(parameter)
            # Only reasoning models object to it, or say that it was too low to finish.
            self.thinks |= parameter == "max_tokens"


def _format(fields: Mapping[str, Sequence[str] | None]) -> dict[str, Any]:
    """Flat, with every field required: the one kind of schema that all four servers take."""
    properties = {
        name: {"type": "string", **({"enum": list(among)} if among else {})} for name, among in fields.items()
    }
    schema = {"type": "object", "properties": properties, "required": list(fields), "additionalProperties": False}
    return {"type": "json_schema", "json_schema": {"name": "advice", "strict": True, "schema": schema}}
