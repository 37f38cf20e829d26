import itertools

import pytest

from facilitator.games.pilgrimage.rules import lists
from tests.games.pilgrimage.rules.table import Table


@pytest.fixture
def table():
    return Table()


ELEMENTS = [
    ("choose_age", {"age": "Prime"}),
    ("seek_rose", {"rose": "Doubt"}),
    ("report_compass", {"direction": "west"}),
]


@pytest.mark.parametrize("order", list(itertools.permutations(ELEMENTS)))
def test_the_elements_come_in_any_order_and_the_roll_waits_for_all(table, order):
    for kind, fields in [*order, ("choose_word", {"word": "orca"})]:
        assert table.refusal("roll") == "scene_incomplete"
        table.do(kind, **fields)
    assert len(table.do("roll").view.last_faces) == 2


def test_the_elements_can_be_changed_until_the_roll(table):
    scene = table.frame().do("choose_age", age="Stately").do("report_compass", direction="west").view.scene
    assert (scene.age, scene.word, scene.missing, table.view.antagonist) == ("Stately", None, ("word",), "Brad")
    assert table.frame().roll(6).refusal("choose_age", age="Prime") == "not_now"


def test_the_compass_shows_only_other_directions_in_play(table):
    assert {table.do("spin").view.scene.direction for _ in range(30)} == {"north", "east", "west"}
    assert table.refusal("report_compass", direction="south") == "compass_own_direction"
    assert table.refusal("report_compass", direction="north-east") == "direction_not_in_play"
    assert Table(5).do("report_compass", direction="north-east").view.antagonist == "Ana"


@pytest.mark.parametrize(
    ("kind", "player", "fields", "code"),
    [
        ("choose_age", "Jody", {"age": "Prime"}, "not_your_turn"),
        ("choose_age", "Eric", {"age": "Dotage"}, "age_unknown"),
        ("seek_rose", "Eric", {"rose": "Joy"}, "rose_unknown"),
        ("choose_word", "Jody", {"word": "wolf"}, "word_not_listed"),
        ("follow_thread", "Eric", {}, "no_thread_yet"),
        ("use_trait", "Eric", {"trait": "Brave"}, "trait_not_held"),
        ("report_roll", "Eric", {"faces": (1, 2, 3)}, "wrong_dice_count"),
        ("report_roll", "Eric", {"faces": (1, 7)}, "not_a_face"),
        ("report_roll", "Jody", {"faces": (1, 2)}, "not_your_roll"),
        ("spend_coin", "Eric", {"helper": "Eric"}, "coin_on_self"),
        ("spend_coin", "Eric", {"helper": "Jody"}, "coin_on_antagonist"),
        ("spend_coin", "Eric", {"count": 11}, "plate_short"),
        ("spend_coin", "Eric", {"count": -1}, "count_too_low"),
        ("spend_coin", "Brad", {}, "not_your_turn"),
        ("spend_own_coin", "Eric", {}, "coins_short"),
        ("give_coin", "Brad", {"to": "Jody"}, "only_to_active"),
        ("give_coin", "Eric", {"to": "Brad"}, "gift_from_active"),
        ("help", "Brad", {}, "not_called"),
        ("return_coin", "Brad", {}, "nothing_to_return"),
        ("lend_dice", "Brad", {}, "not_enlightened"),
        ("name_trait", "Eric", {"trait": "Brave"}, "not_now"),
        ("vote", "Brad", {}, "no_vote"),
    ],
)
def test_refusals_in_a_scene(table, kind, player, fields, code):
    assert table.frame(direction="north").refusal(kind, player, **fields) == code


def test_threads_are_followed_from_the_latest_memory_that_has_any(table):
    table.win().turn_to("Eric").win(direction="north").turn_to("Eric")
    older, newer = lists.WORDS["east"][1], lists.WORDS["east"][2]
    assert table.refusal("follow_thread", word=older) == "thread_not_latest"
    assert table.refusal("follow_thread", word="orca") == "thread_not_open"
    assert table.refusal("spin") == "not_a_first_scene"
    assert table.do("follow_thread", direction="east").view.scene.word == newer
    table.do("set_house_rule", rule="any_thread")
    assert table.refusal("follow_thread", direction="east") == "which_thread"
    assert table.do("follow_thread", word=older).view.scene.word == older


def test_a_loss_leaves_the_rose_and_the_age_free(table):
    table.win(age="Prime").turn_to("Eric").lose(age="Youth", rose="Love").turn_to("Eric")
    assert table.refusal("choose_age", age="Prime") == "age_won"
    assert table.frame(age="Youth", rose="Love")["Eric"].open_threads == 2
    assert [thread.fate for thread in table.view.trees[0].memories[0].threads] == ["lost", "open", "open"]


@pytest.mark.parametrize("rose", ["Sex", "Lust"])
@pytest.mark.parametrize("age", ["Youth", "Coming of Age"])
def test_the_young_never_seek_an_adult_rose(rose, age):
    assert Table().do("choose_age", age=age).refusal("seek_rose", rose=rose) == "rose_not_for_the_young"
    assert Table().do("seek_rose", rose=rose).refusal("choose_age", age=age) == "rose_not_for_the_young"
    assert Table().do("choose_age", age=age).refusal("propose_rose", rose=rose.lower()) == "rose_not_for_the_young"


def test_a_struck_rose_is_refused_even_in_the_scene_that_sought_it(table):
    assert table.do("seek_rose", rose="Suicide").do("strike_rose", "Brad", rose="suicide").view.scene.rose is None
    assert table.refusal("seek_rose", rose="Suicide") == table.refusal("propose_rose", rose="Suicide") == "rose_struck"
    assert "Suicide" in table.do("restore_rose", rose="Suicide").view.free_roses


