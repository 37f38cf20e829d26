"""A phone's move that lands in the middle of somebody else's."""

import pytest

from facilitator.display.exports import export
from facilitator.games import GAMES
from facilitator.games.desert_rose.rules.commands import Bid, Cash
from facilitator.games.desert_rose.rules.tokens import Tokens
from facilitator.session.replay import check
from tests.display.evenings import ROSE_SEATS, played, say, won_by


@pytest.fixture
def session():
    """Mark holds a card, and Luke is to bid against Shelly."""
    conflict = "Shelly: Facilitator, I frame a scene.\nLuke: Facilitator, I ante.\nFacilitator, start the bidding."
    return played(f"{ROSE_SEATS}Facilitator, begin.{won_by('Mark', 'Luke')}{conflict}")


def cash(session):
    assert session.make([Cash(player="Mark", cards=(1,))]).outcome == "acted"


def test_the_spoken_move_is_corrected_and_the_phones_stands(session):
    say(session, "Luke: Facilitator, I bid two Hedonism.")
    cash(session)
    tokens = session.view.players["Mark"].tokens
    assert session.say("Luke: No, I said three.").outcome == "acted"
    players = session.view.players
    assert (players["Luke"].bid, players["Mark"].cards, players["Mark"].tokens) == (3, 0, tokens)
    assert check(session.store) is None
    assert played(export(session.store, "script", GAMES)).view == session.view
    say(session, "Facilitator, undo.\nFacilitator, undo.")
    assert (session.view.players["Luke"].bid, session.view.players["Mark"].cards) == (0, 1)


def test_a_question_stays_open(session):
    assert session.say("Luke: Facilitator, I bid two.").outcome == "asked"
    cash(session)
    assert session.say("Luke: Hedonism.").outcome == "acted"
    assert session.view.players["Luke"].bid == 2
    assert check(session.store) is None


def test_a_correction_that_the_phones_move_cannot_follow_changes_nothing(session):
    say(session, "Luke: Facilitator, I bid one Hedonism.\nLuke: Facilitator, I give two Peace to Shelly.")
    every_peace = Tokens(peace=session.view.players["Shelly"].tokens.peace)
    assert session.make([Bid(player="Shelly", tokens=every_peace)]).outcome == "acted"
    before = session.view
    assert session.say("Luke: No, I said one.").refusal == "built_on"
    assert session.view == before


def test_after_an_undo_there_is_nothing_to_correct(session):
    say(session, "Luke: Facilitator, I bid two Hedonism.")
    cash(session)
    say(session, "Facilitator, undo.")
    before = session.view
    assert session.say("Luke: Facilitator, no, I said three.").outcome != "acted"
    assert session.view == before
