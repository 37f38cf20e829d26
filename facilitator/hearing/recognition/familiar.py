"""Mends a few free words, such as a title, with the words that such things are usually made of."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache

from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import extract

from facilitator.language.grammar.sound import MARKS_PER_SOUND, marks, sound
from facilitator.language.grammar.words import spoken

MOST_WORDS = 4
_TRIED = 6
_FURTHEST_SOUNDS = 2.7
_CHANGES = 3
# As log-probabilities: what a word pays for being unfamiliar, and for being there at all.
_UNFAMILIAR = -6.0
_EACH_WORD = -0.5


def mended(heard: Sequence[str], familiar: tuple[str, ...], scores: Callable[[list[str]], list[float]]) -> str:
    """`heard` are the ways in which the words were transcribed, and `scores` weighs others against the audio."""
    known, values = _marks(familiar), dict[str, float]()

    def best_with(texts: list[str]) -> str:
        new = [text for text in dict.fromkeys(texts) if text not in values]
        for text, score in zip(new, scores(new), strict=True):
            values[text] = score + sum(_EACH_WORD + _UNFAMILIAR * (word not in known) for word in spoken(text))
        return max(values, key=lambda text: values[text])

    best, sources = best_with(list(heard)), list(heard)
    for _ in range(_CHANGES):
        if all(word in known for word in spoken(best)):
            break
        before, best = best, best_with([change for source in sources for change in _changes(source, known)])
        if best == before:
            break
        sources = [best]
    return best


def _changes(text: str, known: dict[str, str]) -> Iterator[str]:
    """With one word replaced, or two that may have been one."""
    words = text.replace("-", " ").split()
    for start in range(len(words)):
        for end in range(start + 1, min(start + 2, len(words)) + 1):
            keys = spoken(" ".join(words[start:end]))
            if not all(key in known for key in keys):
                wanted, furthest = marks("".join(map(sound, keys))), _FURTHEST_SOUNDS * MARKS_PER_SOUND
                nearest = extract(wanted, known, scorer=Levenshtein.distance, limit=_TRIED, score_cutoff=int(furthest))
                yield from (" ".join([*words[:start], word, *words[end:]]) for _, _, word in nearest)


@lru_cache(maxsize=4)
def _marks(familiar: tuple[str, ...]) -> dict[str, str]:
    return {word: marks(sound(word)) for word in familiar}
