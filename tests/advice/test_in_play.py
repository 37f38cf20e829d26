"""Advice asked for and taken at the table, with the answers that SmolLM2-1.7B gave on Ollama."""

import pytest

import facilitator
from facilitator.games.pilgrimage.rules.lists import WORDS
from tests.advice.cassettes import SERVER, cassette
from tests.advice.conftest import FLOOD
from tests.advice.helpers import texts
from tests.tables import say, stored_text, table

OPENING = (
    "Eric: F, let's play Pilgrimage",
    "Eric: F, Eric plays Cherak",
    "Eric: F, Jody plays Odile",
    "Eric: F, Eric takes south",
    "Eric: F, Jody takes north",
    "Eric: F, the setting is Bronze Age river kingdoms with no magic",
    "Eric: F, begin",
    "Eric: F, my age is Youth",
    "Eric: F, I seek the Rose of Growth",
    "Eric: F, the compass shows north",
)


def test_a_scene_played_on_the_model_s_advice(advisers, tmp_path):
    session = table(folder=tmp_path, adviser=advisers(**SERVER))
    say(session, *OPENING)
    with cassette("pilgrimage-in-play"):
        words = say(session, "Jody: F, suggest a word").advice
        assert set(texts(words)) <= set(WORDS["north"])
        assert say(session, "Jody: F, take the second one").view.scene.word == texts(words)[1]

        say(session, f"Jody: {FLOOD[0]}", f"Eric: {FLOOD[1]}", "Eric: F, I rolled two, six")
        traits = say(session, "Eric: F, suggest a trait").advice
        assert say(session, "Eric: F, take the second one").view.players["Eric"].positive == texts(traits)[1:2]

        fitting = say(session, "Eric: We dry our clothes by the fire.", "Jody: F, genre check").advice
        breach = say(session, "Eric: Then I ring my mother on my smartphone.", "Jody: F, genre check").advice
        # No word list knows this one.
        say(session, "Eric: X card")
        unlisted = say(session, "Eric: A penguin sells me a saxophone.", "Jody: F, genre check").advice
    assert unlisted.fits is False and unlisted.note.split('"')[1] in ("penguin", "saxophone")
    assert (fitting.fits, breach.fits) == (True, False) and "smartphone" in breach.note and breach.remedy
    assert {each.source for each in (words, traits, fitting, breach)} == {"llm"}
    assert texts(traits)[0] in stored_text(tmp_path) and SERVER["key"] not in stored_text(tmp_path)


@pytest.mark.parametrize(
    ("game", "request_"),
    [("Pilgrimage", "suggest a bid"), ("Pilgrimage", "drive check"), ("The Desert Rose", "which traits apply?")],
)
def test_a_request_for_the_advice_of_another_game_gets_an_answer(game, request_):
    with facilitator.Session() as session:
        assert "No game is chosen" in session.say(f"Facilitator, {request_}").said
        session.say(f"Facilitator, let's play {game}")
        assert "This game has no use for that kind of advice" in session.say(f"Facilitator, {request_}").said
