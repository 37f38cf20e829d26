"""Ties a request to its handler, which is named after the request's intent in the phrase files."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from facilitator.core.game import View, refuse
from facilitator.language import speech
from facilitator.language.dialogue.meanings import Request
from facilitator.session.reply import Reply

if TYPE_CHECKING:
    from facilitator.session.session import Session

# A bare string is an answer.
Handler = Callable[["Session", Request], Reply | str]
GameHandler = Callable[["Session", Request, View], Reply | str]
HANDLERS: dict[str, Handler] = {}


def handles(handler: Handler) -> Handler:
    HANDLERS[handler.__name__.lstrip("_")] = handler
    return handler


def in_a_game(handler: GameHandler) -> GameHandler:
    def once_chosen(session: "Session", request: Request) -> Reply | str:
        return (
            handler(session, request, session.view)
            if session.view
            else speech.refuse(refuse("no_game"), None, session.store.games)
        )

    HANDLERS[handler.__name__.lstrip("_")] = once_chosen
    return handler
