"""A move from one player's phone can land in the middle of what another is saying, and must not cut that off."""

from collections.abc import Sequence
from dataclasses import replace

from facilitator.core.game import Command
from facilitator.language.dialogue.meanings import Context
from facilitator.session import moves
from facilitator.session.effects import Result, Write
from facilitator.session.evening import Evening, Overtaken
from facilitator.session.reply import Reply
from facilitator.session.storage.journal import Stepped

_BUILT_ON = "A move from a phone has built on that one. Say “undo” for each, and then the whole move again."


def carried_on(before: Evening, after: Evening, commands: Sequence[Command]) -> Evening:
    """After a phone's move. A question or an offer stays open, and the last spoken move can still be put right."""
    context, earlier = before.context, before.correctable
    spoken = earlier.game if earlier else before.game
    waiting = [each.attempt for each in (context.question, context.offer) if each]
    speakers = {attempt.voice.known for attempt in (context.last, *waiting) if attempt}
    speakers |= {each.player for each in spoken.last.commands} if spoken.last and context.last_made else set()
    if not all(waiting) or any(each.player is None or each.player in speakers for each in commands):
        return after.but(context=Context())
    since = (*(earlier.since if earlier else ()), tuple(commands))
    overtaken = Overtaken(context.last, spoken, since) if context.last and context.last_made else None
    if not overtaken and any(attempt and attempt.replaces_last for attempt in waiting):
        return after.but(context=Context())
    # The tap does not count as a line of talk.
    moved = replace(context.moved, line=context.moved.line + 1)
    return after.but(context=replace(context, moved=moved), overtaken=overtaken)


def corrected(evening: Evening, overtaken: Overtaken, commands: Sequence[Command]) -> Result:
    """Takes back the phones' moves, puts the spoken one right, and makes them again."""
    result = moves.make(evening.but(game=overtaken.game), commands, replaces_last=True)
    if result.reply.outcome != "acted":
        return replace(result, evening=evening)
    for tapped in overtaken.since:
        again = moves.make(result.evening, tapped)
        if again.reply.outcome != "acted":
            return Result(evening, Reply("refused", _BUILT_ON, refusal="built_on"))
        said = again.reply.said and f"As before: {again.reply.said}"
        result = result.then(replace(again, reply=replace(again.reply, said=said)))
    undoings = (Write(Stepped(kind="undo", line=evening.line)) for _ in overtaken.since)
    return replace(result, effects=(*undoings, *result.effects))
