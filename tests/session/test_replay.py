import dataclasses

import pytest

from facilitator.core.game import refuse
from facilitator.games import GAMES
from facilitator.language.dialogue import understanding
from facilitator.language.dialogue.meanings import Talk
from facilitator.session.replay import check
from facilitator.session.session import Session
from facilitator.session.storage.store import Store
from tests.tables import lines, say, table


@pytest.fixture
def store(tmp_path):
    session = table(folder=tmp_path)
    say(session, *lines("pilgrimage", "trait"), "F, suggest a trait", "F, take the second one", "F, undo")
    say(session, "F, my trait is")
    session.close()
    session = Session(Store.open(GAMES, tmp_path))
    say(session, "Not an answer, in a new sitting.", "F, I rolled six", "Anna: The river.", "F, suggest a trait")
    say(session, "F, take the first one", "F, undo", "F, redo", "X card", "F, the east thread is wolf")
    session.close()
    return Store.read(GAMES, tmp_path)


def with_rules(store, decide):
    game = GAMES["pilgrimage"]
    rules = dataclasses.replace(game.rules, decide=lambda *a: decide(game.rules.decide, *a))
    store.games = {"pilgrimage": dataclasses.replace(game, rules=rules)}


def test_a_session_with_advice_erasure_and_two_sittings_checks(store):
    assert check(store) is None


def test_a_move_that_is_now_refused_is_laid_to_the_rules(store):
    with_rules(store, lambda was, s, c, chance: refuse("no") if c.type == "choose_age" else was(s, c, chance))
    assert (check(store).layer, check(store).line) == ("rules", 16)


def test_other_events_are_laid_to_the_rules(store):
    with_rules(store, lambda was, s, c, chance: was(s, c.but(wealth=1) if c.type == "set_wealth" else c, chance))
    assert "rules layer differs at utterance 7" in str(check(store))


def test_a_line_that_now_means_something_else_is_laid_to_the_language(store, monkeypatch):
    resolve = understanding.resolve
    deaf = lambda attempt, situation: Talk() if "wolf" in attempt.reading.text else resolve(attempt, situation)  # noqa: E731
    monkeypatch.setattr(understanding, "resolve", deaf)
    store.entries[-1] = store.entries[-1].but(leans_on=None)
    difference = check(store)
    assert difference.layer == "language"
    assert "wolf" in difference.detail
