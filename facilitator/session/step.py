"""One thing happens to the evening: `step(evening, taken)` gives the next evening, a reply, and effects. No I/O."""

from collections.abc import Sequence
from dataclasses import replace

from facilitator.core.game import Command
from facilitator.core.table import PlayerRenamed
from facilitator.language import speech
from facilitator.language.dialogue.care import is_care
from facilitator.language.dialogue.meanings import Context, Meaning, Moves, Offer, Question, Remark, Request, Talk, When
from facilitator.session import (
    asking,
    doubts,
    keeping,
    moves,
    overtaking,
    requests,
    second_opinion,
    teaching,
    welcome,
    x_card,
)
from facilitator.session.effects import RenameVoice, Result, answered, preferring
from facilitator.session.evening import Evening, OwnLine
from facilitator.session.expectation import MAX_LINE_CHARS, Taken
from facilitator.session.privacy import Span
from facilitator.session.reply import Reply
from facilitator.session.requests import secrets

_TOO_LONG = f"A line has at most {MAX_LINE_CHARS:,} characters. Break it into several."


def step(evening: Evening, taken: Taken, with_sound: bool = False) -> Result:
    """For an utterance that was read against this evening."""
    now = When(evening.line + 1, taken.spoken.start_s)
    before = x_card.after_speech(_at(evening, taken.spoken), taken.spoken)
    before = before.but(context=before.context.at(now), doubt=doubts.standing(before.doubt, now))
    if len(taken.utterance.text) > MAX_LINE_CHARS:
        result = Result(before, Reply("refused", _TOO_LONG, refusal="line_too_long", unkept=True))
    else:
        result = _heed(welcome.passed_by(before, taken.understood), taken, with_sound)
    return second_opinion.sought(taken, keeping.of_utterance(before, taken, result))


def make(evening: Evening, commands: Sequence[Command], at_s: float, prepared: bool = False) -> Result:
    """For moves that were not said: from a phone, or `prepared` in a table file."""
    result = moves.make(_at(evening, Span(at_s, at_s)), commands, timed=not prepared)
    if result.reply.outcome != "acted":
        return result
    after = overtaking.carried_on(evening, result.evening, commands)
    if keeping.gives_text(result) and not prepared:
        after = x_card.with_own_line(after.but(tapped_s=None), OwnLine(at_s, after.line))
    result = replace(result, evening=after)
    return result if prepared else teaching.after_move(result)


def tap(evening: Evening, at_s: float) -> Result:
    """For the X card on a phone."""
    return x_card.tapped(_at(evening, Span(at_s, at_s)))


def wait_for(evening: Evening, unheard_s: tuple[float, ...]) -> Result:
    """For news of which speech is still to be recognised."""
    return x_card.settled(evening.but(unheard_s=unheard_s))


def lose(evening: Evening, start_s: float) -> Result:
    """For speech that will never be recognised. An X card after it means that speech, and no line before."""
    evening = x_card.after_speech(_at(evening, Span(start_s, start_s)), Span(start_s, start_s))
    return Result(x_card.with_own_line(evening, OwnLine(start_s, evening.line, stored=False)))


def _at(evening: Evening, spoken: Span) -> Evening:
    return evening.but(line=evening.line + 1, spoken=spoken, now_s=max(evening.now_s, spoken.end_s))


def _heed(evening: Evening, taken: Taken, with_sound: bool) -> Result:
    """Care first, whatever else the line holds and whatever is going on."""
    understood = taken.understood
    meaning = understood.meaning
    if evening.doubt and isinstance(meaning, Request) and meaning.intent.name in ("yes", "no"):
        return _answer_doubt(evening, agreed=meaning.intent.name == "yes")
    result = _all(evening, understood.care)
    if question := doubts.raised(result.evening, understood):
        return result.then(question)
    if is_care(meaning):
        return result
    if not understood.care and (greeted := welcome.hear(evening, taken.utterance.text, understood, with_sound)):
        return greeted
    for_us = understood.reading.addressed or isinstance(meaning, Request)
    if evening.privacy.was("on_break", taken.spoken) and not for_us:
        return result
    return result.then(_act(result.evening, meaning))


