"""Anna is to roll, with Strong Swimmer to her name, and Ruth is her antagonist."""

import pytest

from facilitator.display.exports import export
from facilitator.games import GAMES
from facilitator.session.replay import check
from tests.display.scripting.test_writer import round_trip
from tests.tables import say, table


@pytest.fixture
def session():
    return table("pilgrimage/pool", mute=True)


@pytest.mark.parametrize(
    "ruling",
    [
        "Ruth: F, leave out Strong Swimmer.",
        "Ruth: Strong Swimmer does not apply.",
        "F, Ruth rules Strong Swimmer out.",
        "F, I rule that Strong Swimmer does not count.",
        "Peter: The antagonist rules out Strong Swimmer.",
    ],
)
def test_a_change_to_a_ruled_trait_waits_for_the_antagonists_yes(session, ruling):
    assert "Ruth's ruling" in say(session, "Anna: F, use Strong Swimmer.", ruling).said
    asked = say(session, "Anna: F, use Strong Swimmer.")
    assert (asked.outcome, session.view.dice) == ("asked", 2)
    assert "Ruth, may it come in" in asked.said
    assert "Only Ruth" in say(session, "Anna: Yes.").said
    assert (say(session, "Ruth: Yes.").outcome, session.view.dice) == ("acted", 3)
    assert check(session.store) is None


def test_a_no_leaves_the_ruling_and_the_antagonist_may_change_it(session):
    say(session, "Ruth: F, use Strong Swimmer.", "Peter: F, leave out Strong Swimmer.", "Ruth: No.")
    assert session.view.dice == 3
    assert say(session, "Anna: F, use Strong Swimmer.").outcome == "acted"
    assert (say(session, "Ruth: F, leave out Strong Swimmer.").outcome, session.view.dice) == ("acted", 2)


def test_nobody_is_asked_before_a_ruling_or_after_its_undoing(session):
    say(session, "Anna: F, use Strong Swimmer.", "Peter: F, leave out Strong Swimmer.")
    say(session, "Ruth: F, leave out Strong Swimmer.", "F, undo.")
    assert (say(session, "Anna: F, use Strong Swimmer.").outcome, session.view.dice) == ("acted", 3)


def test_a_dispute_is_exported(session):
    say(session, "Ruth: F, leave out Strong Swimmer.", "Anna: F, use Strong Swimmer.", "Ruth: Yes.")
    assert "So rules Ruth" in export(session.store, "md", GAMES)
    assert "Ruth: Facilitator, yes" in round_trip(session)
