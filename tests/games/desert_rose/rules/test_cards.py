from collections import Counter
from itertools import combinations, permutations

import pytest

from facilitator.games.desert_rose.rules.cards import ACT_THREE_CARDS, PAYOUT_CARDS, bid_value, worth
from facilitator.games.desert_rose.rules.tokens import DRIVES, NO_TOKENS
from tests.games.desert_rose.rules.tables import heap, in_act

PAYOUT_ROWS = {
    "nothing": ["", ""],
    "one token": ["1P", "1P", "1E", "1H"],
    "two of a Drive": [f"2{drive}" for drive in "PCEH"],
    "three of a Drive": [f"3{drive}" for drive in "PCEH"],
    "trios": [f"1{a} 1{b} 1{c}" for a, b, c in combinations("PCEH", 3)],
    "one of each": ["1P 1C 1E 1H"],
    "two and one": [f"2{a} 1{b}" for a, b in permutations("PCEH", 2)],
}
VALUES = [
    ("3C 1P", ["double-control"], 7),
    ("3C 1P", ["double-control", "zero-control"], 1),
    ("3C 1P", ["zero-control", "double-control", "singles"], 9),
    ("4E", ["double-empathy", "one-kind"], 12),
    ("4E", ["zero-empathy", "one-kind"], 4),
    ("2P 2C 2E 3H", ["sets"], 13),
    ("1P 1C 1E 1H", ["sets", "singles", "zero-hedonism"], 13),
    ("3C 1P", ["one-kind", "sets"], 4),
    ("1P", ["one-kind", "singles"], 4),
]


@pytest.mark.parametrize("row", PAYOUT_ROWS)
def test_the_payout_deck_is_as_printed(row):
    deck = Counter(worth(face, NO_TOKENS, "peace") for face in PAYOUT_CARDS if face != "any4")
    wanted = Counter(map(heap, PAYOUT_ROWS[row]))
    assert {tokens: deck[tokens] for tokens in wanted} == wanted


def test_thirty_two_cards_are_worth_eighty_tokens():
    assert len(PAYOUT_CARDS) == 32
    assert PAYOUT_CARDS.count("any4") == 1
    assert sum(worth(face, NO_TOKENS, "peace").total for face in PAYOUT_CARDS) == 80
    assert len(set(ACT_THREE_CARDS)) == 11


@pytest.mark.parametrize(("bid", "faces", "value"), VALUES)
def test_a_bid_under_act_three_cards(bid, faces, value):
    table = in_act(3).bidding("Shelly").with_tokens(Shelly=bid).with_cards("Shelly", *faces)
    table.do("bid", "Shelly", tokens=bid, cards=tuple(range(1, len(faces) + 1)))
    assert table.view.players["Shelly"].bid == value


@pytest.mark.parametrize(("drive", "count"), list(zip(DRIVES, (1, 2, 3, 4), strict=True)))
def test_each_drive_has_its_double_and_its_zero(drive, count):
    assert bid_value(heap("1P 2C 3E 4H"), [f"double-{drive}"]) == 10 + count
    assert bid_value(heap("1P 2C 3E 4H"), [f"zero-{drive}"]) == 10 - count


def test_the_books_example_of_doubling_control_draws_level_with_half_as_much():
    table = in_act(3).bidding("Shelly").with_cards("Mark", "double-control")
    table.do("bid", "Shelly", tokens="6E").do("bid", "Mark", tokens="3C", cards=(1,))
    assert [player.bid for player in table.view.players.values()] == [6, 6, 0]


def test_the_books_example_card_is_cashed_or_bid():
    table = in_act(1).with_cards("Shelly", "2P1E", "2P1E").with_tokens(Shelly="1H").bidding("Shelly")
    assert table.do("cash", "Shelly", cards=(1,)).tokens("Shelly") == heap("2P 1E")
    table.do("bid", "Shelly", cards=(2,))
    assert (table.view.players["Shelly"].bid, table.view.players["Shelly"].cards) == (3, 0)
    assert table.tokens("Shelly") == heap("2P 1E")
    assert table.view.scene.narrate == ("peace",)


def test_a_card_changes_every_bid_at_once_and_outlasts_its_player():
    table = in_act(3).bidding("Shelly", "Luke").with_cards("Luke", "zero-empathy")
    table.do("bid", "Shelly", tokens="4E 1C").do("bid", "Luke", tokens="2H", cards=(1,))
    assert table.view.players["Shelly"].bid == 1
    assert table.do("drop_out", "Luke").view.players["Shelly"].bid == 1