def _all(evening: Evening, asked: Sequence[Request]) -> Result:
    result = Result(evening)
    for request in asked:
        result = result.then(requests.answer(result.evening, request))
    return result


def _answer_doubt(evening: Evening, agreed: bool) -> Result:
    doubt, evening = evening.doubt, evening.but(doubt=None)
    assert doubt is not None
    if not agreed:
        return _move(evening, doubt.otherwise) if doubt.otherwise else answered(evening, "All right: on we go.")
    result = _all(evening.but(spoken=doubt.spoken), doubt.requests)
    return replace(result, evening=result.evening.but(spoken=evening.spoken), reply=replace(result.reply, unkept=True))


def _act(evening: Evening, meaning: Meaning) -> Result:
    context = evening.context
    match meaning:
        case Talk():
            return Result(evening)
        case Offer():
            # An offer shows words that nobody has addressed to us.
            quotes = any(intent.free_text for intent in meaning.attempt.reading.intents)
            if quotes and not evening.privacy.may_keep(evening.spoken):
                return Result(evening)
            offered = evening.but(context=replace(context, offer=meaning, offered=evening.now))
            return Result(offered, Reply("narration", offer=meaning.attempt.quoted))
        case Question():
            asked = evening.but(context=replace(context, question=meaning, asked=evening.now), doubt=None)
            return Result(asked, Reply("asked", meaning.text))
        case Remark():
            reply = Reply("refused" if meaning.refusal else "answered", meaning.text, refusal=meaning.refusal)
            return Result(evening.but(context=replace(context, question=None)), reply)
        case Request():
            # A yes or a no that comes too late may be to something else, so the question is put again.
            late = meaning.intent.name in ("yes", "no") and meaning.intent.addressed and not context.offer
            if late and (question := asking.standing(evening)):
                return _act(evening, question)
            result = requests.answer(evening, meaning)
            return result.then(_act(result.evening, meaning.offer)) if meaning.offer else result
        case Moves():
            return _move(evening, meaning)


def _move(evening: Evening, meaning: Moves) -> Result:
    if question := asking.before(evening, meaning):
        return _act(evening, question)
    if overtaken := evening.correctable if meaning.attempt.replaces_last else None:
        result = overtaking.corrected(evening, overtaken, meaning.commands)
    else:
        result = moves.make(evening, meaning.commands, meaning.attempt.replaces_last)
    reply, after = result.reply, result.evening
    made = reply.outcome == "acted"
    # Once the phones' moves have been made again, the last move is no longer this one.
    last = None if overtaken else meaning.attempt
    question = asking.after(after, evening, reply.refusal)
    after = after.but(
        context=Context(question, asked=after.now, last=last, last_made=made, moved=after.now),
        showing_phones=after.showing_phones and (after.view is None or after.view.phase == "setup"),
    )
    if not made:
        return replace(result, evening=after)
    if left := meaning.attempt.left:
        result = replace(result, reply=replace(reply, said=f"{reply.said} {speech.not_taken(left)}"))
    offered = after.on_offer.options if after.on_offer else ()
    if any(option.command and option.command["type"] == meaning.commands[-1].type for option in offered):
        after = after.but(shown=None)
    renamed = (RenameVoice(event.was, event.player) for event in reply.events if isinstance(event, PlayerRenamed))
    result = teaching.after_move(replace(result, evening=after).doing(*renamed))
    if sounds := moves.misheard_names(reply):
        after = result.evening
        known = {sound: sounds.get(name, name) for sound, name in after.preferences.sounds.items()} | sounds
        result = result.then(
            preferring(after, "sounds", {heard: name for heard, name in known.items() if heard != name})
        )
    if peeking := next((command.player for command in meaning.commands if command.peeks), None):
        result = result.then(secrets.show_to(result.evening, peeking))
    return result.then(requests.answer(result.evening, meaning.then)) if meaning.then else result
