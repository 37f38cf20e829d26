"""Options from the banks, ranked against the scene and filled with its own phrases."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache

import numpy as np

from facilitator.advice.briefs import OPTIONS, Choose, Each, Idea, Invent, Suggest, Weigh
from facilitator.advice.builtin import cast
from facilitator.advice.builtin.meaning import Meaning
from facilitator.advice.care import Care
from facilitator.advice.reading import SORTS, content, stems
from facilitator.advice.shapes import Option
from facilitator.minilm import Vectors, unit
from facilitator.text import capitalised, fold

_SLOT = re.compile(r"\{(\w+)\}")
_STORY_SLOT = re.compile(rf"(?:old_)?(?:{'|'.join((*SORTS, *cast.ROLES))})s?|somewhere|own_\w+")
_OWN_DEED = re.compile(r"\b(?:I|we)\b", re.I)
_CALLBACKS = {
    "person": "{hook}; bring back {phrase}",
    "creature": "{hook}; {phrase} returns",
    "place": "back at {phrase}, {hook}",
    "thing": "{hook}; {phrase} turns up again",
}
_BLANDNESS_WEIGHT = 0.6
_SHARED_WORDS_WEIGHT = 0.3
_NEAR_A_TOPIC = 0.66
_BEARS = 0.17
# What each of these adds to an idea's nearness, or takes from it.
_PER_PHRASE, _PER_REUSE, _PER_RANK = 0.24, 0.11, 0.05
_KIN, _LEANING, _MODEL, _SAME_GIST, _SEEN = 0.4, 0.15, 0.07, 0.07, 0.5
_NARROW, _NAMED = 0.09, 0.04


@dataclass(frozen=True)
class Hints:
    """What a language model has made of the scene."""

    nouns: Sequence[str] = ()
    """Those that matter most in it."""
    odds: Mapping[str, float] = field(default_factory=dict)
    """For each word of the ideas' gists: the log odds that it sums the scene up."""


_cue_stems = cache(stems)


def allowed(text: str, care: Care, meaning: Meaning) -> bool:
    """By its words, and by what they mean: 'spiders' rules out a tarantula."""
    if not care.allows(text):
        return False
    said = content(text)
    if meaning.by_words_alone or not (care.topics and said):
        return True
    return float((meaning.said(said) @ meaning.said(care.topics).T).max()) < _NEAR_A_TOPIC


def offer(brief: Suggest, hints: Hints, meaning: Meaning) -> list[Option]:
    if isinstance(brief, Each):
        return list(_for_each(brief, meaning))
    scene = _scene(brief, meaning)
    if isinstance(brief, Invent):
        options = _invented(brief, scene, hints, meaning)
    elif isinstance(brief, Choose):
        options = _chosen(brief, scene, hints, meaning)
    else:
        assert isinstance(brief, Weigh)
        options = _weighed(brief, scene, meaning)
    kept: dict[str, Option] = {}
    for option in options:
        if allowed(option.text, brief.heard.care, meaning):
            hook = option.hook if allowed(option.hook, brief.heard.care, meaning) else ""
            kept.setdefault(fold(option.text), option.but(hook=hook))
        if len(kept) == OPTIONS:
            break
    return list(kept.values())


def _scene(brief: Suggest, meaning: Meaning) -> Vectors:
    """The whole story, with more weight on its latest lines."""
    heard = brief.heard
    weights = {heard.setting: 0.1, heard.tone: 0.1, brief.theme: 0.35, heard.story: 1.0}
    weights |= {line.text: 0.25 for line in heard.lines[-3:] if line.text != heard.story}
    if isinstance(brief, Invent) and brief.names:
        # A character is known by what they did, more than by what they were faced with.
        deeds = " ".join(line.text for line in heard.lines if _OWN_DEED.search(line.text))
        weights |= {deeds: weights.get(deeds, 0) + 0.6, heard.setting: 0, heard.tone: 0}
    weights.pop("", None)
    if not any(weights.values()):
        weights = {"a memory": 1.0}
    return unit(np.array(list(weights.values()), dtype=np.float32) @ meaning.said(list(weights)))


def _cue(idea: Idea) -> str:
    return idea.cue or _SLOT.sub(lambda slot: "it" if "thing" in slot[1] else "someone", idea.text)


def _nearness(ideas: Sequence[Idea], target: Vectors, text: str, meaning: Meaning) -> dict[Idea, float]:
    """Shared words count as well as meaning, and an idea that is a little like everything counts for less."""
    cues = [_cue(idea) for idea in ideas]
    vectors, said = meaning.banked(cues), stems(text)
    shared = np.array([len(said & each) / math.sqrt(len(said) * len(each) or 1) for each in map(_cue_stems, cues)])
    scores = vectors @ (target - _BLANDNESS_WEIGHT * vectors.mean(axis=0)) + _SHARED_WORDS_WEIGHT * shared
    return dict(zip(ideas, map(float, scores), strict=True))


