"""Who does what in a text, clause by clause, so that a summary can be held to its scene."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from facilitator.advice.reading import content, singular, stem, words
from facilitator.text import straight_quotes

# What is only said, asked or supposed has not happened.
_NOT_DONE = re.compile(r'"[^"]*"|(?<=\bsays),[^."!?]*|(?<![^.!?])[^."!?]*\?|\b(?:if|unless|whether)\b[^."!?]*', re.I)
_SENTENCE_END = re.compile(r"[.!?]")
_CLAUSE_END = re.compile(r"[,;:–—]|\b(?:and|but|while|then|as|when|until|because)\b", re.IGNORECASE)
_DETERMINERS = {"the", "a", "an", "his", "her", "their", "its"}
_POINTING = {"he", "she", "it", "they", "him", "her", "them"}
_PRONOUNS = _POINTING | {"i", "we", "you", "there", "who", "which", "everyone", "everybody", "nobody", "something"}
_ASIDES = {"so", "just", "very", "right", "still", "now", "finally", "slowly", "quickly", "quietly", "simply"}
_HELPING = {"is", "are", "was", "were", "has", "have", "had"}
# After a character's name these are mostly its player's asides: "I'll put it back", "I can't look".
_MAYBE = {"will", "can", "could", "would", "won't", "can't", "couldn't", "wouldn't"}
_PLAIN = {"is": "are", "has": "have", "does": "do", "doesn't": "don't", "goes": "go"}


class Deed(NamedTuple):
    doer: list[str]
    """Empty where the clause has no subject, or none that can be told."""
    act: list[str]
    named: bool = False


def is_told(sentence: str, scene: str) -> bool:
    """Each clause is one of the scene's with the same doer, with only its end, and words such as "old", left out."""
    claimed, done = list(_deeds(sentence)), list(_deeds(_NOT_DONE.sub(".", straight_quotes(scene))))
    openings = [next(_deeds(each), Deed([], [])) for each in _SENTENCE_END.split(sentence) if words(each)]
    if not (openings and all(each.doer and each.doer[0] not in _POINTING for each in openings)):
        return False
    return all(_reads_well(claim) and any(_shortens(claim, deed) for deed in done) for claim in claimed)


def points_back(sentence: str) -> bool:
    """It has a "her" or an "it", which a reader would look for in the sentence before."""
    return not _POINTING.isdisjoint(word.split("'")[0] for word in words(sentence))


def _deeds(text: str) -> Iterator[Deed]:
    for sentence in _SENTENCE_END.split(text):
        last = Deed([], [])
        for clause in _CLAUSE_END.split(sentence):
            if not (said := [word for word in clause.split() if words(word) and words(word)[0] not in _ASIDES]):
                continue
            deed = _with_own_doer(said)
            if deed.doer:
                last = deed
            elif last.act and _goes_on(last.act[0], deed.act[0]):
                deed = last._replace(act=deed.act)
            yield deed


def _with_own_doer(said: list[str]) -> Deed:
    plain = words(" ".join(said))
    first, _, shortened = plain[0].partition("'")
    if first in _PRONOUNS - _DETERMINERS:
        return Deed([first], [shortened] * bool(shortened) + plain[1:])
    name = words(" ".join(takewhile(lambda word: word[0].isupper(), said)))
    if name and plain[0] not in _DETERMINERS and content(plain[0]) and "'" not in name[-1] and plain[len(name) :]:
        return Deed(name, plain[len(name) :], named=True)
    if name or plain[0] in _DETERMINERS:
        start = 1 if plain[0] not in _DETERMINERS else 2
        verb = next((at for at in range(start, len(plain)) if _is_finite(plain[at])), len(plain))
        return Deed(plain[:verb], plain[verb:])
    return Deed([], plain)


def _is_finite(word: str) -> bool:
    return word in _HELPING | _MAYBE or word.endswith(("ed", "n't")) or (word.endswith("s") and not word.endswith("'s"))


def _is_participle(word: str) -> bool:
    return stem(word) != word and word.endswith("ing")


def _reads_well(deed: Deed) -> bool:
    """The scene has "Ilse swim" for "I swim", and a model may copy that."""
    verb = next((word for word in deed.act if word != "never" and not word.endswith("ly")), "")
    is_done = verb not in _MAYBE and (_is_finite(verb) or _is_participle(verb))
    return is_done if deed.named else bool(verb)


def _goes_on(verb: str, next_verb: str) -> bool:
    """In "she begs him to stop and give it back", she gives nothing."""
    return _is_finite(next_verb) or _is_participle(next_verb) or not _is_finite(verb)


def _shortens(claim: Deed, deed: Deed) -> bool:
    if claim.named and deed.named:
        return set(claim.doer) <= set(deed.doer) and _begins(claim.act, deed.act)
    return claim.doer[-1:] == deed.doer[-1:] and _begins(claim.doer, deed.doer) and _begins(claim.act, deed.act)


def _begins(short: list[str], full: list[str]) -> bool:
    wanted = [_plain(word) for word in short]
    for at, word in enumerate(full):
        if not wanted:
            break
        if _plain(word) == wanted[0]:
            del wanted[0]
        elif not (at and full[at - 1] in _DETERMINERS and "'" not in word and content(" ".join(full[at + 1 : at + 2]))):
            return False
    return not wanted


def _plain(word: str) -> str:
    return "the" if word in ("a", "an") else word if "'s" in word else _PLAIN.get(word) or singular(word)
