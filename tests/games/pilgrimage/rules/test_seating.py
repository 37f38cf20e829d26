import pytest

from facilitator.games.pilgrimage.rules import GAME, lists
from tests.games.pilgrimage.rules.table import Table


def seated(count):
    table = Table(0, begin=False)
    for seat in range(count):
        table.do("sit", f"Player {seat}", character=f"Pilgrim {seat}")
    return table


@pytest.mark.parametrize("count", range(2, 9))
def test_begin_deals_what_is_missing(count):
    view = seated(count).do("begin").view
    assert [sheet.direction for sheet in view.players.values()] == list(lists.DIRECTIONS[:count])
    assert tuple(view.directions) == lists.DIRECTIONS[: max(count, 4)]
    assert view.plate == view.cap == sum(sheet.wealth for sheet in view.players.values())
    assert (view.active, view.scene_number, view.dice) == ("Player 0", 1, 2)


def test_begin_keeps_what_was_chosen():
    table = seated(3).do("take_direction", "Player 2", direction="North").do("set_wealth", "Player 1", wealth=6)
    table.do("go_first", "Pilgrim 1").do("begin")
    assert [sheet.direction for sheet in table.view.players.values()] == ["east", "south", "north"]
    assert (table["Player 1"].wealth, table.view.active) == (6, "Player 1")


def test_the_limits_of_a_table():
    assert seated(1).refusal("begin") == "too_few_players"
    assert seated(8).refusal("sit", "Nine", character="Ninth") == "table_full"
    assert seated(8).do("be_game_master", "Nine").do("begin").view.others == ("Nine",)


@pytest.mark.parametrize(
    ("kind", "player", "fields", "code"),
    [
        ("sit", "Lock", {"character": "New"}, "name_taken"),
        ("sit", "Ana", {"character": "cherak"}, "name_taken"),
        ("sit", None, {"character": "New"}, "name_needed"),
        ("take_direction", "Eric", {"direction": "north"}, "direction_taken"),
        ("take_direction", "Eric", {"direction": "up"}, "direction_unknown"),
        ("take_direction", None, {"direction": "northeast"}, "who"),
        ("set_wealth", "Eric", {"wealth": 7}, "wealth_not_a_face"),
        ("set_wealth", "Zed", {"wealth": 3}, "not_seated"),
        ("roll_wealth", "Eric", {}, "wealth_known"),
        ("set_roses_needed", None, {"roses": 7}, "roses_out_of_range"),
        ("set_house_rule", None, {"rule": "anarchy"}, "house_rule_unknown"),
        ("restore_rose", None, {"rose": "Love"}, "rose_not_struck"),
        ("strike_rose", None, {"rose": "Joy"}, "rose_unlisted"),
        ("come_back", "Eric", {}, "not_away"),
        ("roll", None, {}, "not_begun"),
    ],
)
def test_refusals_at_set_up(kind, player, fields, code):
    assert Table(begin=False).refusal(kind, player, **fields) == code


def test_set_up_can_be_put_right():
    table = Table(begin=False).do("go_first", "Eric").do("rename_player", "Eric", name="Erik")
    table.do("sit", "Jody", character="Locke").do("leave", "Sheila").do("set_wealth", "Brad", wealth=6).do("begin")
    assert {who: sheet.character for who, sheet in table.view.players.items()} == {
        "Erik": "Cherak",
        "Jody": "Locke",
        "Brad": "Hammer",
    }
    assert (table.view.plate, table.view.active) == (11, "Erik")
    assert table.refusal("set_wealth", "Brad", wealth=1) == "already_begun"


def test_the_left_hand_player_voices_an_empty_direction():
    table = Table(3).turn_to("Sheila").do("report_compass", direction="west")
    assert (table.view.antagonist, table.view.directions["west"].holder) == ("Eric", None)


def test_a_game_master_opposes_every_scene_and_has_no_seat():
    table = Table(begin=False).do("be_game_master", "Brad").do("begin").frame(direction="north")
    assert (list(table.view.players), table.view.plate, table.view.antagonist) == (
        ["Eric", "Jody", "Sheila"],
        9,
        "Brad",
    )
    assert {way: each.voice for way, each in table.view.directions.items()} == {
        "north": "Jody",
        "east": "Sheila",
        "south": "Eric",
        "west": "Brad",
    }
    assert table.do("step_away", "Brad").view.antagonist == "Jody"
    assert table.do("come_back", "Brad").view.antagonist == "Brad"


