import pytest

from tests.games.desert_rose.rules.tables import epilogue, finale, heap, in_act, rose_found


def passes(table, count):
    for _ in range(count):
        table.do("pass_scene")
    return table


def test_an_act_ends_when_all_have_had_a_turn_and_a_conflict():
    table = passes(in_act(1).bidding("Shelly", "Luke").won_by("Mark").do("end_scene"), 1)
    assert (table.view.act, table.view.framer) == (1, "Luke")
    assert (passes(table, 1).view.act, table.view.framer) == (2, "Mark")
    assert not any(player.had_conflict for player in table.view.players.values())


def test_the_turn_comes_round_again_to_those_without_a_conflict():
    table = passes(in_act(1).bidding("Shelly").won_by("Mark").do("end_scene"), 2)
    assert (table.view.act, table.view.framer) == (1, "Luke")
    assert passes(table, 1).view.framer == "Luke"
    assert table.bidding("Mark").won_by("Mark").do("end_scene").view.act == 2


def test_the_act_does_not_wait_for_one_who_lacks_the_ante():
    table = in_act(1).with_tokens(Luke="").bidding("Shelly").won_by("Mark").do("end_scene")
    assert passes(table, 2).view.act == 2


def test_acts_two_to_four_pay_three_primary_and_one_secondary():
    assert in_act(2).tokens("Luke") == heap("4P 1C 1E 8H")
    assert in_act(3).tokens("Luke") == heap("5P 1C 1E 11H")
    assert finale().tokens("Luke") == epilogue().tokens("Luke") == heap("6P 1C 1E 14H")


@pytest.mark.parametrize(("players", "turns_before"), [(2, 1), (3, 2), (4, 2), (6, 4)])
def test_the_table_is_reminded_once_near_the_end_of_act_two(players, turns_before):
    table = passes(in_act(2, players), turns_before - 1)
    assert not table.view.reminded
    assert passes(table, 1).happened("reminded")
    assert not passes(table, 1).happened("reminded") and not table.do("next_act").happened("reminded")


def test_the_reminder_is_not_lost_when_act_two_is_cut_short():
    assert in_act(2).do("next_act").happened("reminded")


def test_the_dead_are_skipped_and_paid_and_may_give():
    table = in_act(3).with_decks(prizes=("sets", "rose")).bidding("Shelly").won_by("Mark")
    table.do("declare_dead", "Mark", victim="Shelly").do("end_scene")
    assert (table.view.framer, table.view.players["Shelly"].alive) == ("Luke", False)
    assert table.antes().refused("ante", "Shelly") == "is_dead"
    table.do("end_scene")
    assert (table.view.scene.still_in, table.tokens("Shelly").total) == (("Mark", "Luke"), 19)
    assert table.do("give", "Shelly", to="Luke", tokens="5E").tokens("Luke").empathy == 6


def test_the_rose_is_shown_at_once_and_is_no_card_in_the_hand():
    view = rose_found().view
    assert (view.rose, view.act, view.players["Shelly"].cards) == ("Shelly", 3, 3)


def test_act_four_begins_framed_by_the_finder_with_all_the_living_in():
    view = finale().view
    assert (view.act, view.framer, view.to_bid, view.pot) == (4, "Shelly", "Luke", 0)
    assert view.scene.still_in == ("Mark", "Shelly", "Luke")


def test_the_first_bid_of_act_four_starts_its_bidding():
    assert finale().do("bid", "Luke", tokens="2H").view == finale().do("start_bidding").do("bid", tokens="2H").view


def test_the_winner_of_act_four_takes_the_rose_and_nothing_else():
    view = finale().do("start_bidding").won_by("Luke").do("declare_dead", victim="Shelly").view
    assert (view.rose, view.players["Luke"].cards, view.players["Shelly"].alive) == ("Luke", 0, False)


def test_a_lone_survivor_wins_at_once():
    view = rose_found(players=2).do("declare_dead", victim="Mark").do("end_scene").view
    assert (view.act, view.phase, view.scene.winner) == (4, "outcome", "Shelly")


def test_going_to_the_finale_leaves_the_rose_in_nobodys_hands():
    table = passes(in_act(1), 1).do("go_to_finale")
    assert (table.view.act, table.view.rose, table.view.framer, table.tokens("Mark").total) == (4, None, "Mark", 14)
    assert table.won_by("Luke").view.rose == "Luke"


def test_the_epilogue_ends_the_game_and_reveals_the_motives():
    table = epilogue().do("tell_epilogue", "Mark", text="She sells camels")
    assert (table.view.act, table.view.players["Mark"].epilogue, table.view.revealed) == (5, "She sells camels", {})
    view = table.do("next_act").view
    assert (view.over, view.awaited, view.rose) == (True, (), "Luke")
    assert view.revealed == {name: player.motive for name, player in table.state.players.items()}
