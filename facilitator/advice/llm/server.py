"""One chat request to OpenAI, Ollama, llama-server or LM Studio, with each one's habits allowed for."""

import asyncio
import math
import time
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Any, TypeVar

from pydantic import BaseModel, ValidationError

from facilitator.advice.llm.catalogue import Catalogue
from facilitator.advice.llm.endpoint import Endpoint
from facilitator.advice.llm.failures import Busy, Missing, Rejected, failure
from facilitator.advice.llm.replies import Completion, Generated, Models, Unanswered
from facilitator.advice.llm.requests import ChatRequest, Habits
from facilitator.advice.shapes import Usage
from facilitator.text import clean

if TYPE_CHECKING:
    import openai

Body = TypeVar("Body", bound=BaseModel)

_WORTH_WAITING_S = 2.0
_MISSING_FOR_S = 30.0
"""How long a model that was not there is not asked for. Somebody may be installing it."""
# The client adds an organisation, a project and any custom headers from OPENAI_* variables, whatever the server.
_PLAIN_HEADERS = {"host", "accept", "accept-encoding", "content-type", "content-length", "user-agent", "connection"}
_RAW_MARK = "x-stainless-raw-response"  # The client reads this one back.


class Server:
    """Has no deadline of its own: the caller cancels, which closes the connection and so frees the server."""

    rewords = True

    def __init__(self, endpoint: Endpoint) -> None:
        self.endpoint = endpoint
        self.usage = Usage(host=endpoint.host)
        self._use(endpoint.model)
        self._client: openai.AsyncOpenAI | None = None
        self._habits = Habits(endpoint.is_openai)
        self._paused: tuple[float, Unanswered] = (-math.inf, Unanswered())
        """Until when nothing is sent, and why."""
        self._in_flight = 0

    @property
    def shares_processor(self) -> bool:
        return not self.usage.leaves_machine

    def connect(self) -> None:
        """Importing the client takes a second or more, so this is for a thread that has no deadline to keep."""
        import openai

        endpoint = self.endpoint
        http = openai.DefaultAsyncHttpxClient(
            follow_redirects=False,
            trust_env=not endpoint.is_local,  # A proxy would take the table's words off the machine.
            event_hooks={"request": [] if endpoint.is_openai else [self._strip_headers]},
        )
        key = endpoint.key.get_secret_value()
        self._client = openai.AsyncOpenAI(
            base_url=endpoint.url, api_key=key, max_retries=0, timeout=None, http_client=http
        )

    async def close(self) -> None:
        if self._client:
            await self._client.close()

    async def ask(self, question: ChatRequest) -> Generated:
        if self.usage.model is None:
            self._use(await self._first_model())
        habits, retried = self._habits, False
        while True:
            await self._keep_pause()
            request, had_room = habits.request(self.usage.model, question), habits.thinks
            try:
                choice = await self._complete(request)
            except Rejected as rejection:
                if rejection.parameter:
                    habits.refused(rejection.parameter, request, rejection.only_its_value)
                if habits.request(self.usage.model, question) == request:
                    raise
            except Busy as busy:
                self._paused = time.monotonic() + busy.wait_s, Busy(str(busy), busy.wait_s)
                if retried:
                    raise
                retried = True
            except Missing as missing:
                why = await self._why_missing(missing)
                self._paused = time.monotonic() + _MISSING_FOR_S, Unanswered(why)
                raise Unanswered(why) from None
            else:
                if had_room or not (choice.was_cut and choice.thinks):
                    return choice
                habits.thinks = True

    async def catalogue(self) -> Catalogue:
        listed = await self._call(Models, lambda api: api.models.with_raw_response.list())
        return Catalogue(listed, self.endpoint.is_openai)

    async def _keep_pause(self) -> None:
        until, why = self._paused
        if (left_s := until - time.monotonic()) <= 0:
            return
        if not isinstance(why, Busy):
            raise Unanswered(str(why))
        if left_s > _WORTH_WAITING_S:
            raise Unanswered(f"{why} It asks for a wait of {math.ceil(left_s)} s.")
        await asyncio.sleep(left_s)

    async def _why_missing(self, missing: Missing) -> str:
        """Another model is only named, and never used unasked: it may cost far more."""
        try:
            catalogue = await self.catalogue()
        except Unanswered:
            return str(missing)
        host, model = self.endpoint.host, self.usage.model
        if day := catalogue.shutdown(model):
            cause = f"{host} retired the model “{clean(model or '')}” on {day}."
        elif catalogue.choice(model):
            why = "retired, misspelt or closed to this account" if self.endpoint.is_openai else "not installed there"
            cause = f"{host} has no model “{clean(model or '')}”: it is {why}."
        else:
            return str(missing)
        return f"{cause} {catalogue.remedy(model)}"

    def _use(self, model: str | None) -> None:
        # A local Ollama passes its cloud models' requests on.
        leaves = not self.endpoint.is_local or (model or "").endswith((":cloud", "-cloud"))
        self.usage = self.usage.but(model=model, leaves_machine=leaves)

    async def _strip_headers(self, request: Any) -> None:
        for name in set(request.headers) - _PLAIN_HEADERS - {_RAW_MARK}:
            del request.headers[name]
        request.headers["authorization"] = f"Bearer {self.endpoint.key.get_secret_value()}"

    async def _complete(self, request: dict[str, Any]) -> Generated:
        completion = await self._call(Completion, lambda api: api.chat.completions.with_raw_response.create(**request))
        usage, used = self.usage, completion.usage
        self.usage = usage.but(
            requests=usage.requests + 1,
            prompt_tokens=usage.prompt_tokens + ((used and used.prompt_tokens) or 0),
            completion_tokens=usage.completion_tokens + ((used and used.completion_tokens) or 0),
        )
        if not completion.choices:
            raise Unanswered(f"{self.endpoint.host} sent no answer.{self.endpoint.v1_hint}")
        return completion.choices[0]

    async def _first_model(self) -> str:
        if model := (await self.catalogue()).choice():
            return model
        remedy = self.endpoint.v1_hint or " Load one there, or name it with --llm-model."
        raise Unanswered(f"{self.endpoint.host} lists no chat model.{remedy}")

    async def _call(self, shape: type[Body], send: Callable[["openai.AsyncOpenAI"], Awaitable[Any]]) -> Body:
        import openai

        assert self._client
        self._flying(+1)
        try:
            return shape.model_validate_json((await send(self._client)).http_response.content)
        except openai.APIStatusError as error:
            raise failure(error, self.endpoint) from None
        except openai.APIError:
            raise Unanswered(f"{self.endpoint.host} could not be reached. Is the server running?") from None
        except ValidationError:
            hint = self.endpoint.v1_hint
            raise Unanswered(f"{self.endpoint.host} did not answer as a chat server does.{hint}") from None
        finally:
            self._flying(-1)

    def _flying(self, change: int) -> None:
        self._in_flight += change
        self.usage = self.usage.but(in_flight=self._in_flight > 0)