def test_bonuses_count_the_whole_bid_with_its_cards():
    table = in_act(3).bidding("Shelly").with_cards("Shelly", "1P1C1H", "sets")
    table.do("bid", "Shelly", tokens="1E").do("bid", "Mark", tokens="2C").do("bid", "Shelly", cards=(1, 2))
    assert table.view.players["Shelly"].bid == 6


def test_an_act_three_card_alone_needs_a_token_already_bid():
    table = in_act(3).bidding("Shelly").with_cards("Shelly", "double-empathy")
    assert table.refused("bid", "Shelly", cards=(1,)) == "bid_needs_token"
    table.do("bid", "Shelly", tokens="2E").do("bid", "Mark", tokens="3C").do("bid", "Shelly", cards=(1,))
    assert (table.view.players["Shelly"].bid, table.view.to_bid, table.view.scene.narrate) == (4, "Mark", ())


@pytest.mark.parametrize(("choice", "paid"), [("3P 1C", "3P 1C"), ("", "4E"), ("1H", "3E 1H")])
def test_what_is_not_chosen_of_any_four_comes_in_the_primary_drive(choice, paid):
    table = in_act(1).with_tokens(Shelly="").with_cards("Shelly", "any4")
    assert table.do("cash", "Shelly", choice=choice).tokens("Shelly") == heap(paid)


def test_another_card_pays_as_printed_whatever_is_chosen():
    table = in_act(1).with_tokens(Shelly="").with_cards("Shelly", "2H")
    assert table.do("cash", "Shelly", choice="4P").tokens("Shelly") == heap("2H")


def test_cashing_an_act_three_card_from_the_payout_deck_only_shows_it():
    table = in_act(3).with_cards("Shelly", "sets", back="payout").do("cash", "Shelly")
    assert [card.shown for card in table.view.players["Shelly"].held] == ["sets"]


@pytest.mark.parametrize(("face", "in_force"), [("nothing", ()), ("singles", ("singles",))])
def test_a_hidden_card_that_makes_no_bid_is_spent_and_the_turn_stays(face, in_force):
    table = in_act(3).bidding("Shelly").with_cards("Shelly", face, back="payout").do("bid", "Shelly", cards=(1,))
    assert (table.view.to_bid, table.view.players["Shelly"].cards) == ("Shelly", 0)
    assert table.view.scene.in_force == in_force


def test_card_numbers_are_never_used_again_and_a_gift_takes_the_next():
    table = in_act(1).with_cards("Shelly", "2P", "3H").with_cards("Luke", "1E").do("cash", "Luke")
    table.do("show", "Shelly", cards=(2,)).do("give", "Shelly", to="Luke", cards=(2, 1))
    assert [(card.number, card.shown) for card in table.view.players["Luke"].held] == [(2, "3H"), (3, None)]
    table.bidding("Shelly").won_by("Shelly")
    assert [card.number for card in table.view.players["Shelly"].held] == [3]


def test_a_card_named_twice_counts_once():
    table = in_act(1).with_tokens(Mark="").with_cards("Mark", "2P")
    assert table.do("cash", "Mark", cards=(1, 1)).tokens("Mark") == heap("2P")


@pytest.mark.parametrize("deck", [(), ("2P",)])
def test_a_short_deck_pays_what_it_has(deck):
    table = in_act(2).with_decks(payouts=deck).bidding("Shelly").won_by("Shelly")
    assert (table.view.players["Shelly"].cards, table.view.payouts_left) == (len(deck), 0)


@pytest.mark.parametrize("players", range(2, 7))
def test_act_three_has_a_card_for_each_player_and_six_players_get_four_more(players):
    state = in_act(3, players).state
    mixed_in = [face for face in state.payouts if face in ACT_THREE_CARDS]
    assert len(state.prizes) == players and "rose" in state.prizes
    assert len(mixed_in) == (4 if players == 6 else 0)
    assert len({*state.prizes, *mixed_in}) == players + len(mixed_in)


def test_the_rose_can_lie_anywhere_in_its_deck():
    assert {in_act(3, seed=seed).state.prizes.index("rose") for seed in range(20)} == {0, 1, 2}
