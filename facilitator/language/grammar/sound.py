"""How an English word roughly sounds, from its spelling, so that "steaks" is "stakes" and "Sherack" is near "Cherak".

Metaphone and its kin drop the vowels, which leaves nothing to tell "two" from "eight". Here a sound is one letter:
a e i o u as in cat, bed, bit, pot, but; A E I O U as in bay, bee, buy, go, too; W, Y, R as in cow, boy, her; T, S, C,
J, N as in thin, shin, chin, gin, sing; and the other consonants as they are written.
"""

import re
from functools import lru_cache
from pathlib import Path

from rapidfuzz.distance import Levenshtein

from facilitator.language.grammar.words import spoken

# English words whose spelling misleads, each with its sounds.
_IRREGULAR = dict(pair.split(":") for pair in Path(__file__).with_name("irregular.txt").read_text("utf-8").split())
_V = "aeiouAEIOUWYR"
_CONSONANT = "[bcdfgklmnpstvzTJ]"
_RULES = [
    (re.compile(pattern), sound)
    for pattern, sound in (
        (r"^[kgp]n", "n"),
        (r"^wr", "r"),
        (r"(?<=[^aeiou][ou])s(?=e$)", "z"),
        (r"(?<=[aeiou][aeiouwy])s$|(?<=[bdglmnrv])s$", "z"),
        (r"^ps|sc(?=[eiy])", "s"),
        (r"mb$|mn$", "m"),
        (r"[ts]ion", "Sun"),
        (r"ture", "CR"),
        (r"eigh", "A"),
        (r"igh|ig(?=n)", "I"),
        (r"[ao]ugh", "o"),
        (r"(?<=.)gh", ""),
        (r"sch", "sk"),
        (r"ch(?=r)|ck|q(?!u)", "k"),
        (r"t?ch", "C"),
        (r"sh", "S"),
        (r"th", "T"),
        (r"ph", "f"),
        (r"wh", "w"),
        (r"qu", "kw"),
        (r"^x", "z"),
        (r"x", "ks"),
        (r"c(?=[eiy])", "s"),
        (r"c", "k"),
        (r"dg|j|(?<!g)g(?=e|y|i(?!ng))", "J"),
        (r"ng(?![aeiou])", "N"),
        (r"ee|ea|ei|ie(?=..)|(?<=..)ey$", "E"),
        (r"ai|ay|ey", "A"),
        (r"^([^aeiou]+)(?:ie|uy|ye?)(?=[sd]?$)", r"\1I"),
        (r"oo|ew|ue|ui", "U"),
        (r"oa|oe|ow|oh$|o(?=ld|ll(?:ed|s|ing)?$|l$)", "O"),
        (r"ous$", "us"),
        (r"ou(?=r)|au|aw|a(?=ll|lk|r(?![aeiouyr]))|ah", "o"),
        (r"ou", "W"),
        (r"oi|oy", "Y"),
        (rf"(?<![{_V}])a(?={_CONSONANT}(?:e[sdr]?|iN)$)", "A"),
        (rf"(?<![{_V}])e(?=(?:{_CONSONANT}|r)e[sd]?$)", "E"),
        (rf"(?<![{_V}])[iy](?=(?:{_CONSONANT}|r)(?:e[sdr]?|iN)$|nd$|ld$)", "I"),
        (rf"(?<![{_V}])o(?={_CONSONANT}(?:e[sdr]?|iN)$)|o$", "O"),
        (rf"(?<![{_V}])u(?={_CONSONANT}(?:e[sdr]?|iN)$)|u$", "U"),
        (rf"(?<=[^{_V}])le(?=s?$)", "ul"),
        (rf"([{_V}].*?)(?:e$|(?<![szSCJ])e(?=s$)|(?<![td])e(?=d$))", r"\1"),
        (rf"(?:ie|[eiy])$|(?<=[^{_V}])y(?=[{_V}])|ie(?=s$)", "E"),
        (rf"y(?![{_V}])", "i"),
        (r"a$", "u"),
        (rf"[eiu]r(?![{_V}r])", "R"),
        (rf"(?<=.)h(?![{_V}])", ""),
        (r"(.)\1", r"\1"),
    )
]

# Two sounds cost a third for each step apart: another member of the group, another group, another family.
_FAMILIES = ("pb td kg CJ", "fvT sz S h", "mnN", "l rR w y", "aeA iE IY ouW OU")
_SPELLED = {
    ord(sound): (chr(0xE000 + family) if family < len(_FAMILIES) - 1 and sound != "h" else "")
    + chr(0xE010 + 8 * family + group)
    + sound
    for family, groups in enumerate(_FAMILIES)
    for group, sounds in enumerate(groups.split())
    for sound in sounds
}
MARKS_PER_SOUND = 3
# Nobody says a longer one, and some of the rules take time with the square of the length.
_LONGEST_WORD = 60


@lru_cache(maxsize=16384)
def sound(key: str) -> str:
    """For a word as `words.split` keys it."""
    if key in _IRREGULAR:
        return _IRREGULAR[key]
    if len(key) > _LONGEST_WORD:
        return key
    said = key
    for pattern, replacement in _RULES:
        said = pattern.sub(replacement, said)
    return said or key


@lru_cache(maxsize=16384)
def marks(sounds: str) -> str:
    """Each sound as its family, group and self, so that plain edit distance counts like sounds as near."""
    return sounds.translate(_SPELLED)


def apart(one: str, other: str) -> float:
    """About how many sounds differ between two texts."""
    first, second = ("".join(marks(sound(key)) for key in spoken(text)) for text in (one, other))
    return Levenshtein.distance(first, second) / MARKS_PER_SOUND
