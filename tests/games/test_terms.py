"""No game's terms appear in the package outside its folder, not even in a comment."""

import re

import pytest

from facilitator.games import GAMES
from tests.tables import ROOT

PACKAGE = ROOT / "facilitator"
# Besides its titles, and its moves, events and kinds of advice where their names have several words.
# A term that is also the plain word for something else (thread, token, control) cannot be looked for.
TERMS = {
    "pilgrimage": "pilgrim rose trait coin compass antagonist lesson wealth palace game-master",
    "desert-rose": "rose ante bid bidding peace empathy hedonism motive drive",
}
NOT_CODE = (
    "language/sentences/",  # What people say at any table.
    "advice/banks/genres.toml",  # English nouns, by sort.
    "advice/banks/words.toml",
    "language/grammar/irregular.txt",  # How English words sound.
    "games/__init__.py",  # The list of the games.
)


def folder_of(game):
    return f"games/{game.replace('-', '_')}/"


def own_names(game):
    def names(record):
        return {*record.rules.commands, *record.rules.events, *record.advice.briefs}

    shared = set.intersection(*map(names, GAMES.values()))
    return {name for name in names(GAMES[game]) - shared if "_" in name}


def terms_in(text, game):
    """Also as a part of an identifier."""
    words = [re.sub("[ -]", "[ _-]?", term) for term in (*TERMS[game].split(), *GAMES[game].dialect.called)]
    loose = re.findall(rf"(?<![a-z])(?:{'|'.join(words)})s?(?![a-z])", re.sub("(?<=[a-z])(?=[A-Z])", " ", text), re.I)
    return {*map(str.lower, loose), *(set(re.findall(r"\w+", text)) & own_names(game))}


def texts():
    for path in sorted(PACKAGE.rglob("*")):
        if path.suffix in (".py", ".toml", ".txt", ".html", ".css", ".js"):
            yield path.relative_to(PACKAGE).as_posix(), path.read_text(encoding="utf-8")


@pytest.mark.parametrize("game", GAMES)
def test_the_layers_hold_none_of_a_games_terms(game):
    elsewhere = (*NOT_CODE, *map(folder_of, GAMES))
    found = {
        name: terms for name, text in texts() if not name.startswith(elsewhere) and (terms := terms_in(text, game))
    }
    assert found == {}


@pytest.mark.parametrize("text", ["# two Coins", "MAX_TRAITS = 3", "class RoseWon:", "be_game_master", "'tell_birth'"])
def test_a_term_is_found_however_it_is_written(text):
    assert terms_in(text, "pilgrimage")
    assert not terms_in("A portrait in prose, by coincidence.", "pilgrimage")
