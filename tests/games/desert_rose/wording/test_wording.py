"""Announcements, answers, the peek, and the rules page."""

import pytest

from facilitator.core import table as shared
from facilitator.games.desert_rose.rules import GAME
from facilitator.games.desert_rose.rules.cards import ACT_THREE_CARDS, MOTIVES, PAYOUT_CARDS
from facilitator.games.desert_rose.wording import WORDING, names
from facilitator.games.desert_rose.wording.announcements import _WORDINGS
from tests.games.desert_rose.rules.tables import Table, epilogue, finale, in_act, rose_found, seated
from tests.tables import say
from tests.tables import table as session_at


def said(table):
    sentences = (WORDING.announce(seen, table.view) for event in table.events if (seen := event.public()))
    return " ".join(filter(None, sentences))


def test_every_public_event_has_words():
    secret = {"motive_taken", "motives_listed", "shuffled", "cards_drawn"}
    assert {name for name, kind in GAME.events.items() if kind not in (*_WORDINGS, *shared.EVENTS)} == secret


def test_every_card_and_motive_has_its_own_words():
    faces = set(PAYOUT_CARDS + ACT_THREE_CARDS)
    assert len({names.card(face) for face in faces}) == len(faces)
    assert set(names.MOTIVE_MEANINGS) == set(MOTIVES)


def test_a_conflict_is_announced_move_by_move():
    table = in_act(1)
    assert said(table.do("frame", "Mark")) == "Mark frames scene 1. Shelly and Luke could still join."
    assert said(table.do("set_stakes", "Mark", text="the {keys}")) == "Mark's stakes: “the {keys}”."
    assert said(table.do("ante", "Shelly")) == "Shelly antes 1 Empathy. Luke could still join."
    assert said(table.do("start_bidding")) == (
        "Mark antes 1 Control. The bidding is open, with 2 tokens in the pot. Shelly to bid."
    )
    assert said(table.do("bid", "Shelly", tokens="1C 1E")) == (
        "Shelly bids 1 Control and 1 Empathy. Tell it with Control or Empathy. Mark to bid, against Shelly's 2."
    )
    assert said(table.do("drop_out", "Shelly")) == (
        "Shelly drops out. Mark wins, and takes the antes: 1 Control and 1 Empathy. "
        "The stakes: “the {keys}”. Mark draws card 1."
    )


def test_those_who_could_join_by_cashing_are_named_too():
    table = in_act(3).with_tokens(Luke="1H").with_cards("Luke", "nothing").antes()
    assert said(table).endswith("Shelly could still join, and Luke might by cashing cards.")


def test_a_ruling_on_a_hidden_card_is_explained():
    assert "any 4 tokens, for 4 Control" in said(in_act(1).with_cards("Mark", "any4").do("cash"))
    assert "stays in the hand" in said(in_act(3).with_cards("Mark", "sets", back="payout").do("cash"))
    table = in_act(1).bidding("Shelly").with_cards("Shelly", "nothing").do("bid", cards=(1,))
    assert "worth nothing. That is not yet a bid" in said(table)


def test_a_card_that_changes_anothers_bid_says_so():
    table = in_act(3).bidding("Shelly", "Luke").with_cards("Mark", "zero-empathy")
    table.do("bid", tokens="4E").do("bid", tokens="2H").do("bid", tokens="3C", cards=(1,))
    assert "The bids now count: Shelly 0, Luke 2 and Mark 3." in said(table)


def test_motives_are_spoken_only_when_the_game_is_over():
    assert said(seated().do("pick_motive", "Mark", motive="love")) == "Mark has picked a secret Motive."
    table = epilogue().do("next_act")
    assert all(f"{name}, {names.motive(p.motive)}" in said(table) for name, p in table.state.players.items())


