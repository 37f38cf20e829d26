import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from facilitator.games.desert_rose.rules.cards import MOTIVES
from facilitator.session.expectation import MAX_LINE_CHARS
from facilitator.utterance import Candidate, Utterance
from tests.tables import lines, say, table


def hear(session, text, start_s=None, **more):
    start_s = session.evening.now_s if start_s is None else start_s
    return session.hear(Utterance(text=text, source="heard", start_s=start_s, end_s=start_s + 1, **more))


def test_one_undo_takes_back_one_utterance():
    session = table("pilgrimage/memory")
    before = session.view
    after = say(session, "Anna: F, my age is Prime and I seek the Rose of Doubt and spin the compass.").view
    assert say(session, "F, undo").view == before
    assert say(session, "F, redo").view == after
    assert say(session, "F, redo").refusal == "nothing_to_redo"


def test_an_undo_gives_the_same_dice_and_says_that_they_were_seen():
    session = table("pilgrimage/pool")
    first = say(session, "F, roll the dice").view.last_faces
    assert "Already seen" in say(session, "F, undo").said
    again = say(session, "F, use Strong Swimmer", "F, roll the dice")
    assert again.view.last_faces[:2] == first
    assert "seen before an undo" in again.said


def test_an_undo_past_a_card_says_what_was_seen():
    session = table("desert-rose/cards")
    said = say(session, "Ruth: F, I cash card two", "F, undo").said
    assert "Already seen by all" in said
    assert "3 Hedonism" in said


def test_a_refusal_cannot_be_used_to_weigh_a_hidden_card():
    # Ruth holds 5 Hedonism; card one is worth no more of it, and card two three more.
    for card in ("one", "two"):
        session = table("desert-rose/cards")
        reply = say(session, f"Ruth: F, I cash card {card} and I give eight Hedonism to Anna.")
        assert reply.refusal == "secret_first"
        assert say(session, f"Ruth: F, I cash card {card} and I give two Hedonism to Anna.").outcome == "acted"


def test_no_record_holds_a_secret_until_the_game_is_over():
    session = table()
    for line in [*lines("desert-rose", "cards"), "Ruth: F, let me peek", "F, what can I say?", "F, status"]:
        text = json.dumps(say(session, line).record).lower()
        assert not [secret for secret in (*MOTIVES, '"3h"', "seed", 'payouts"') if secret in text], line


def test_a_question_lapses_after_ten_seconds():
    for wait_s, outcome in ((9, "acted"), (12, "narration")):
        session = table("desert-rose/antes")
        assert hear(session, "I ante.").outcome == "asked"
        assert hear(session, "Ruth.", 1 + wait_s).outcome == outcome


@pytest.mark.parametrize(("answer", "bid"), [("Yes.", 2), ("Peter.", 2), ("No.", 0)])
def test_a_doubtful_voice_spends_nothing_unasked(answer, bid):
    session = table("desert-rose/bidding")
    asked = hear(session, "I bid two Control.", speaker="Peter", doubtful=True)
    assert (asked.outcome, asked.speaker, asked.view.players["Peter"].bid) == ("asked", None, 0)
    assert hear(session, answer, 2).view.players["Peter"].bid == bid


def test_a_candidate_that_fits_the_audio_acts_and_a_close_call_asks():
    heard = "Facilitator, I bit to control."
    two, three = (f"Facilitator, I bid {count} Control." for count in ("two", "three"))
    clear = hear(table("desert-rose/bidding"), heard, candidates=(Candidate(text=two, score=-0.5),))
    assert (clear.outcome, clear.heard) == ("acted", two)
    close = (Candidate(text=two, score=-0.5), Candidate(text=three, score=-0.55))
    assert hear(table("desert-rose/bidding"), heard, candidates=close).outcome == "asked"


def test_a_move_that_was_recognised_late_is_only_offered():
    assert hear(table("desert-rose/bidding"), "I bid two Control.", late=True).offer == "I bid two Control"


def test_a_name_that_was_put_right_stays_right():
    session = table("pilgrimage/setup")
    hear(session, "Facilitator, Nadia plays Sherrick.")
    hear(session, "Facilitator, Sherrick is spelled C-H-E-R-A-K.")
    assert hear(session, "Sherrick walks on, past the sherrick.").heard == "Cherak walks on, past the sherrick."
    assert hear(session, "Facilitator, Sherrick takes northeast.").view.players["Nadia"].direction == "northeast"


