"""Asks whether words such as “off the record” were meant, or were the story's own."""

from facilitator.language.dialogue.meanings import QUESTION_LASTS_LINES, QUESTION_LASTS_S, Context, Moves, When
from facilitator.language.dialogue.understanding import Understanding
from facilitator.session.effects import Result
from facilitator.session.evening import Doubt, Evening
from facilitator.session.reply import Reply
from facilitator.text import listed

_WOULD = {
    "x_card": "play the X card on the line before it",
    "forget": "forget that stretch of talk",
    "off_record": "go off the record",
}


def standing(doubt: Doubt | None, now: When) -> Doubt | None:
    """It lapses like any question."""
    return doubt if doubt and doubt.asked.within(now, QUESTION_LASTS_S, QUESTION_LASTS_LINES) else None


def raised(evening: Evening, understood: Understanding) -> Result | None:
    moot = ("off_record",) if evening.privacy.was("off_record", evening.spoken) else ()
    if not (asked := tuple(each for each in understood.doubted if each.intent.name not in moot)):
        return None
    question = f"I have not stored that line. Shall I {listed(_WOULD[each.intent.name] for each in asked)}? Yes or no."
    otherwise = understood.meaning if isinstance(understood.meaning, Moves) else None
    doubt = Doubt(question, evening.now, evening.spoken, asked, otherwise)
    return Result(evening.but(doubt=doubt, context=Context()), Reply("asked", question, unkept=True))
