"""The people, places and things that the evening has come back to."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from facilitator.advice.briefs import Overheard
from facilitator.advice.reading import SORTS, NounPhrase, content, phrases, singular
from facilitator.text import fold

_NAME = re.compile(r"\b([a-z]+),? ([A-Z][a-z]{2,})\b(?! [A-Z])")
_BEFORE_A_PLACE = {"in", "near", "into", "toward", "towards", "outside"}
# After these, a name may be a place or a title as well as a person.
_UNTELLING = {"the", "a", "an", "of", "to", "from", "at", "on", "for", "by", "my", "his", "her", "their", "your", "our"}
_KEPT, _CHARS_READ = 6, 400


def recurring(heard: Overheard) -> list[NounPhrase]:
    """Each was in an earlier scene, and in more than one line. Those of most scenes come first."""
    scenes: dict[str, set[int]] = defaultdict(set)
    lines: Counter[str] = Counter()
    fullest: dict[str, NounPhrase] = {}
    for line in (*heard.earlier, *heard.lines):
        found = {singular(each.noun): each for each in _named(line.text[:_CHARS_READ], heard)}
        for noun, phrase in found.items() if found and heard.care.allows(line.text) else ():
            scenes[noun].add(line.scene_number)
            lines[noun] += 1
            fullest[noun] = max(fullest.get(noun, phrase), phrase, key=lambda each: len(each.words))
    returning = [noun for noun in fullest if lines[noun] > 1 and min(scenes[noun]) < heard.scene_number]
    returning.sort(key=lambda noun: (len(scenes[noun]), lines[noun]), reverse=True)
    return [fullest[noun] for noun in returning[:_KEPT]]


def _named(text: str, heard: Overheard) -> Iterator[NounPhrase]:
    yield from (each for each in phrases(text) if each.sort in SORTS and each.is_of_the_story(heard.jargon))
    at_the_table = {*heard.cast, *heard.jargon, *(word for word, _ in heard.pseudonyms.by_word)}
    for before, name in _NAME.findall(text):
        if content(name) and fold(name) not in at_the_table and before not in _UNTELLING:
            yield NounPhrase(name, "place" if before in _BEFORE_A_PLACE else "person")
