import pytest
from rapidfuzz.distance import Levenshtein

from facilitator.language.grammar.sound import marks, sound


def apart(one, other):
    return Levenshtein.distance(marks(sound(one)), marks(sound(other)))


@pytest.mark.parametrize(
    "words",
    [
        "peace piece",
        "two to too",
        "four for fore",
        "one won",
        "eight ate",
        "ante anti",
        "rose rows",
        "night knight",
        "deer dear",
        "trait trate",
        "stakes steaks",
        "mourning morning",
        "bear bare",
        "rolled rold",
        "sun son",
    ],
)
def test_homophones_sound_the_same(words):
    assert len({sound(word) for word in words.split()}) == 1


@pytest.mark.parametrize(
    ("word", "near", "far"),
    [("bid", "bit", "big"), ("two", "do", "eight"), ("cherak", "sherack", "eric"), ("peace", "peas", "pass")],
)
def test_like_sounds_are_nearer_than_unlike_ones(word, near, far):
    assert 0 < apart(word, near) < apart(word, far)


@pytest.mark.parametrize("word", ["gh", "h", "e", "李", "ольга"])
def test_every_word_has_some_sound(word):
    assert sound(word)


def test_an_endless_word_is_not_sounded_out():
    assert sound("shy" * 3000) == "shy" * 3000 != sound("shy") * 3000
