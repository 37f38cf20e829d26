"""Takes the requests for care out of a line. None waits on what else the line holds, and none crowds another out."""

import re
from dataclasses import replace
from typing import NamedTuple

from facilitator.language.dialogue.attempts import resolve
from facilitator.language.dialogue.meanings import Attempt, Meaning, Moves, Offer, Question, Request, Situation, Talk
from facilitator.language.dialogue.movers import Voice
from facilitator.language.reading import phrasebook
from facilitator.language.reading.care import Mention, mentions
from facilitator.language.reading.phrasebook import Tier
from facilitator.language.reading.reader import Intent, Reading
from facilitator.language.reading.verdict import without_wake_word
from facilitator.utterance import Utterance

CARE = frozenset(
    {"x_card", "forget", "off_record", "on_record", "take_break", "end_break", "rule_out", "forget_voices"}
)


class Heeded(NamedTuple):
    meaning: Meaning
    care: tuple[Request, ...] = ()
    doubted: tuple[Request, ...] = ()


def is_care(meaning: Meaning | None) -> bool:
    return isinstance(meaning, Request) and meaning.intent.name in CARE


def heeded(meaning: Meaning, reading: Reading, words: str, utterance: Utterance, situation: Situation) -> Heeded:
    """Given what the line was first taken for, and the words that were believed."""
    found = mentions(words, situation.wake_word) or mentions(utterance.text, situation.wake_word)
    phrases = _phrases(meaning, reading, words, utterance, {each.name for each in found})
    if not (found or phrases):
        return Heeded(meaning)
    rest = _rest(meaning, reading, utterance, situation)
    if any(each.stance == "asked about" for each in found):
        found = tuple(each for each in found if each.stance != "asked about")
        rest = _asked_about(reading, words, utterance, situation)
    # In "my stakes are that he talks off the record" they are the story's words, whoever is addressed.
    inside = [each for each in found if _in_free_text(each, rest, situation.wake_word)]
    doubted = [each for each in found if each.stance == "doubtful" or each in inside]
    if _free_texts(rest) and (cards := [each for each in found if each.name == "x_card" and each not in doubted]):
        # "My stakes are …, no, X card" takes back its own words, and may mean no others.
        doubted, rest = [*doubted, *cards], Talk()
    if found and _is_question(rest) and not re.search(r"[.!?] ", words):
        # "Can we go off the record?" wants it done, and not explained.
        rest = Talk()
    care = (*_requests([each for each in found if each not in doubted], situation), *phrases)
    return Heeded(care[0] if care and isinstance(rest, Talk) else rest, care, _requests(doubted, situation))


def _asked_about(reading: Reading, words: str, utterance: Utterance, situation: Situation) -> Request:
    """The passages may have a closer answer than the general one."""
    general = _request("about_care", situation)
    text, called = without_wake_word(words, situation.wake_word, reading.addressed, utterance.source == "heard")
    if not called or (reading.whole and [each.name for each in reading.intents] == ["about_care"]):
        return general
    intent = replace(_request("rules_question", situation, term=text).intent, free_text=text)
    return Request(intent, otherwise=general)


def _is_question(meaning: Meaning) -> bool:
    return isinstance(meaning, Request) and meaning.intent.name == "rules_question"


def _phrases(
    meaning: Meaning, reading: Reading, words: str, utterance: Utterance, mentioned: set[str]
) -> list[Request]:
    """Those that the grammar read. One that was recognised late still counts, since it says when it was spoken."""
    intents = reading.intents
    unsure = isinstance(meaning, Question | Offer | Talk) and words != reading.text
    if unsure and not (utterance.late and reading.addressed):
        return []
    asked = meaning.then if isinstance(meaning, Moves) else meaning
    if isinstance(asked, Request) and is_care(asked) and asked.intent.name not in (each.name for each in intents):
        # It was said in an earlier line, which this one confirms.
        intents = (asked.intent,)
    return [Request(intent) for intent in intents if intent.name in CARE - mentioned]


def _rest(meaning: Meaning, reading: Reading, utterance: Utterance, situation: Situation) -> Meaning:
    """What the line comes to without them."""
    others = tuple(intent for intent in reading.intents if intent.name not in CARE)
    if not others:
        return Talk()
    if len(others) == len(reading.intents):
        return Talk() if is_care(meaning) else meaning
    sure = isinstance(meaning, Moves | Request) and not utterance.late
    voice, heard = Voice(utterance.speaker, utterance.doubtful), utterance.source == "heard"
    return resolve(Attempt(replace(reading, intents=others), voice, heard, sure), situation)


def _free_texts(meaning: Meaning) -> list[str]:
    attempt = meaning.attempt if isinstance(meaning, Moves | Offer | Question) else None
    return [intent.free_text for intent in attempt.reading.intents if intent.free_text] if attempt else []


def _in_free_text(mention: Mention, rest: Meaning, wake_word: str) -> bool:
    return any(each.name == mention.name for text in _free_texts(rest) for each in mentions(text, wake_word))


def _requests(found: list[Mention], situation: Situation) -> tuple[Request, ...]:
    """One of each kind: "X card, X card!" is one card."""
    seconds = {each.name: max(other.seconds for other in found if other.name == each.name) for each in found}
    return tuple(_request(name, situation, seconds=amount) for name, amount in seconds.items())


def _request(name: str, situation: Situation, **fills: object) -> Request:
    saying = next(each for each in phrasebook.load(situation.games, None).sayings if each.intent == name)
    return Request(Intent(replace(saying, tier=Tier.ADDRESSED), tuple(fills.items()), addressed=True))
