"""Asking for advice, and taking it."""

from dataclasses import replace

from facilitator.core.game import View
from facilitator.language.dialogue.meanings import Context, Request
from facilitator.session import asking, moves
from facilitator.session.effects import Ask, DropAdvice, Result, preferring
from facilitator.session.evening import Evening
from facilitator.session.reply import Reply
from facilitator.session.storage import journal
from facilitator.text import counted, fold

MAX_TOPICS = 100


def advise(evening: Evening, request: Request, view: View) -> Result:
    intent = request.intent
    wanted = (intent.get("kind"), request.speaker, intent.get("focus"))
    return advise_again(evening.but(asked_for=wanted), request, view)


def advise_again(evening: Evening, request: Request, view: View) -> Result:
    return Result(evening, Reply("answered", "One moment.", awaits_advice=True), (Ask(*evening.asked_for),))


def take(evening: Evening, request: Request, view: View) -> Result | str:
    advice = evening.on_offer
    if advice is None:
        return "Nothing is on offer. Ask “any ideas?”"
    number = request.intent.get("number", 1 if len(advice.options) == 1 else None)
    if number not in (-1, *range(1, len(advice.options) + 1)):
        which = f"There are {counted(len(advice.options), 'option')}. Say which: “take the first one”."
        return Result(evening, Reply("asked", which) if request.intent.addressed else Reply("narration"))
    option = advice.options[number - 1 if number > 0 else number]
    if changed := request.intent.get("changed"):
        option = option.changed(str(changed))
    if option.command is None:
        return Result(evening, Reply("answered", f"Yours to tell: {option.text}", echoes=True))
    commands = [journal.read_command(option.command, evening.game.position.game)]
    if (objection := asking.objection(evening, commands)) and objection.player != request.speaker:
        return f"{objection.why} Say the move itself, and I will ask {objection.player}."
    result = moves.make(evening, commands)
    if result.reply.outcome != "acted":
        return result
    return replace(result, evening=result.evening.but(context=Context(), shown=None))


def quiet_checks(evening: Evening, request: Request) -> Result:
    on = bool(request.intent.get("on"))
    said = "I will note a doubt now and then. It never blocks a move." if on else "I will check only when asked."
    return preferring(evening, "quiet_checks", on, said)


def rule_out(evening: Evening, request: Request) -> Result | str:
    topic = str(request.intent.get("topic"))
    others = [each for each in evening.preferences.ruled_out if fold(each) != fold(topic)]
    if request.intent.get("allowed"):
        return preferring(evening, "ruled_out", [*others], f"“{topic}” is allowed.")
    if len(others) >= MAX_TOPICS:
        return f"At most {MAX_TOPICS} topics can be ruled out. Allow one again first."
    said = f"Nothing that I suggest will touch “{topic}”."
    return preferring(evening.but(shown=None), "ruled_out", [*others, topic], said).doing(DropAdvice())
