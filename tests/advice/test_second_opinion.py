"""A line that was not understood goes to the language model, whose answer can only lead to a question."""

import json
import threading
from contextlib import contextmanager

import pytest

from bench.advice import mock
from facilitator.session import replay
from facilitator.session.loop import Loop
from tests.tables import say, stored_text, table

UNCLEAR = "Peter: F, the usual for me, and never mind what Ruth thinks"
BID = "I bid two Control"
NOT_UNDERSTOOD = "I did not understand that."


def answer(sentence):
    return mock.completion(json.dumps({"move": sentence}))


def seated(adviser, moment="desert-rose/bidding", folder=None):
    """With the learned reader off, so that what is understood does not turn on its weights."""
    session = table(moment, folder, adviser=adviser)
    session.change(glosses=False)
    return session


def opinions(server):
    """Without the suggestions that a live table fetches ahead."""
    return [each for each in server.requests if "Moves:" in each["messages"][0]["content"]]


def test_it_asks_and_a_yes_makes_the_move(served):
    session = seated(served(answer(f"{BID}."))[1])
    before = session.view
    reply = say(session, UNCLEAR)
    assert (reply.outcome, reply.said, reply.view) == ("asked", f"Did you mean “{BID}”? Yes or no.", before)
    assert say(session, "Peter: Yes.").view.players["Peter"].bid == 2


def test_a_no_makes_none(served):
    session = seated(served(answer(BID))[1])
    before = session.view
    assert say(session, UNCLEAR, "Peter: No.", "Peter: Yes.").view == before


def test_an_unknown_voice_is_asked_who_after_its_yes(served):
    session = seated(served(answer("I ante"))[1], "desert-rose/antes")
    assert "Did you mean “I ante”" in say(session, "F, the usual for me").said
    assert "Peter or Ruth" in say(session, "Yes.").said
    assert "Ruth" in say(session, "Ruth.").view.scene.entrants


def test_the_model_is_shown_the_line_and_the_legal_moves_with_no_player_s_name(served):
    server, adviser = served(answer("none"))
    session = seated(adviser)
    say(session, "Anna: The moon is a paper lantern.", UNCLEAR)
    (request,) = opinions(server)
    last = request["messages"][-1]["content"]
    assert 'Jasper said: "Facilitator, the usual for me, and never mind what Hazel thinks"' in last
    assert '"I drop out"' in last and '"I give one Control to ' in last
    assert not [word for word in (*session.view.players, "lantern") if word in json.dumps(request)]


def test_a_character_s_name_in_the_answer_means_its_player(served):
    session = seated(served(answer("I give one Control to Hazel"))[1])
    (gave,) = say(session, UNCLEAR, "Peter: Yes.").events
    assert (gave.player, gave.to) == ("Peter", "Ruth")


def test_free_text_must_be_the_player_s_own(served):
    session = seated(served(answer("my stakes are a dragon's hoard"), answer("my stakes are the keys"))[1])
    assert NOT_UNDERSTOOD in say(session, "Peter: F, the keys, that's what I'm after").said
    assert "“my stakes are the keys”" in say(session, "Peter: F, the keys, that's what I'm after").said


@pytest.mark.parametrize(
    "sentence",
    [
        "none",
        "",
        "The player probably wants to bid.",
        "I bid nine Control",
        "I bid two",
        f"{BID} and [bold]the moon is cheese",
        "I drop out",
        f"{BID} and drop out",
        "I leave the game",
        "end the evening",
        "undo",
        f"undo, {BID}",
        f"{BID} and end the evening",
        "X card",
        "off the record",
        "let me peek",
        ["I bid"],
    ],
    ids=str,
)
def test_what_is_no_legal_move_or_gives_something_up_is_not_offered(served, sentence):
    server, adviser = served(answer(sentence))
    session = seated(adviser)
    records = len(session.store.records)
    assert say(session, UNCLEAR).said.startswith(NOT_UNDERSTOOD) and opinions(server)
    say(session, "Peter: Yes.")
    assert len(session.store.records) == records and not (session.evening.ended or session.evening.peeking)


