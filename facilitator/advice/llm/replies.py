"""What a server sends back, read with no trust in its shape."""

import json
import math
import re
from typing import Any

from pydantic import BaseModel


class Unanswered(Exception):
    """The language model gave nothing usable. The message says why, and holds neither key nor narration."""


class Unusable(Unanswered):
    """The server is well and the answer is not, so asking again may help."""


class Token(BaseModel):
    token: str
    logprob: float
    top_logprobs: list["Token"] | None = None


class Logprobs(BaseModel):
    content: list[Token] | None = None


class Message(BaseModel):
    content: str | None = None
    refusal: str | None = None
    reasoning_content: str | None = None
    reasoning: str | None = None


class Generated(BaseModel):
    message: Message
    finish_reason: str | None = None
    logprobs: Logprobs | None = None

    @property
    def was_cut(self) -> bool:
        return self.finish_reason == "length"

    @property
    def thinks(self) -> bool:
        """Of an answer that was cut. OpenAI hides the thinking, so there it shows only as no answer at all."""
        message = self.message
        return bool(
            message.reasoning or message.reasoning_content or not message.content or "<think" in message.content
        )

    @property
    def text(self) -> str:
        """Without the model's thinking."""
        message = self.message
        if message.refusal or self.finish_reason == "content_filter":
            raise Unanswered("The language model refused.")
        # LM Studio may put the whole answer under the reasoning.
        said = message.content or ("" if self.was_cut else message.reasoning_content) or ""
        text = re.split(r"<think(?:ing)?>", re.split(r"</think(?:ing)?>", said)[-1])[0].strip()
        if not text:
            raise Unusable(f"The language model's answer was {'cut short' if self.was_cut else 'empty'}.")
        return text

    def json_object(self) -> dict[str, Any]:
        """The first one in the text, whatever fences or chatter are around it."""
        text = self.text
        try:
            found: dict[str, Any] = json.JSONDecoder(strict=False).raw_decode(text, text.index("{"))[0]
        except (ValueError, RecursionError):
            fault = "was cut short" if self.was_cut else "was not in the form asked for"
            raise Unusable(f"The language model's answer {fault}.") from None
        return found

    def log_odds(self, word: str, against: str, ending: str) -> float | None:
        """At the word with which this ending of the answer begins, if the server tells how likely each was."""
        tokens = (self.logprobs and self.logprobs.content) or []
        spoken = [token for token in tokens if token.token.strip().casefold() in (word, against)]
        # Counted from the end, since the model's thinking may come before.
        answered = spoken[-len(re.findall(rf"(?i)\b(?:{word}|{against})\b", ending)) :]
        if not (answered and (rivals := answered[0].top_logprobs)):
            return None
        floor = min(rival.logprob for rival in rivals)
        best = [
            max((rival.logprob for rival in rivals if rival.token.strip().casefold() == each), default=floor)
            for each in (word, against)
        ]
        return best[0] - best[1] if len(rivals) > 1 and math.isfinite(best[0] - best[1]) else None


class TokenCounts(BaseModel):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None


class Completion(BaseModel):
    choices: list[Generated] | None = None
    usage: TokenCounts | None = None


class Model(BaseModel):
    id: str
    created: object = None
    shutdown_date: object = None


class Models(BaseModel):
    data: list[Model] | None = None
