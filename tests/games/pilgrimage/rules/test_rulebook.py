"""The worked examples of the rulebook."""

import pytest

from facilitator.games.pilgrimage.rules import lists
from tests.games.pilgrimage.rules.table import Table


def test_cherak_comes_of_age():
    table = Table().win("Master of the Speed", age="Youth").turn_to("Eric")
    table.do("follow_thread", "Eric", direction="north").do("choose_age", "Eric", age="Coming of Age")
    # The example's own rose is one that the ruling on care refuses at this age.
    assert table.refusal("seek_rose", "Eric", rose="Sex") == "rose_not_for_the_young"
    table.do("seek_rose", "Eric", rose="Life").do("use_trait", "Eric", trait="Master of the Speed")
    table.do("spend_coin", "Eric")
    assert (table.view.antagonist, table.view.dice, table.view.plate) == ("Jody", 3, 9)
    table.roll(1, 2, 3).do("give_coin", "Eric", to="Sheila").do("report_roll", "Sheila", faces=(6,))
    table.do("name_trait", "Eric", trait="Life-Saver")
    for player, word in (("Jody", "Sadness"), ("Sheila", "Illumination"), ("Brad", "Bear")):
        table.do("name_thread", player, word=word)
    eric = table["Eric"]
    assert [(lead.direction, lead.word) for lead in eric.leads] == [
        ("north", "sadness"),
        ("east", "illumination"),
        ("west", "bear"),
    ]
    assert (eric.roses, eric.positive[-1], table["Sheila"].coins, table.view.active) == (2, "Life-Saver", 0, "Jody")


def test_brad_plays_stately_second_and_cannot_have_sheilas_rose():
    table = Table().win().win().win(rose="Kingdom").win(age="Youth").turn_to("Brad")
    table.do("choose_age", "Brad", age="Stately")
    assert table.refusal("seek_rose", "Brad", rose="Kingdom") == "rose_captured"
    assert table.said.startswith("Sheila has captured the Rose of Kingdom")
    assert table.do("seek_rose", "Brad", rose="Death").view.scene.rose == "Death"


def test_jody_plays_the_ages_in_order():
    table = Table().do("set_house_rule", rule="ages_in_order")
    for _ in range(3):
        table.turn_to("Jody").win()
    assert table.turn_to("Jody").options("choose_age", "age") == ("Prime",)
    assert table.refusal("choose_age", "Jody", age="Stately") == "age_out_of_order"


def test_sheila_follows_earth_walkers_to_eric_and_a_threshold():
    table = Table().turn_to("Sheila").frame(rose="Battle").roll(5)
    table.do("name_thread", "Eric", word="earth walkers").finish().turn_to("Sheila")
    table.do("add_fact", text="a knight rides a yellow dragon").do("follow_thread", "Sheila", word="Earth Walkers")
    table.do("seek_rose", "Sheila", rose="Terror").do("choose_age", "Sheila", age="coming of age")
    scene = table.do("set_stakes", "Eric", text="a friend or a master").view.scene
    assert (table.view.antagonist, scene.direction, scene.missing) == ("Eric", "south", ())
    assert (scene.fact, scene.stakes) == ("a knight rides a yellow dragon", "a friend or a master")


@pytest.fixture
def orphanage():
    """Lock at the threshold, with five dice, Brad refusing and Eric helping."""
    table = Table().turn_to("Sheila").frame(direction="north").do("spend_coin", helper="Brad").roll(6).finish()
    for trait in ("Fast Runner", "Good with Bow"):
        table.turn_to("Jody").win(trait, direction="south")
    for trait, direction in (("Fear of Water", "south"), ("Hatred of Peace", "west"), ("No Compassion", "east")):
        table.turn_to("Jody").lose(trait, direction=direction)
    table.turn_to("Jody").do("correct_plate", coins=4)
    table.frame(direction="east")
    return table


