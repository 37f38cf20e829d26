"""Everything that can be asked of the facilitator that is not a move."""

from collections.abc import Callable
from dataclasses import replace

from facilitator.core.game import View, refuse
from facilitator.language import speech
from facilitator.language.dialogue.meanings import Request
from facilitator.session import teaching
from facilitator.session.effects import Result, answered
from facilitator.session.evening import Evening
from facilitator.session.requests import advice, care, questions, secrets, table, talking

Handler = Callable[[Evening, Request], Result | str]
"""A bare string is an answer that changes nothing."""


def _in_a_game(handler: Callable[[Evening, Request, View], Result | str]) -> Handler:
    def once_chosen(evening: Evening, request: Request) -> Result | str:
        if evening.view is None:
            return speech.refuse(refuse("no_game"), None, evening.games)
        return handler(evening, request, evening.view)

    return once_chosen


# By the request's name in the phrase files.
HANDLERS: dict[str, Handler] = {
    "x_card": care.card,
    "forget": care.forget,
    "off_record": care.off_record,
    "on_record": care.on_record,
    "take_break": care.take_break,
    "end_break": care.end_break,
    "about_care": care.about_care,
    "advise": _in_a_game(advice.advise),
    "advise_again": _in_a_game(advice.advise_again),
    "take": _in_a_game(advice.take),
    "quiet_checks": advice.quiet_checks,
    "rule_out": advice.rule_out,
    "end_evening": table.end_evening,
    "sounds_like": table.sounds_like,
    "wake_word": table.wake_word,
    "learn_voices": _in_a_game(table.learn_voices),
    "that_was": table.that_was,
    "forget_voices": table.forget_voices,
    "skip": lambda *_: "There is nothing to skip.",
    "peek": _in_a_game(secrets.peek),
    "hide": secrets.hide,
    "secret_aloud": _in_a_game(secrets.secret_aloud),
    "show_phones": secrets.show_phones,
    "undo": talking.undo,
    "redo": talking.redo,
    "yes": lambda *_: "No question is open. If you meant a move, say it again.",
    "no": talking.no,
    "hello": lambda *_: "I hear you.",
    "whose_turn": talking.whose_turn,
    "status": _in_a_game(talking.status),
    "what_to_say": talking.what_to_say,
    "repeat": talking.repeat,
    "why": talking.why,
    "ask": _in_a_game(questions.ask),
    "rules_question": lambda evening, request: questions.question(evening, request, answer),
    "how_to_play": questions.how_to_play,
    "teaching": teaching.switch,
}


def answer(evening: Evening, request: Request) -> Result:
    evening = evening.but(context=replace(evening.context, question=None))
    found = HANDLERS[request.intent.name](evening, request)
    return answered(evening, found) if isinstance(found, str) else found
