"""The bot of every game that can be played. A game without one fails here."""

from importlib import import_module

from facilitator.games import GAMES

BOTS = {name: import_module(f"tests.games.{name.replace('-', '_')}.bot").BOT for name in GAMES}
