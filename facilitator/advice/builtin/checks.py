"""The built-in adviser's checks."""

import re
from collections.abc import Mapping

import numpy as np

from facilitator.advice.briefs import Check, Genre, Limits, Manner
from facilitator.advice.builtin import genre, tone
from facilitator.advice.builtin.meaning import Meaning
from facilitator.advice.reading import clipped
from facilitator.advice.verdict import CLEAR, Ruling
from facilitator.minilm import unit
from facilitator.text import straight_quotes

_NOT_YET = re.compile(
    r"\b(?:if|unless|try|tries|trying|wants?|hope|hoping|could|would|might|almost|nearly|threaten\w*|not|never|before)\b"
    r"|'ll\b|n't\b",
    re.I,
)
_DOUBT_PER_NEARNESS = 40


def judge(brief: Check, meaning: Meaning) -> Ruling:
    if isinstance(brief, Genre):
        return with_tone(genre.judge(brief.heard, meaning), brief, meaning)
    if isinstance(brief, Manner):
        return manner_verdict(brief, manners(brief.examples, brief.heard.story, meaning))
    return _limits(brief)


def with_tone(ruling: Ruling, brief: Genre, meaning: Meaning) -> Ruling:
    """Or a doubt about the tone, if that is greater."""
    doubts = [clash.ruling for clash in tone.clashes(brief.heard, meaning) if clash.ruling.doubt > 0]
    return max([ruling, *doubts], key=lambda each: each.doubt)


def manners(by_manner: Mapping[str, list[str]], text: str, meaning: Meaning) -> dict[str, float]:
    """How like each manner the text is, as rough log odds."""
    said = meaning.said([text])[0]
    scores = {}
    for manner, examples in by_manner.items():
        vectors = meaning.banked(examples)
        nearest = np.sort(vectors @ said)[-2:].mean()
        scores[manner] = _DOUBT_PER_NEARNESS * float(nearest + unit(vectors.mean(axis=0)) @ said) / 2
    return scores


def manner_verdict(brief: Manner, scores: dict[str, float]) -> Ruling:
    wanted = max(brief.wanted, key=scores.__getitem__)
    others = [manner for manner in scores if manner not in brief.wanted]
    other = max(others, key=scores.__getitem__, default=None)
    if other is None or scores[wanted] > scores[other]:
        return Ruling(scores[other] - scores[wanted] if other else -CLEAR, f"That sounds like {wanted.title()}.")
    if scores[wanted] == scores[other]:
        return Ruling(0, "Nothing in it points either way.", brief.remedy)
    reason = f"That sounds more like {other.title()} than {wanted.title()}."
    return Ruling(scores[other] - scores[wanted], reason, brief.remedy)


def _limits(brief: Limits) -> Ruling:
    for sentence in re.split(r"[.!?]", straight_quotes(brief.heard.story)):
        for limit in brief.limits:
            found = limit.pattern.search(sentence)
            if found and (brief.stated or not _NOT_YET.search(sentence[: found.start()])):
                return Ruling(CLEAR + 1, f'"{clipped(found[0], 80)}" {limit.reason}.', limit.remedy)
    return Ruling(-CLEAR / 2, "Nothing in it is settled too soon.")