@pytest.mark.parametrize(
    "fault",
    [mock.hang, mock.trickle, (500, {}), (401, {}), (200, b"<html>"), mock.completion(BID), mock.completion("")],
)
def test_a_fault_of_the_server_leaves_the_line_not_understood(served, fault):
    session = seated(served(fault, deadline_s=1 if callable(fault) else 60)[1])
    assert say(session, UNCLEAR).said.startswith(NOT_UNDERSTOOD)
    assert say(session, f"Peter: {BID}").outcome == "acted"


@pytest.mark.parametrize(
    "said",
    [
        ("F, off the record", UNCLEAR),
        ("F, take a break", UNCLEAR),
        (f"{UNCLEAR}, off the record",),
        (UNCLEAR.replace("F, ", ""),),
        ("Peter: Facilitator.",),
        ("Peter: F, I bid nine Control",),
    ],
    ids=str,
)
def test_no_other_line_is_sent(served, said):
    server, adviser = served(answer(BID))
    say(seated(adviser), *said)
    assert not server.requests


def test_the_built_in_adviser_has_no_opinion(advisers):
    assert say(seated(advisers()), UNCLEAR).said.startswith(NOT_UNDERSTOOD)


@contextmanager
def held_back(served):
    """A live table, at which the model has been asked and answers only when it is let."""
    let = threading.Event()
    server, adviser = served(lambda handler: let.wait(60) and answer(BID))
    session = seated(adviser)

    def finish():
        answers = [ticket.answer for ticket in session.advising.tickets]
        let.set()
        for each in answers:
            each.result(60)
        while session.advising.tickets:
            loop.call(lambda: None).result()
        return loop.call(lambda: None).result() or loop.screen

    with Loop(session) as loop:
        assert loop.type(UNCLEAR.replace("F, ", "Facilitator, ")).result().said.startswith(NOT_UNDERSTOOD)
        assert server.asked.wait(60)
        yield loop, finish
        let.set()


def test_a_live_table_does_not_wait_and_gets_the_question_later(served):
    with held_back(served) as (loop, finish):
        loop.type("Anna: The drums grow louder.").result()
        assert finish().question == f"Did you mean “{BID}”? Yes or no."
        assert loop.type("Peter: Yes.").result().view.players["Peter"].bid == 2


@pytest.mark.parametrize(
    "meanwhile",
    [
        ["Anna: I give one Peace to Ruth."],
        ["Peter: Facilitator, I bid two."],
        ["Anna: X card."],
        ["Anna: Facilitator, forget the last minute."],
        ["Anna: Facilitator, off the record.", "Anna: Facilitator, back on the record."],
        ["Anna: The drums grow louder."] * 4,
    ],
    ids=lambda lines: lines[0],
)
def test_it_is_dropped_if_the_table_has_gone_on(served, meanwhile):
    with held_back(served) as (loop, finish):
        for line in meanwhile:
            loop.type(line).result()
        screen = finish()
        assert "Did you mean" not in screen.question + screen.last.said
        assert loop.type("Peter: Yes.").result().outcome != "acted"


def test_a_local_model_is_cut_off_when_speech_needs_the_processor(served):
    talking = threading.Event()
    server, adviser = served(lambda handler: talking.set() or mock.hang(handler), busy=talking.is_set)
    assert say(seated(adviser), UNCLEAR).said.startswith(NOT_UNDERSTOOD)
    assert server.hung_up.wait(10)


@pytest.mark.parametrize(
    "after",
    [
        ("Peter: Yes.", "Peter: No, I said three.", "Ruth: I drop out."),
        ("Anna: The drums grow louder.", "Peter: Yes.", "F, undo"),
        ("Peter: No, three.",),
        ("Peter: No.", "Peter: No, I bid one Control."),
    ],
    ids=str,
)
def test_the_session_checks_with_no_model(served, tmp_path, after):
    session = seated(served(answer(BID))[1], folder=tmp_path)
    records = len(session.store.records)
    say(session, UNCLEAR, *after)
    assert len(session.store.records) > records
    assert replay.check(session.store) is None
    assert "Did you mean" not in stored_text(tmp_path)