def busy():
    table = in_act(3).with_decks(prizes=("sets", "rose")).bidding("Shelly").with_cards("Shelly", "2P", "sets", "3H")
    table.do("show", "Shelly", cards=(1,)).do("set_stakes", "Shelly", text="the keys")
    return table.do("promise", "Luke", to="Mark", text="a fig").do("bid", "Shelly", tokens="2E")


@pytest.mark.parametrize(
    ("topic", "player", "words"),
    [
        ("tokens", "Luke", "Luke has 18 tokens: 5 Peace, 1 Control, 1 Empathy and 11 Hedonism."),
        ("cards", "Shelly", "Shelly holds card 1 (2 Peace), card 2 (Act III) and card 3."),
        ("drives", "Mark", "Control, then Hedonism"),
        ("origin", "Mark", "Constance Miller"),
        ("alive", None, "Al-Qubar is alive"),
        ("bids", None, "Shelly's bid counts 2 (2 Empathy)."),
        ("bids", "Luke", "not in this conflict"),
        ("pot", None, "3 Control and 3 Empathy"),
        ("prize", None, "3 payout cards and an Act III card"),
        ("ante", None, "3 tokens"),
        ("act", None, "Act III, The Festival, scene 1. There are four Acts. Characters can die."),
        ("stakes", None, "Shelly: “the keys”"),
        ("stakes", "Mark", "no stakes"),
        ("promises", "Mark", "Luke promised Mark: “a fig”"),
        ("promises", "Shelly", "No promises"),
        ("rose", None, "one of the 2"),
        ("bids", "Mark", "Mark needs 3 more to lead."),
        ("at_risk", None, "Shelly has put in most."),
        ("entrants", None, "In the conflict: Shelly and Mark."),
        ("richest", None, "fewest: Luke has 18 tokens"),
        ("narrate", None, "Shelly's latest bid is told with Empathy."),
        ("next_act", None, "Act IV"),
    ],
)
def test_an_answer(topic, player, words):
    assert words in WORDING.answers[topic](busy().view, player)


def test_who_still_needs_a_conflict():
    assert WORDING.answers["conflicts"](in_act(1).bidding("Shelly").view, None).endswith(": Luke.")


def test_the_rose_is_followed_to_the_end():
    where = WORDING.answers["rose"]
    assert "Shelly found" in where(rose_found().view, None) == where(finale().view, None)
    assert "Al-Qubar has escaped" in where(epilogue().view, None) in WORDING.status(epilogue().do("next_act").view)


@pytest.mark.parametrize("topic", WORDING.answers)
def test_an_empty_table_and_a_stranger_are_answered(topic):
    assert WORDING.answers[topic](Table().view, None)
    assert WORDING.answers[topic](busy().view, "A stranger")


def test_a_peek_holds_the_seats_secrets_and_the_table_has_none():
    state = busy().state.changing("Shelly", motive="rivalry")
    motive, *cards = WORDING.secrets(GAME.view(state, "Shelly"))
    assert motive.startswith("Motive: Rivalry.")
    assert (cards[0], cards[2]) == ("Card 1: 2 Peace (shown)", "Card 3: 3 Hedonism")
    assert WORDING.secrets(GAME.view(state, None)) == ()


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ("what is an ante", "price of joining"),
        ("how does bidding work", "last one in wins"),
        ("what does Peace mean", "quiet way"),
        ("what is a Motive", "secret reason"),
        ("what does an Act III card do", "face up"),
        ("what does an act three card do", "face up"),
        ("how do I cash a card", "I cash card one"),
        ("how do we find the Rose", "one card for each player"),
        ("how do the printed cards work", "shuffle and deal"),
        ("what happens in a tie", "reached that value first"),
        ("can we have another conflict", "same framer"),
        ("how do I choose a Motive", "for your eyes only"),
        ("how does dying work", "no longer frames"),
        ("how does the finale work", "no ante"),
    ],
)
def test_a_rule_is_explained(question, words):
    assert words in say(session_at("desert-rose/framing"), f"F, {question}?").said
