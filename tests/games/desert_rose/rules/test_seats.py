"""Set-up, and players who come and go."""

import pytest

from facilitator.games.desert_rose.rules.cards import MOTIVES
from tests.games.desert_rose.rules.tables import Table, finale, heap, in_act, rose_found, seated


def needed(table):
    return {move.move: move.players for move in table.view.awaited if move.needed}


def test_the_books_three_characters():
    table = Table()
    for name, character in (("Mark", "Constance Miller"), ("Shelly", "Tad Griffon"), ("Luke", "Al-Qubar")):
        table.do("sit", name, character=character)
    table.do("set_origin", "Shelly", text="Armsman to a stellar noble")
    table.do("set_drives", "Shelly", primary="empathy", secondary="control")
    assert table.refused("set_drives", "Mark", primary="empathy", secondary="control") == "drives_taken"
    assert table.refused("set_drives", "Luke", primary="hedonism", secondary="hedonism") == "same_drive"
    table.do("set_drives", "Luke", primary="hedonism", secondary="peace")
    assert table.do("set_drives", "Mark", primary="empathy", secondary="peace").refused("begin") == "primary_shared"
    assert needed(table) == {"set_drives": ("Mark", "Shelly")}
    table.do("set_drives", "Mark", primary="control", secondary="hedonism").do("begin")
    assert [table.tokens(name) for name in ("Mark", "Shelly", "Luke")] == [
        heap("1P 5C 1E 3H"),
        heap("1P 3C 5E 1H"),
        heap("3P 1C 1E 5H"),
    ]
    assert table.view.players["Shelly"].origin == "Armsman to a stellar noble"


def test_four_may_not_share_a_primary_and_five_may():
    assert seated(4).do("set_drives", "Ada", primary="control", secondary="peace").refused("begin") == "primary_shared"
    assert seated(5).do("begin").view.act == 1


def test_the_first_seated_goes_first_unless_another_is_named():
    assert in_act(1).view.framer == "Mark"
    table = seated().do("go_first", "Luke").do("rename_player", "Luke", name="Luc").do("begin")
    assert (table.view.framer, table.do("next_act").view.framer) == ("Luc", "Luc")


def test_sitting_again_in_set_up_renames_the_character():
    player = seated().do("sit", "Mark", character="Connie").view.players["Mark"]
    assert (player.character, player.seat, player.primary) == ("Connie", 1, "control")


def test_leaving_in_set_up_frees_the_seat():
    table = seated().do("go_first", "Mark").do("leave", "Mark").do("begin")
    assert {name: player.seat for name, player in table.view.players.items()} == {"Shelly": 1, "Luke": 2}


def test_tone_setting_and_facts_are_kept():
    view = seated().do("set_tone", text="wry").do("set_setting", text="dunes").do("add_fact", text="No rain").view
    assert (view.tone, view.setting, view.facts) == ("wry", "dunes", ("No rain",))


@pytest.mark.parametrize("seed", range(5))
def test_motives_are_dealt_from_those_nobody_picked(seed):
    state = seated(6, seed).do("pick_motive", "Luke", motive="rivalry").do("begin").state
    assert state.players["Luke"].motive == "rivalry"
    assert sorted(player.motive for player in state.players.values()) == sorted(MOTIVES)


def test_picking_a_motive_does_not_change_how_the_decks_fall():
    picked = seated(6).do("pick_motive", "Luke", motive="rivalry").do("begin").do("next_act").do("next_act").state
    dealt = in_act(3, players=6).state
    assert (picked.payouts, picked.prizes) == (dealt.payouts, dealt.prizes)


def test_two_who_pick_the_same_motive_both_keep_it():
    state = seated().do("pick_motive", "Mark", motive="love").do("pick_motive", "Luke", motive="love").do("begin").state
    assert [player.motive == "love" for player in state.players.values()] == [True, False, True]


def test_a_latecomer_is_in_once_they_have_drives():
    table = in_act(2).do("sit", "Ada", character="Zahra").antes()
    assert table.refused("ante", "Ada") == "needs_drives"
    assert table.refused("set_drives", "Ada", primary="control", secondary="peace") == "primary_taken"
    table.do("set_drives", "Ada", primary="peace", secondary="control")
    assert table.tokens("Ada") == heap("5P 3C 1E 1H")
    assert len({player.motive for player in table.state.players.values()} - {None}) == 4
    assert "Ada" in table.view.could_join


def test_one_who_is_away_is_skipped_and_still_paid():
    table = in_act(1).do("step_away", "Mark")
    assert table.view.framer == "Shelly"
    assert table.do("next_act").tokens("Mark").total == 14
    assert table.do("come_back").do("pass_scene", "Shelly").do("pass_scene", "Luke").view.framer == "Mark"


