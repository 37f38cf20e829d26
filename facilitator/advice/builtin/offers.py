"""Options from the banks, ranked against the scene and filled with its own phrases."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice

import numpy as np

from facilitator.advice.banks import word_list
from facilitator.advice.briefs import OPTIONS, Choose, Each, Idea, Invent, Suggest, Weigh
from facilitator.advice.builtin.meaning import Meaning
from facilitator.advice.care import Care
from facilitator.advice.reading import SORTS, NounPhrase, content, phrases, singular, stems, titled
from facilitator.advice.shapes import Option
from facilitator.minilm import Vectors, unit
from facilitator.text import capitalised, fold

_SLOT = re.compile(r"\{(\w+)\}")
_NEUTRAL = {"name": "someone", "rival": "a rival", "person": "them", "thing": "it", "place": "here", "creature": "it"}
_CALLBACKS = {
    "person": "{hook}; bring back the {phrase}",
    "creature": "{hook}; the {phrase} returns",
    "place": "back at the {phrase}, {hook}",
    "thing": "{hook}; the {phrase} turns up again",
}
_PHRASES_WEIGHED = 12
_BLANDNESS_WEIGHT = 0.6
_SHARED_WORDS_WEIGHT = 0.3
_OWN_PHRASE_BONUS = 0.12
_NEAR_A_TOPIC = 0.66
_BEARS = 0.17
_SAME_SORT = 0.55
_PLACES_DROPPED = 4
_MAX_NAME_CHARS = 40
_PLURALS = ("men", "women", "children", "cattle", "wolves")

_cue_stems = cache(stems)


def allowed(text: str, care: Care, meaning: Meaning) -> bool:
    """By its words, and by what they mean: 'spiders' rules out a tarantula."""
    if not care.allows(text):
        return False
    said = content(text)
    if meaning.by_words_alone or not (care.topics and said):
        return True
    return float((meaning.said(said) @ meaning.said(care.topics).T).max()) < _NEAR_A_TOPIC


def offer(brief: Suggest, meaning: Meaning) -> list[Option]:
    if isinstance(brief, Each):
        return list(_for_each(brief, meaning))
    scene = _scene(brief, meaning)
    if isinstance(brief, Invent):
        options = _invented(brief, scene, meaning)
    elif isinstance(brief, Choose):
        options = _chosen(brief, scene, meaning)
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
    weights = {heard.setting: 0.1, brief.theme: 0.35, heard.story: 1.0}
    weights |= {line.text: 0.25 for line in heard.lines[-3:] if line.text != heard.story}
    weights.pop("", None)
    if not weights:
        weights = {"a memory": 1.0}
    return unit(np.array(list(weights.values()), dtype=np.float32) @ meaning.said(list(weights)))


def _cue(idea: Idea) -> str:
    return idea.cue or _SLOT.sub(lambda slot: _NEUTRAL[slot[1]], idea.text)


def _nearness(ideas: Sequence[Idea], target: Vectors, text: str, meaning: Meaning) -> dict[Idea, float]:
    """Shared words count as well as meaning, and an idea that is a little like everything counts for less."""
    cues = [_cue(idea) for idea in ideas]
    vectors, said = meaning.banked(cues), stems(text)
    shared = np.array([len(said & each) / math.sqrt(len(said) * len(each) or 1) for each in map(_cue_stems, cues)])
    scores = vectors @ (target - _BLANDNESS_WEIGHT * vectors.mean(axis=0)) + _SHARED_WORDS_WEIGHT * shared
    return dict(zip(ideas, map(float, scores), strict=True))


def _chosen(brief: Choose, scene: Vectors, meaning: Meaning) -> Iterator[Option]:
    nearness = _nearness(brief.ideas, scene, brief.heard.story, meaning)
    own = _singular(_own_phrases(brief, scene, meaning))
    for idea in sorted(brief.open_ideas(), key=lambda idea: -nearness[idea]):
        free = [each for each in own if each.noun not in idea.cue][:OPTIONS]
        if not free:
            yield brief.option(idea.text, idea.hook)
            continue
        # Each hook brings back whichever of the scene's phrases suits it best.
        phrase = free[int((meaning.said([each.words for each in free]) @ meaning.said([idea.hook])[0]).argmax())]
        own.remove(phrase)
        yield brief.option(idea.text, _CALLBACKS[phrase.sort or ""].format(hook=idea.hook, phrase=phrase.words))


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


def _own_phrases(brief: Suggest, scene: Vectors, meaning: Meaning) -> list[NounPhrase]:
    """The scene's people, creatures, places and things, the most central first."""
    texts = (brief.theme, *(line.text for line in brief.heard.lines))
    found = [each for text in texts for each in phrases(text) if each.is_of_the_story(brief.heard.jargon)]
    mentions = Counter(singular(each.noun) for each in found)
    fullest = {singular(each.noun): each for each in sorted(found, key=lambda each: len(each.words))}
    sorted_out = [_sorted_out(fullest[noun], meaning) for noun, _ in mentions.most_common(_PHRASES_WEIGHED)]

    def centrality(phrase: NounPhrase) -> float:
        return float(meaning.said([phrase.words])[0] @ scene) + 0.05 * mentions[singular(phrase.noun)]

    return sorted((each for each in sorted_out if each.sort in SORTS), key=centrality, reverse=True)


