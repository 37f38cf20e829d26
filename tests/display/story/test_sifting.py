import pytest

from facilitator.display.story.tale import tale_of
from facilitator.games import GAMES
from facilitator.language.glossing import network
from tests.display.evenings import ROSE_ANTES, ROSE_SEATS, played

STORY = "Constance creeps along the wall of the temple and lifts the keys from the sleeping guard."


def told(store):
    parts = tale_of(store, GAMES).parts
    return " ".join(each.words for _, chapters in parts for chapter in chapters for each in chapter.paragraphs)


@pytest.mark.parametrize(
    "talk",
    ["The sponge is under the sink, Mark.", "Oh, you traitor.", "Lose? I have never lost a roll in this house."],
)
def test_talk_that_passed_for_story_at_the_table_is_left_out(talk):
    store = played(f"{ROSE_ANTES}Mark: {STORY}\nShelly: Can somebody pass me the crisps?\nLuke: {talk}").store
    assert list(store.lines)[-1].story
    assert told(store) == STORY


def test_the_same_words_are_story_in_a_scene_and_talk_before_the_game():
    line = "Mark: I stand very still and count to five.\n"
    assert told(played(ROSE_SEATS + line).store) == ""
    assert "very still" in told(played(f"{ROSE_ANTES}Shelly: {STORY}\n{line}").store)


def test_without_the_readers_model_the_stored_marks_decide(monkeypatch):
    store = played(f"{ROSE_ANTES}Mark: {STORY}\nShelly: Can somebody pass me the crisps?").store
    monkeypatch.setattr(network, "load", lambda folder: None)
    assert told(store) == STORY


def test_story_that_was_mistaken_for_a_move_is_whole_once_that_is_undone():
    born = "Felix was born in the back of the bakery, during a snowstorm."
    setup = "David: Facilitator, let's play Pilgrimage.\nDavid: Facilitator, David plays Felix.\n"
    assert told(played(f"{setup}David: {born}").store) == ""
    assert told(played(f"{setup}David: {born}\nDavid: Facilitator, undo.").store) == born
