"""The games that have sentences to learn from, and what each has names for."""

from facilitator.games import GAMES
from facilitator.language.glossing.features import OTHER, SELF
from facilitator.language.grammar.words import SMALL_NUMBERS
from training import sentences


def taught():
    """By the folder of its sentences."""
    return {game.dialect.sentences: game for game in GAMES.values()}


def lists_of(game):
    """Each list that the network is told of, as it stands before anybody has sat down."""
    spellings = game.dialect.lists(game.rules.view(game.rules.start, None))
    settings = sentences.settings(game.dialect.sentences)
    fixed = {"number": SMALL_NUMBERS, "ordinal": settings["fills"]["ordinal"], **spellings}
    named = {name: tuple(fixed.get(name, settings["fills"].get(name, ()))) for name in settings["lists"].values()}
    return {SELF: (), OTHER: (), **named, "game": tuple(game.dialect.called)}