def test_with_no_allowed_rose_free_anothers_may_be_sought(table):
    for rose in set(lists.ROSES) - {"Love", "Hate", "Sex"}:
        table.do("strike_rose", rose=rose)
    table.win(rose="Love").win(rose="Hate").turn_to("Eric")
    assert table.do("choose_age", age="Prime").options("seek_rose", "rose") == ("Sex",)
    assert table.do("choose_age", age="Coming of Age").options("seek_rose", "rose") == ("Hate",)
    assert table.refusal("seek_rose", rose="Love") == "rose_captured"


def test_a_new_rose_needs_most_of_the_others(table):
    table.do("propose_rose", "Eric", rose="mercy").do("vote", "Jody")
    assert table.refusal("vote", "Jody") == table.refusal("vote", "Eric") == "not_a_voter"
    assert table.do("vote", "Brad", approve=False).view.scene.rose is None
    assert (table.do("vote").view.scene.rose, table.view.new_roses) == ("Mercy", ("Mercy",))


def test_a_tied_vote_fails():
    table = Table(3).do("propose_rose", rose="Mercy").do("vote", "Jody").do("vote", "Sheila", approve=False)
    assert (table.view.scene.rose, table.view.scene.proposal, table.view.new_roses) == (None, None, ())


def test_the_floor_of_one_die_comes_before_coins(table):
    table.win()
    for trait in ("Lame", "Blind"):
        table.turn_to("Eric").lose(trait)
    table.turn_to("Eric").do("use_trait", trait="Lame").do("use_trait", trait="Blind").do("use_trait", trait="blind")
    assert table.view.dice == 1
    assert table.do("correct_coins", "Eric", coins=1).do("spend_own_coin").view.dice == 2


def test_the_antagonist_is_called_when_nobody_else_can_be():
    assert Table(2).frame().do("spend_coin").view.scene.calls[0].helper == "Jody"


def test_a_helper_who_becomes_the_antagonist_gives_up_the_coin(table):
    assert table.do("spend_coin", helper="Jody").do("help").frame(direction="north").view.scene.calls[0].helper is None


def test_helpers_coins_are_rolled_together_once_all_have_answered(table):
    table.frame().do("spend_coin", helper="Brad", count=2).do("spend_coin").roll()
    assert table.refusal("roll") == "helper_not_named"
    assert table.do("spend_coin", helper="Sheila").refusal("help") == "who"
    assert table.do("help", "Brad").refusal("roll", "Brad") == "helpers_silent"
    assert table.refusal("refuse_help", "Brad") == "already_answered"
    assert table.do("help").refusal("spend_coin") == "not_now"
    assert (table.view.dice, table.view.plate) == (3, 7)
    table.do("report_roll", "Brad", faces=(5, 6, 2))
    assert (table["Eric"].roses, table.view.plate, table["Brad"].coins, table["Sheila"].coins) == (1, 8, 0, 0)


def test_a_refusal_after_the_failure_loses_the_scene(table):
    table.frame().do("spend_coin", helper="Brad").roll().do("refuse_help").finish("Alone")
    assert (table["Brad"].coins, table["Brad"].negative, table["Brad"].returnable) == (1, ("Alone",), 0)


def test_a_coin_is_not_given_in_the_scene_that_brought_it(table):
    table.frame().do("spend_coin", helper="Brad").do("refuse_help")
    assert table.refusal("give_coin", "Brad") == "coin_too_new"
    assert table.roll(6).finish().do("give_coin").view.dice == 4


def test_an_unrolled_coin_can_be_returned_until_the_next_roll(table):
    table.frame().do("spend_coin", helper="Brad", count=2).roll(6).finish().frame().do("return_coin")
    assert (table["Brad"].coins, table.view.plate) == (1, 9)
    assert table.roll().refusal("return_coin", "Brad") == "nothing_to_return"


def test_an_unnamed_coin_can_be_handed_over_after_a_win_or_goes_back(table):
    table.frame().do("spend_coin", count=2).roll(6).do("call_helper", helper="Brad").finish()
    assert (table["Brad"].coins, table.view.plate) == (1, 9)


def test_coins_over_the_cap_are_lost(table):
    assert table.frame().roll(6, 6).view.plate == 10
    assert "a coin is lost" in table.said


def test_the_turn_ends_with_the_trait_and_three_threads(table):
    table.frame().roll(6).do("name_thread", word="bear")
    assert table.refusal("name_thread", direction="west", word="orca") == "thread_direction_used"
    assert table.refusal("name_thread", direction="south", word="red") == "thread_own_direction"
    assert table.refusal("name_thread", "Jody", word="soup") == "word_not_listed"
    table.do("choose_word", "Jody", word="elk").do("name_thread", word="wolf")
    assert table.refusal("name_trait", "Jody", trait="Brave") == "not_your_turn"
    assert table.refusal("name_trait", trait="one two three four five six seven") == "trait_too_long"
    assert table.do("name_trait", trait="one two three four five six").view.active == "Jody"


def test_a_word_on_two_lists_goes_to_the_speakers_direction():
    table = Table(5).frame().roll(6)
    assert table.refusal("name_thread", word="winter") == "which_direction"
    assert table.do("name_thread", "Ana", word="winter").view.scene.threads == {"northeast": "winter"}


def test_a_trait_is_not_doubled(table):
    table.win("Brave").turn_to("Eric").win("brave").turn_to("Eric").frame().roll()
    assert table["Eric"].positive == ("Brave",)
    assert table.refusal("name_trait", trait="Brave") == "trait_held"
    assert table.refusal("name_thread", word="elk") == "no_threads_after_loss"
