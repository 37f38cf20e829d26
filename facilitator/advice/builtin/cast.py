"""Who and what a suggestion can speak of: the phrases that fill the slots of an idea."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from facilitator.advice.banks import word_list
from facilitator.advice.briefs import Suggest
from facilitator.advice.builtin.meaning import Meaning
from facilitator.advice.builtin.mentions import is_meant
from facilitator.advice.reading import SORTS, NounPhrase, phrases, singular, sort_of, words
from facilitator.advice.recurring import recurring
from facilitator.minilm import Vectors

_PHRASES_WEIGHED = 12
_SAME_SORT = 0.55
_PERSONAL = ("er", "or", "ist", "ian", "man", "ess")
ROLES = ("official", "bystander", "prize")
"""Slots that only the nouns on their own word list can fill."""


def own_phrases(brief: Suggest, scene: Vectors, meaning: Meaning, picked: Sequence[str]) -> list[NounPhrase]:
    """The scene's people, creatures, places and things, most central first. A model may have `picked` nouns."""
    texts = (brief.theme, *(line.text for line in brief.heard.lines))
    found = [
        each
        for text in texts
        for each in phrases(text)
        if each.is_of_the_story(brief.heard.jargon) and is_meant(text, each.noun) and not _only_owns(each.noun, text)
    ]
    mentions = Counter(singular(each.noun) for each in found)
    fullest = {singular(each.noun): each for each in sorted(found, key=lambda each: len(each.words))}
    first = {singular(word) for word in picked}

    def centrality(phrase: NounPhrase) -> tuple[bool, float]:
        noun = singular(phrase.noun)
        return noun in first, float(meaning.said([phrase.words])[0] @ scene) + 0.05 * mentions[noun]

    sorted_out = (_sorted_out(fullest[noun], meaning) for noun, _ in mentions.most_common(_PHRASES_WEIGHED))
    return sorted((each for each in sorted_out if each.sort in SORTS), key=centrality, reverse=True)


def _only_owns(noun: str, text: str) -> bool:
    """There is no commander in "a commander's helmet"."""
    said = [*words(text), ""]
    return noun not in said and all(sort_of(after) in SORTS for word, after in pairwise(said) if word == f"{noun}'s")


def _sorted_out(phrase: NounPhrase, meaning: Meaning) -> NounPhrase:
    """A noun that is on no list takes the sort of the nearest that is."""
    if phrase.sort or meaning.by_words_alone:
        return phrase
    noun = meaning.said([singular(phrase.noun)])[0]
    nearness = {sort: float((meaning.banked(sorted(word_list(sort))) @ noun).max()) for sort in (*SORTS, "vague")}
    nearest = max(nearness, key=nearness.__getitem__)
    # "Dance" is near to "dancer", and "ritual" to "priest".
    is_able = nearest != "person" or singular(phrase.noun).endswith(_PERSONAL)
    return phrase._replace(sort=nearest) if is_able and nearness[nearest] >= _SAME_SORT else phrase


def slots(brief: Suggest, own: Sequence[NounPhrase]) -> dict[str, list[str]]:
    """What can fill each, the best first.

    {thing} is one of the scene's own, and {things} may be several. {old_thing} is from earlier in the evening.
    {somewhere} is a place of the setting. See also ROLES.
    """
    filling: dict[str, list[str]] = {key: [text] for key, text in brief.about.items() if text}
    filling |= {key: list(texts) for key, texts in brief.alternatives.items() if texts}
    for phrase in own:
        for slot in (f"{phrase.sort}s", *([phrase.sort or ""] if phrase.is_singular else [])):
            filling.setdefault(slot, []).append(phrase.called)
        for role in ROLES:
            if phrase.noun in word_list(role):
                filling.setdefault(role, []).append(phrase.called)
    present = {singular(each.noun) for each in own}
    for phrase in recurring(brief.heard):
        if phrase.is_singular and phrase.noun not in present:
            for slot in (phrase.sort or "", *(role for role in ROLES if phrase.noun in word_list(role))):
                filling.setdefault(f"old_{slot}", []).append(phrase.called)
    world = words(" ".join((brief.heard.setting, *brief.heard.facts)))
    # A mountain monastery is a monastery.
    places = (noun for noun, after in pairwise([*world, ""]) if sort_of(noun) == "place" and not sort_of(after))
    for noun in dict.fromkeys(map(singular, places)):
        filling.setdefault("somewhere", []).append(f"the {noun}")
    return filling
