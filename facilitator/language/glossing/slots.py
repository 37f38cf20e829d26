"""From the network's tags to the values of a move's slots."""

import math
import re
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from itertools import groupby
from typing import Any

import numpy as np

from facilitator.language.dialect import Slots
from facilitator.language.glossing.features import OTHER, SELF, SHAPES, Line, mentions
from facilitator.language.glossing.network import Card
from facilitator.language.grammar.sound import apart
from facilitator.language.grammar.words import SMALL_NUMBERS, TENS, spoken
from facilitator.minilm import Vectors

_EDGES = ' ,.;:!?"“”–—…'
_JOINED = re.compile(r"\b\w+(?:-\w+)+")
_HESITATION = re.compile(r",? \b(?:u+h+|u+m+|erm?)\b[,.…]*(?= )", re.IGNORECASE)
# A word is taken for the one that it sounds like if this share of their sounds differs, and the next is further.
_SOUNDS_LIKE, _SOUND_LEAD = 0.4, 0.12
_MEANS, _MEANING_LEAD = 0.3, 0.1
_MOST_COMPARED_BY_MEANING = 16
_STEM = _SHORT_LETTERS = 4
_NUMBERS = frozenset((*SMALL_NUMBERS, *TENS))
# Free words mean the same with or without one of these before them.
_LEAD_INS = frozenset({"that", "a", "an", "the", "so"})
_CORRECTION = re.compile(r"[,–—…]\s*(?:no,|sorry,|or rather\b|I mean\b|make that\b)", re.IGNORECASE)


@dataclass(frozen=True)
class Known:
    """What the table has names for."""

    spellings: Mapping[str, Mapping[str, Any]]
    """By slot. One that is not here takes free words."""
    likely: Collection[Any]
    """The values that the game would accept in this move."""
    meaning: Callable[[str], Vectors]


def filled(
    line: Line, tags: Vectors, card: Card, wanted: Collection[str], known: Known, many: bool
) -> tuple[Slots, float]:
    """The `wanted` slots, and how certain they are together. With `many`, free words may fill a slot several times."""
    chances = np.exp(tags)
    best = [card.slots[index] for index in chances.argmax(axis=1)]
    found: list[tuple[int, str, Any]] = []
    certainty = decisiveness = 1.0
    for slot in (slot for slot in wanted if slot in card.slots):
        runs = list(_runs(best, slot))
        chance = chances[:, card.slots.index(slot)]
        if slot in known.spellings:
            for start, end in _uncorrected(line, runs):
                values, fit = _values(line, start, end, known.spellings[slot], known)
                found += [(start, slot, value) for value in values]
                certainty *= fit
            decisiveness = min(decisiveness, _decisiveness(line, chance, card, slot))
        elif many and len(runs) > 1:
            found += [(start, slot, _written(line, start, end)) for start, end in runs]
            certainty *= float(np.maximum(chance, 1 - chance).min())
        else:
            start, end, share = _likeliest_span(line, chance)
            found += [(start, slot, _written(line, start, end))] if end > start else []
            certainty *= share
    return [(slot, value) for _, slot, value in sorted(found, key=lambda each: each[0])], certainty * decisiveness


def _runs(tags: list[str], slot: str) -> Iterator[tuple[int, int]]:
    for tag, group in groupby(range(len(tags)), key=tags.__getitem__):
        if tag == slot:
            places = list(group)
            yield places[0], places[-1] + 1


def _uncorrected(line: Line, runs: list[tuple[int, int]]) -> Iterator[tuple[int, int]]:
    """In "north, sorry, east" the second value takes the place of the first."""
    for at, (start, end) in enumerate(runs):
        if not (runs[at + 1 :] and _CORRECTION.match(line.text, line.words[end - 1].end)):
            yield start, end


def _decisiveness(line: Line, chance: Vectors, card: Card, slot: str) -> float:
    """How clearly each word that could fill the slot does or does not."""
    names = list(card.lists)
    could = (chance > 0.5) | (line.features[:, SHAPES + names.index(card.slot_lists.get(slot, OTHER))] == 1)
    # Named or not, the speaker is who moves.
    could &= line.features[:, SHAPES + names.index(SELF)] < 1
    return float(np.maximum(chance, 1 - chance)[could].min(initial=1))


