"""The grammar of the moment: the game's phrases, this table's names, and what needs no wake word."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any

from facilitator.core.game import View
from facilitator.language.dialect import SpokenGames
from facilitator.language.grammar.phrases import Choices, FreeText, Grammar
from facilitator.language.grammar.words import number_words
from facilitator.language.reading import names, phrasebook
from facilitator.language.reading.clauses import word_set
from facilitator.language.reading.phrasebook import Phrasebook, Saying, Tier

WAKE_WORD = "Facilitator"
MAX_NUMBER = 99
ANSWER = "answer"
"""The intent of the phrase that answers an open question."""

# The game allows these at any time, but once it has begun they are far more often narration.
_UNASKED_IN_SETUP_ONLY = frozenset({"sit", "set_tone", "set_setting"})
_GOES_ON = word_set("because since as which so but i he she they we it that obviously please then you")
_PLACES = word_set(
    "at in on by near down up inside outside under beneath beside aboard atop behind among out deep high"
)
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")

_FIXED: dict[str, Choices | FreeText] = {
    "number": Choices({"-".join(number_words(number)): number for number in range(MAX_NUMBER + 1)}),
    "ordinal": Choices({word: place for place, word in enumerate(_ORDINALS, 1)} | {"middle": 2, "last": -1}),
    "switch": Choices({"on": True, "off": False}),
    "few_words": FreeText(3, stops_before=_GOES_ON),
    "name": FreeText(12, stops_before=_GOES_ON | {"a", "an", "who", "and"}),
    # Longer than the rules allow, so that they can say why not.
    "words": FreeText(20, stops_before=_GOES_ON),
    "letters": FreeText(60, whole_sentences=True),
    "clause": FreeText(100),
    "place": FreeText(20, starts_with=_PLACES, stops_before=_GOES_ON | {"and", "where", "when", "while"}),
    "text": FreeText(400, whole_sentences=True),
}


def grammar_for(
    view: View | None,
    games: SpokenGames,
    sounds: Mapping[str, str] | None = None,
    wake_word: str = WAKE_WORD,
    also_expected: frozenset[str] = frozenset(),
    answer: str = "",
) -> Grammar:
    """`also_expected` are requests that need no wake word just now; `answer` is the template of an awaited answer."""
    people = names.people(view, sounds or {})
    seats = view.players if view else {}
    book = phrasebook.load(games, view.game if view else None)
    lists: dict[str, Mapping[str, Any]] = {
        **{name: {} for name in sorted(book.borrowed_lists - _FIXED.keys())},
        "game": {called: name for name, game in games.items() for called in game.dialect.called},
        "person": people,
        "player": {player: player for player in seats},
        "character": {seat.character: player for player, seat in seats.items()},
        "known_name": {name: (sounds or {}).get(name, name) for name in people},
    }
    dialect = games[view.game].dialect if view else None
    lists |= dialect.lists(view) if dialect else {}
    allowed = {each.move for each in view.awaited} if view else {"choose_game"}
    needed = {each.move for each in view.awaited if each.needed} if view else allowed
    if view and dialect and view.phase != "setup":
        allowed -= _UNASKED_IN_SETUP_ONLY | dialect.setup_only
    terms = dialect.terms if dialect else tuple(game.dialect.called[0] for game in games.values())
    cast = (*seats, *(seat.character for seat in seats.values()), *(view.others if view else ()))
    return _grammar(
        book,
        _phrases(book, also_expected | allowed, also_expected | needed, answer),
        tuple((name, _choices(tuple(spellings.items()))) for name, spellings in lists.items()),
        wake_word,
        tuple(dict.fromkeys((*cast, *terms))),
    )


@lru_cache(maxsize=16)
def _grammar(
    book: Phrasebook,
    phrases: tuple[Saying, ...],
    lists: tuple[tuple[str, Choices], ...],
    wake_word: str,
    vocabulary: tuple[str, ...],
) -> Grammar:
    """The same object for as long as nothing changes, so that what is worked out from it can be kept."""
    return Grammar(phrases, book.rules, _FIXED | dict(lists), wake_word, vocabulary)


@lru_cache(maxsize=64)
def _choices(spellings: tuple[tuple[str, Any], ...]) -> Choices:
    return Choices(dict(spellings))


@lru_cache(maxsize=256)
def _phrases(book: Phrasebook, allowed: frozenset[str], needed: frozenset[str], answer: str) -> tuple[Saying, ...]:
    asked = [phrasebook.saying(ANSWER, Tier.PLAIN, f"^{answer}", book.rules)] if answer else []
    return (*asked, *(each if _expected(each, allowed, needed) else _unexpected(each) for each in book.sayings))


def _expected(saying: Saying, allowed: frozenset[str], needed: frozenset[str]) -> bool:
    # A lone word or half a move is evidence only while the game is held up for it.
    weak = saying.tier in (Tier.PROPOSED, Tier.UNFINISHED) or (saying.alone and saying.tier == Tier.LIKELY)
    return saying.tier == Tier.ALWAYS or saying.intent in (needed if weak else allowed)


@lru_cache(maxsize=4096)
def _unexpected(saying: Saying) -> Saying:
    return replace(saying, expected=False)