def test_one_pilgrim_and_a_game_master_reach_the_door():
    table = Table(1, master="Gwen")
    assert table.refusal("spend_coin") == "nobody_to_call"
    for _ in range(6):
        table.win()
    assert table.do("climb_steps").do("pass_door").view.over
    assert table.refusal("roll") == "game_over"


@pytest.fixture
def cards():
    return Table(3, begin=False).do("start_setting_game")


def lay(table, *cards):
    for player, (rank, *items) in zip(("Eric", "Jody", "Sheila"), cards, strict=True):
        table.do("play_card", player, rank=rank, items=tuple(items))
    return table


def test_a_card_is_seen_by_its_player_alone_until_all_are_down(cards):
    cards.do("play_card_unseen", "Eric", rank=7, items=("zeppelins",))
    assert "zeppelins" not in cards.said + cards.events[0].public().model_dump_json()
    assert all("zeppelins" not in GAME.view(cards.state, seat).model_dump_json() for seat in (None, "Jody"))
    assert GAME.view(cards.state, "Eric").setting_game.my_card.items == ("zeppelins",)
    assert cards.view.setting_game.ranks["Eric"] == lists.RANKS
    cards.do("play_card", "Jody", rank=1).do("play_card", rank=2, items=("carts",))
    assert (cards.view.setting, cards.view.setting_game.element) == ("Technology: zeppelins", "Geography")


def test_equal_cards_all_win_and_winners_admit(cards):
    lay(cards, (5, "swords"), (5, "magic", "Swords"), (2, "lasers", "carts"))
    assert cards.view.setting == "Technology: swords, magic"
    assert cards.refusal("admit", "Sheila") == "nothing_to_admit"
    assert cards.refusal("admit", "Eric", items=("boats",)) == "item_not_offered"
    assert cards.do("admit", "Jody", items=("Carts",)).view.setting == "Technology: swords, magic, carts"
    assert cards.do("admit", "Eric").view.setting == "Technology: swords, magic, carts, lasers"


def test_a_card_is_played_once_and_holds_its_rank_in_items(cards):
    lay(cards, (5,), (4,), (3,))
    assert cards.refusal("play_card", "Eric", rank=5) == "card_not_held"
    assert cards.refusal("play_card", "Eric", rank=1, items=("ice", "fire")) == "too_many_items"


def test_the_veto(cards):
    lay(cards, (5, "swords", "magic", "war"), (1, "magic"), (3,))
    assert cards.refusal("veto", "Jody", items=("boats",)) == "item_not_in"
    assert cards.refusal("veto", "Eric", items=("war", "magic"), rank=1) == "too_many_items"
    cards.do("veto", "Jody", items=("magic",))
    assert (cards.view.setting, cards.view.setting_game.ranks["Jody"]) == (
        "Technology: swords, war",
        (3, 4, 5, 6, 7, 8),
    )
    assert cards.refusal("veto", "Jody", items=("war",)) == "no_veto"
    assert cards.refusal("admit", "Eric") == "nothing_to_admit"
    cards.do("play_card_unseen", "Sheila", rank=8)
    assert {cards.refusal("veto", "Sheila", items=("war",), rank=rank) for rank in (7, 8)} == {"veto_with_card_down"}


def test_seven_elements_end_the_setting_game(cards):
    for rank in range(1, 8):
        lay(cards, (rank, f"wish {rank}"), (rank + 1,) if rank > 1 else (2,), (rank,)).do("admit", "Jody")
    assert cards.view.setting_game.element is None
    assert cards.refusal("start_setting_game") == "setting_game_started"
    setting = cards.do("set_setting", text="A dry world").do("begin").view.setting
    assert setting.startswith("A dry world; Technology: wish 1;")
    assert setting.endswith("Conflict: wish 7")


def test_the_cards_do_not_wait_for_someone_who_has_gone(cards):
    cards.do("play_card", "Eric", rank=1, items=("ice",)).do("play_card", "Jody", rank=1).do("step_away", "Sheila")
    assert cards.view.setting == "Technology: ice"
