"""What takes a whole session: choosing a Motive with no phone, questions, and the exports."""

import pytest

import facilitator
from facilitator.display.exports import export
from facilitator.games import GAMES
from facilitator.games.desert_rose.rules.cards import ACT_THREE_CARDS, MOTIVES, PAYOUT_CARDS
from facilitator.games.desert_rose.wording import WORDING, names
from facilitator.language.dialogue.commands import build
from facilitator.language.reading.expectation import grammar_for
from facilitator.language.reading.reader import read
from facilitator.session.replay import check
from tests.tables import say, table

PRINTED = "desert-rose-printed"
DRIVES = (
    "Anna's drives are Peace and Control",
    "Peter's drives are Control and Peace",
    "Ruth's drives are Empathy and Peace",
)


@pytest.fixture
def session():
    session = table("desert-rose/setup", mute=True)
    say(session, *(f"F, {each}" for each in DRIVES))
    return session


def seen_by(session, player):
    return session.store.history.position.view(player)


def test_a_motive_is_picked_aloud_by_a_number_that_only_the_picker_has_seen(session):
    session.change(can_peek=True)
    listed = say(session, "Anna: Let me choose my Motive.")
    assert (session.evening.peeking, "look away" in listed.said) == ("Anna", True)
    fourth = WORDING.secrets(seen_by(session, "Anna"))[3]
    taken = say(session, "Anna: I'll take number four.")
    say(session, "Peter: Let me choose my Motive.")
    assert seen_by(session, "Peter").listed not in (MOTIVES, ())
    say(session, "F, begin.")
    motive = seen_by(session, "Anna").motive
    assert fourth.startswith(f"4. {names.motive(motive)}:")
    assert motive not in f"{listed.record} {taken.record}".lower()
    assert WORDING.secrets(seen_by(session, "Peter"))[0].startswith("Motive: ")


def test_a_motive_can_be_kept_from_the_facilitator_and_told_at_the_end(session):
    say(session, "Anna: I've chosen my Motive.", "F, begin.")
    assert seen_by(session, "Anna").motive is None
    say(session, "F, go to the finale.", "Anna: F, I drop out.", "Peter: F, I drop out.", "F, end the scene.")
    assert "Anna: tell your Motive" in say(session, "F, next act.").said
    assert say(session, "Peter: F, my Motive was Love.").refusal == "motive_known"
    say(session, "Mine was Rivalry.")
    assert list(session.view.revealed) == ["Anna", "Peter", "Ruth"]
    assert session.view.revealed["Anna"] == "rivalry"


def test_every_printed_card_is_understood_as_it_is_called():
    view = table(f"{PRINTED}/bidding").view
    grammar, bid = grammar_for(view, GAMES), GAMES[view.game].rules.commands["bid"]
    for face in {*PAYOUT_CARDS, *ACT_THREE_CARDS}:
        (intent,) = read(grammar, f"I bid {names.printed_card(face)} plus one Peace").intents
        command = build(intent, bid, "Noor", view, GAMES, caseless=False)
        assert (command.faces, command.tokens.total, command.choice.total) == ((face,), 1, 0), face


def test_a_bare_answer_tells_the_draw_only_while_the_question_stands():
    session = table(f"{PRINTED}/unopposed", mute=True)
    assert say(session, "F, no conflict.").said.endswith("Is it the Rose?")
    assert say(session, "Noor: No!").outcome == "narration"
    assert say(session, "Ivo: Nope.").outcome == "acted"
    assert check(session.store) is None
    say(session, "F, undo.", "F, undo.", "F, no conflict.", *["Noor: The lamps go out one by one."] * 3)
    assert (say(session, "Ivo: Yes.").outcome, session.view.drawing) == ("narration", "Ivo")
    assert say(session, "Ivo: F, yes.").said == "Is it the Rose?"
    say(session, "Ivo: It is.")
    assert session.view.rose == "Ivo"


def test_the_chronicle_tells_of_all_that_is_new():
    chronicle = export(table(PRINTED).store, "md", GAMES)
    told = ("printed cards", "another conflict", "in conflict 2", "the tie goes to", "it is not the Rose", "Rivalry")
    assert [words for words in told if words not in chronicle] == []


def test_a_table_file_can_bring_the_cards_and_chips(tmp_path):
    path = tmp_path / "table.toml"
    path.write_text('game = "The Desert Rose"\nprinted_cards = true\n[chips]\nRed = "Control"\n', encoding="utf-8")
    with facilitator.Session(table=path) as session:
        assert (session.state["printed"], session.state["chips"]) == (True, {"red": "control"})
