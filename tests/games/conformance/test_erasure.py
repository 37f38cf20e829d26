"""Each game marks every field that can hold a player's words, and plays on when they are erased."""

import json
import random

import pytest

from facilitator.core.history import ChooseGame
from facilitator.core.texts import own_texts
from facilitator.display.exports import FORMATS, export
from facilitator.games import GAMES
from facilitator.session.replay import check
from tests.games.conformance.bots import BOTS
from tests.tables import table


def marked(command, number):
    """The command with a word of its own in each free text."""
    own = set(own_texts([command]))
    changes = {name: f"Zq{number}x" for name, value in command if isinstance(value, str) and value in own}
    items = {
        n: tuple(f"Zq{number}x{at}" for at in range(len(v)))
        for n, v in command
        if isinstance(v, tuple) and own & set(v)
    }
    return command.but(**changes, **items)


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_no_words_reach_the_journal_and_a_game_outlives_their_erasure(game):
    session, rng, at_s = table(mute=True), random.Random(0), 0
    session.make([ChooseGame(game=game)])
    while not session.view.over:
        command = BOTS[game].choose(session.view, rng, 3)
        assert session.make([marked(command, at_s := at_s + 1)]).outcome == "acted", command
        assert session.guide.task
        if rng.random() < 0.05:
            session.say("X card")
    assert "Zq" in json.dumps([record.model_dump() for record in session.store.records])
    assert "Zq" not in json.dumps([record.model_dump() for record in session.store._filed])
    assert check(session.store) is None
    session.say("Facilitator, forget the last hour.")
    assert all(export(session.store, to, GAMES) is not None for to in FORMATS)
    assert session.view.over and "Zq" not in export(session.store, "md", GAMES)
