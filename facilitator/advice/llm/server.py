"""One chat request to OpenAI, Ollama, llama-server or LM Studio, with each one's habits allowed for."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeVar

from pydantic import BaseModel, ValidationError

from facilitator.advice.llm.endpoint import Endpoint
from facilitator.advice.llm.replies import Completion, Generated, Models, Unanswered
from facilitator.advice.reading import clipped
from facilitator.advice.shapes import Usage
from facilitator.text import clean

if TYPE_CHECKING:
    import openai

Body = TypeVar("Body", bound=BaseModel)

_ROOM_TO_THINK = 2000
_OPTIONAL = ("max_tokens", "temperature", "top_logprobs", "logprobs", "seed", "response_format")
# The client adds an organisation, a project and any custom headers from OPENAI_* variables, whatever the server.
_PLAIN_HEADERS = {"host", "accept", "accept-encoding", "content-type", "content-length", "user-agent", "connection"}
_RAW_MARK = "x-stainless-raw-response"  # The client reads this one back.


@dataclass(frozen=True)
class ChatRequest:
    messages: Sequence[Mapping[str, str]]
    max_tokens: int
    fields: Mapping[str, Sequence[str] | None] | None = None
    """Those of the JSON answer, each with its allowed values if they can be listed. None for plain text."""
    temperature: float = 0
    seed: int = 0
    logprobs: bool = False


class _Rejected(Unanswered):
    def __init__(self, status: int, parameter: str | None) -> None:
        super().__init__(f"The language model's server refused the request ({status}). Check --llm-model.")
        self.parameter = parameter


class Server:
    """Has no deadline of its own: the caller cancels, which closes the connection and so frees the server."""

    def __init__(self, endpoint: Endpoint) -> None:
        self.endpoint = endpoint
        self.usage = Usage(host=endpoint.host)
        self._use(endpoint.model)
        self._client: openai.AsyncOpenAI | None = None
        self._refused: set[str] = set()
        self._thinks = False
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
        while True:
            request, had_room = self._request(question), self._thinks
            try:
                choice = await self._complete(request)
            except _Rejected as rejection:
                if rejection.parameter is None or rejection.parameter not in request:
                    raise
                self._refused.add(rejection.parameter)
                self._thinks |= rejection.parameter == "max_tokens"
                continue
            if had_room or not (choice.was_cut and choice.thinks):
                return choice
            self._thinks = True

    def _use(self, model: str | None) -> None:
        # A local Ollama passes its cloud models' requests on.
        leaves = not self.endpoint.is_local or (model or "").endswith((":cloud", "-cloud"))
        self.usage = self.usage.but(model=model, leaves_machine=leaves)

    async def _strip_headers(self, request: Any) -> None:
        for name in set(request.headers) - _PLAIN_HEADERS - {_RAW_MARK}:
            del request.headers[name]
        request.headers["authorization"] = f"Bearer {self.endpoint.key.get_secret_value()}"

    def _request(self, question: ChatRequest) -> dict[str, Any]:
        limit = "max_completion_tokens" if "max_tokens" in self._refused else "max_tokens"
        request: dict[str, Any] = {
            "model": self.usage.model,
            "messages": question.messages,
            limit: question.max_tokens + _ROOM_TO_THINK * self._thinks,
            "temperature": question.temperature,
            "seed": question.seed,
        }
        if question.logprobs and self._refused.isdisjoint(("logprobs", "top_logprobs")):
            request |= {"logprobs": True, "top_logprobs": 5}
        if question.fields:
            request["response_format"] = _format(question.fields)
        return {name: value for name, value in request.items() if name not in self._refused}

    async def _complete(self, request: dict[str, Any]) -> Generated:
        completion = await self._call(Completion, lambda api: api.chat.completions.with_raw_response.create(**request))
        usage, used = self.usage, completion.usage
        self.usage = usage.but(
            requests=usage.requests + 1,
            prompt_tokens=usage.prompt_tokens + ((used and used.prompt_tokens) or 0),
            completion_tokens=usage.completion_tokens + ((used and used.completion_tokens) or 0),
        )
        if not completion.choices:
            raise Unanswered(f"{self.endpoint.host} sent no answer.{self._v1_hint()}")
        return completion.choices[0]

    async def _first_model(self) -> str:
        models = await self._call(Models, lambda api: api.models.with_raw_response.list())
        for model in models.data or ():
            if not any(mark in model.id.casefold() for mark in ("embed", "minilm", "cloud")):
                return clipped(clean(model.id), 300)
        remedy = self._v1_hint() or " Load one there, or name it with --llm-model."
        raise Unanswered(f"{self.endpoint.host} lists no chat model.{remedy}")

    async def _call(self, shape: type[Body], send: Callable[["openai.AsyncOpenAI"], Awaitable[Any]]) -> Body:
        """A server's own error text is never passed on, since it may quote the key or the narration."""
        import openai

        assert self._client
        self._flying(+1)
        try:
            return shape.model_validate_json((await send(self._client)).http_response.content)
        except openai.APIStatusError as error:
            raise self._failure(error) from None
        except openai.APIError:
            raise Unanswered(f"{self.endpoint.host} could not be reached. Is the server running?") from None
        except ValidationError:
            raise Unanswered(f"{self.endpoint.host} did not answer as a chat server does.{self._v1_hint()}") from None
        finally:
            self._flying(-1)

    def _flying(self, change: int) -> None:
        self._in_flight += change
        self.usage = self.usage.but(in_flight=self._in_flight > 0)

    def _failure(self, error: "openai.APIStatusError") -> Unanswered:
        status, host = error.status_code, self.endpoint.host
        named = [each for each in _OPTIONAL if each in str(error.param or error.message)]
        if status in (400, 422) or (status == 403 and named):
            return _Rejected(status, named[0] if named else None)
        if status in (401, 403):
            key = "OPENAI_API_KEY" if self.endpoint.is_openai else "the key set for it"
            return Unanswered(f"{host} refused the key ({status}). Check {key}.")
        if status == 404:
            return Unanswered(f"{host} has no such model or path (404).{self._v1_hint() or ' Check --llm-model.'}")
        if status == 429:
            return Unanswered(f"{host} is limiting requests, or the account is out of credit (429).")
        return Unanswered(f"{host} failed ({status}).")

    def _v1_hint(self) -> str:
        return "" if self.endpoint.url.rstrip("/").endswith("/v1") else " The URL probably needs /v1 at its end."


def _format(fields: Mapping[str, Sequence[str] | None]) -> dict[str, Any]:
    """Flat, with every field required: the one kind of schema that all four servers take."""
    properties = {
        name: {"type": "string", **({"enum": list(among)} if among else {})} for name, among in fields.items()
    }
    schema = {"type": "object", "properties": properties, "required": list(fields), "additionalProperties": False}
    return {"type": "json_schema", "json_schema": {"name": "advice", "strict": True, "schema": schema}}
