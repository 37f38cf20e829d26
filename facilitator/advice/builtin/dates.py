"""Whether narration has something in it that came later than the setting's year."""

import re
from collections.abc import Iterator
from functools import cache

from facilitator.advice.banks import bank
from facilitator.advice.briefs import Overheard
from facilitator.advice.builtin.mentions import is_meant
from facilitator.advice.verdict import SURE, Ruling
from facilitator.text import fold, straight_quotes

_ORDINALS = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth fifteenth "
    "sixteenth seventeenth eighteenth nineteenth twentieth twenty-first"
)
_CENTURIES = {name: number for number, name in enumerate(_ORDINALS.split(), 1)}
_CENTURY = re.compile(rf"\b(?:(\d\d?)(?:st|nd|rd|th)|({'|'.join(_CENTURIES)}))[ -]century\b( BCE?\b)?", re.I)
_YEAR = re.compile(r"\b(AD |the year )?(\d{1,5})('?s| AD| CE| BCE?)?\b(?! (?:years|miles|people))")
_UNDATED = re.compile(
    r"punk\b|\balternat\w+|\btime[ -]travel|\b(?:after|since|ago|later|descendants?|ruins?|roman catholic)\b", re.I
)
"""A setting that names a time without being in it, or whose history is not ours."""
_FANTASY_UNTIL = 1800
"""Nobody minds potatoes or a clock in a kingdom with dragons."""


def anachronisms(heard: Overheard, is_fantasy: bool) -> Iterator[Ruling]:
    if (year := year_of(heard.setting)) is None:
        return
    year = max(year, _FANTASY_UNTIL) if is_fantasy else year
    american, world = bank("dates")["american"], " ".join((heard.setting, *heard.facts))
    later = [terms for since, terms in bank("dates")["things"].items() if int(since) > year]
    if year < american["year"] and not _any_of(american["worlds"]).search(world):
        later.append(american["things"])
    for terms in later:
        for found in _any_of(terms).finditer(straight_quotes(heard.story)):
            thing = found[0]
            is_the_table_s = fold(thing) in heard.cast or thing.casefold().removesuffix("s") in world.casefold()
            if not is_the_table_s and is_meant(heard.story, thing):
                remedy = "Make it something of the time, or add it to the world as a fact."
                yield Ruling(SURE, f'"{thing}" belongs to a later time than the setting.', remedy)


def year_of(setting: str) -> int | None:
    """The latest that it could be. The 1920s run to 1929."""
    if _UNDATED.search(setting):
        return None
    years = []
    for lead, digits, ending in _YEAR.findall(setting):
        if "BC" in ending:
            years.append(-int(digits))
        elif len(digits) == 4 and ending.endswith("s"):
            years.append(int(digits) + (99 if digits.endswith("00") else 9))
        elif len(digits) == 4 or lead or ending.startswith(" "):
            years.append(int(digits))
    for digits, name, before in _CENTURY.findall(setting):
        century = int(digits or _CENTURIES[name.casefold()])
        years.append(100 - century * 100 if before else century * 100)
    eras = (int(year) for year, terms in bank("dates")["eras"].items() if _any_of(terms).search(setting))
    return max(years or eras, default=None)


@cache
def _any_of(terms: str) -> re.Pattern[str]:
    """In the singular or the plural. A term with a capital is found only with it, since Twitter is not a bird's."""
    forms = (re.escape(term) for term in re.split(r",\s+", terms))
    return re.compile(rf"\b(?:{'|'.join(f'(?i:{each})' if each.islower() else each for each in forms)})(?:e?s)?\b")
