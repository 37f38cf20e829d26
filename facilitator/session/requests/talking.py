"""Undo and redo, and questions about the game and about what was heard."""

from dataclasses import replace
from typing import TYPE_CHECKING

from facilitator.core.game import View
from facilitator.language import rules_page
from facilitator.language.dialogue.meanings import Context, Moves, Offer, Request
from facilitator.session import moves
from facilitator.session.reply import Reply
from facilitator.session.requests.registry import handles, in_a_game
from facilitator.text import listed

if TYPE_CHECKING:
    from facilitator.session.session import Session


@handles
def _undo(session: "Session", request: Request) -> Reply:
    session.context = Context()
    return moves.undo(session.store, session.line)


@handles
def _redo(session: "Session", request: Request) -> Reply:
    session.context = Context()
    return moves.redo(session.store, session.line)


@handles
def _yes(session: "Session", request: Request) -> str:
    return "No question is open. If you meant a move, say it again."


@handles
def _no(session: "Session", request: Request) -> str:
    had_offer, session.context = session.context.offer, replace(session.context, offer=None)
    return "All right." if had_offer else "Nothing is waiting for an answer. “Undo” takes back the last move."


@handles
def _hello(session: "Session", request: Request) -> str:
    return "I hear you."


@handles
def _whose_turn(session: "Session", request: Request) -> str:
    return session.guide.task


@in_a_game
def _status(session: "Session", request: Request, view: View) -> str:
    return session.store.games[view.game].dialect.wording.status(view)


@handles
def _what_to_say(session: "Session", request: Request) -> str:
    guide = session.guide
    always = (
        "undo",
        "status",
        "any ideas?",
        "repeat that",
        "why?",
        "off the record",
        "take a break",
        "end the evening",
    )
    now, also, ever = (" · ".join(f"“{each}”" for each in group) for group in (guide.say, guide.also, always))
    return f"{guide.task} {f'Say: {now}. ' if now else ''}{f'Also: {also}. ' if also else ''}Always: {ever} · “X card”."


@handles
def _repeat(session: "Session", request: Request) -> Reply:
    return Reply("answered", session.last_said or "I have said nothing yet.", echoes=True)


@handles
def _why(session: "Session", request: Request) -> Reply:
    if session.explained is None:
        return Reply("answered", "I have kept nothing to explain.", echoes=True)
    utterance, understood, reply = session.explained
    who = f" from {utterance.speaker}{', I think' * utterance.doubtful}" if utterance.speaker else ""
    said = f"I heard “{utterance.text}”{who}."
    if understood.words != utterance.text:
        said += f" It sounded like “{understood.words}”."
    if isinstance(understood.meaning, Moves | Offer):
        moved = listed(command.type.replace("_", " ") for command in understood.meaning.commands)
        said += f" I took it as: {moved}."
    if reply.outcome == "narration":
        wake = session.store.preferences.wake_word
        made = "It was not sure, so it is only offered." if reply.offer else "It held no move that the game awaited."
        said += f" {made} To make a move of it, start with “{wake}”."
    return Reply("answered", f"{said} {reply.said}".strip(), echoes=True)


@in_a_game
def _ask(session: "Session", request: Request, view: View) -> str:
    player = request.player or (view.turn if request.intent.get("me") else None)
    return session.store.games[view.game].dialect.wording.answers[request.intent.get("topic")](view, player)


@in_a_game
def _rules_question(session: "Session", request: Request, view: View) -> Reply | str:
    found = rules_page.look_up(view.game, request.intent.get("term"))
    return found or Reply(
        "asked", "The rules page has nothing under those words. Ask with one of the game's own terms."
    )
