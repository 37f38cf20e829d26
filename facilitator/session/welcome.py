"""What comes before and beside the game at a microphone: a sound check, consent, the tone, and learning voices."""

from dataclasses import replace
from typing import Any

from facilitator.language.dialogue.meanings import Moves, Request
from facilitator.language.dialogue.understanding import Understanding
from facilitator.language.reading import passage
from facilitator.session import guidance
from facilitator.session.effects import Enrol, Result, answered
from facilitator.session.evening import Evening
from facilitator.session.reply import Reply
from facilitator.session.requests import care

_ANSWERS = ("yes", "no", "skip", "hello")


def start(evening: Evening) -> Result:
    """Until the table has agreed, it is off the record."""
    return care.switched(_with(evening, step="microphone"), "off_record", True)


def expected(evening: Evening) -> tuple[str, ...]:
    if _before_consent(evening):
        return _ANSWERS
    return ("skip",) if guidance.of_welcome(evening) else ()


def passed_by(evening: Evening, understood: Understanding) -> Evening:
    """A table that starts to play, or says itself what is to be recorded, is not asked."""
    decides = any(each.intent.name in ("on_record", "off_record") for each in understood.care)
    skips = _before_consent(evening) and (decides or isinstance(understood.meaning, Moves))
    return _with(evening, step="tone") if skips else evening


def hear(evening: Evening, said: str, understood: Understanding, with_sound: bool) -> Result | None:
    """None if the utterance is not for the welcome."""
    meaning, welcome = understood.meaning, evening.welcome
    asked = meaning.intent.name if isinstance(meaning, Request) else None
    for_others = understood.reading.addressed and asked not in _ANSWERS
    if welcome.to_learn and evening.view:
        text = evening.games[evening.view.game].dialect.wording.passage
        if isinstance(meaning, Request) and asked == "skip":
            return _next_voice(evening, "Skipped.", () if meaning.intent.get("all") else welcome.to_learn[1:])
        # The passage holds the wake word and moves, since those are what a voice must be known by.
        if with_sound and (not for_others or passage.is_from(text, said)):
            enrol = Enrol(welcome.to_learn[0], goes_on=passage.stops_short(text, said))
            return Result(evening, Reply("narration", unkept=True), (enrol,))
    if welcome.step == "tone" and asked == "skip":
        return answered(_with(evening, step=None), "No tone for now. It can be set at any time.")
    if welcome.step == "microphone" and not for_others:
        question = f"I heard “{understood.words}”. {guidance.CONSENT.task}"
        return Result(_with(evening, step="consent"), Reply("asked", question, unkept=True))
    if _before_consent(evening) and asked in ("yes", "no", "skip"):
        kept = "The evening is transcribed from here on." if asked == "yes" else "Only the moves will be kept."
        result = care.switched(_with(evening, step="tone"), "off_record", asked != "yes")
        return replace(result, reply=Reply("answered", kept, unkept=True))
    return None


def enrolled(evening: Evening, needed_s: float) -> Result:
    """After an `Enrol`, which tells how much more of the voice is needed."""
    player, *others = evening.welcome.to_learn
    if needed_s > 0:
        said = f"Go on, {player}: about {max(round(needed_s), 1)} s more."
        return Result(evening, Reply("answered", said, unkept=True))
    return _next_voice(evening, f"I know {player}'s voice.", tuple(others))


def _next_voice(evening: Evening, done: str, to_learn: tuple[str, ...]) -> Result:
    said = f"{done} {f'Now {to_learn[0]}.' if to_learn else 'On with the game.'}"
    return Result(_with(evening, to_learn=to_learn), Reply("answered", said, unkept=True))


def _before_consent(evening: Evening) -> bool:
    return evening.welcome.step in ("microphone", "consent")


def _with(evening: Evening, **changes: Any) -> Evening:
    return evening.but(welcome=replace(evening.welcome, **changes))
