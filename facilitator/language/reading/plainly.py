"""Reads sentences that were written to be one phrase each: those of a gloss, or of a guess that is put to the table."""

from collections.abc import Iterable

from facilitator.language.grammar.exact import Matcher, OwnWords
from facilitator.language.grammar.phrases import Choices, Grammar
from facilitator.language.grammar.sound import apart
from facilitator.language.reading.expectation import ANSWER
from facilitator.language.reading.phrasebook import Saying, Tier
from facilitator.language.reading.reader import Intent, Reading

_ANSWER_WORDS, _HOMOPHONE_WORDS = 5, 3


def read_plain(grammar: Grammar, sentences: Iterable[tuple[str, str]], addressed: bool) -> Reading | None:
    """From (move, sentence) pairs. None if the grammar does not read every one, whole, as that move."""
    text, intents = "", []
    for move, sentence in sentences:
        matcher = Matcher(grammar, sentence)
        phrases = tuple(each for each in grammar.phrases if each.intent == move)
        whole = [match for match in matcher.at(0, phrases) if match.end == len(matcher.words)]
        if not whole:
            return None
        match = min(whole, key=lambda each: (each.phrase.closing, each.free_words, _is_weak(each.phrase)))
        assert isinstance(match.phrase, Saying)
        text += ". " * bool(text)
        free = [value for _, value in match.fills if isinstance(value, OwnWords)]
        span = (len(text), len(text) + len(sentence))
        intents.append(
            Intent(match.phrase, match.fills, addressed, False, span, free[-1] if free else "", glossed=True)
        )
        text += sentence
    return Reading(text, tuple(intents), addressed, opens=True, whole=True) if intents else None


def read_answer(grammar: Grammar, text: str, addressed: bool) -> Reading | None:
    """The answer to an open question, among a few other words ("um, make it two") or spelled as a homophone ("To")."""
    matcher, phrases = Matcher(grammar, text), tuple(each for each in grammar.phrases if each.intent == ANSWER)
    keys = matcher.keys
    if not 0 < len(keys) <= _ANSWER_WORDS or "?" in text or not {"not", "no"}.isdisjoint(keys):
        return None
    choices = (each for source in grammar.lists.values() if isinstance(source, Choices) for each in source.all)
    alike = {each.written for each in choices if len(keys) <= _HOMOPHONE_WORDS and not apart(each.written, text)}
    found = [match for at in range(len(keys)) for match in matcher.at(at, phrases) if not match.free_words]
    widest = [a for a in found if not any(b.start <= a.start and a.end <= b.end and b.fills != a.fills for b in found)]
    said = {text[matcher.words[each.start].start : matcher.words[each.end - 1].end] for each in widest or found[:1]}
    readings = (read_plain(grammar, [(ANSWER, each)], addressed) for each in sorted(said or alike))
    distinct = {each.meaning: each for each in readings if each}
    return distinct.popitem()[1] if len(distinct) == 1 else None


def _is_weak(phrase: object) -> bool:
    return isinstance(phrase, Saying) and phrase.tier in (Tier.FOLLOWS, Tier.PROPOSED)