def test_a_spoken_trait_is_written_as_a_title():
    reply = hear(table("pilgrimage/trait"), "Facilitator, my trait is friend of a king.")
    assert reply.view.players["Anna"].positive == ("Friend of a King",)


def test_a_suggestion_is_taken_as_it_is_or_changed():
    session = table("pilgrimage/trait")
    offered = say(session, "Anna: I swim the flood with the seed.", "F, suggest a trait").record
    assert (offered["outcome"], offered["advice_from"], len(offered["suggestions"])) == ("answered", "built-in", 3)
    assert not set(say(session, "F, something else").record["suggestions"]) & set(offered["suggestions"])
    second = session.evening.on_offer.options[1].text
    assert say(session, "Anna: I'll take the second one.").view.players["Anna"].positive == (second,)
    changed = say(session, "F, undo", "F, suggest a trait", "F, take the first one, but make it Wet Feet")
    assert changed.view.players["Anna"].positive == ("Wet Feet",)
    assert "Nothing is on offer" in say(session, "F, take the third one").said


def test_the_welcome_stores_nothing_until_the_table_agrees():
    session = table()
    session.welcome()
    assert "agree to a transcript" in hear(session, "Is this thing on?").said
    hear(session, "Pass the crisps.")
    assert (session.guide.step, session.store.entries) == ("consent", [])
    hear(session, "Yes.")
    hear(session, "Let's play Pilgrimage.")
    assert session.guide.step == "tone"
    hear(session, "Skip.")
    assert session.guide.step != "tone"
    assert [line.words for line in session.store.lines] == ["Let's play Pilgrimage.", "Skip."]


def test_a_table_that_says_no_plays_off_the_record():
    session = table()
    session.welcome()
    replies = [hear(session, text) for text in ("Hello.", "No.", "Facilitator, let's play Pilgrimage.")]
    assert (replies[-1].outcome, session.store.entries) == ("acted", [])


def test_an_overlong_line_is_refused():
    assert say(table(), "a " * MAX_LINE_CHARS).refusal == "line_too_long"


WORDS = (
    "Facilitator, I bid two Control and no, sorry card rolled six my trait is Anna: plays yes take that undo . ? \" '"
)


@settings(max_examples=150)
@given(
    st.sampled_from([None, "pilgrimage/setup", "pilgrimage/roll", "pilgrimage/trait", "desert-rose/bidding"]),
    st.lists(st.lists(st.sampled_from(WORDS.split()) | st.text(max_size=4), max_size=9).map(" ".join), max_size=3),
)
def test_any_line_gets_a_reply_and_only_an_act_changes_the_game(moment, said):
    session = table(moment, mute=True)
    for line in said:
        before = session.view
        if reply := session.say(line):
            assert reply.outcome == "acted" or reply.view == before
            assert r"\u001b" not in json.dumps(reply.record)


def test_a_scene_keeps_its_words_when_its_direction_leaves_the_table():
    session = table("pilgrimage/setup")
    say(session, "F, Nadia plays Orrin", "F, Nadia takes northeast", "F, begin", "F, the compass shows northeast")
    assert "northeast" not in say(session, "F, Nadia leaves the game").view.directions
    assert "white, success" in say(session, "F, what are the words?").said
    assert len(say(session, "Peter: F, suggest a word").record["suggestions"]) == 3


def test_a_table_at_a_microphone_is_offered_to_have_its_voices_learnt(tmp_path):
    session = table(folder=tmp_path)
    say(session, "F, let's play Pilgrimage", "F, Anna plays Willow", "F, Peter plays Rook")
    assert "learn our voices" not in session.guide.say
    session.use_voices()
    assert session.guide.say[:2] == ("begin", "learn our voices")
    say(session, "F, learn our voices")
    assert (session.guide.who, session.guide.why_needed) == (("Anna",), True)
    say(session, "F, skip the voices", "F, begin")
    assert "learn our voices" not in session.guide.say
    session.close()


def test_a_latecomer_is_told_what_is_still_needed():
    assert "as soon as Orrin has two Drives" in say(table("desert-rose/bidding"), "F, Nadia plays Orrin").said


def test_words_of_one_game_are_left_out_when_the_same_breath_chooses_the_other():
    for rest in ("What are my odds?", "Spin the compass."):
        session = table("pilgrimage/setup")
        assert say(session, f"F, let's play The Desert Rose. {rest}").outcome == "acted"
        assert session.view.game == "desert-rose"
