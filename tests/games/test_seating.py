"""Seats change in the same way in every game."""

import pytest

from facilitator.games import GAMES
from tests.tables import say, table


@pytest.fixture(params=GAMES)
def session(request):
    session = table(mute=True)
    seats = ("Anna plays Willow", "Peter plays Jasper", "Ruth plays Hazel", "David plays Flint")
    say(session, f"F, let's play {GAMES[request.param].dialect.called[0]}", *(f"F, {seat}" for seat in seats))
    return session


@pytest.mark.parametrize(
    ("said", "order"),
    [
        ("F, the order is Ruth, Anna, David and Peter.", "RADP"),
        ("Clockwise it's Hazel, then Willow, then Flint.", "RADP"),
        ("F, let's change the order. >> David, Ruth, Peter, Anna.", "DRPA"),
        ("David sits after Anna.", "ADPR"),
        ("David: I'm sitting on Peter's right.", "ADPR"),
        ("F, put Anna to the left of Ruth.", "PRAD"),
        ("Anna is between David and Ruth.", "PRAD"),
        ("F, Peter sits between David and Anna.", "ARDP"),
        ("Peter and David swap seats.", "ADRP"),
        ("Ruth: F, I've switched places with Anna.", "RPAD"),
    ],
)
def test_seats_are_put_in_order(session, said, order):
    reply = say(session, *said.split(" >> "))
    assert "".join(name[0] for name in session.view.players) == order, reply.said
    assert [seat.seat for seat in session.view.players.values()] == [1, 2, 3, 4]
    assert f"{next(iter(session.view.players))} goes first" in reply.said


@pytest.mark.parametrize(
    ("said", "code", "words"),
    [
        ("F, the order is Ruth, Anna.", "seats_missing", "Peter and David"),
        ("F, the order is Ruth, Anna, Hazel, Peter.", "seat_named_twice", "Ruth"),
        ("F, Ruth sits after Ruth.", "seat_named_twice", "Ruth"),
        ("F, Nadia plays Orrin. >> F, Nadia sits between Anna and Ruth.", "not_neighbours", "Anna and Ruth"),
    ],
)
def test_an_order_that_cannot_be_is_refused(session, said, code, words):
    reply = say(session, *said.split(" >> "))
    assert reply.refusal == code
    assert words in reply.said


def test_whoever_was_named_to_start_still_does(session):
    assert "Peter goes first" in say(session, "F, Peter goes first.", "F, Anna and David swap seats.").said


@pytest.mark.parametrize("game", GAMES)
def test_play_follows_the_new_order_which_is_then_fixed(game):
    session = table(f"{game}/setup", mute=True)
    drives = (
        "Anna's drives are Peace and Control",
        "Peter's drives are Control and Peace",
        "Ruth's drives are Empathy and Peace",
    )
    say(
        session,
        *(f"F, {each}" for each in drives if game == "desert-rose"),
        "F, Anna and Ruth swap seats.",
        "F, begin.",
    )
    assert session.view.turn == "Ruth"
    assert say(session, "F, Anna and Ruth swap seats.").refusal == "already_begun"
    assert say(session, "Anna sits after Peter.").outcome == "narration"
