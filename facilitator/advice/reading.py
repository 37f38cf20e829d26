"""Reading narration by its words: stems, and the people, places and things in it."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import takewhile
from typing import NamedTuple

from facilitator.advice.banks import word_list
from facilitator.text import capitalised, straight_quotes

_WORD = r"[^\W_]+(?:['-][^\W_]+)*"
_DETERMINERS = {"the", "a", "an", "my", "your", "his", "her", "their", "our"}
_BEFORE_A_SUBJECT = {"and", "but", "so", "when", "then", "while", "because", "until", "if", "that", "now", "as"}
_AUXILIARIES = {"is", "are", "was", "were", "has", "have", "had", "will", "can", "won't", "can't"}
_PAST = {"stolen", "broken", "taken", "hidden", "torn", "thrown", "fallen", "gone", "caught", "stuck", "lost", "sold"}
_PLURALS = {"men": "man", "women": "woman", "children": "child", "cattle": "cow", "oxen": "ox", "wolves": "wolf"}
_PLURALS |= {"thieves": "thief", "knives": "knife", "geese": "goose", "mice": "mouse"}
_POINTING = re.compile(
    r"same|other|first|second|third|\w+(?:nth|xth|fth|hth)|fourth|last|next|best|worst|whole|entire|wrong|nearest|usual"
)
SORTS = ("person", "creature", "place", "thing")


def words(text: str) -> list[str]:
    return re.findall(_WORD, straight_quotes(text).casefold())


def singular(word: str) -> str:
    word = word.removesuffix("'s")
    if word in _PLURALS:
        return _PLURALS[word]
    if word.endswith("ies") and len(word) > 4:
        return word[:-3] + "y"
    if word.endswith(("ches", "shes", "xes", "sses")):
        return word[:-2]
    return word[:-1] if word.endswith("s") and not word.endswith(("ss", "us", "is")) and len(word) > 3 else word


def stem(word: str) -> str:
    """Rough, but the same for 'drown', 'drowns', 'drowned' and 'drowning'."""
    word = singular(word)
    for ending in ("ing", "ed", "e"):
        if word.endswith(ending) and len(word) - len(ending) >= 3:
            word = word.removesuffix(ending)
            break
    return word[:-1] if len(word) > 3 and word[-1] == word[-2] else word


def _is_small(word: str) -> bool:
    return word.split("'")[0] in word_list("small") or word.endswith("n't")


def content(text: str) -> list[str]:
    return [word.removesuffix("'s") for word in words(text) if not _is_small(word)]


def stems(text: str) -> frozenset[str]:
    return frozenset(stem(word) for word in content(text))


def clipped(text: str, limit: int) -> str:
    """The start of it, in at most `limit` bytes, which bound tokens in any script."""
    if len(text.encode()) <= limit:
        return text
    start = text.encode()[: limit - 3].decode(errors="ignore")
    return (start.rpartition(" ")[0] or start) + "…"


def titled(text: str) -> str:
    first, *rest = text.split() or [""]
    return " ".join([capitalised(first), *(word if _is_small(word.lower()) else capitalised(word) for word in rest)])


class NounPhrase(NamedTuple):
    words: str
    """'old priest'"""
    sort: str | None
    """One of SORTS; 'vague' for a noun that is none of them; None for one that is on no list."""

    @property
    def noun(self) -> str:
        return self.words.split()[-1]

    @property
    def is_singular(self) -> bool:
        return singular(self.noun) == self.noun

    @property
    def called(self) -> str:
        """'the old priest', or a name as it is."""
        return self.words if self.words[0].isupper() else f"the {self.words}"

    def is_of_the_story(self, jargon: frozenset[str]) -> bool:
        return self.sort != "vague" and singular(self.noun) not in jargon


def phrases(text: str) -> Iterator[NounPhrase]:
    """Each noun phrase after a determiner. Doubtful ones are passed over."""
    tokens = re.findall(rf"{_WORD}|[.,;:!?]", straight_quotes(text).casefold())
    for place, token in enumerate(tokens):
        if token in _DETERMINERS:
            is_subject = place == 0 or not tokens[place - 1][0].isalnum() or tokens[place - 1] in _BEFORE_A_SUBJECT
            found = _noun_phrase(tokens[place + 1 : place + 6], is_subject)
            if not found:
                continue
            # "Her" is as often an object, with anything after it.
            sort, unlikely = sort_of(found[-1]), token == "her" or found[-1].endswith(("ed", "ing", "ly", "est"))
            if sort or not unlikely:
                yield NounPhrase(_name(found), sort)
            # "The novice's amulet" speaks of an amulet too.
            after = place + len(found) + 1
            owned = _noun_phrase(tokens[after : after + 4], is_subject) if tokens[after - 1].endswith("'s") else []
            if owned and sort_of(owned[-1]) in SORTS:
                # "The daughter" would be nobody's.
                name = f"{found[-1]}'s {owned[-1]}" if sort_of(owned[-1]) == "person" else _name(owned)
                yield NounPhrase(name, sort_of(owned[-1]))


def _name(run: Sequence[str]) -> str:
    """ "The same mask" and "the ninth cup" make sense only where they were said."""
    return " ".join(run[-1:] if len(run) > 1 and _POINTING.fullmatch(run[-2]) else run[-2:])


def _noun_phrase(tokens: Sequence[str], is_subject: bool) -> list[str]:
    run = list(
        takewhile(lambda token: token.replace("-", "").replace("'", "").isalpha() and not _is_small(token), tokens)
    )
    for place, word in enumerate(run):
        if word.endswith("'s"):
            return [*run[:place], word[:-2]]
        if place and _may_be_verb(word) and (is_subject or not word.endswith("s") or place < len(run) - 1):
            return run[:place]
        if singular(word) != word:
            return run[: place + 1]
    followed = len(tokens) > len(run) and tokens[len(run)] in _AUXILIARIES
    named = [place for place, word in enumerate(run) if sort_of(word) in SORTS]
    if named and not followed and (is_subject or sort_of(run[named[-1]]) == "person" or len(run) > 2):
        return run[: named[-1] + 1]
    return run if len(run) <= 2 else []


def _may_be_verb(word: str) -> bool:
    return sort_of(word) not in SORTS and (
        singular(word) != word or word.endswith(("ed", "ing", "ly")) or word in _PAST
    )


@cache
def _sorts() -> dict[str, str]:
    return {word: sort for sort in ("vague", *SORTS) for word in word_list(sort)}


def sort_of(noun: str) -> str | None:
    return _sorts().get(noun) or _sorts().get(singular(noun))
