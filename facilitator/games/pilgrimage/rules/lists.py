"""The game's ages, roses, directions and words, and its fixed numbers."""

from collections.abc import Iterable

from facilitator.text import fold

AGES = ("Youth", "Coming of Age", "Early Adulthood", "Prime", "Middle Age", "Stately")
YOUNG_AGES = AGES[:2]

ROSES = (
    "Battle", "Birth", "Cowardliness", "Death", "Depression", "Doubt", "Evil", "Greed", "Growth", "Hate", "Humility",
    "Kingdom", "Leading", "Life", "Love", "Lust", "Power", "Recklessness", "Revenge", "Sex", "Suicide", "Terror",
    "Vanity", "Weakness",
)  # fmt: skip
ADULT_ROSES = ("Lust", "Sex")

CARDINALS = ("north", "east", "south", "west")
DIRECTIONS = (*CARDINALS, "northeast", "southeast", "southwest", "northwest")

_NORTH = (
    "white", "defeat", "trouble", "dreaming", "winter", "sadness", "survival", "waiting", "warrior", "earth crawlers",
    "flying beings", "water", "body", "cleansing", "purity", "renewal", "white bear", "elk", "stamina",
    "physical realm",
)  # fmt: skip
_SOUTH = (
    "red", "peace", "happiness", "maturity", "summer", "serenity", "plenty", "healer", "rooted beings",
    "earth walkers", "earth", "spirit", "trust", "love", "growth", "spiritual realm", "sage", "mother", "deer",
    "moose", "buffalo", "gentleness", "marriage", "prosperity",
)  # fmt: skip
_EAST = (
    "yellow", "success", "triumph", "birth", "spring", "victory", "power", "re-awakening", "new life", "teacher",
    "ancestors", "stone beings", "air", "illumination", "wisdom", "clarity", "mental realm", "sun", "eagle", "wolf",
    "leadership", "against evil", "for the dead", "blessings",
)  # fmt: skip
_WEST = (
    "black", "death", "fall", "harvest", "visionary", "rainbow spirits", "water beings", "grandfather of winds",
    "emotional realm", "fire", "moon", "dreams", "visions", "raven", "bear", "orca", "introspection", "wealth",
    "self-cultivation", "mourning", "penance",
)  # fmt: skip


def _mixed(first: tuple[str, ...], second: tuple[str, ...]) -> tuple[str, ...]:
    sources = (first, second) * max(len(first), len(second))
    return tuple(source[place] for place, source in enumerate(sources) if place < len(source))


WORDS = {
    "north": _NORTH,
    "east": _EAST,
    "south": _SOUTH,
    "west": _WEST,
    "northeast": _mixed(_NORTH, _EAST),
    "southeast": _mixed(_SOUTH, _EAST),
    "southwest": _mixed(_SOUTH, _WEST),
    "northwest": _mixed(_NORTH, _WEST),
}

ELEMENTS = ("Technology", "Geography", "Physiology", "Population", "Politics", "Supernatural", "Conflict")
RANKS = (1, 2, 3, 4, 5, 6, 7, 8)

HOUSE_RULES = ("ages_in_order", "any_thread", "rebirth")

FACES = (1, 2, 3, 4, 5, 6)
WINNING_FACE = 5
BASE_DICE = 2
GIFT_DICE = 2
ENLIGHTENED_DICE = 2
NEW_THREADS = 3
INVITATION_COINS = 3
MAX_PLAYERS = len(DIRECTIONS)
MAX_TRAIT_WORDS = 6
MAX_TRAIT_CHARS = 80
MAX_PERSONAL_COINS = MAX_PLAYERS * max(FACES)
"""Bounds a correction only: the largest plate there can be."""


def find(name: str, among: Iterable[str]) -> str | None:
    """The entry that `name` means, however it is spelt."""
    entries = tuple(among)
    if name in entries:
        return name
    key = fold(name)
    return next((entry for entry in entries if fold(entry) == key), None)
