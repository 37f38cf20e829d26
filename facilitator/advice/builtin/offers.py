"""Options from the banks, ranked against the scene and filled with its own phrases."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from facilitator.advice.briefs import OPTIONS, Choose, Each, Idea, Invent, Offer, Weigh
from facilitator.advice.builtin.meaning import Meaning, Vectors, unit
from facilitator.advice.care import Care
from facilitator.advice.reading import capitalised, clipped, content, phrases, singular, titled
from facilitator.advice.shapes import Option
from facilitator.text import fold

_SLOT = re.compile(r"\{(\w+)\}")
_NEUTRAL = {"name": "someone", "rival": "a rival", "person": "them", "thing": "it", "place": "here", "creature": "it"}
_PHRASES_WEIGHED = 12
_OWN_PHRASE_BONUS = 0.12
_NEAR_A_TOPIC = 0.66
_BEARS = 0.17


def allowed(text: str, care: Care, meaning: Meaning) -> bool:
    """By its words, and by what they mean: 'spiders' rules out a tarantula."""
    if not care.allows(text):
        return False
    said = content(text)
    if meaning.by_words_alone or not (care.topics and said):
        return True
    return float((meaning.said(said) @ meaning.said(care.topics).T).max()) < _NEAR_A_TOPIC


def offer(brief: Offer, meaning: Meaning) -> list[Option]:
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


def _scene(brief: Offer, meaning: Meaning) -> Vectors:
    """The whole story, with more weight on its latest lines."""
    heard = brief.heard
    weights = {heard.setting: 0.1, brief.theme: 0.45, heard.story: 1.0}
    weights |= {line.text: 0.25 for line in heard.lines[-3:] if line.text != heard.story}
    weights.pop("", None)
    if not weights:
        weights = {"a memory": 1.0}
    return unit(np.array(list(weights.values()), dtype=np.float32) @ meaning.said(list(weights)))


def _cue(idea: Idea) -> str:
    return idea.cue or _SLOT.sub(lambda slot: _NEUTRAL[slot[1]], idea.text)


def _nearness(ideas: Sequence[Idea], scene: Vectors, meaning: Meaning) -> dict[Idea, float]:
    return dict(zip(ideas, map(float, meaning.banked([_cue(idea) for idea in ideas]) @ scene), strict=True))


def _chosen(brief: Choose, scene: Vectors, meaning: Meaning) -> Iterator[Option]:
    nearness = _nearness(brief.ideas, scene, meaning)
    for idea in sorted(brief.open_ideas(), key=lambda idea: -nearness[idea]):
        yield brief.option(idea.text, idea.hook)


def _weighed(brief: Weigh, scene: Vectors, meaning: Meaning) -> Iterator[Option]:
    scores = meaning.said([idea.cue for idea in brief.ideas]) @ scene
    bar = 1e-6 if meaning.by_words_alone else max(_BEARS, 0.7 * float(scores.max()))
    for place in np.argsort(-scores, kind="stable"):
        if scores[place] >= bar:
            yield brief.option(brief.ideas[place].text, brief.ideas[place].hook)


def _for_each(brief: Each, meaning: Meaning) -> Iterator[Option]:
    used = set(brief.heard.offered)
    for subject, ideas in brief.subjects.items():
        nearness = _nearness(ideas, meaning.said([subject])[0], meaning)
        ranked = sorted(ideas, key=lambda idea: (idea.text in used, -nearness[idea]))
        if best := next((idea for idea in ranked if allowed(idea.text, brief.heard.care, meaning)), None):
            used.add(best.text)
            yield brief.option_for(subject, best.text)


def _own_phrases(brief: Offer, scene: Vectors, meaning: Meaning) -> list[tuple[str, str]]:
    """The scene's people, creatures, places and things, the most central first."""
    found = [each for text in (brief.theme, *(line.text for line in brief.heard.lines)) for each in phrases(text)]
    mentions = Counter(singular(phrase.split()[-1]) for _, phrase in found)
    fullest = {singular(phrase.split()[-1]): (sort, phrase) for sort, phrase in sorted(found, key=lambda f: len(f[1]))}
    nouns = [noun for noun, _ in mentions.most_common(_PHRASES_WEIGHED)]
    if not nouns:
        return []
    central = dict(zip(nouns, meaning.said([fullest[noun][1] for noun in nouns]) @ scene, strict=True))
    return [fullest[noun] for noun in sorted(nouns, key=lambda noun: -central[noun] - 0.05 * mentions[noun])]


def _invented(brief: Invent, scene: Vectors, meaning: Meaning) -> Iterator[Option]:
    own, unused = _own_phrases(brief, scene, meaning), brief.unused()
    nearness = _nearness(brief.ideas, scene, meaning)
    for idea in brief.ideas:
        nearness[idea] += _OWN_PHRASE_BONUS * any(f"{{{sort}}}" in idea.text for sort, _ in own[:3])
    ranked = sorted(brief.ideas, key=lambda idea: -nearness[idea])
    filled = list(_filled(ranked, brief, own))
    fresh = [option for option in filled if unused(option.text)]
    yield from fresh[: OPTIONS - 1]
    yield from next(([option] for option in _coined(brief, own) if unused(option.text)), [])
    yield from fresh[OPTIONS - 1 :]
    # The bank has run dry, so what was offered longest ago comes round again.
    held, last_seen = set(map(fold, brief.held)), {text: place for place, text in enumerate(brief.heard.offered)}
    yield from sorted((each for each in filled if fold(each.text) not in held), key=lambda o: last_seen.get(o.text, -1))


def _filled(ideas: Sequence[Idea], brief: Invent, own: Sequence[tuple[str, str]]) -> Iterator[Option]:
    slots = {key: brief.about[key] for key in ("name", "rival") if brief.about.get(key)}
    slots |= {sort: f"the {phrase}" for sort, phrase in reversed(own)}
    for idea in ideas:
        if slots.keys() >= set(_SLOT.findall(idea.text)):
            yield brief.option(capitalised(_SLOT.sub(lambda slot: slots[slot[1]], idea.text)), idea.hook)


def _coined(brief: Invent, own: Sequence[tuple[str, str]]) -> Iterator[Option]:
    """Names made of the narration's own nouns, each with the words that it came from."""
    for sort, phrase in own if brief.coined else ():
        noun, patterns = phrase.split()[-1], (brief.coined or {})[sort]
        start = (brief.heard.scene_number + len(noun)) % len(patterns)
        pattern = patterns[start]
        name = pattern.format(titled(noun if pattern.endswith("the {}") else singular(noun)))
        if len(name) <= 40:
            yield brief.option(name, f"for the {clipped(phrase, 60)}")
