import pytest

from facilitator.games.pilgrimage.wording import WORDING
from tests.games.pilgrimage.rules.table import Table


@pytest.fixture
def table():
    """Eric has three positive traits, one negative and six open threads. Jody, to play, lost her first scene."""
    table = Table()
    for trait in ("Brave", "Kind", "Quick"):
        table.turn_to("Eric").win(trait)
    return table.turn_to("Eric").lose("Lame").lose("Bitter").turn_to("Jody")


def test_the_choices_are_offered_at_once(table):
    needed = {move.move for move in table.view.awaited if move.needed}
    assert needed == {"jump", "invite", "be_reborn", "seek_redemption"}
    assert table.refusal("choose_age", age="Youth") == "no_open_thread"
    assert "“I jump to Eric's thread”" in table.said


def test_a_jump_costs_half_the_plate_and_mixes_the_newest_halves(table):
    table.do("correct_plate", coins=7).do("jump", "Jody", host="Cherak")
    assert (table.view.plate, table.view.active, table["Jody"].open_threads) == (3, "Jody", 6)
    assert (table["Jody"].positive, table["Jody"].negative) == (("Kind", "Quick"), ("Bitter", "Lame"))
    assert table["Eric"].negative == ("Lame", "Bitter")
    assert table.lose()["Eric"].open_threads == 5


def test_the_owner_may_name_other_traits_until_the_next_roll(table):
    table.do("jump").do("use_trait", trait="Kind")
    assert table.refusal("share_traits", "Eric", traits=("Brave", "Kind", "Quick")) == "too_many_traits"
    assert table.refusal("share_traits", "Eric", traits=("Bitter",)) == "trait_not_shareable"
    table.do("share_traits", "Eric", traits=("brave",))
    assert (table["Jody"].positive, table["Jody"].negative, table.view.dice) == (
        ("Brave", "Quick"),
        ("Bitter", "Lame"),
        2,
    )
    assert table.frame().roll().refusal("share_traits", "Eric", traits=("Kind",)) == "nothing_to_share"


def test_a_shared_trait_already_held_is_not_doubled():
    table = Table().win().frame(direction="east").do("spend_coin", helper="Eric").do("refuse_help").roll()
    table.finish("Alone").do("invite", "Eric")
    assert table["Eric"].negative == table["Jody"].negative == ("Alone",)


def test_an_invitation_adds_three_coins_between_any_scenes(table):
    table.turn_to("Sheila").do("correct_plate", coins=2)
    assert table.refusal("invite", "Eric", guest="Brad") == "no_thread_yet"
    assert table.refusal("invite", "Brad", guest="Jody") == "cannot_invite"
    assert table.frame().refusal("invite", "Eric") == "scene_under_way"
    table.roll(6).finish().do("invite", "Eric", guest="Jody")
    assert (table.view.plate, table["Jody"].tree, table.view.active) == (5, table["Eric"].tree, "Brad")


def test_on_a_shared_thread_ones_own_direction_calls_the_memorys_winner(table):
    table.do("jump").win().turn_to("Eric").do("follow_thread", direction="south")
    assert table.view.antagonist == "Jody"


def test_there_is_no_leaving_an_open_thread(table):
    assert table.refusal("jump", host="Brad") == "host_has_no_thread"
    table.turn_to("Eric")
    assert table.refusal("jump") == table.refusal("be_reborn", character="Ash") == "thread_still_open"


def test_rebirth_frees_the_roses_and_empties_the_purse():
    table = Table().win(rose="Love")
    for _ in range(3):
        table.turn_to("Eric").lose()
    table.turn_to("Eric").do("correct_plate", coins=9).do("correct_coins", "Eric", coins=2)
    assert table.do("set_house_rule", rule="rebirth", on=False).refusal("be_reborn", character="Ash") == "rebirth_off"
    eric = table.do("set_house_rule", rule="rebirth").do("be_reborn", character="Ash")["Eric"]
    assert (eric.character, eric.direction, eric.roses, eric.negative, eric.coins) == ("Ash", "south", 0, (), 0)
    assert (table.view.plate, table.view.active, table.view.scene.first) == (10, "Eric", True)
    assert "Love" in table.view.free_roses


def test_redemption_yields_open_threads_and_leaves_a_helper(table):
    table.turn_to("Eric").do("correct_plate", coins=1).do("seek_redemption")
    assert (table.view.plate, table["Eric"].status, table["Eric"].open_threads) == (7, "redeemed", 0)
    assert table.refusal("jump") == "nowhere_to_jump"
    table.turn_to("Sheila").frame().do("spend_coin", helper="Eric").roll(6).finish()
    assert table.frame(direction="south").view.antagonist == "Eric"


def test_redemption_leaves_a_shared_thread_open(table):
    table.do("jump").turn_to("Eric").do("seek_redemption")
    assert (table.view.plate, table["Jody"].open_threads) == (5, 6)


