import pytest

from tests.games.desert_rose.rules.tables import heap, in_act


def test_a_whole_conflict():
    table = in_act(1).do("frame", "Mark").do("set_stakes", "Mark", text="I pocket the keys")
    table.do("ante", "Mark", tokens="1P").do("ante", "Shelly", tokens="1H").do("ante", "Luke", tokens="1C")
    assert table.view.pot == 3
    assert table.do("start_bidding").view.to_bid == "Shelly"
    assert table.refused("bid", "Luke", tokens="1P") == "not_your_bid"
    table.do("bid", "Shelly", tokens="2E")
    assert table.refused("bid", "Luke", tokens="9H") == "too_few_tokens"
    table.do("bid", "Luke", tokens="3H").do("drop_out", "Mark").do("bid", "Shelly", tokens="1E 1C")
    assert (table.view.players["Shelly"].bid, table.view.to_bid) == (4, "Luke")
    view = table.do("drop_out", "Luke").view
    assert (table.tokens("Shelly"), view.players["Shelly"].cards) == (heap("2P 3C 2E 1H"), 1)
    assert table.tokens("Luke") == heap("3P 1E 2H")
    assert (view.pot, view.to_bid, view.players["Shelly"].bid) == (0, None, 0)


def test_the_books_best_case_is_one_token_and_no_answer():
    table = in_act(1).bidding("Shelly", "Luke").do("bid", "Shelly", tokens="1P").won_by("Shelly")
    assert table.tokens("Shelly").total == 10 - 1 - 1 + 3


@pytest.mark.parametrize(("act", "cards"), [(1, 1), (2, 2), (3, 4)])
def test_each_act_has_its_ante_and_prize(act, cards):
    table = in_act(act).with_decks(prizes=("sets", "rose")).bidding("Shelly")
    assert table.view.pot == 2 * act
    assert table.won_by("Shelly").view.players["Shelly"].cards == cards


@pytest.mark.parametrize(("piles", "paid"), [("1P 5C 1E 3H", "3C"), ("3C 3H 1E", "2C 1H"), ("2P 2C 2E 2H", "1P 1C 1E")])
def test_a_plain_ante_comes_token_by_token_from_the_largest_pile(piles, paid):
    table = in_act(3).with_tokens(Luke=piles).antes("Luke")
    assert table.view.scene.entrants["Luke"].ante == heap(paid)


def test_the_framer_pays_before_giving_tokens_but_not_cards():
    table = in_act(2).with_cards("Mark", "2P").antes().do("give", "Mark", to="Luke", cards=(1,))
    assert table.view.pot == 0
    assert table.do("give", "Mark", to="Luke", tokens="1P").view.pot == 2


def test_who_lacks_the_ante_cashes_a_card_to_frame():
    table = in_act(2).with_tokens(Mark="1P").with_cards("Mark", "2H")
    assert table.refused("frame", "Mark") == "cannot_frame"
    assert table.do("cash", "Mark").do("frame", "Mark").view.phase == "antes"


@pytest.mark.parametrize("piles", ["", "1P 1H"])
def test_the_framer_in_act_three_pays_what_they_have(piles):
    table = in_act(3).with_tokens(Mark=piles, Luke="2H").antes("Shelly")
    assert table.refused("ante", "Luke") == "cannot_ante"
    assert table.do("start_bidding").view.scene.entrants["Mark"].ante == heap(piles)


def test_the_view_says_who_could_still_join():
    table = in_act(2, players=4).with_tokens(Luke="1H").antes()
    assert table.view.could_join == ("Shelly", "Ada")
    assert table.do("ante", "Ada").view.could_join == ("Shelly",)
    assert table.do("start_bidding").view.could_join == ()


def test_stakes_on_ones_own_turn_frame_the_scene():
    assert in_act(1).do("set_stakes", "Mark", text="the keys").view.scene.stakes == {"Mark": "the keys"}


@pytest.mark.parametrize("closing", ["no_conflict", "end_scene"])
def test_unopposed_the_ante_comes_back_and_there_is_no_prize(closing):
    player = in_act(2).antes("Mark").do(closing).view.players["Mark"]
    assert (player.tokens.total, player.cards, player.had_conflict) == (14, 0, False)


def test_unopposed_in_act_three_still_draws_its_card():
    table = in_act(3).with_decks(prizes=("sets", "rose")).antes().do("end_scene")
    assert [card.back for card in table.view.players["Mark"].held] == ["act3"]
    assert table.antes().do("no_conflict").view.rose == "Shelly"


