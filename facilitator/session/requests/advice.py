"""Asking for advice, and taking it."""

from typing import TYPE_CHECKING

from facilitator.core.game import View
from facilitator.language.dialogue.meanings import Context, Request
from facilitator.session import moves
from facilitator.session.reply import Reply
from facilitator.session.requests.registry import handles, in_a_game
from facilitator.session.storage import journal
from facilitator.text import counted, fold

if TYPE_CHECKING:
    from facilitator.session.session import Session

_MAX_TOPICS = 100


@in_a_game
def _advise(session: "Session", request: Request, view: View) -> Reply:
    intent = request.intent
    session.advising.ask(session.line, intent.get("kind"), view, request.speaker, intent.get("focus"))
    return Reply("answered", "One moment.", awaits_advice=True)


@in_a_game
def _advise_again(session: "Session", request: Request, view: View) -> Reply:
    session.advising.ask_again(session.line, view)
    return Reply("answered", "One moment.", awaits_advice=True)


@in_a_game
def _take(session: "Session", request: Request, view: View) -> Reply | str:
    advice = session.advising.on_offer(view)
    if advice is None:
        return "Nothing is on offer. Ask “any ideas?”"
    number = request.intent.get("number", 1 if len(advice.options) == 1 else None)
    if number not in (-1, *range(1, len(advice.options) + 1)):
        if not request.intent.addressed:
            return Reply("narration")
        return Reply("asked", f"There are {counted(len(advice.options), 'option')}. Say which: “take the first one”.")
    option = advice.options[number - 1 if number > 0 else number]
    if changed := request.intent.get("changed"):
        option = option.changed(str(changed))
    if option.command is None:
        return f"Yours to tell: {option.text}"
    command = journal.read_command(option.command, session.store.history.position.game)
    reply = moves.make(session.store, session.line, [command])
    if reply.outcome == "acted":
        session.context, session.advising.shown = Context(), None
    return reply


@handles
def _quiet_checks(session: "Session", request: Request) -> str:
    on = bool(request.intent.get("on"))
    session.store.prefer(session.line, "quiet_checks", on)
    return "I will note a doubt now and then. It never blocks a move." if on else "I will check only when asked."


@handles
def _rule_out(session: "Session", request: Request) -> str:
    topic = str(request.intent.get("topic"))
    others = [each for each in session.store.preferences.ruled_out if fold(each) != fold(topic)]
    if request.intent.get("allowed"):
        session.store.prefer(session.line, "ruled_out", [*others])
        return f"“{topic}” is allowed."
    if len(others) >= _MAX_TOPICS:
        return f"At most {_MAX_TOPICS} topics can be ruled out. Allow one again first."
    session.store.prefer(session.line, "ruled_out", [*others, topic])
    session.advising.forget()
    return f"Nothing that I suggest will touch “{topic}”."
