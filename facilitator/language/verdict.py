"""Chooses among the free transcript and the candidates that were scored against the audio.

A score is the log of how much likelier the audio is under a candidate than under the transcript. What is known
beforehand is added to it here: that people finish their commands, and mostly make the moves that the game awaits.
"""

from collections.abc import Callable
from dataclasses import dataclass

from facilitator.grammar.sound import apart
from facilitator.grammar.words import split
from facilitator.language.reader import Reading
from facilitator.utterance import Utterance

ACTS_ADDRESSED = -14.0
WORTH_ASKING = -20.0
ACTS_UNADDRESSED = -3.0
WORTH_OFFERING = -11.0
CLEAR_LEAD = 1.0
# A slot that takes any word fits any mishearing, and so does half a move: they must fit much better than a whole one.
LOOSE = -8.0
FREE_TEXT = -3.0
STRAY_WORD = -2.0
MAX_STRAY_WORDS = 3
UNEXPECTED = -1.0
# "I'm not dropping out" is one small word from a move.
UNDENIED = -5.0
# Small, so that it settles only what the audio leaves open: a move that was clearly said is refused, not bent.
AGAINST_THE_RULES = -2.5
_CONTENDS = 6.0


@dataclass(frozen=True)
class Verdict:
    reading: Reading
    sure: bool = True


@dataclass(frozen=True)
class Effect:
    """What a reading would do."""

    what: object
    """Equal for readings that would do the same."""
    allowed: bool = True


@dataclass(frozen=True)
class _Entry:
    reading: Reading
    heard: float
    weighed: float
    effect: Effect


def judge(utterance: Utterance, read: Callable[[str], Reading], effect: Callable[[Reading], Effect]) -> Verdict:
    free = read(utterance.text)
    if not utterance.candidates or free.withdrawn:
        return Verdict(free)
    scored = [(0.0, free), *((each.score, read(each.text)) for each in utterance.candidates)]
    if free.only_wake_word:
        scored = [each for each in scored if each[0] >= ACTS_UNADDRESSED]
    if not (ranked := _ranked(scored, effect)):
        return Verdict(next((each for score, each in scored if each.addressed and score >= ACTS_UNADDRESSED), free))
    alike = [each for each in ranked if each.effect == ranked[0].effect]
    best = next((each for each in alike if each.reading.addressed and each.heard >= ACTS_UNADDRESSED), alike[0])
    rivals = [each for each in ranked if each.effect != best.effect]
    lead = alike[0].weighed - rivals[0].weighed if rivals else float("inf")
    if not best.reading.addressed:
        heard = max(each.heard for each in alike) + UNDENIED * (_denies(free) and not _denies(best.reading))
        return (
            Verdict(best.reading, heard >= ACTS_UNADDRESSED and lead >= CLEAR_LEAD)
            if heard >= WORTH_OFFERING
            else Verdict(free)
        )
    # With no wake word in the transcript, a poor score casts doubt on the wake word too.
    called = any(each.addressed and score >= ACTS_UNADDRESSED for score, each in scored) or _sounds_called(
        utterance, best.reading
    )
    if best.heard < (WORTH_ASKING if called else WORTH_OFFERING):
        return Verdict(free)
    return Verdict(best.reading, best.heard >= (ACTS_ADDRESSED if called else ACTS_UNADDRESSED) and lead >= CLEAR_LEAD)


def _denies(reading: Reading) -> bool:
    return any(word.key in ("not", "never") for word in split(reading.text))


def _sounds_called(utterance: Utterance, reading: Reading) -> bool:
    wake = reading.text[: reading.intents[0].span[0]]
    words = split(utterance.text)[:4]
    return any(apart(wake, utterance.text[: word.end]) <= 0.3 * apart(wake, "") for word in words)


def _ranked(scored: list[tuple[float, Reading]], effect: Callable[[Reading], Effect]) -> list[_Entry]:
    """The readings that hold a phrase and are in contention, likeliest first."""
    weighed = [(score + _prior(reading), score, reading) for score, reading in scored if reading.intents]
    top = max((each[0] for each in weighed), default=0)
    entries = []
    for value, score, reading in weighed:
        if value >= top - _CONTENDS:
            does = effect(reading)
            entries.append(_Entry(reading, score, value + AGAINST_THE_RULES * (not does.allowed), does))
    return sorted(entries, key=lambda each: -each.weighed)


def _prior(reading: Reading) -> float:
    intents = reading.intents
    loose = not reading.complete or any(intent.doubt or intent.get("unlisted") for intent in intents)
    free_text = any(intent.free_text for intent in intents)
    return (
        (LOOSE if loose else FREE_TEXT * free_text)
        + STRAY_WORD * min(stray_words(reading), MAX_STRAY_WORDS)
        + UNEXPECTED * (not intents[0].saying.expected)
    )


def stray_words(reading: Reading) -> int:
    """Those after the first phrase that belong to none. Narration counts too, but alike for every reading."""
    spans = [intent.span for intent in reading.intents]
    later = [word for word in split(reading.text) if word.start >= spans[0][0]]
    return sum(not any(start <= word.start < end for start, end in spans) for word in later)
