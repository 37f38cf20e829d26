"""Erasing talk, and going off the record."""

from typing import TYPE_CHECKING

from facilitator.language.dialogue.meanings import Context, Request
from facilitator.session import erasing
from facilitator.session.reply import Reply
from facilitator.session.requests.registry import handles
from facilitator.text import counted

if TYPE_CHECKING:
    from facilitator.session.session import Session


def erase_latest(session: "Session") -> Reply:
    # Off the record, what was just said was never kept; the narration before it is not what is meant.
    ids = set() if session.store.preferences.off_record else erasing.latest_narration(session.store.entries)
    last = session.context.last if session.context.last_made else None
    in_a_move = last and session.context.moved.line == session.line - 1 and last.reading.intents[-1].free_text
    _erase(session, ids)
    said = "X card. That is gone from the story and the record; go on from before it."
    return Reply("answered", f"{said} The last move's own words stay until “undo”." if in_a_move else said, unkept=True)


@handles
def _x_card(session: "Session", request: Request) -> Reply:
    return erase_latest(session)


@handles
def _forget(session: "Session", request: Request) -> Reply:
    seconds = int(request.intent.get("minutes", 0)) * 60 + int(request.intent.get("seconds", 0))
    ids = erasing.since(session.store.entries, session.now_s - seconds)
    _erase(session, ids)
    return Reply("answered", f"Forgotten: {counted(len(ids), 'line')}. The moves stay.", unkept=True)


def _erase(session: "Session", ids: set[int]) -> None:
    if ids:
        session.store.erase(ids)
    session.advising.forget()
    session.sealed_s = session.now_s
    session.context, session.explained, session.last_said = Context(), None, ""


@handles
def _off_record(session: "Session", request: Request) -> Reply:
    session.store.prefer(session.line, "off_record", True)
    session.advising.forget()
    said = "Off the record: no words are stored or sent until “back on the record”. Moves still count."
    return Reply("answered", said)


@handles
def _on_record(session: "Session", request: Request) -> str:
    session.store.prefer(session.line, "off_record", False)
    session.context = Context()
    return "Back on the record."
