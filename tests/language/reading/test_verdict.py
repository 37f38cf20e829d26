"""From a transcript and its scored candidates to a move, a question, an offer or talk."""

import pytest

from bench.hearing.cases import situation
from bench.hearing.table import Table
from facilitator.utterance import Candidate, Utterance


def hear(where, speaker, text, scores):
    table = Table(situation(where))
    candidates = tuple(Candidate(text=each.replace("@", "Facilitator,"), score=score) for each, score in scores.items())
    heard = Utterance(text=text.replace("@", "Facilitator,"), speaker=speaker, source="heard", candidates=candidates)
    reply = table.hear(heard)
    return "offered" if reply.offer else reply.outcome, table


def bidding(text, scores):
    outcome, table = hear("d-bid-1", "Shelly", text, scores)
    return (outcome, table.session.view.players["Shelly"].bid) if outcome == "acted" else outcome


@pytest.mark.parametrize(
    ("text", "scores", "result"),
    [
        ("@ I bit to empathy.", {"@ I bid two Empathy.": -2, "@ I bid three Empathy.": -9}, ("acted", 2)),
        ("@ I bid tree empathy.", {"@ I bid two Empathy.": -2, "@ I bid three Empathy.": -2.3}, "asked"),
        ("@ I bit to empathy.", {"@ I bid two Empathy.": -2, "@ Tad bids two Empathy.": -2.1}, ("acted", 2)),
        ("@ a bit of everything.", {"@ I bid two Empathy.": -17}, "asked"),
        ("@ a bit of everything.", {"@ I bid two Empathy.": -12, "@ I bid four Empathy.": -14}, "asked"),
        ("The silly tater, I bit to empathy.", {"@ I bid two Empathy.": -9}, ("acted", 2)),
        ("I bit to empathy.", {"I bid two Empathy.": -1}, ("acted", 2)),
        ("I did two in the sea.", {"I bid two Empathy.": -7}, "offered"),
        ("I did two in the sea.", {"I bid two Empathy.": -15}, "narration"),
        ("Then we had lunch.", {"@ I bid two Empathy.": -13}, "narration"),
        ("I'm not dropping out.", {"I'm now dropping out.": -7}, "narration"),
        ("Hello.", {"I'm out.": -9}, "narration"),
    ],
)
def test_a_clear_winner_acts_a_close_call_asks_and_the_rest_is_talk(text, scores, result):
    assert bidding(text, scores) == result


def test_a_clear_illegal_bid_is_refused_and_not_bent():
    assert bidding("@ I bid nine Empathy.", {"@ I bid one Empathy.": -5}) == "refused"


def test_the_rules_settle_what_the_audio_leaves_open():
    assert bidding("@ I bid fort empathy.", {"@ I bid forty Empathy.": -2, "@ I bid four Empathy.": -2}) == ("acted", 4)


def test_a_listed_word_beats_a_slot_that_takes_any():
    outcome, table = hear("p-west", "Brad", "@ the word is orgair.", {"@ the word is orca.": -3})
    assert (outcome, table.commands[0]["word"]) == ("acted", "orca")


@pytest.mark.parametrize(("text", "scores"), [("@ I rolled.", {"@ I roll.": -2}), ("@ I roll. Bye.", {})])
def test_a_report_of_real_dice_that_was_half_heard_does_not_roll_others(text, scores):
    assert hear("p-roll", "Eric", text, scores)[0] == "asked"


def test_a_misheard_first_move_is_not_dropped_for_the_second():
    heard = "@ my ages early adulthood, and I seek the rose of hate."
    _, table = hear("p-start", "Eric", heard, {heard.replace("ages", "age is"): -3})
    assert [command["type"] for command in table.commands] == ["choose_age", "seek_rose"]


def test_a_transcript_that_a_second_listening_doubts_gives_way():
    scores = {"@ I bid two Empathy.": -6, "@ I bid three Empathy.": -1}
    assert bidding("@ I bid two Empathy.", scores) == ("acted", 3)


@pytest.mark.parametrize(("score", "result"), [(-5, ("acted", 2)), (-9, "asked")])
def test_a_wake_word_that_only_a_second_listening_found_needs_a_better_fit(score, result):
    heard = "In silver I did to and the sea."
    assert bidding(heard, {"@ I bid two Empathy.": score, heard: -12}) == result


def test_a_phrase_found_behind_unexplained_words_is_asked_about():
    assert bidding("@ Mira and the rest, I drip out.", {"@ Mira and the rest, I drop out.": -2}) == "asked"


def test_a_move_that_may_have_been_its_denial_is_only_offered():
    willing = {"I want to ante.": -2.9}
    assert hear("d-antes", "Shelly", "I want a tea.", willing)[0] == "acted"
    assert hear("d-antes", "Shelly", "I want a tea.", willing | {"I won't ante.": -2.2})[0] == "offered"


def test_a_gloss_that_the_rules_would_refuse_does_not_displace_what_the_audio_bears_out():
    outcome, table = hear("p-start", "Eric", "@ my age is you.", {"@ my age is you.": -3.6, "@ my age is Youth.": -4.1})
    assert (outcome, table.session.view.scene.age) == ("acted", "Youth")


def test_the_rules_settle_it_when_the_speaker_is_unknown_too():
    scores = {"@ I roll two six.": 0, "@ I rolled a six.": -0.2}
    outcome, table = hear("p-one-die", None, "@ I roll to six.", scores)
    assert (outcome, table.commands[0]["faces"]) == ("acted", (6,))


def test_saying_who_spoke_does_not_confirm_doubtful_words():
    scores = {"@ I give one Peace to Luke.": -3, "@ I give one Peace to Mark.": -3.2}
    _, table = hear("d-antes", None, "@ I give one piece to lark.", scores | {"@ I give two Peace to Luke.": -3.1})
    assert table.replies[-1].said.startswith("Who")
    assert table.type(None, "Nadia.").said.startswith("Did you mean")
    assert not table.moved


@pytest.mark.parametrize(("denial", "result"), [(-5, "offered"), (-10, "acted")])
def test_a_will_that_may_have_been_a_wont_is_only_offered(denial, result):
    scores = {"I will drop out.": 0, "I won't drop out.": denial}
    assert hear("d-bid-1", "Shelly", "I will drop out.", scores)[0] == result


def test_the_core_does_not_roll_for_a_report_that_was_heard_as_a_request():
    outcome, table = hear("p-roll", "Eric", "@ I roll.", {"@ I roll.": -1.1, "@ I rolled.": -1})
    assert (outcome, table.replies[-1].said) == ("asked", "What do the dice show?")


def test_two_spellings_of_free_text_are_not_asked_about():
    scores = {"@ the place is the harbour.": -1, "@ the place is the harbor.": -1.2}
    outcome, table = hear("p-start", "Eric", "@ the place is the harbor.", scores)
    assert (outcome, table.commands[0]["text"]) == ("acted", "the harbour")


@pytest.mark.parametrize(
    ("text", "result"),
    [
        ("A bit three empathy.", ("acted", 3)),
        ("He steps out of the shadows and smiles, for one piece.", ("acted", 1)),
        ("@ go on then, I'll throw in to empathy.", ("acted", 2)),
        ("He only wants one piece of the cake.", "narration"),
        ("She is determined to control him.", "narration"),
    ],
)
def test_a_transcript_that_is_nearly_the_awaited_move_becomes_it(text, result):
    assert bidding(text, {}) == result
