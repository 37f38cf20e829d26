"""Follows a player who is reading a passage aloud."""

from rapidfuzz.fuzz import partial_ratio, partial_ratio_alignment

from facilitator.language.grammar.words import spoken

_ALIKE = 80
_TELLING_WORDS = 4
_LAST_WORD_LETTERS = 8


def is_from(passage: str, said: str) -> bool:
    return len(spoken(said)) >= _TELLING_WORDS and partial_ratio(_plain(said), _plain(passage)) >= _ALIKE


def stops_short(passage: str, said: str) -> bool:
    """Its last words are from the middle of the passage, so the reader has only paused."""
    whole, ending = _plain(passage), " ".join(spoken(said)[-_TELLING_WORDS:])
    found = partial_ratio_alignment(ending, whole, score_cutoff=_ALIKE)
    return found is not None and len(whole) - found.dest_end > _LAST_WORD_LETTERS


def _plain(text: str) -> str:
    return " ".join(spoken(text))
