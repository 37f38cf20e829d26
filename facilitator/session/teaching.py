"""What the table is told unasked: each part of the game as it opens, and each rule when it first matters."""

from collections.abc import Sequence
from dataclasses import replace

from facilitator.core.game import View
from facilitator.language import speech
from facilitator.language.dialogue.meanings import Request
from facilitator.language.teaching.passages import course
from facilitator.session.effects import Result, Write, preferring
from facilitator.session.evening import Evening
from facilitator.session.playable import PlayableGames
from facilitator.text import joined


def after_move(result: Result) -> Result:
    evening, reply = result.evening, result.reply
    view = evening.view
    # A question must be the last thing that is said, and a secret move has no announcement to add to.
    if view is None or not evening.preferences.teaching or evening.context.question or not reply.said:
        return result
    step, events = speech.guide(view, evening.games).step, {event.type for event in reply.events}
    due = course(evening.games[view.game].dialect.teaching).due(step, events, evening.taught)
    if not due:
        return result
    tip = joined(*due.values())
    effects = tuple(
        Write(each.record.but(tips=tuple(due))) if isinstance(each, Write) else each for each in result.effects
    )
    reply = replace(reply, said=joined(reply.said, tip), tip=tip)
    return Result(evening.but(taught=evening.taught | set(due), tip=tip), reply, effects)


def told(names: Sequence[str], view: View | None, games: PlayableGames) -> str:
    """For a replay: the transcript does not hold their words."""
    tips = course(games[view.game].dialect.teaching).tips if view else {}
    return joined(*(tips[name].says for name in names if name in tips))


def switch(evening: Evening, request: Request) -> Result:
    if request.intent.get("on"):
        return preferring(evening, "teaching", True, "I will explain each rule the first time that it matters.")
    said = "Then I will explain only when asked. “Explain as we go” turns it back on."
    return preferring(evening, "teaching", False, said)
