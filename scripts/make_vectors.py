"""Brings each teaching folder's vectors up to date with its passages: .venv/bin/python scripts/make_vectors.py"""

from facilitator import minilm
from facilitator.games import GAMES
from facilitator.language.teaching.passages import ITSELF
from facilitator.language.teaching.ranking import save_vectors

FOLDERS = (ITSELF, *(game.dialect.teaching for game in GAMES.values()))

if __name__ == "__main__":
    for folder in FOLDERS:
        save_vectors(folder, minilm.fetch())
