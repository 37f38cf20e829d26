"""Tells a question from a move. It goes by the line's form alone, so that a replay needs no model to agree."""

import re
from typing import Literal

from facilitator.language.dialogue.care import is_care
from facilitator.language.dialogue.meanings import Meaning, Moves, Offer, Question, Request, Situation
from facilitator.language.dialogue.movers import Voice
from facilitator.language.grammar.words import ends_sentence, split
from facilitator.language.reading import phrasebook
from facilitator.language.reading.phrasebook import Tier
from facilitator.language.reading.reader import Intent, Reading

QUESTION = "rules_question"
Form = Literal["statement", "favour", "leave", "query", "question"]
"""A favour is "can you …?", leave is "can I …?", and a query is a statement with a question mark."""

# The reader may have taken a question for one of these, and no harm comes of asking the passages first.
_HARMLESS = frozenset(
    {QUESTION, "ask", "advise", "advise_again", "status", "whose_turn", "what_to_say", "repeat", "why", "hello", "peek"}
)
_LEAD = r"(?:(?:um|uh|er|erm|oh|hey|hi|okay|so|and|but|well|sorry|wait|hang on|right|now|then|also|just|please) )*"
_VERB = "(?:is|'s|are|am|was|were|do|does|did|can|could|will|would|should|shall|may|must|has|have)"
_WH = "(?:what|who|whom|whose|which|when|where|why|how)"
_KNOWING = (
    "(?:explain|tell (?:me|us)|remind|clarify|describe|define|teach|go over|(?:walk|talk) (?:me|us) through"
    "|help (?:me|us) understand)"
)
_FAVOUR = re.compile(
    rf"{_LEAD}(?:(?:can|could|would|will) you (?!(?:please |just )?(?:{_KNOWING}|(?:actually )?(?:see|hear|know)))"
    r"|how about |why (?:do not|not) (?:we|you) |shall we |let 's )"
)
_TAG = re.compile(r"(?:(?:can|could|would|will) you|shall we|okay|please|thanks)(?: please)? $")
_LEAVE = re.compile(rf"{_LEAD}(?:can|could|may) (?:i|we) ")
_ASKS = re.compile(
    rf"{_LEAD}(?:{_WH} (?:(?:\w+ ){{0,2}}{_VERB}|if|many|much|happens|now|next|\w+s) (?<! as )"
    rf"|{_VERB} (?:not )?(?:i|we|they|there|he|she|anyone|everyone) |(?:is|are|does) |do you "
    rf"|(?:(?:can|could|would|will) you (?:please |just )?)?{_KNOWING} "
    r"|i (?:do not (?:understand|get|know)|am (?:confused|not sure)|wonder|was wondering|forgot) "
    rf"(?:\w+ )?(?:{_WH}|if|whether|about|the) )"
)
# "What I want is the key", "when she was young".
_NO_QUESTION = re.compile(rf"{_LEAD}{_WH} (?:i|we|you|he|she|they|it|the|my|a) ")
_OPENS_A_QUESTION = re.compile(rf"{_LEAD}(?:{_WH}|{_VERB}) ")
_SHORT_QUERY = 4
_PLAINLY_MADE = 0.9


def form(text: str) -> tuple[Form, bool]:
    """That of the line's last sentence that is no statement, and whether a statement follows it."""
    words, forms, clauses = split(text), list[Form](), [""]
    for at, word in enumerate(words):
        clauses[-1] += f"{word.key} "
        if ends_sentence(words, at):
            forms.append(_form(clauses, "?" in word.after, word.after.startswith((".", "!"))))
            clauses = [""]
        elif word.pause:
            clauses.append("")
    last = next((each for each in reversed(forms) if each != "statement"), "statement")
    return last, bool(forms) and forms[-1] != last


def _form(clauses: list[str], marked: bool, stopped: bool) -> Form:
    whole = "".join(clauses)
    if len(clauses) > 1 and _TAG.fullmatch(clauses[-1]) and not (_ASKS.match(whole) and not _LEAVE.match(whole)):
        return "favour"
    # With no question mark, a later clause may be part of what is being dictated.
    for clause in (whole, *(reversed(clauses) if marked else clauses[1:2] * (not stopped))):
        if _FAVOUR.match(clause):
            return "favour"
        if _LEAVE.match(clause):
            return "favour" if "please " in whole else "leave"
        if not _NO_QUESTION.match(clause) and (_ASKS.match(clause) or (marked and _OPENS_A_QUESTION.match(clause))):
            return "question"
    return "query" if marked else "statement"


def asked(
    text: str, meaning: Meaning, reading: Reading, certainty: float, voice: Voice, situation: Situation
) -> tuple[Request, Reading] | None:
    """What a line that was addressed to us comes to, if it is a question. `text` has no wake word."""
    kind = form(text)[0]
    first = reading.intents[0] if reading.intents else None
    if not any(map(str.isalpha, text)) or reading.withdrawn:
        return None
    harmless = bool(first) and all(each.name in _HARMLESS for each in reading.intents)
    if first and harmless:
        set_phrase = reading.whole and not first.glossed and not isinstance(meaning, Question)
        if first.name != QUESTION and (set_phrase or kind == "statement"):
            return None
    elif kind in ("statement", "favour") or (first and _stands(text, first, meaning, reading, certainty)):
        return None
    saying = next(each for each in phrasebook.load(situation.games).sayings if each.intent == QUESTION)
    intent = Intent(saying, (("term", text),), True, span=(0, len(text)), free_text=text, glossed=True)
    otherwise = meaning if harmless and isinstance(meaning, Request) and meaning.intent.name != QUESTION else None
    request = Request(intent, speaker=voice.known, otherwise=otherwise, offer=_offer(meaning, kind, situation))
    return request, Reading(text, (intent,), addressed=True, opens=True, whole=True)


def _stands(text: str, first: Intent, meaning: Meaning, reading: Reading, certainty: float) -> bool:
    """Whether a move, or a request that does something, is meant although the line holds a question."""
    kind, goes_on = form(text)
    urgent = any(each.saying.tier == Tier.ALWAYS and not each.glossed for each in reading.intents)
    if urgent or (is_care(meaning) and kind != "question") or (kind == "query" and len(split(text)) <= _SHORT_QUERY):
        return True
    if first.glossed:
        return goes_on and certainty >= _PLAINLY_MADE
    phrase = reading.text[slice(*first.span)]
    said = form(f"{phrase}?" if reading.whole else phrase)[0]
    if said == "leave":
        # "Can we begin?" is a way to begin. "Can I …?" asks what the rules allow.
        return reading.whole and not (isinstance(meaning, Moves) and first.get("me"))
    # A set phrase that was said in so many words, and then a question of its own.
    alone = reading.whole or goes_on or (kind != "query" and reading.opens and not first.doubt)
    return said != "question" and alone


def _offer(meaning: Meaning, kind: Form, situation: Situation) -> Offer | None:
    """Whoever asks "can I …?" may well want to."""
    if kind == "question" or not isinstance(meaning, Moves) or meaning.attempt.replaces_last:
        return None
    return Offer(meaning.commands, meaning.attempt) if situation.foresee(meaning.commands, False) else None