def _ranked(brief: Suggest, scene: Vectors, hints: Hints, meaning: Meaning) -> dict[Idea, float]:
    """An idea gains from the nearness of those with its gist, and from the model's liking for that."""
    nearness = _nearness(brief.ideas, scene, brief.heard.story, meaning)
    gains = {}
    for gist in {idea.gist for idea in brief.ideas} - {()}:
        kin = sorted(score for idea, score in nearness.items() if idea.gist == gist)
        gains[gist] = _KIN * float(np.mean(kin[-3:])) if isinstance(brief, Invent) and brief.names else 0
    named: dict[str, float] = {}
    if hints.odds:
        for gist, each in zip(
            gains, _standard([max(map(hints.odds.__getitem__, gist)) for gist in gains]), strict=True
        ):
            gains[gist] += _MODEL * each
        if isinstance(brief, Invent):
            # The model's word may be a name as it stands, such as "Patient".
            named = dict(zip(hints.odds, _standard(list(hints.odds.values())), strict=True))
    return {
        idea: score
        + gains.get(idea.gist, 0)
        + _NAMED * max(0, named.get(idea.text.casefold(), 0))
        - _NARROW * idea.is_narrow
        for idea, score in nearness.items()
    }


def _standard(values: Sequence[float]) -> list[float]:
    return list(map(float, (np.array(values) - np.mean(values)) / (np.std(values) or 1)))


def _chosen(brief: Choose, scene: Vectors, hints: Hints, meaning: Meaning) -> Iterator[Option]:
    nearness = _ranked(brief, scene, hints, meaning)
    own = [each for each in cast.own_phrases(brief, scene, meaning, hints.nouns) if each.is_singular]
    for idea in sorted(brief.open_ideas(), key=lambda idea: -nearness[idea]):
        free = [each for each in own if each.noun not in idea.cue][:OPTIONS]
        if not free:
            yield brief.option(idea.text, idea.hook)
            continue
        # Each hook brings back whichever of the scene's phrases suits it best.
        phrase = free[int((meaning.said([each.words for each in free]) @ meaning.said([idea.hook])[0]).argmax())]
        own.remove(phrase)
        yield brief.option(idea.text, _CALLBACKS[phrase.sort or ""].format(hook=idea.hook, phrase=phrase.called))


def _weighed(brief: Weigh, scene: Vectors, meaning: Meaning) -> Iterator[Option]:
    scores = meaning.said([idea.cue for idea in brief.ideas]) @ scene
    bar = 1e-6 if meaning.by_words_alone else max(_BEARS, 0.7 * float(scores.max()))
    for place in np.argsort(-scores, kind="stable"):
        if scores[place] >= bar:
            yield brief.option(brief.ideas[place].text, brief.ideas[place].hook)


def _for_each(brief: Each, meaning: Meaning) -> Iterator[Option]:
    used = set(brief.heard.offered)
    for subject, ideas in brief.subjects.items():
        nearness = _nearness(ideas, meaning.said([subject])[0], subject, meaning)
        ranked = sorted(ideas, key=lambda idea: (idea.text in used, -nearness[idea]))
        if best := next((idea for idea in ranked if allowed(idea.text, brief.heard.care, meaning)), None):
            used.add(best.text)
            yield brief.option_for(subject, best.text)


def _invented(brief: Invent, scene: Vectors, hints: Hints, meaning: Meaning) -> Iterator[Option]:
    """The best, and then the best of those that differ from it. What has been offered comes round again last."""
    slots = {} if brief.names else cast.slots(brief, cast.own_phrases(brief, scene, meaning, hints.nouns))
    held, last_seen = set(map(fold, brief.held)), {fold(text): place for place, text in enumerate(brief.heard.offered)}
    offered, lately = "\n".join(brief.heard.offered).casefold(), "\n".join(brief.heard.offered[-3 * OPTIONS :])
    merit = {
        idea: score
        + _LEANING * sum(brief.leaning.get(word, 0) for word in idea.gist[:1])
        - _SEEN * _seen(idea, offered)
        for idea, score in _ranked(brief, scene, hints, meaning).items()
        if slots.keys() >= set(_SLOT.findall(idea.text)) and fold(idea.text) not in held
    }
    uses: Counter[object] = Counter()

    def filling(idea: Idea) -> dict[str, str]:
        return {
            slot: max(slots[slot], key=lambda each: (worth(slot, each), -uses[each], -lately.count(each)))
            for slot in _SLOT.findall(idea.text)
        }

    def worth(slot: str, phrase: str) -> float:
        is_of_the_story = bool(_STORY_SLOT.fullmatch(slot))
        return is_of_the_story * (_PER_PHRASE - _PER_REUSE * uses[phrase] - _PER_RANK * slots[slot].index(phrase))

    def text(idea: Idea) -> str:
        return capitalised(idea.text.format_map(filling(idea)))

    def rank(idea: Idea) -> tuple[int, float]:
        # Names can share a gist and still differ. Sentences that share one are the same sentence.
        sameness = (_SAME_GIST if brief.names else _SEEN) * uses[idea.gist] if idea.gist else 0
        gain = sum(worth(*each) for each in filling(idea).items())
        return -last_seen.get(fold(text(idea)), -1), merit[idea] + gain - sameness

    while merit:
        best = max(merit, key=rank)
        if fold(text(best)) not in held:
            yield brief.option(text(best), best.hook)
        uses.update([best.gist, *filling(best).values()])
        del merit[best]


def _seen(idea: Idea, offered: str) -> bool:
    """With whatever in its slots, and in any of the forms that share its gist."""
    if "{" not in idea.text:
        return False
    return max(_SLOT.split(idea.gist[0] if idea.gist else idea.text)[::2], key=len).casefold() in offered
