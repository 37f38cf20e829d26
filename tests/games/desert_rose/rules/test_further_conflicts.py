"""Ties, and several conflicts in one scene."""

from facilitator.games.desert_rose.wording import WORDING
from tests.games.desert_rose.rules.tables import heap, in_act, tied


def test_a_tie_goes_to_whoever_reached_it_first():
    table = tied()
    assert "gives the conflict to Shelly" in WORDING.remark(table.view)
    assert (table.do("settle_tie").view.scene.winner, table.view.players["Shelly"].cards) == ("Shelly", 1)


def test_the_first_to_reach_it_need_not_be_the_first_to_bid():
    table = in_act(1).bidding("Shelly").with_tokens(Shelly="2E", Mark="2C")
    assert table.do("bid", tokens="1E").do("bid", tokens="2C").do("bid", tokens="1E").view.tied == ("Mark", "Shelly")


def test_a_card_that_brings_a_bid_down_moves_it_to_the_back():
    table = in_act(3).bidding("Shelly", "Luke").with_tokens(Shelly="2E 1P", Luke="1H", Mark="1C")
    table.with_cards("Mark", "zero-empathy").do("bid", tokens="2E 1P").do("bid", tokens="1H")
    assert table.do("bid", tokens="1C", cards=(1,)).view.tied == ("Luke", "Shelly", "Mark")


def test_with_no_bids_the_framer_comes_first():
    assert in_act(1).with_tokens(Shelly="1E", Mark="1C").bidding("Shelly").view.tied == ("Mark", "Shelly")


def test_a_token_or_a_card_breaks_a_tie():
    assert tied().do("give", "Luke", to="Mark", tokens="1H").refused("settle_tie") == "no_tie"
    assert tied().with_cards("Mark", "nothing").refused("settle_tie") == "no_tie"


def second(act=2):
    table = in_act(act).with_decks(prizes=("sets", "rose")).antes("Shelly").do("set_stakes", "Shelly", text="the keys")
    return table.do("start_bidding").do("bid", tokens="1E").won_by("Shelly").do("another_conflict")


def test_another_conflict_has_new_stakes_antes_and_a_prize():
    table = second()
    assert (table.view.phase, table.view.framer, table.view.pot, table.view.scene.stakes) == ("antes", "Mark", 0, {})
    table.do("ante", "Luke").do("start_bidding")
    assert (table.view.pot, table.view.players["Shelly"].bid) == (4, 0)
    table.won_by("Luke").do("end_scene")
    (scene,) = table.view.scenes
    assert [each.winner for each in scene.conflicts] == ["Shelly", "Luke"]
    assert ([seat.cards for seat in table.view.players.values()], table.view.framer) == ([0, 2, 2], "Shelly")


def test_with_no_opponent_it_wins_nothing_not_even_a_draw_for_the_rose():
    table = second(3).with_tokens(Mark="3C").do("ante", "Mark").do("end_scene")
    assert (table.view.rose, table.tokens("Mark"), table.view.players["Mark"].cards) == (None, heap("3C"), 0)
    assert [each.winner for each in table.view.scenes[0].conflicts] == ["Shelly"]


def test_a_framer_who_goes_leaves_the_first_conflict_standing():
    table = second().do("ante", "Luke").do("step_away", "Mark")
    assert (table.view.phase, table.view.scene.winner, table.tokens("Luke").total) == ("outcome", "Shelly", 14)


def test_a_correction_finds_the_conflict_that_it_is_about():
    table = second(3).do("ante", "Luke").do("correct_stakes", "Shelly", text="the map")
    assert [each.stakes for each in table.view.scene.conflicts] == [{"Shelly": "the map"}, {}]
