import pytest

from bench.hearing.cases import situation
from bench.hearing.table import Table
from facilitator.language.dialogue.patience import FRAGMENT_S, UNFINISHED_S, USUAL_S, WEIGHTY_S
from facilitator.utterance import Utterance


def grammar(where):
    return Table(situation(where)).grammar()


@pytest.mark.parametrize(("where", "speaker"), [("none", "Eric"), ("p-roll", "Eric"), ("d-bid-1", "Shelly")])
def test_the_first_example_is_a_move_that_can_be_made(where, speaker):
    assert Table(situation(where)).type(speaker, f"Facilitator, {grammar(where).examples[0]}").outcome == "acted"


def test_the_options_are_those_of_the_awaited_move():
    assert "orca" in grammar("p-west").options
    assert "orca" not in grammar("p-north").options


def test_trait_words_are_familiar_only_while_a_trait_is_awaited():
    assert "cunning" in grammar("p-won").familiar
    assert grammar("p-won").examples[0].startswith("my trait is")
    assert not grammar("p-roll").familiar


@pytest.mark.parametrize(
    ("said", "seconds"),
    [
        ("He said.", FRAGMENT_S),
        ("We walked along the river until dark.", USUAL_S),
        ("I bid one Peace.", USUAL_S),
        ("I drop out.", WEIGHTY_S),
    ],
)
def test_a_fragment_of_talk_and_a_drop_out_wait_for_what_follows(said, seconds):
    assert Table(situation("d-bid-1")).patience(Utterance(text=said, speaker="Shelly")) == seconds


@pytest.mark.parametrize(("faces", "seconds"), [("six, five", UNFINISHED_S), ("six, five, three, five", WEIGHTY_S)])
def test_half_of_a_roll_waits_for_the_other_dice(faces, seconds):
    said = Utterance(text=f"Facilitator, I rolled {faces}.", speaker="Eric")
    assert Table(situation("p-four-dice")).patience(said) == seconds


@pytest.mark.parametrize(
    ("faces", "seconds"), [("six, four, three, five", WEIGHTY_S), ("six, four, three, five, two", UNFINISHED_S)]
)
def test_a_corrected_roll_waits_as_it_would_have_at_first(faces, seconds):
    table = Table(situation("p-four-dice"))
    assert table.type("Eric", "Facilitator, I rolled six, five, three, five.").outcome == "acted"
    assert table.patience(Utterance(text=f"Facilitator, no, I said I rolled {faces}.", speaker="Eric")) == seconds
