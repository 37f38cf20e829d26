"""Whether narration belongs in the table's world, going by what gives a genre away and by the recorded facts."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from facilitator.advice.banks import bank
from facilitator.advice.briefs import Overheard
from facilitator.advice.builtin.dates import anachronisms
from facilitator.advice.builtin.facts import ABSENCE, contradictions
from facilitator.advice.builtin.meaning import Meaning
from facilitator.advice.builtin.mentions import is_meant
from facilitator.advice.reading import singular, words
from facilitator.advice.verdict import CLEAR, Ruling

_CLAUSES = re.compile(r"[.;!?]|\bbut\b| (?=with no\b|with nothing\b|without\b|and no\b)|, (?=no\b)", re.I)
_YEAR = re.compile(r"\b([12]\d\d\d)s?\b|\b(\d\d)(?:st|nd|rd|th)[ -]century\b")
_FUTURE_FROM = 2060
_UNREAL = ("magic", "monsters")
_OF_TODAY = ("digital", "future", "space")


@dataclass(frozen=True)
class _World:
    admitted: frozenset[str]
    denied: frozenset[str]
    named: str
    """What the table has said exists, as `_plain` gives it."""

    @property
    def is_of_the_past(self) -> bool:
        """Whatever year or age it mentions, a world of hackers or starships is not."""
        return not any(term in self.named for family in _OF_TODAY for term in _terms(family, "worlds"))

    def doubt_of(self, family: str) -> float:
        if family in self.admitted:
            return 0
        # A world with no period may have anything in it.
        return CLEAR + 1 if family in self.denied or self.admitted - set(_UNREAL) else CLEAR / 4


def judge(heard: Overheard, meaning: Meaning) -> Ruling:
    return max([of_world(heard, meaning), *contradictions(heard, meaning)], key=lambda each: each.doubt)


def of_world(heard: Overheard, meaning: Meaning) -> Ruling:
    """Leaving the facts aside."""
    world = _world(heard)
    doubts = list(_strangers(heard.story, world, meaning))
    if world.is_of_the_past:
        doubts += anachronisms(heard, is_fantasy="magic" in world.admitted)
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
