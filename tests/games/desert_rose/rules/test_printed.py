"""A table with the printed cards: the core counts them, and is told one when it is used."""

import pytest

from facilitator.games.desert_rose.rules import GAME
from facilitator.games.desert_rose.rules.cards import PAYOUT_CARDS, WORTH, face_of, tokens_on
from tests.games.desert_rose.rules.tables import drawing, heap, printed


def holding(act=2):
    """Shelly has won that act's cards, and is to bid against Mark."""
    table = printed(act).bidding("Shelly").won_by("Shelly")
    if act == 3:
        table.do("report_draw", rose=False)
    return table.do("another_conflict").do("ante", "Shelly").do("start_bidding")


def test_nothing_is_dealt_or_left_to_chance():
    table = holding(3)
    assert table.chance.draws == 0
    seen = GAME.view(table.state, "Shelly")
    assert (seen.hand, seen.motive, seen.players["Shelly"].cards) == ((), None, 4)
    assert (seen.payouts_left, seen.prizes_left) == (29, 2)


def test_a_face_is_the_same_however_it_is_read_out():
    assert face_of(heap("1C 2E")) == "2E1C"
    assert all(face_of(tokens) == face and tokens_on(face) == tokens for face, tokens in WORTH.items())


@pytest.mark.parametrize("face", sorted(set(PAYOUT_CARDS)))
def test_each_card_can_be_used_as_often_as_it_is_printed(face):
    table, copies = holding(3), PAYOUT_CARDS.count(face)
    before = table.tokens("Shelly")
    for _ in range(copies):
        table.do("cash", "Shelly", faces=(face,))
        before += WORTH.get(face, heap("4E"))
    assert table.tokens("Shelly") == before
    assert {table.refused(move, "Shelly", faces=(face,)) for move in ("cash", "bid", "show")} == {"card_used"}


@pytest.mark.parametrize("face", ["5P", "1C", "3P1C", "rose"])
def test_a_card_that_is_not_printed_is_refused(face):
    assert holding().refused("cash", "Shelly", faces=(face,)) == "not_in_deck"


def test_no_more_cards_are_used_than_are_held():
    table = holding()
    assert table.refused("cash", "Shelly", faces=("2P", "2C", "2E")) == "too_few_cards"
    assert table.refused("cash", "Shelly", faces=("2P", "2P")) == "card_used"
    assert table.refused("bid", "Shelly", faces=("sets",), tokens="1E") == "too_few_cards"
    assert table.refused("cash", "Mark", faces=("2P",)) == "no_cards"


def test_a_card_that_is_shown_is_not_used_up_or_remembered():
    table = holding()
    before = table.state
    assert table.do("show", "Shelly", faces=("3H",)).state == before


def test_cards_count_in_a_bid():
    table = holding(3).do("bid", "Shelly", tokens="1C", faces=("2E1C", "double-control", "any4"), choice="1C")
    assert (table.view.players["Shelly"].bid, table.view.players["Shelly"].cards) == (11, 1)


def test_a_gift_of_an_unnamed_card_may_have_been_of_either_deck():
    table = holding(3).do("give", "Shelly", to="Mark", backs=("either",))
    assert (
        table.do("show", "Mark", faces=("sets",)).do("show", "Shelly", faces=("sets",)).view.players["Mark"].cards == 1
    )
    table = holding(3).do("give", "Shelly", to="Mark", backs=("act3",))
    assert (
        table.refused("cash", "Mark", faces=("2P",))
        == table.refused("show", "Shelly", faces=("sets",))
        == "too_few_cards"
    )


def test_with_six_players_a_payout_card_may_be_an_act_three_card():
    table = printed(3, players=6).bidding("Shelly").won_by("Shelly")
    assert (table.view.payouts_left, table.view.prizes_left) == (33, 6)
    assert table.do("show", "Shelly", faces=("sets", "singles")).happened("card_shown")


def test_the_scene_waits_for_the_draw_to_be_told():
    table = drawing()
    assert table.refused("end_scene") == table.refused("another_conflict") == "draw_untold"
    assert table.do("report_draw", "Shelly", rose=True).view.rose == "Shelly"
    assert table.view.players["Shelly"].cards == 3
    assert table.do("end_scene").view.act == 4


def test_a_scene_that_is_ended_unopposed_ends_once_the_draw_is_told():
    table = printed(3).antes().do("end_scene")
    assert (table.view.drawing, table.view.framer) == ("Mark", "Mark")
    assert (table.do("report_draw", rose=False).view.phase, table.view.framer) == ("framing", "Shelly")


def test_the_last_card_can_only_be_the_rose():
    table = printed(3, players=2).antes().do("end_scene").do("report_draw", rose=False).antes().do("end_scene")
    assert table.refused("report_draw", rose=False) == "must_be_the_rose"


def test_anybody_tells_the_draw_of_one_who_has_gone():
    assert drawing().do("leave", "Shelly").do("report_draw", "Mark", rose=True).do("end_scene").view.framer == "Luke"


def test_motives_are_told_in_the_epilogue_or_after_it():
    table = printed().do("go_to_finale").won_by("Luke").do("end_scene").do("tell_motive", "Luke", motive="love")
    assert table.do("next_act").view.revealed == {"Luke": "love"}
    table.do("tell_motive", "Mark", motive="rivalry").do("tell_motive", motive="loyalty")
    assert table.view.revealed == {"Mark": "rivalry", "Shelly": "loyalty", "Luke": "love"}