def test_bidding_goes_clockwise_from_the_framers_left_whoever_anted_first():
    table = in_act(1, players=4).do("pass_scene", "Mark").bidding("Mark", "Ada")
    assert table.view.to_bid == "Ada"
    assert table.do("bid", "Ada", tokens="1P").view.to_bid == "Mark"


def test_a_bid_need_not_overtake_and_the_sole_leader_is_skipped():
    table = in_act(1).bidding("Shelly").do("bid", "Shelly", tokens="3E").do("bid", "Mark", tokens="1C")
    assert table.view.to_bid == "Mark"
    assert table.do("bid", "Mark", tokens="2C").view.to_bid == "Shelly"


def test_one_who_becomes_sole_leader_on_their_turn_is_skipped():
    table = in_act(1).bidding("Shelly", "Luke").do("bid", "Shelly", tokens="2E").do("bid", "Luke", tokens="3H")
    assert table.do("bid", "Mark", tokens="1C").view.to_bid == "Shelly"
    assert table.do("drop_out", "Luke").view.to_bid == "Mark"


def test_having_nothing_to_bid_puts_nobody_out():
    table = in_act(1).with_tokens(Shelly="1E").bidding("Shelly")
    assert [move.move for move in table.view.awaited if move.needed] == ["drop_out"]
    assert table.do("give", "Luke", to="Shelly", tokens="2H").do("bid", "Shelly", tokens="2H").view.to_bid == "Mark"


def test_the_last_one_in_wins_with_no_bid():
    table = in_act(1).bidding("Shelly").do("bid", "Shelly", tokens="3E").do("drop_out", "Shelly")
    assert (table.view.scene.winner, table.tokens("Shelly").total, table.tokens("Mark").total) == ("Mark", 6, 11)


def test_dropping_out_before_the_bidding_leaves_the_ante_and_the_antes_open():
    table = in_act(1).antes("Shelly").do("drop_out", "Shelly")
    assert (table.view.pot, table.view.could_join, table.refused("no_conflict")) == (1, ("Luke",), "opposed")
    assert table.do("start_bidding").view.scene.winner == "Mark"


def test_a_framer_who_drops_out_early_pays_first():
    table = in_act(1).antes("Shelly").do("drop_out", "Mark").do("start_bidding")
    assert (table.tokens("Mark").total, table.tokens("Shelly").total) == (9, 11)


@pytest.mark.parametrize(("added", "drives"), [("2P 1C", ("peace",)), ("1C 1H", ("control", "hedonism"))])
def test_the_drive_to_narrate_is_the_most_of_what_is_added(added, drives):
    table = in_act(1).bidding("Shelly").with_tokens(Shelly="3P 3C 4E 3H").do("bid", "Shelly", tokens="4E")
    assert table.do("bid", "Mark", tokens="4C").do("bid", "Shelly", tokens=added).view.scene.narrate == drives


def test_a_gift_is_narrated_only_in_a_conflict():
    assert in_act(1).do("give", "Luke", to="Mark", tokens="2H 1P").happened("gave")[0].narrate == ()
    table = in_act(1).bidding("Shelly").do("give", "Luke", to="Mark", tokens="2H 1P")
    assert table.happened("gave")[0].narrate == ("peace", "hedonism")


def test_a_promise_is_noted_and_changes_nothing_else():
    table = in_act(1)
    before = table.view
    after = table.do("promise", "Mark", to="Luke", text="half the pot").view
    assert [(promise.player, promise.to, promise.scene) for promise in after.promises] == [("Mark", "Luke", 1)]
    assert after.but(promises=()) == before


def test_with_no_player_named_the_only_one_who_could_move_does():
    table = in_act(1).do("frame")
    assert table.decide("ante").facts == {"players": ["Mark", "Shelly", "Luke"]}
    table.do("ante", "Mark").do("ante", "Luke").do("ante").do("start_bidding").do("bid", tokens="1E").do("drop_out")
    assert (table.view.players["Shelly"].bid, table.view.scene.still_in) == (1, ("Mark", "Shelly"))
    assert in_act(1, players=2).do("give", to="Mark", tokens="1E").tokens("Shelly").total == 9


def test_with_no_player_named_a_move_is_never_given_to_whoever_can_afford_it():
    assert in_act(1).refused("give", to="Mark", tokens="5E") == "who"


def test_anyone_may_say_a_move_of_the_table():
    assert in_act(1).antes("Shelly").do("start_bidding", "A passer-by").view.phase == "bidding"
