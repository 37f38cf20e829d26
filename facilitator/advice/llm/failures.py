"""What a server's error means. Its own text is never passed on, since it may quote the key or the narration."""

import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import TYPE_CHECKING

from facilitator.advice.llm.endpoint import Endpoint
from facilitator.advice.llm.replies import Unanswered
from facilitator.advice.llm.requests import OPTIONAL

if TYPE_CHECKING:
    import openai

_LONGEST_WAIT_S = 3600.0


class Rejected(Unanswered):
    def __init__(self, status: int, parameter: str | None, only_its_value: bool) -> None:
        super().__init__(f"The language model's server refused the request ({status}). Check --llm-model.")
        self.parameter, self.only_its_value = parameter, only_its_value


class Missing(Unanswered):
    """The model, or perhaps the path."""


class Busy(Unanswered):
    def __init__(self, message: str, wait_s: float) -> None:
        super().__init__(message)
        self.wait_s = wait_s


def failure(error: "openai.APIStatusError", endpoint: Endpoint) -> Unanswered:
    status, host = error.status_code, endpoint.host
    named = next((each for each in OPTIONAL if each in str(error.param or error.message)), None)
    if status in (404, 410) or error.code == "model_not_found":
        return Missing(f"{host} has no such model or path ({status}).{endpoint.v1_hint or ' Check --llm-model.'}")
    if status in (400, 422) or (status == 403 and named):
        return Rejected(status, named, error.code == "unsupported_value" or "value" in error.message.casefold())
    if status in (401, 403):
        key = "OPENAI_API_KEY" if endpoint.is_openai else "the key set for it"
        return Unanswered(f"{host} refused the key ({status}). Check {key}.")
    if error.code == "insufficient_quota":
        return Unanswered(f"The account at {host} is out of credit ({status}). Add some, or leave out --llm.")
    limited = f"{host} is limiting requests, or the account is out of credit (429)."
    message = limited if status == 429 else f"{host} failed ({status})."
    wait_s = _retry_after_s(error.response.headers)
    return Unanswered(message) if wait_s is None else Busy(message, wait_s)


def _retry_after_s(headers: Mapping[str, str]) -> float | None:
    """The header holds seconds or a date. OpenAI adds another, in milliseconds."""
    readings: tuple[Callable[[], float], ...] = (
        lambda: float(headers["retry-after-ms"]) / 1000,
        lambda: float(headers["retry-after"]),
        lambda: max(0.0, parsedate_to_datetime(headers["retry-after"]).timestamp() - time.time()),
    )
    for read in readings:
        with suppress(KeyError, ValueError, OverflowError):
            if (seconds := read()) >= 0:
                return min(seconds, _LONGEST_WAIT_S)
    return None
