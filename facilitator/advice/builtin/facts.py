"""Whether narration speaks, with no denial, of what a recorded fact denies."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from facilitator.advice.briefs import Overheard
from facilitator.advice.builtin.meaning import Meaning
from facilitator.advice.reading import content, singular, stem, stems
from facilitator.advice.verdict import CLEAR, Ruling

ABSENCE = re.compile(r"\b(?:no|not|nothing|nobody|none|never|without|cannot|unknown|extinct)\b|n't\b", re.I)
_NEGATION = re.compile(r"\b(?:no one|no|not|nothing|nobody|none|never|without|cannot)\b|n't\b", re.I)
_ENDED = re.compile(
    r"\b(?:dead|died|destroyed|gone|extinct|unknown|abolished|closed|vanished|lost|impossible|dried up|run dry"
    r"|(?:burn(?:ed|t) down)|(?:does|do) not exist)\b",
    re.I,
)
# Narration that keeps to a fact often speaks of it all the same.
_UNREAL = re.compile(
    r"\b(?:dream\w*|wish\w*|remember\w*|imagin\w+|pray\w*|hop(?:e|es|ing)|miss|used to|if|story|stories|tale|legend"
    r"|grave|funeral|ruins?|where|empty|try|tries|pretend\w*)\b",
    re.I,
)
_UNTELLING = stems(
    "exist allowed able known seen anyone anywhere year years long time last since ago place town village land world "
    "country kingdom city people person living left thing own owns tell use used carry grow day month single"
)
_SAME, _NEAR = 0.575, 0.5


class _Denial(NamedTuple):
    subject: list[str]
    """Of whom or what it is denied. Empty where that is everybody."""
    denied: list[str]


def contradictions(heard: Overheard, meaning: Meaning) -> Iterator[Ruling]:
    said = content(heard.story)[-40:]
    if not said or ABSENCE.search(heard.story) or _ENDED.search(heard.story):
        return
    for fact in heard.facts:
        subject, denied = _denial(fact)
        if not denied or (matches := _matches(denied, said, meaning))[-1] < _NEAR:
            continue
        # Most of what is denied must be there, and so must whoever it is denied of.
        is_whole = matches[-1] >= _SAME and matches[len(matches) // 2] >= _NEAR
        is_of_them = not subject or _matches(subject, said, meaning)[-1] >= _SAME
        doubt = CLEAR if is_whole and is_of_them and not _UNREAL.search(heard.story) else CLEAR / 4 if is_whole else 0
        if doubt:
            yield Ruling(doubt, f'It may go against a fact: "{fact}"', "Tell it as a rumour, or say what has changed.")


def _denial(fact: str) -> _Denial:
    def telling(text: str) -> list[str]:
        return [word for word in content(text) if stem(word) not in _UNTELLING]

    if ended := _ENDED.search(fact):
        return _Denial([], telling(fact[: ended.start()]))
    if negation := _NEGATION.search(fact):
        before, after = fact[: negation.start()], re.split(r"[,;]| (?:for|since|in) ", fact[negation.end() :])[0]
        # What "has no bell" is mostly where the whole story is, and so goes unsaid.
        is_a_person = not re.search(r"\b(?:has|have|is|are) $", before) or negation[0].casefold() != "no"
        return _Denial(telling(before) if is_a_person else [], telling(after) or telling(fact[negation.end() :]))
    return _Denial([], [])


def _matches(wanted: list[str], said: list[str], meaning: Meaning) -> list[float]:
    """For each wanted word, how near the narration comes to it, the least first."""
    nearness = (meaning.said(list(map(singular, wanted))) @ meaning.said(list(map(singular, said))).T).max(axis=1)
    spoken = set(map(stem, said))
    return sorted(1.0 if stem(word) in spoken else float(near) for word, near in zip(wanted, nearness, strict=True))
