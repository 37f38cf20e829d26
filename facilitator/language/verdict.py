"""Chooses among the free transcript and the candidates that were scored against the audio."""

from collections.abc import Callable
from dataclasses import dataclass

from facilitator.language.reader import Reading
from facilitator.utterance import Utterance

# Scores are log-probabilities, relative to the free transcript.
ACTS_ADDRESSED = -12.0
ACTS_UNADDRESSED = -4.0
WORTH_ASKING = -20.0
WORTH_OFFERING = -8.0
CLEAR_LEAD = 1.0
# A slot that takes any word fits any mishearing, so it has to fit much better than a listed word.
UNLISTED = -8.0


@dataclass(frozen=True)
class Verdict:
    reading: Reading
    sure: bool = True


def judge(utterance: Utterance, read: Callable[[str], Reading]) -> Verdict:
    free = read(utterance.text)
    if not utterance.candidates or free.withdrawn:
        return Verdict(free)
    scored = [(0.0, free), *((each.score, read(each.text)) for each in utterance.candidates)]
    ranked = sorted(((_weighed(*each), each[1]) for each in scored if each[1].intents), key=lambda each: -each[0])
    if not ranked:
        return Verdict(next((each for score, each in scored if each.addressed and score >= ACTS_UNADDRESSED), free))
    score, best = ranked[0]
    same = [each for near, each in ranked if each.meaning == best.meaning and near >= score + ACTS_UNADDRESSED]
    best = next((each for each in same if each.addressed), best)
    lead = score - next((rival for rival, each in ranked if each.meaning != best.meaning), float("-inf"))
    if best is not free and score < (WORTH_ASKING if best.addressed else WORTH_OFFERING):
        return Verdict(free)
    acts = best is free or score >= (ACTS_ADDRESSED if best.addressed else ACTS_UNADDRESSED)
    return Verdict(best, acts and lead >= CLEAR_LEAD)


def _weighed(score: float, reading: Reading) -> float:
    loose = not reading.complete or any(intent.doubt or intent.get("unlisted") for intent in reading.intents)
    return score + UNLISTED * loose
