"""People come and go, and slips are found late."""

import pytest

from tests.games.pilgrimage.rules.table import Table


@pytest.fixture
def table():
    return Table()


def test_an_absent_player_is_skipped_until_they_are_back(table):
    assert table.do("step_away", "Jody").win().view.active == "Sheila"
    assert table.refusal("spend_coin", helper="Jody") == "player_away"
    assert table.do("come_back").win().win().win().view.active == "Jody"


def test_a_scene_left_before_its_roll_gives_everything_back(table):
    table.do("correct_coins", "Eric", coins=1).do("correct_coins", "Brad", coins=1).frame()
    table.do("spend_own_coin").do("give_coin", "Brad").do("spend_coin", helper="Sheila").do("step_away", "Eric")
    assert (table.view.plate, table["Eric"].coins, table["Brad"].coins) == (10, 1, 1)
    assert (table.view.active, table.view.scene_number, table.view.dice) == ("Jody", 1, 2)


@pytest.mark.parametrize(("going", "status", "plate"), [("step_away", "pilgrim", 3), ("leave", "redeemed", 6)])
def test_the_table_finishes_a_rolled_scene(table, going, status, plate):
    table.do("correct_plate", coins=4).frame().do("spend_coin").roll().do(going, "Eric")
    table.do("call_helper", "Jody", helper="Brad").do("help").roll(5).do("name_thread", word="elk")
    table.do("name_trait", "Sheila", trait="Lucky").do("name_thread", word="sun").do("name_thread", word="moon")
    assert (table["Eric"].positive, table["Eric"].status, table.view.plate) == (("Lucky",), status, plate)
    assert table.view.active == "Jody"


@pytest.mark.parametrize("going", ["step_away", "leave"])
def test_the_left_hand_player_stands_in_for_the_antagonist(table, going):
    assert table.frame(direction="west").do(going, "Brad").view.antagonist == "Jody"


@pytest.mark.parametrize("going", ["step_away", "leave"])
def test_a_coin_does_not_wait_for_a_helper_who_has_gone(table, going):
    table.frame().do("spend_coin", helper="Brad").roll().do(going, "Brad")
    assert table.options("call_helper", "helper") == ("Sheila",)
    table.do(going, "Sheila").do(going, "Jody")
    assert (table.view.scene.won, table.view.plate) == (False, 10)


def test_the_game_waits_when_all_are_away_and_ends_when_all_have_left():
    table = Table(2).do("step_away", "Eric").do("step_away", "Jody")
    assert (table.view.phase, table.refusal("roll")) == ("waiting", "nobody_to_play")
    assert table.do("come_back", "Jody").view.active == "Jody"
    assert table.frame().roll(6).do("leave", "Eric").do("leave", "Jody").view.over


def test_a_leavers_coins_and_direction_are_freed(table):
    table.do("correct_plate", coins=5).do("correct_coins", "Jody", coins=2).do("leave", "Jody")
    assert (table.view.plate, table.view.directions["north"].holder) == (7, None)
    assert table.refusal("give_coin", "Jody") == "player_left"
    jody = table.do("sit", "Jody", character="Key")["Jody"]
    assert (jody.left, jody.status, jody.direction, jody.seat) == (False, "pilgrim", "north", 2)


def test_a_latecomer_brings_wealth_and_a_direction(table):
    table.win().do("sit", "Ana", character="Wren")
    assert (table["Ana"].direction, table.view.cap) == ("northeast", 10 + table["Ana"].wealth)
    table.do("set_wealth", "Ana", wealth=5).do("take_direction", "Ana", direction="southwest")
    assert (table.view.plate, table.view.cap, list(table.view.directions)[-1]) == (15, 15, "southwest")
    assert table.win().win().win().view.active == "Ana"
    assert table.win().refusal("set_wealth", "Ana", wealth=6) == "already_begun"


def test_counts_are_corrected_within_their_limits(table):
    assert table.refusal("correct_plate", coins=11) == "plate_out_of_range"
    assert table.refusal("correct_coins", "Brad", coins=-1) == "coins_out_of_range"
    assert table.do("correct_plate", coins=7).said == "Corrected: the plate holds 7, not 10."


def test_a_trait_is_corrected_on_every_sheet_that_copied_it(table):
    table.frame().do("spend_coin", helper="Brad").do("refuse_help").roll().finish("Fear of Walter")
    table.lose("Fear of Walter").win("Fast Rudder")
    assert table.refusal("correct_trait", old="Fear of Walter", new="Fear of Water") == "who"
    table.do("correct_trait", "Eric", old="fear of walter", new="Fear of Water").do("correct_trait", new="Fast Runner")
    assert table["Eric"].negative == table["Brad"].negative == ("Fear of Water",)
    assert (table["Jody"].negative, table["Sheila"].positive) == (("Fear of Walter",), ("Fast Runner",))
    assert table.refusal("correct_trait", old="Bold", new="Brave") == "no_trait_to_correct"


def test_a_threads_word_is_corrected_even_as_it_is_followed(table):
    table.win().win().turn_to("Eric").do("follow_thread", direction="east")
    assert table.refusal("correct_thread", direction="east", word="orca") == "word_not_listed"
    table.do("correct_thread", word="wolf").do("correct_thread", "Eric", direction="east", word="eagle")
    assert (table.view.scene.word, table["Jody"].leads[0].word) == ("eagle", "wolf")


@pytest.mark.parametrize("going", ["step_away", "leave"])
def test_a_coin_is_handed_over_in_the_name_of_an_active_player_who_has_gone(table, going):
    table.frame().do("spend_coin").roll().do(going, "Eric").do("call_helper", "Eric", helper="Brad")
    assert table.awaited("help").players == ("Brad",)
