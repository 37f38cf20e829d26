"""A game that the package has never heard of is played, stored, shown and exported like the others."""

from contextlib import closing
from pathlib import Path

import pytest

from facilitator.display.exports import FORMATS, export
from facilitator.games import GAMES
from facilitator.session import replay
from facilitator.session.session import Session
from facilitator.session.storage.store import Store
from facilitator.session.table_file import read_table
from tests.display.console.evening import Evening, text_of, words_of
from tests.display.evenings import played
from tests.display.phones.phone import serving
from tests.games.lanterns.record import OMENS, RECORD
from tests.tables import say

THREE = {**GAMES, "lanterns": RECORD}
SCRIPT = Path(__file__).with_name("evening.txt").read_text(encoding="utf-8")
SEATS = SCRIPT[: SCRIPT.index("Ann: Facilitator, begin")]


@pytest.mark.parametrize("games", [THREE, {"lanterns": RECORD}], ids=["beside the others", "alone"])
def test_a_script_plays_it_to_the_end_and_it_is_stored_whole(games, tmp_path):
    with closing(Session(Store.open(games, tmp_path, 1))) as session:
        outcomes = [session.say(line).outcome for line in SCRIPT.splitlines()]
        assert outcomes == ["acted"] * 4 + ["narration"] + ["acted"] * 8
        assert session.view.over
    stored = Store.read(games, tmp_path)
    assert stored.history.position.view() == session.view
    assert replay.check(stored) is None


def test_it_refuses_answers_and_advises_in_its_own_words():
    with closing(Session(Store.in_memory(THREE, 1))) as session:
        say(session, *SEATS.splitlines(), "F, begin")
        assert say(session, "Boris: F, I float a lantern").said == "Wait for your turn."
        assert say(session, "F, how far is Ann's lantern?").said == "Ann is at 0."
        assert "at the river" in say(session, "F, what are these lights for?").said
        assert "on this laptop" in say(session, "F, does our talk go to the cloud?").said
        assert {option.text for option in say(session, "F, suggest an omen").advice.options} == set(OMENS)
        assert "no use for that kind" in say(session, "F, suggest a trait").said


def test_a_table_file_sets_it_up(tmp_path):
    (tmp_path / "table.toml").write_text('game = "Lanterns"\n[[seats]]\nplayer = "Ann"\ncharacter = "Wren"')
    prepared = read_table(THREE, tmp_path / "table.toml", pytest.fail)
    assert [command.type for command in prepared.commands] == ["choose_game", "sit"]


def test_the_console_offers_it_draws_it_and_leads_through_it():
    with Evening(games=THREE) as evening:
        assert "Let's play Lanterns" in words_of(text_of(evening.screen, 160, 45, games=THREE))
        evening.seat("Lanterns", 2)
        screen = evening.until(lambda view: view.scene_number == 2)
        text = words_of(text_of(screen, games=THREE))
        assert "Lanterns · Round 2" in text and "Eric: float a lantern." in text
        assert f"Eric as Cherak {'~' * screen.view.players['Eric'].distance}*" in text
        assert evening.until("over").view.over


def test_a_phone_makes_its_secret_move_and_only_that_phone_shows_it():
    with serving(SEATS, games=THREE) as table:
        ann, boris = table.seat("Ann"), table.seat("Boris")
        assert ann.move("make_wish", distance=99)[0] == 409
        assert ann.move("make_wish", distance=17)[0] == 200
        assert "You wish for 17." in ann.page()
        assert "You have made no wish." in boris.page()
        assert table.loop.screen.view.wish is None and table.loop.screen.view.players["Ann"].has_wished


@pytest.mark.parametrize("to", FORMATS)
def test_every_export_tells_it(to):
    text = export(played(SCRIPT, games=THREE).store, to, THREE)
    assert "who kept the ferry" in text
    assert ("The lantern of Wren drifts" if to in ("md", "html") else "I float a lantern") in text


def test_its_exported_script_plays_the_same_game():
    first = played(SCRIPT, games=THREE)
    assert played(export(first.store, "script", THREE), games=THREE).view == first.view
