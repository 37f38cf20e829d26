"""Whether narration is in a mood that the table's tone rules out."""

import re
from functools import cache
from typing import NamedTuple

import numpy as np

from facilitator.advice.banks import bank
from facilitator.advice.briefs import Overheard
from facilitator.advice.builtin.meaning import Meaning
from facilitator.advice.reading import stem, stems, words
from facilitator.advice.verdict import CLEAR, Ruling

_REFUSED = re.compile(r"\b(?:no|not|never|nothing|without)\b[^,.;]*", re.I)
_DOUBT_PER_WORD, _MOST_WORDS = 1.8, 2
_DOUBT_PER_NEARNESS = 14
_BENEFIT = 1.2


class Clash(NamedTuple):
    mood: str
    ruling: Ruling


def clashes(heard: Overheard, meaning: Meaning) -> list[Clash]:
    """One for each mood that is ruled out, however unlike it the narration is."""
    return [Clash(mood, _ruling(mood, heard, meaning)) for mood in _barred(heard.tone)]


@cache
def _stems(mood: str, part: str) -> frozenset[str]:
    return frozenset(map(stem, bank("tones")["moods"][mood][part].split()))


def _barred(tone: str) -> list[str]:
    """ "Dark comedy" asks for jokes and for gore, and "nothing silly" rules silliness out."""
    refused, wanted = stems(" ".join(_REFUSED.findall(tone))), stems(_REFUSED.sub("", tone).replace("-", " "))
    return [
        mood
        for mood in bank("tones")["moods"]
        if refused & _stems(mood, "wanted_by")
        or (wanted & _stems(mood, "barred_by") and not wanted & _stems(mood, "wanted_by"))
    ]


def _ruling(mood: str, heard: Overheard, meaning: Meaning) -> Ruling:
    entry, world = bank("tones")["moods"][mood], stems(f"{heard.setting} {' '.join(heard.facts)}")
    telling = {stem(word) for word in words(heard.story.replace("-", " "))} & _stems(mood, "words") - world
    said = meaning.said([heard.story])[0]
    like, plain = (
        np.sort(meaning.banked(each) @ said)[-3:].mean() for each in (entry["lines"], bank("tones")["plain"])
    )
    doubt = _DOUBT_PER_WORD * min(len(telling), _MOST_WORDS) + _DOUBT_PER_NEARNESS * float(like - plain) - _BENEFIT
    return worded(mood, heard, doubt)


def worded(mood: str, heard: Overheard, doubt: float) -> Ruling:
    entry = bank("tones")["moods"][mood]
    verb = "sounds" if doubt >= CLEAR else "may be"
    return Ruling(doubt, f'It {verb} too {mood} for the tone, "{heard.tone}".', entry["remedy"])