def pooled(table):
    for player, trait in (("Jody", "Good with Bow"), ("Jody", "Fast Runner"), ("Eric", "No Compassion")):
        table.do("use_trait", player, trait=trait)
    table.do("use_trait", "Eric", trait="Hatred of Peace").do("leave_out_trait", "Sheila", trait="Hatred of Peace")
    return table


def with_coins(table):
    pooled(table).do("give_coin", "Brad").do("spend_coin", "Jody", helper="Hammer").do("refuse_help", "Brad")
    return table.do("spend_coin", "Jody", helper="Eric").do("help", "Eric")


def test_two_plus_two_minus_one_is_three(orphanage):
    assert (orphanage.view.antagonist, pooled(orphanage).view.dice) == ("Sheila", 3)


def test_brads_coin_makes_five_dice_and_86_percent(orphanage):
    view = pooled(orphanage).do("give_coin", "Brad", to="Jody").view
    assert (view.dice, view.odds, view.players["Brad"].coins) == (5, 0.8683, 0)
    assert "86.8%" in orphanage.said


def test_four_successes_add_three_coins_and_eric_keeps_his(orphanage):
    table = with_coins(orphanage)
    assert table.view.plate == 2
    table.roll(1, 5, 5, 6, 6).finish("Friend of a King")
    assert (table.view.plate, table["Eric"].coins, table["Brad"].coins, table["Brad"].negative) == (5, 1, 1, ())
    assert table["Jody"].positive[-1] == "Friend of a King"


def test_the_coin_fails_too_and_brad_hates_children(orphanage):
    table = with_coins(orphanage).roll(1, 2, 3, 2, 1).do("report_roll", "Eric", faces=(3,)).finish("Hates Children")
    assert (table["Jody"].negative[-1], table["Brad"].negative) == ("Hates Children", ("Hates Children",))
    assert (table["Eric"].negative, table["Eric"].coins, table["Jody"].roses) == ((), 0, 2)


@pytest.mark.parametrize(("coins", "dice"), [(1, 2), (2, 4), (3, 6)])
def test_given_coins_double(coins, dice):
    table = Table().do("correct_coins", "Brad", coins=3).do("give_coin", "Brad", count=coins)
    assert table.view.dice == 2 + dice


def test_four_wins_and_nine_losses_leave_no_thread():
    table = Table()
    for play in [table.win] * 4 + [table.lose] * 9:
        assert table.turn_to("Eric").view.phase == "scene"
        play()
    eric = table.turn_to("Eric")["Eric"]
    assert (len(eric.positive), len(eric.negative), eric.open_threads, table.view.phase) == (4, 9, 0, "stranded")


def test_thelon_hears_a_lesson_for_each_trait():
    table = Table(roses=2).win("Swordmaster").turn_to("Eric").lose("Empty Eye Socket").turn_to("Eric").win("Wise")
    table.turn_to("Eric").do("climb_steps", "Eric").do("tell_lesson", "Jody", text="discipline")
    table.do("tell_lesson", "Brad", trait="empty eye socket", text="other senses")
    assert table.view.scene.lessons == ("Swordmaster", "Empty Eye Socket")


def test_technology_at_eight_beats_technology_at_three():
    table = Table(2, begin=False).do("start_setting_game")
    table.do("play_card", "Eric", rank=8, items=("swords", "iron age", "horse drawn carts", "magic", "war"))
    table.do("play_card", "Jody", rank=3, items=("starships", "alien creatures"))
    assert table.view.setting == "Technology: swords, iron age, horse drawn carts, magic, war"


def test_the_lists():
    assert lists.WORDS["northeast"][:4] == ("white", "success", "trouble", "birth")
    assert lists.WORDS["southwest"][-3:] == ("mourning", "buffalo", "marriage")
    assert [len(lists.WORDS[direction]) for direction in lists.CARDINALS] == [20, 24, 24, 21]
    assert all(len(words) == len(set(words)) for words in lists.WORDS.values())
    assert len(set(lists.ROSES)) == 24
