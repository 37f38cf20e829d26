import pytest

from tests.games.desert_rose.rules.tables import Table, epilogue, in_act, seated


def named(table, **chips):
    return table.do("name_chips", colours=tuple(chips), drives=tuple(chips.values()))


@pytest.mark.parametrize("moment", [Table, seated, lambda: in_act(1).bidding("Shelly"), epilogue])
def test_anybody_names_the_chips_at_any_time_and_nothing_else_changes(moment):
    table = moment()
    before = table.view
    assert before.chips == {}
    assert [(move.players, move.needed) for move in before.awaited if move.move == "name_chips"] == [((), False)]
    assert named(table, black="peace").view == before.but(chips={"black": "peace"})


@pytest.mark.parametrize(
    ("again", "now"),
    [
        ({"blue": "empathy"}, {"black": "peace", "red": "control", "blue": "empathy"}),
        ({"white": "peace"}, {"white": "peace", "red": "control"}),
        ({"black": "empathy"}, {"red": "control", "black": "empathy"}),
        ({"red": "peace"}, {"red": "peace"}),
        ({"red": "peace", "black": "control"}, {"red": "peace", "black": "control"}),
        ({"white": "peace", "grey": "peace"}, {"white": "peace", "grey": "peace", "red": "control"}),
    ],
)
def test_naming_a_colour_or_a_drive_again_replaces_its_pairing(again, now):
    table = named(seated(), black="peace", red="control")
    assert list(named(table, **again).view.chips.items()) == list(now.items())


@pytest.mark.parametrize(
    ("colours", "drives", "code"),
    [
        (("red", "red"), ("peace", "control"), "colour_shared"),
        (("red", "blue"), ("peace",), "chips_unpaired"),
        ((), (), "chips_unpaired"),
        (("plaid",), ("peace",), "no_such_colour"),
        (("red",), ("greed",), "no_such_drive"),
    ],
)
def test_pairings_that_make_no_sense_are_refused(colours, drives, code):
    assert seated().refused("name_chips", colours=colours, drives=drives) == code
