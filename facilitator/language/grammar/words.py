"""Splits text into the words that templates are matched against."""

import re
from dataclasses import dataclass
from functools import lru_cache

from facilitator.text import fold, straight_quotes

SMALL_NUMBERS = (  # noqa: SIM905 - reads better as a line
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen"
).split()
TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
JOINS = frozenset({"and", "so", "then", "but", "plus"})

_WORD = re.compile(
    r"(?i)\d+(?:st|nd|rd|th)\b|\d\d?:00\b|\d+|'s\b|[^\W\d_](?:[^\W\d_]|[\u0300-\u036f\u0900-\u0963]|'(?!s\b)(?=\w))*"
)
_ORDINALS = {"1st": "first", "2nd": "second", "3rd": "third", "4th": "fourth", "5th": "fifth", "6th": "sixth"}
_TITLES = frozenset({"mr", "mrs", "ms", "dr", "st", "prof", "capt", "sgt", "lt"})
_ROMAN = {"II": "two", "III": "three", "IV": "four", "VI": "six"}
_CONTRACTIONS = {
    "i'm": ("i", "am"),
    "i'll": ("i", "will"),
    "i've": ("i", "have"),
    "i'd": ("i", "would"),
    "we're": ("we", "are"),
    "we'll": ("we", "will"),
    "we've": ("we", "have"),
    "you're": ("you", "are"),
    "you'll": ("you", "will"),
    "it'll": ("it", "will"),
    "won't": ("will", "not"),
    "can't": ("can", "not"),
    "cannot": ("can", "not"),
    "gonna": ("going", "to"),
    "wanna": ("want", "to"),
    "ok": ("okay",),
}


@dataclass(frozen=True, slots=True)
class Word:
    """Words that were written as one ("I'm", "21") share their span."""

    key: str
    """Lower case, with no accents; numbers as words, and a possessive or "is" as its own word, "'s"."""
    start: int
    end: int
    after: str
    """The punctuation between it and the next word."""

    @property
    def pause(self) -> bool:
        return any(mark in self.after for mark in ",.;:!?–—…-")


def number_words(number: int) -> tuple[str, ...]:
    """For 0 to 99."""
    if number < len(SMALL_NUMBERS):
        return (SMALL_NUMBERS[number],)
    tens, units = divmod(number, 10)
    return (TENS[tens - 2], SMALL_NUMBERS[units]) if units else (TENS[tens - 2],)


def _keys(written: str) -> tuple[str, ...]:
    lower = written.lower()
    if lower == "'s":
        return (lower,)
    if lower in _CONTRACTIONS:
        return _CONTRACTIONS[lower]
    if lower.endswith("n't"):
        return (fold(lower[:-3]), "not")
    # A transcriber may take a small number for a time of day.
    written = written.removesuffix(":00")
    if written.isdecimal():
        # A longer run is dice that were written together: "156".
        return number_words(int(written)) if len(written) <= 2 else tuple(SMALL_NUMBERS[int(d)] for d in written)
    return (_ROMAN.get(written) or _ORDINALS.get(lower) or fold(written),)


@lru_cache(maxsize=256)
def split(text: str) -> tuple[Word, ...]:
    text = straight_quotes(text)
    found = list(_WORD.finditer(text))
    words: list[Word] = []
    for match, following in zip(found, [*found[1:], None], strict=False):
        gap = text[match.end() : following.start() if following else None]
        # A hyphen inside a word is no pause.
        after = "" if gap == "-" else gap.strip()
        *firsts, last = _keys(match.group())
        words += [Word(key, *match.span(), "") for key in firsts]
        words.append(Word(last, *match.span(), after))
    return tuple(words)


def ends_sentence(words: tuple[Word, ...], index: int) -> bool:
    if index == len(words) - 1:
        return True
    word = words[index]
    # "alert.js" and "Dr. Quill" go on, and so does a voice that trails off.
    if words[index + 1].start - word.end == len(word.after) or word.key in _TITLES:
        return False
    return any(mark in word.after.replace("...", "") for mark in ".!?")


@lru_cache(maxsize=4096)
def spoken(text: str) -> tuple[str, ...]:
    return tuple(word.key for word in split(text))
