"""How a rule is found for its command, and how it refuses."""

from collections.abc import Callable, Sequence
from typing import Any, NoReturn, TypeVar, get_args

from facilitator.core.game import Event, Refusal, refuse

Events = list[Event]
Handler = TypeVar("Handler", bound=Callable[..., Any])


class Handlers(dict[type, Callable[..., Any]]):
    """Functions by the kind of command or event that their second parameter is annotated with."""

    def on(self, handler: Handler) -> Handler:
        annotation = list(handler.__annotations__.values())[1]
        self.update(dict.fromkeys(get_args(annotation) or (annotation,), handler))
        return handler


class Refused(Exception):
    """Never leaves `decide`, which returns its refusal."""

    def __init__(self, refusal: Refusal) -> None:
        self.refusal = refusal


def fail(code: str, /, **facts: Any) -> NoReturn:
    raise Refused(refuse(code, **facts))


def require(condition: object, code: str, /, **facts: Any) -> None:
    if not condition:
        fail(code, **facts)


def passed(refusal: Refusal | None) -> None:
    if refusal:
        raise Refused(refusal)


def one_of(among: Sequence[str], player: str | None, code: str, /, **facts: Any) -> str:
    """`player` if they can make the move or, with no player, the only one who can. Otherwise refuses with `code`."""
    if player is None and among:
        require(len(among) == 1, "who", players=list(among))
        return among[0]
    if player is None or player not in among:
        fail(code, player=player, **facts)
    return player
