"""Who and what a suggestion can speak of: the phrases that fill the slots of an idea."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from facilitator.advice.banks import word_list
from facilitator.advice.briefs import Suggest
from facilitator.advice.builtin.meaning import Meaning
from facilitator.advice.reading import SORTS, NounPhrase, phrases, singular, sort_of, words
from facilitator.advice.recurring import recurring
from facilitator.minilm import Vectors

_PHRASES_WEIGHED = 12
_SAME_SORT = 0.55


def own_phrases(brief: Suggest, scene: Vectors, meaning: Meaning, picked: Sequence[NounPhrase]) -> list[NounPhrase]:
    """The scene's people, creatures, places and things, the most central first. A model may have `picked` some."""
    texts = (brief.theme, *(line.text for line in brief.heard.lines))
    found = [each for text in texts for each in phrases(text) if each.is_of_the_story(brief.heard.jargon)]
    mentions = Counter(singular(each.noun) for each in found)
    fullest = {singular(each.noun): each for each in sorted(found, key=lambda each: len(each.words))}
    first = {singular(each.noun) for each in picked}
    rest = [
        _sorted_out(fullest[noun], meaning) for noun, _ in mentions.most_common(_PHRASES_WEIGHED) if noun not in first
    ]

    def centrality(phrase: NounPhrase) -> float:
        return float(meaning.said([phrase.words])[0] @ scene) + 0.05 * mentions[singular(phrase.noun)]

    # A model's "object" may be furniture, which nobody can make off with.
    doubtful = [each for each in picked if each.sort == "thing" and not sort_of(each.noun)]
    ranked = sorted((each for each in rest if each.sort in SORTS), key=centrality, reverse=True)
    return [*(each for each in picked if each not in doubtful), *ranked, *doubtful]


def _sorted_out(phrase: NounPhrase, meaning: Meaning) -> NounPhrase:
    """A noun that is on no list takes the sort of the nearest that is."""
    if phrase.sort or meaning.by_words_alone:
        return phrase
    noun = meaning.said([singular(phrase.noun)])[0]
    nearness = {sort: float((meaning.banked(sorted(word_list(sort))) @ noun).max()) for sort in (*SORTS, "vague")}
    nearest = max(nearness, key=nearness.__getitem__)
    return phrase._replace(sort=nearest) if nearness[nearest] >= _SAME_SORT else phrase


def slots(brief: Suggest, own: Sequence[NounPhrase]) -> dict[str, list[str]]:
    """What can fill each, the best first.

    {thing} is one of the scene's own, and {things} may be several. {old_thing} is from earlier in the evening.
    {somewhere} is a place of the setting.
    """
    filling: dict[str, list[str]] = {key: [text] for key, text in brief.about.items() if text}
    for phrase in own:
        for slot in (f"{phrase.sort}s", *([phrase.sort or ""] if phrase.is_singular else [])):
            filling.setdefault(slot, []).append(phrase.called)
    present = {singular(each.noun) for each in own}
    for phrase in recurring(brief.heard):
        if phrase.is_singular and phrase.noun not in present:
            filling.setdefault(f"old_{phrase.sort}", []).append(phrase.called)
    world = words(" ".join((brief.heard.setting, *brief.heard.facts)))
    # A mountain monastery is a monastery.
    places = (noun for noun, after in pairwise([*world, ""]) if sort_of(noun) == "place" and not sort_of(after))
    for noun in dict.fromkeys(map(singular, places)):
        filling.setdefault("somewhere", []).append(f"the {noun}")
    return filling