@pytest.fixture
def palace():
    """Eric, to play, has six roses."""
    table = Table()
    for _ in range(6):
        assert table.turn_to("Eric").refusal("climb_steps", "Eric") == "too_few_roses"
        table.win()
    return table.turn_to("Eric")


def test_the_final_scene(palace):
    assert palace.refusal("pass_door") == palace.refusal("choose_age", age="Youth") == "not_now"
    palace.do("climb_steps").do("lay_rose", rose="Doubt", text="he asked")
    assert palace.refusal("lay_rose", rose="Doubt") == "rose_not_in_hand"
    for _ in range(5):
        palace.do("lay_rose")
    assert (palace.refusal("lay_rose"), palace["Eric"].status) == ("roses_all_laid", "pilgrim")
    assert palace.do("pass_door")["Eric"].status == "passed"
    assert palace.refusal("spend_coin", helper="Eric") == "helper_passed"


def test_an_enlightened_being_lends_two_dice_a_round(palace):
    palace.do("stay_enlightened").do("lend_dice", "Eric", count=1)
    assert palace.view.dice == 3
    assert palace.refusal("lend_dice", "Eric", count=2) == "dice_short"
    palace.win().do("lend_dice").win()
    assert (palace["Eric"].roses, palace.refusal("lend_dice", "Eric")) == (8, "dice_short")
    assert (palace.win().view.active, palace["Eric"].dice_to_lend) == ("Jody", 2)
    assert palace.do("lend_dice").lose()["Eric"].roses == 7
    assert (palace["Eric"].status, palace["Eric"].ages_left) == ("enlightened", ())


def test_below_six_roses_the_newest_is_sought_again(palace):
    eric = palace.do("stay_enlightened").do("lend_dice").lose()["Eric"]
    assert (eric.status, eric.roses, eric.ages_left, eric.open_threads) == ("pilgrim", 5, ("Stately",), 13)
    assert "Doubt" in palace.view.free_roses
    assert palace.turn_to("Eric").view.phase == "scene"


def test_an_enlightened_being_climbs_between_scenes_and_costs_no_turn(palace):
    assert palace.do("stay_enlightened").frame().refusal("climb_steps", "Eric") == "scene_under_way"
    assert palace.roll(6).finish().do("climb_steps", "Eric").view.active == "Eric"
    assert palace.do("pass_door").view.active == "Sheila"


def test_with_no_pilgrim_left_an_enlightened_being_must_climb(palace):
    palace.do("stay_enlightened").do("seek_redemption").do("seek_redemption").do("seek_redemption")
    assert palace.refusal("stay_enlightened") == palace.refusal("seek_redemption") == "must_climb"
    assert (palace.do("climb_steps").do("pass_door").view.over, palace.view.awaited) == (True, ())


def test_the_game_can_be_shortened_and_lengthened_again():
    table = Table().win().turn_to("Eric")
    assert table.do("set_roses_needed", roses=1).view.phase == "steps"
    assert table.do("stay_enlightened").do("set_roses_needed", roses=2)["Eric"].status == "pilgrim"


def test_the_finale_waits_for_the_scene_and_then_takes_everyone():
    table = Table().frame().do("go_to_finale").roll().finish()
    for player in ("Jody", "Sheila", "Brad", "Eric"):
        assert table.refusal("stay_enlightened", player) == "must_climb"
        table.do("climb_steps", player).do("pass_door", player)
    assert table.view.over


def test_a_passed_character_gives_traits_and_gains_none(palace):
    before = palace.do("climb_steps").do("pass_door")["Eric"]
    palace.lose("Bitter").turn_to("Jody").do("jump", host="Eric")
    assert palace["Jody"].positive == before.positive[3:]
    assert (palace["Eric"].positive, palace["Eric"].negative) == (before.positive, ())
    assert palace.refusal("share_traits", "Jody", traits=("Bitter",)) == "nothing_to_share"


def test_traits_are_not_chosen_again_for_one_who_has_passed_since(palace):
    palace.do("stay_enlightened").lose("Bitter").turn_to("Jody").do("jump", host="Eric")
    palace.do("climb_steps", "Eric").do("pass_door", "Eric")
    assert palace.refusal("share_traits", "Jody", traits=("Bitter",)) == "nothing_to_share"


def test_the_prompt_for_an_invitation_names_a_host_and_then_whoever_is_stuck(table):
    table.turn_to("Sheila").lose("Slow").turn_to("Sheila")
    assert table.options("invite", "guest") == ("Jody", "Sheila")
    (hint,) = (hint for hint in WORDING.guide(table.view).hints if "invit" in hint.plain)
    assert (hint.plain, hint.spoken) == ("Eric invites Sheila", "Eric is inviting Sheila")


def test_an_invitation_the_wrong_way_round_is_put_right(table):
    assert table.refusal("invite", "Jody", guest="Eric") == "thread_still_open"
    assert "“Eric invites Jody”" in table.said
