"""Whether narration belongs in the table's world, going by what gives a genre away and by the recorded facts."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from facilitator.advice.banks import bank
from facilitator.advice.briefs import Overheard
from facilitator.advice.builtin.facts import ABSENCE, contradictions
from facilitator.advice.builtin.meaning import Meaning
from facilitator.advice.builtin.mentions import is_meant
from facilitator.advice.reading import content, singular, words
from facilitator.advice.verdict import CLEAR, Ruling

_CLAUSES = re.compile(r"[.;!?]|\bbut\b| (?=with no\b|with nothing\b|without\b|and no\b)|, (?=no\b)", re.I)
_YEAR = re.compile(r"\b([12]\d\d\d)s?\b|\b(\d\d)(?:st|nd|rd|th)[ -]century\b")
_FUTURE_FROM = 2060
_UNREAL = ("magic", "monsters")
_NEAR = 0.68


@dataclass(frozen=True)
class _World:
    admitted: frozenset[str]
    denied: frozenset[str]
    named: str
    """What the table has said exists, as `_plain` gives it."""

    def doubt_of(self, family: str) -> float:
        if family in self.admitted:
            return 0
        # A world with no period may have anything in it.
        return CLEAR + 1 if family in self.denied or self.admitted - set(_UNREAL) else CLEAR / 4


def judge(heard: Overheard, meaning: Meaning) -> Ruling:
    world = _world(heard)
    doubts = [*_strangers(heard.story, world, meaning), *contradictions(heard, meaning)]
    if not doubts and not meaning.by_words_alone:
        doubts = list(_near_strangers(heard.story, world, meaning))
    if doubts:
        return max(doubts, key=lambda verdict: verdict.doubt)
    # What the table has itself put into the world is what a language model would most likely take for the breach.
    doubt = -2 * CLEAR if _names_its_own(heard.story, world) else -CLEAR / 2
    return Ruling(doubt, "Nothing in it stands out from the setting.")


def _plain(text: str) -> str:
    return f" {' '.join(singular(word).replace('ie', 'y') for word in words(text))} "  # Zombies, fairies.


@cache
def _terms(family: str, part: str) -> dict[str, str]:
    return {_plain(term): term for term in bank("genres")[family][part].split(", ")}


def _world(heard: Overheard) -> _World:
    clauses = [part for text in (heard.setting, heard.tone, *heard.facts) for part in _CLAUSES.split(text)]
    affirmed = " ".join(clause for clause in clauses if not ABSENCE.search(clause))
    named, unnamed = _plain(affirmed), _plain(" ".join(clause for clause in clauses if ABSENCE.search(clause)))
    families = bank("genres")
    year = max((int(full) if full else int(century) * 100 - 50 for full, century in _YEAR.findall(affirmed)), default=0)
    admitted = {
        name
        for name, family in families.items()
        if any(term in named for term in (*_terms(name, "worlds"), *_terms(name, "things")))
        or year >= family.get("years", _FUTURE_FROM if name == "future" else 9999)
    }
    for _ in families:
        admitted |= {other for name in admitted for other in families[name].get("includes", ())}
    denied = {name for name in _UNREAL if any(term in unnamed for term in _terms("magic", "worlds"))} - admitted
    if "magic" in admitted:
        admitted.add("metal")
    return _World(frozenset(admitted), frozenset(denied), named)


def _in_other_sense(story: str, term: str, meaning: Meaning) -> bool:
    """The drone of the rain is no machine."""
    senses = bank("senses").get(term)
    if not senses:
        return False
    said = meaning.said([story])[0]
    telltale, innocent = (float((meaning.banked(each.split("; ")) @ said).max()) for each in senses)
    return innocent > telltale


def _stranger(term: str, family: str, doubt: float) -> Ruling:
    entry = bank("genres")[family]
    belongs = "belongs" if doubt >= CLEAR else "may belong"
    reason = f'"{term}" {belongs} to {entry["called"]}, which the setting does not have.'
    return Ruling(doubt, reason, f"Make it {entry['instead']}, or add it to the world as a fact.")


def _strangers(story: str, world: _World, meaning: Meaning) -> Iterator[Ruling]:
    plain = _plain(story)
    for family in bank("genres"):
        for key, term in _terms(family, "things").items():
            doubt = world.doubt_of(family) if key in plain else 0
            if doubt and is_meant(story, term) and not _in_other_sense(story, term, meaning):
                yield _stranger(term.removeprefix("the ").removeprefix("a "), family, doubt)


def _names_its_own(story: str, world: _World) -> bool:
    plain = _plain(story)
    return any(key in plain and key in world.named for family in bank("genres") for key in _terms(family, "things"))


def _near_strangers(story: str, world: _World, meaning: Meaning) -> Iterator[Ruling]:
    """Words that are on no list, but mean nearly the same as one that is."""
    listed = [(term, family) for family in bank("genres") for term in _terms(family, "things").values()]
    said = [word for word in dict.fromkeys(content(story)) if _plain(word) not in world.named][-30:]
    if not said:
        return
    nearness = meaning.said(said) @ meaning.banked([term for term, _ in listed]).T
    for word, row in zip(said, nearness, strict=True):
        term, family = listed[int(row.argmax())]
        is_a_part = singular(word) in term and singular(word) != term.split()[-1]  # A fire is no fireball.
        is_there = is_meant(story, word) and not _in_other_sense(story, term, meaning)
        if row.max() >= _NEAR and not is_a_part and world.doubt_of(family) and is_there:
            yield _stranger(word, family, CLEAR / 4)
