"""Fits each game's ranker to its passages, after any change to them: .venv/bin/python scripts/fit_passages.py"""

from facilitator import minilm
from facilitator.games import GAMES
from facilitator.language.teaching.ranking import save

if __name__ == "__main__":
    for game in GAMES.values():
        save(game.dialect.teaching, minilm.fetch())
