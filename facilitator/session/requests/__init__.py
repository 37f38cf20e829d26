"""Everything that can be asked of the facilitator that is not a move."""

from dataclasses import replace
from typing import TYPE_CHECKING

from facilitator.language.dialogue.meanings import Request
from facilitator.session.reply import Reply
from facilitator.session.requests import advice, care, evening, secrets, talking  # noqa: F401 - they fill HANDLERS
from facilitator.session.requests.care import erase_latest
from facilitator.session.requests.registry import HANDLERS

if TYPE_CHECKING:
    from facilitator.session.session import Session

__all__ = ["HANDLERS", "answer", "erase_latest"]


def answer(session: "Session", request: Request) -> Reply:
    session.context = replace(session.context, question=None)
    found = HANDLERS[request.intent.name](session, request)
    return Reply("answered", found) if isinstance(found, str) else found
