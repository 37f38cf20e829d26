"""Chooses among the free transcript and the candidates that were scored against the audio.

A score is the log of how much likelier the audio is under a candidate than under the transcript. What is known
beforehand is added to it here: that people finish their commands, and mostly make the moves that the game awaits.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

from facilitator.language.grammar.sound import apart
from facilitator.language.grammar.words import JOINS, split, spoken
from facilitator.language.reading.reader import Reading
from facilitator.utterance import Utterance

ACTS_ADDRESSED = -11.0
ACTS_INFERRED = -7.0
"""Where only a second listening found the wake word."""
WORTH_ASKING = -20.0
ACTS_UNADDRESSED = -3.0
WORTH_OFFERING = -11.0
CLEAR_LEAD = 1.0
LEAD_PER_POINT = 0.3
"""The worse the best fits, the further ahead of its nearest rival it must be."""
# A slot that takes any word fits any mishearing, and so does half a move: they must fit much better than a whole one.
LOOSE = -8.0
FREE_TEXT = -4.0
STRAY_WORD = -2.0
MAX_STRAY_WORDS = 3
UNEXPECTED = -1.0
# "I'm not dropping out" is one small word from a move.
UNDENIED = -5.0
# Whisper leans so far to "will" that a real "won't" often scores this much under it.
WONT_AS_WILL = -7.5
# Small, so that it settles only what the audio leaves open: a move that was clearly said is refused, not bent.
AGAINST_THE_RULES = -2.5
_CONTENDS = 6.0
_WAKE_WORD_APART, _MISHEARD_APART = 0.35, 0.6
_OPENING_WORDS = 5


@dataclass(frozen=True)
class Verdict:
    reading: Reading
    sure: bool = True
    near: bool = True
    """It is the transcript, or fits the audio nearly as well."""
    contested: bool = False
    """Another move fits the audio about as well."""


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


def judge(
    utterance: Utterance, read: Callable[[str], Reading], effect: Callable[[Reading], Effect], wake_word: str
) -> Verdict:
    free = read(utterance.text)
    if not utterance.candidates or free.withdrawn:
        return Verdict(free)
    scored = _read_contenders(utterance, free, read)
    # After a second listening, the transcript has a score of its own.
    called = [each for score, each in scored if each.addressed and score >= min(ACTS_UNADDRESSED, scored[0][0])]
    evident = free.addressed or any(each.addressed for score, each in scored if score >= ACTS_UNADDRESSED)
    acts = ACTS_ADDRESSED if evident or _sounds_called(utterance.text, wake_word) else ACTS_INFERRED if called else None
    if free.only_wake_word:
        scored = [each for each in scored if each[0] >= ACTS_UNADDRESSED]
    ranked = _ranked(scored, effect)
    if ranked and (half := _broken_off(scored, ranked[0])):
        return Verdict(half)
    verdict = _chosen(ranked, free, acts) if ranked else None
    if verdict and _may_be_denied(verdict.reading, ranked[0].heard, utterance):
        return replace(verdict, sure=False, contested=True)
    return verdict or Verdict(called[0] if called else free)


def _read_contenders(
    utterance: Utterance, free: Reading, read: Callable[[str], Reading]
) -> list[tuple[float, Reading]]:
    """Reading takes time, and nothing is ever added to a score, so those far behind are left unread."""
    scored = [(next((each.score for each in utterance.candidates if each.text == utterance.text), 0.0), free)]
    for candidate in sorted(utterance.candidates, key=lambda each: -each.score):
        top = max((score + _prior(reading) for score, reading in scored if reading.intents), default=-math.inf)
        if candidate.score < min(top - _CONTENDS, ACTS_UNADDRESSED):
            break
        scored.append((candidate.score, read(candidate.text)))
    return scored


def _chosen(ranked: list[_Entry], free: Reading, acts_addressed: float | None) -> Verdict | None:
    """Where nothing bears the wake word out, a move is judged as if it had none."""
    alike = [each for each in ranked if each.effect == ranked[0].effect]
    best = next((each for each in alike if each.reading.addressed and each.heard >= ACTS_UNADDRESSED), alike[0])
    heard = max(each.heard for each in alike)
    if best.reading.addressed and acts_addressed is not None:
        # Unexplained words between the wake word and the phrase are most likely the real command, misheard.
        acts = 0 if best.reading is not free and _words_before(best.reading) else acts_addressed
        mentions = WORTH_ASKING
    else:
        # A short phrase is not far from anything.
        acts, mentions = (
            ACTS_UNADDRESSED,
            max(WORTH_OFFERING, min(ACTS_UNADDRESSED, -1.2 * apart(best.reading.text, ""))),
        )
        heard += UNDENIED * (_denies(free) and not _denies(best.reading))
    if heard < mentions:
        return None
    # Free text is read back, so another spelling of it is nothing to ask about.
    rivals = (each for each in ranked if each.effect != best.effect and each.reading.shape != best.reading.shape)
    lead = alike[0].weighed - next((each.weighed for each in rivals), -math.inf)
    clear = lead >= CLEAR_LEAD - LEAD_PER_POINT * min(heard, 0)
    near = best.reading is free or heard >= ACTS_UNADDRESSED
    return Verdict(best.reading, heard >= acts and clear, near, contested=near and not clear)


def _broken_off(scored: list[tuple[float, Reading]], best: _Entry) -> Reading | None:
    """A broken-off "I rolled" is not "I roll", however much likelier a whole move is than half of one."""
    name, length = best.reading.intents[-1].name, apart(best.reading.text, "")
    for score, half in scored:
        other = half.intents and not half.complete and half.intents[-1].name != name
        if other and (score >= best.heard - CLEAR_LEAD or half is scored[0][1]) and length <= apart(half.text, ""):
            return half
    return None


def _may_be_denied(reading: Reading, heard: float, utterance: Utterance) -> bool:
    denials = (each.score for each in utterance.candidates if "won't" in each.text)
    return not _denies(reading) and max(denials, default=-math.inf) > heard + WONT_AS_WILL


def _words_before(reading: Reading) -> bool:
    between = reading.text[reading.wake_end or 0 : reading.intents[0].span[0]]
    return reading.wake_end is not None and not reading.opens and bool(split(between))


def _denies(reading: Reading) -> bool:
    return any(word.key in ("not", "never") for word in split(reading.text))


def _sounds_called(text: str, wake_word: str) -> bool:
    """Something in it sounds like the wake word, and is not that word spoken of."""
    return (found := _nearest_wake_word(text, wake_word)) is not None and 0 < found[0] <= _WAKE_WORD_APART


def without_wake_word(text: str, wake_word: str, addressed: bool, heard: bool) -> tuple[str, bool]:
    """The line with no wake word, even a misheard one, and whether it was addressed."""
    said, wake = split(text), spoken(wake_word)
    exact = (at for at in range(len(said)) if tuple(word.key for word in said[at : at + len(wake)]) == wake)
    if (at := next(exact, None)) is not None:
        found = (0.0, said[at].start, said[at + len(wake) - 1].end) if addressed else None
    else:
        opening = text[: said[:_OPENING_WORDS][-1].end] if said and heard else ""
        found = _nearest_wake_word(opening, wake_word)
    if not found or found[0] > (_MISHEARD_APART if addressed else _WAKE_WORD_APART) or (found[1] and not addressed):
        return text, addressed
    before, after = text[: found[1]].rstrip(", "), text[found[2] :]
    return (f"{before}{after}" if before else after.lstrip(" ,.:;!?…—–-")), True


def _nearest_wake_word(text: str, wake_word: str) -> tuple[float, int, int] | None:
    """The share of its sounds in which the likest stretch differs from the wake word, and where that stretch lies."""
    words, length = split(text), apart(wake_word, "") or 1
    spans = ((word.start, last.end) for at, word in enumerate(words) for last in words[at : at + 4])
    return min(((apart(wake_word, text[start:end]) / length, start, end) for start, end in spans), default=None)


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
    """Those that belong to no phrase, from the wake word or the first phrase on. Narration counts alike for all."""
    spans = [intent.span for intent in reading.intents]
    begins = min(spans[0][0], reading.wake_end or spans[0][0])
    later = [word for word in split(reading.text) if word.start >= begins and word.key not in JOINS]
    return sum(not any(start <= word.start < end for start, end in spans) for word in later)