def _likeliest_span(line: Line, chance: Vectors) -> tuple[int, int, float]:
    """Its start and end, and its share of the likelihood of all spans and of none."""
    clipped = chance.astype(np.float64).clip(1e-6, 1 - 1e-6)
    sums = np.concatenate([[0], np.cumsum(np.log(clipped / (1 - clipped)))])
    spans = np.where(np.triu(np.ones((len(sums),) * 2, bool), 1), sums[None] - sums[:, None], -np.inf)
    spans[0, 0] = 0
    start, end = np.unravel_index(spans.argmax(), spans.shape)
    shares = np.exp(spans - spans.max())
    first, last = start, start
    while first and line.words[first - 1].key in _LEAD_INS:
        first -= 1
    while last + 1 < end and line.words[last].key in _LEAD_INS:
        last += 1
    return int(start), int(end), float(shares[first : last + 1, end].sum() / shares.sum())


def _written(line: Line, start: int, end: int) -> str:
    text, first, last = line.text, line.words[start].start, line.words[end - 1].end
    # Half of "So-yeon" is no name.
    first = next((each.start() for each in _JOINED.finditer(text) if each.start() < first < each.end()), first)
    last = next((each.end() for each in _JOINED.finditer(text) if each.start() < last < each.end()), last)
    return _HESITATION.sub("", text[first:last]).strip(_EDGES)


def _values(line: Line, start: int, end: int, spellings: Mapping[str, Any], known: Known) -> tuple[list[Any], float]:
    by_words = {spoken(written): value for written, value in spellings.items()}
    said = _written(line, start, end)
    keys = spoken(said)
    if spans := mentions(keys, frozenset(by_words)):
        values = [by_words[keys[a:b]] for a, b in spans]
        if any(key in _NUMBERS and not any(a <= at < b for a, b in spans) for at, key in enumerate(keys)) and (
            isinstance(values[0], int)
        ):
            return [], 0
        # A word that is left over may be one more value, misheard.
        unexplained = len(keys) > sum(b - a for a, b in spans) + len(spans) and isinstance(values[0], int)
        return [
            each for value in values for each in (value if isinstance(value, tuple) else (value,))
        ], 0.5 if unexplained else 1
    if not _NUMBERS.isdisjoint(keys) and any(isinstance(each, int) for each in spellings.values()):
        # "Fifteen" was heard well enough, and is no face of a die.
        return [], 0
    likely = {written: value for written, value in spellings.items() if value in known.likely} or spellings
    value, fit = _by_sound(said, likely)
    if value is None and not any(isinstance(each, int) for each in likely.values()):
        value, fit = _by_meaning(said, set(likely.values()), known.meaning)
    return ([] if value is None else list(value) if isinstance(value, tuple) else [value]), fit


def _by_sound(said: str, spellings: Mapping[str, Any]) -> tuple[Any, float]:
    distances: dict[Any, float] = {}
    for written, value in spellings.items():
        share = apart(said, written) / max(apart(written, ""), apart(said, ""), 1)
        # A short word is near so many others that it must sound the same.
        share = math.inf if share and len(written.removesuffix("s")) <= _SHORT_LETTERS else share
        distances[value] = min(share, distances.get(value, math.inf))
    value, nearness, lead = _leader({value: -distance for value, distance in distances.items()})
    return (value, 1 + nearness / 2) if -nearness <= _SOUNDS_LIKE and lead >= _SOUND_LEAD else (None, 0)


def _leader(scores: Mapping[Any, float]) -> tuple[Any, float, float]:
    """The best, its score, and how far ahead it is."""
    ranked = [*sorted(scores.values(), reverse=True), -math.inf, -math.inf]
    return max(scores, key=scores.__getitem__, default=None), ranked[0], ranked[0] - ranked[1]


def _by_meaning(said: str, values: set[str], meaning: Callable[[str], Vectors]) -> tuple[Any, float]:
    """ "My swimming", for one called Strong Swimmer."""
    stems = {key[:_STEM] for key in spoken(said) if len(key) >= _STEM}
    sharing = [value for value in values if any(key[:_STEM] in stems for key in spoken(value))]
    if len(sharing) == 1:
        return sharing[0], 1
    if not 0 < len(values) <= _MOST_COMPARED_BY_MEANING:
        return None, 0
    value, nearness, lead = _leader({each: float(meaning(said) @ meaning(each)) for each in values})
    return (value, min(0.5 + nearness, 0.95)) if nearness >= _MEANS and lead >= _MEANING_LEAD else (None, 0)