def test_one_who_left_is_not_paid_and_may_return():
    table = in_act(1).do("leave", "Luke").do("next_act").do("come_back", "Luke")
    assert (table.tokens("Luke").total, table.view.players["Luke"].left) == (10, False)


def test_the_game_waits_while_everyone_is_away():
    table = in_act(1, players=2).do("step_away", "Mark").do("step_away", "Shelly")
    assert (table.view.act, needed(table)) == (1, {"come_back": ("Mark", "Shelly")})
    assert table.do("come_back", "Shelly").view.framer == "Shelly"


@pytest.mark.parametrize("going", ["step_away", "leave"])
def test_going_before_the_bidding_takes_the_ante_back(going):
    table = in_act(1).antes("Shelly", "Luke").do(going, "Luke")
    assert (table.tokens("Luke").total, table.view.pot) == (10, 1)


@pytest.mark.parametrize("going", ["step_away", "leave"])
def test_a_scene_without_its_framer_is_called_off(going):
    table = in_act(3).antes("Mark", "Shelly").do(going, "Mark")
    assert [player.tokens.total for player in table.view.players.values()] == [18, 18, 18]
    assert (table.view.framer, table.view.scene, table.view.prizes_left) == ("Shelly", None, 3)


def test_one_who_is_away_drops_out_only_when_the_bidding_reaches_them():
    table = in_act(1).bidding("Shelly", "Luke").do("step_away", "Mark").do("bid", "Shelly", tokens="1E")
    assert "Mark" in table.view.scene.still_in
    assert table.do("bid", "Luke", tokens="2H").view.scene.still_in == ("Shelly", "Luke")


def test_the_bidding_waits_while_everyone_in_it_is_away():
    table = in_act(1).bidding("Shelly").do("step_away", "Mark").do("step_away", "Shelly")
    assert (table.view.phase, list(needed(table))) == ("bidding", ["come_back"])
    assert table.do("come_back", "Shelly").do("bid", "Shelly", tokens="1E").view.scene.winner == "Shelly"


def test_leaving_in_the_bidding_drops_out_at_once():
    table = in_act(1).bidding("Shelly").do("bid", "Shelly", tokens="3E").do("leave", "Shelly")
    assert table.view.scene.winner == "Mark"


def test_a_finder_who_is_away_is_still_in_the_finale():
    view = rose_found().do("step_away", "Shelly").do("end_scene").view
    assert (view.framer, view.scene.still_in) == ("Shelly", ("Mark", "Shelly", "Luke"))


def test_when_the_finder_has_left_the_next_player_frames_the_finale():
    view = rose_found().do("leave", "Shelly").do("end_scene").view
    assert (view.act, view.framer, view.scene.still_in) == (4, "Luke", ("Mark", "Luke"))


def test_leaving_the_finale_can_settle_it():
    assert finale(players=2).do("leave", "Shelly").view.rose == "Mark"


def test_with_nobody_alive_the_epilogue_begins_and_with_nobody_at_all_the_game_ends():
    table = in_act(3, players=2).with_decks(prizes=("sets", "rose")).bidding("Shelly").won_by("Mark")
    table.do("declare_dead", victim="Shelly").do("end_scene").do("leave", "Mark")
    assert (table.view.phase, table.view.rose) == ("epilogue", None)
    assert table.do("leave", "Shelly").view.over


def test_a_pile_is_corrected():
    assert in_act(1).do("correct_pile", "Mark", drive="peace", count=3).tokens("Mark") == heap("3P 5C 1E 3H")


def test_corrected_drives_change_only_later_income():
    table = in_act(1).do("correct_drives", "Mark", primary="peace", secondary="empathy")
    assert table.tokens("Mark") == heap("1P 5C 1E 3H")
    assert table.do("next_act").tokens("Mark") == heap("4P 5C 2E 3H")


def test_stakes_are_corrected_in_the_players_latest_scene_or_a_named_one():
    table = in_act(1).do("set_stakes", "Mark", text="the peas").do("end_scene").antes()
    assert table.do("correct_stakes", "Mark", text="the keys").view.scenes[0].stakes == {"Mark": "the keys"}
    table.do("ante", "Mark").do("correct_stakes", "Mark", text="the map")
    view = table.do("correct_stakes", "Mark", text="the seal", scene=1).view
    assert (view.scenes[0].stakes, view.scene.stakes) == ({"Mark": "the seal"}, {"Mark": "the map"})


def test_a_death_is_corrected():
    view = rose_found().do("declare_dead", victim="Mark").do("correct_death").do("end_scene").view
    assert "Mark" in view.scene.still_in and view.scenes[0].deaths == ()
