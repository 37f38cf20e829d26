"""Erasing talk, going off the record, and breaks. Each counts from when it was spoken: `evening.spoken`."""

from facilitator.language.dialogue.meanings import Request
from facilitator.session import guidance, x_card
from facilitator.session.effects import DropAdvice, Erase, Result, answered, preferring
from facilitator.session.evening import Evening
from facilitator.session.privacy import Reason, Span
from facilitator.session.reply import Reply
from facilitator.text import joined

_OFF_RECORD = (
    "Off the record: no talk is stored or sent until “back on the record”. "
    "Moves still count, and words that you give to one are kept with it."
)
_HOW = (
    "“X card” erases the latest words of a player's own, and needs no reason. “Forget the last two minutes” erases a "
    "stretch. “Off the record” stops the transcript. None of them needs the wake word."
)


def card(evening: Evening, request: Request) -> Result:
    return x_card.said(evening)


def forget(evening: Evening, request: Request) -> Result:
    seconds = int(request.intent.get("minutes", 0)) * 60 + int(request.intent.get("seconds", 0))
    stretch = Span(evening.spoken.start_s - seconds, evening.spoken.start_s)
    evening = _without_lines_of(evening, stretch).without_echoes().but(privacy=evening.privacy.erasing(stretch))
    reply = Reply("answered", unkept=True, erases=True)
    return Result(evening, reply, (Erase(during=stretch, counted=True), DropAdvice()))


def off_record(evening: Evening, request: Request) -> Result:
    return switched(evening, "off_record", True, _OFF_RECORD)


def on_record(evening: Evening, request: Request) -> Result:
    result = switched(evening, "on_break", False)
    return result.then(switched(result.evening, "off_record", False, "Back on the record."))


def take_break(evening: Evening, request: Request) -> Result:
    said = f"A break: nothing is stored until you say “{evening.preferences.wake_word}, we're back”."
    return switched(evening, "on_break", True, said)


def end_break(evening: Evening, request: Request) -> Result:
    result = switched(evening, "on_break", False)
    still = result.evening.privacy.private and "We are still off the record."
    return result.then(answered(result.evening, joined("Welcome back.", still, guidance.guide(result.evening).task)))


def about_care(evening: Evening, request: Request) -> str:
    privacy = evening.privacy
    now = "on a break" if privacy.now("on_break") else "off the record" if privacy.private else "on the record"
    return f"We are {now}. {_HOW}"


def switched(evening: Evening, reason: Reason, on: bool, said: str = "") -> Result:
    """The line that opens or ends a private stretch lies inside it."""
    spoken, was = evening.spoken, evening.privacy
    privacy = was.switched(reason, on, spoken.start_s if on else spoken.end_s)
    changed = privacy.stretches(reason) != was.stretches(reason)
    evening = (evening.without_echoes() if changed else evening).but(privacy=privacy)
    result = preferring(evening, reason, privacy.now(reason), said)
    if not (on and changed):
        return result
    if spoken.end_s < evening.now_s:
        # It was recognised, or confirmed, only after later talk had been stored.
        stretch = next(each for each in privacy.stretches(reason) if each.end_s >= spoken.start_s)
        late = Span(spoken.start_s, stretch.end_s)
        erased = Result(_without_lines_of(result.evening, late), Reply("narration", erases=True), (Erase(during=late),))
        result = result.then(erased)
    return result.doing(DropAdvice())


def _without_lines_of(evening: Evening, stretch: Span) -> Evening:
    return evening.but(own_lines=tuple(e for e in evening.own_lines if not stretch.start_s < e.start_s < stretch.end_s))