def _sorted_out(phrase: NounPhrase, meaning: Meaning) -> NounPhrase:
    """A noun that is on no list takes the sort of the nearest that is."""
    if phrase.sort or meaning.by_words_alone:
        return phrase
    noun = meaning.said([singular(phrase.noun)])[0]
    nearness = {sort: float((meaning.banked(sorted(word_list(sort))) @ noun).max()) for sort in (*SORTS, "vague")}
    nearest = max(nearness, key=nearness.__getitem__)
    return phrase._replace(sort=nearest) if nearness[nearest] >= _SAME_SORT else phrase


def _invented(brief: Invent, scene: Vectors, meaning: Meaning) -> Iterator[Option]:
    own, unused = _own_phrases(brief, scene, meaning), brief.unused()
    nearness = _nearness(brief.ideas, scene, brief.heard.story, meaning)
    for idea in brief.ideas:
        nearness[idea] += _OWN_PHRASE_BONUS * any(f"{{{each.sort}}}" in idea.text for each in own[:4])
    filled = _filled(sorted(brief.ideas, key=lambda idea: -nearness[idea]), brief, own)
    fresh = _varied([each for each in filled if unused(each[1].text)])
    yield from fresh[: OPTIONS - 1]
    yield from islice((option for option in _coined(brief, own) if unused(option.text)), 1)
    yield from fresh[OPTIONS - 1 :]
    # The bank has run dry, so what was offered longest ago comes round again.
    held, last_seen = set(map(fold, brief.held)), {text: place for place, text in enumerate(brief.heard.offered)}
    again = (option for _, option in filled if fold(option.text) not in held)
    yield from sorted(again, key=lambda option: last_seen.get(option.text, -1))


def _filled(ideas: Sequence[Idea], brief: Invent, own: Sequence[NounPhrase]) -> list[tuple[Idea, Option]]:
    slots = {key: brief.about[key] for key in ("name", "rival") if brief.about.get(key)}
    slots |= {each.sort or "": f"the {each.words}" for each in reversed(_singular(own))}
    return [
        (idea, brief.option(capitalised(_SLOT.sub(lambda slot: slots[slot[1]], idea.text)), idea.hook))
        for idea in ideas
        if slots.keys() >= set(_SLOT.findall(idea.text))
    ]


def _singular(own: Sequence[NounPhrase]) -> list[NounPhrase]:
    """The prompts are written for these."""
    return [each for each in own if singular(each.noun) == each.noun and each.noun not in _PLURALS]


def _varied(ranked: Sequence[tuple[Idea, Option]]) -> list[Option]:
    """Each that dwells on the same phrase as a better one drops a few places."""
    uses: Counter[frozenset[str]] = Counter()
    places = {}
    for place, (idea, option) in enumerate(ranked):
        sorts = frozenset(_SLOT.findall(idea.text)).intersection(SORTS)
        places[option.text] = place + _PLACES_DROPPED * uses[sorts]
        uses[sorts] += bool(sorts)
    return sorted((option for _, option in ranked), key=lambda option: places[option.text])


def _coined(brief: Invent, own: Sequence[NounPhrase]) -> Iterator[Option]:
    """Names made of the narration's own nouns."""
    for phrase in own if brief.coined else ():
        patterns = (brief.coined or {})[phrase.sort or ""]
        pattern = patterns[(brief.heard.scene_number + len(phrase.noun)) % len(patterns)]
        name = pattern.format(titled(phrase.noun if pattern.endswith("the {}") else singular(phrase.noun)))
        if len(name) <= _MAX_NAME_CHARS:
            yield brief.option(name)
