"""OpenAI's habits, as its reference and its client's source give them. Every request goes to the mock."""

import time
from dataclasses import replace
from datetime import date, timedelta
from email.utils import formatdate

import pytest

from bench.advice import mock
from facilitator.advice.llm.endpoint import Endpoint
from facilitator.advice.shapes import AdviserSettings
from tests.advice.helpers import GOOD, ask, eventually

GONE = 404, {"error": {"message": "The model has been deprecated.", "param": None, "code": "model_not_found"}}
READY = mock.completion("ready")


@pytest.fixture
def openai(served, monkeypatch):
    """As `served`, with the mock taken for OpenAI."""
    of = Endpoint.of
    monkeypatch.setattr(Endpoint, "of", lambda settings: replace(of(settings), is_openai=True))
    return served


def listing(*names, **shutdowns):
    """The oldest first."""
    dated = [(name, None) for name in names] + list(shutdowns.items())
    return 200, {"data": [{"id": name, "created": at, "shutdown_date": day} for at, (name, day) in enumerate(dated)]}


def in_days(days):
    return (date.today() + timedelta(days)).isoformat()


def no_effort(value):
    message = f"Unsupported value: 'reasoning_effort' does not support '{value}' with this model."
    return 400, {"error": {"message": message, "param": "reasoning_effort", "code": "unsupported_value"}}


def limited(status=429, **headers):
    return status, {"error": {"message": "Slow down"}}, {name.replace("_", "-"): it for name, it in headers.items()}


def test_the_default_model(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-test")
    assert Endpoint.of(AdviserSettings(llm="openai")).model == "gpt-6-luna"


def test_the_first_request_suits_a_reasoning_model(openai, won):
    server, adviser = openai(GOOD)
    assert ask(adviser, "trait", won).source == "llm"
    (request,) = server.requests
    assert request["reasoning_effort"] == "none" and request["max_completion_tokens"] < 100
    assert "max_tokens" not in request


def test_a_model_that_must_think_gets_its_least_effort_and_room(openai, won):
    server, adviser = openai(no_effort("none"), no_effort("minimal"), GOOD)
    assert ask(adviser, "trait", won).source == ask(adviser, "trait", won).source == "llm"
    assert [request["reasoning_effort"] for request in server.requests] == ["none", "minimal", "low", "low"]
    assert server.requests[-1]["max_completion_tokens"] > 1000


def test_a_model_that_cannot_think_is_asked_to_only_once(openai, won):
    unknown = 400, {"error": {"message": "Unrecognized request argument supplied: reasoning_effort", "param": None}}
    server, adviser = openai(unknown, GOOD)
    assert ask(adviser, "trait", won).source == "llm"
    assert "reasoning_effort" not in server.requests[1] and server.requests[1]["max_completion_tokens"] < 100


def test_refusing_every_effort_comes_to_an_end(openai, won):
    server, adviser = openai(no_effort("any"))
    assert ask(adviser, "trait", won).source == "built-in"
    assert len(server.requests) == 4


@pytest.mark.parametrize(
    "reply",
    [
        mock.completion("", "length"),
        (400, {"error": {"message": "Could not finish the message because max_tokens was reached."}}),
    ],
)
def test_hidden_thinking_that_used_up_the_tokens_is_given_room(openai, won, reply):
    server, adviser = openai(reply, GOOD)
    assert ask(adviser, "trait", won).source == "llm"
    assert server.requests[1]["max_completion_tokens"] > 1000


def test_a_local_model_that_thinks_is_asked_not_to(served, won):
    server, adviser = served(mock.completion("", "length", reasoning="Let me see"), GOOD)
    ask(adviser, "trait", won)
    assert [request.get("reasoning_effort") for request in server.requests] == [None, "none"]


def test_a_short_wait_is_kept_to_and_the_request_made_again(openai, won):
    def timed(reply):
        return lambda _: times.append(time.monotonic()) or reply

    times = []
    _, adviser = openai(timed(limited(retry_after="1", retry_after_ms="300")), timed(GOOD))
    assert ask(adviser, "trait", won).source == "llm"
    assert times[1] - times[0] >= 0.3


def test_short_waits_do_not_go_on_for_ever(openai, won):
    server, adviser = openai(limited(retry_after="0"))
    assert "429" in ask(adviser, "trait", won).stand_in
    assert len(server.requests) == 2


@pytest.mark.parametrize("status", [429, 503])
@pytest.mark.parametrize("as_date", [False, True])
def test_nothing_is_sent_during_a_long_wait(openai, won, status, as_date):
    wait = formatdate(time.time() + 900, usegmt=True) if as_date else "900"
    server, adviser = openai(limited(status, retry_after=wait), GOOD)
    for _ in range(2):
        advice = ask(adviser, "trait", won)
        assert len(advice.options) == 3 and f"({status}). It asks for a wait of" in advice.stand_in
    assert len(server.requests) == 1


def test_requests_go_again_after_the_wait(openai, won, monkeypatch):
    monkeypatch.setattr("facilitator.advice.llm.server._WORTH_WAITING_S", 0)
    server, adviser = openai(limited(retry_after="0.2"), GOOD)
    assert ask(adviser, "trait", won).source == "built-in"
    eventually(lambda: ask(adviser, "trait", won).source == "llm")
    assert len(server.requests) == 2


@pytest.mark.parametrize("wait", ["soon", "-5", "nan", ""])
def test_a_wait_that_makes_no_sense_is_ignored(openai, won, wait):
    _, adviser = openai(limited(retry_after=wait), GOOD)
    assert [ask(adviser, "trait", won).source for _ in range(2)] == ["built-in", "llm"]


def test_an_empty_account_is_not_called_busy(openai, won):
    _, adviser = openai((429, {"error": {"message": "Quota", "code": "insufficient_quota"}}))
    assert "is out of credit (429). Add some" in ask(adviser, "trait", won).stand_in


@pytest.mark.parametrize(
    ("listed", "cause", "other"),
    [
        (listing("gpt-6-luna", "gpt-7-luna", **{"gpt-4.1-mini": "2020-01-14"}), "on 2020-01-14", "gpt-6-luna"),
        (listing("gpt-7-luna", "gpt-7-sol", "gpt-7-mini-tts", **{"gpt-6-luna": in_days(9)}), "retired", "gpt-7-luna"),
        (listing("gpt-7-sol", "gpt-7-pro", "gpt-image-3", "whisper-1", "ft:gpt-7:ours"), "retired", "gpt-7-sol"),
        (listing(**{"gpt-5-mini": in_days(-1), "gpt-5": "soon"}), "retired", "gpt-5"),
    ],
)
def test_a_retired_model_is_named_with_one_that_the_account_has(openai, won, listed, cause, other):
    server, adviser = openai(GONE, listed, GONE, model="gpt-4.1-mini")
    for _ in range(2):
        advice = ask(adviser, "trait", won)
        assert (advice.source, len(advice.options)) == ("built-in", 3)
        assert all(part in advice.stand_in for part in ("“gpt-4.1-mini”", cause, f"“{other}”", "--llm-model"))
    assert len(server.requests) == 2
    assert f"“{other}”" in adviser.check()[-1].detail


def test_a_local_server_that_lacks_the_model_names_one_of_its_own(served, won):
    _, adviser = served((404, {"error": {"message": "model not found"}}), listing("all-minilm", "smollm2:1.7b"))
    assert "“smollm2:1.7b”" in ask(adviser, "trait", won).stand_in


@pytest.mark.parametrize(("days", "ok"), [(10, False), (200, True)])
def test_the_doctor_tells_of_a_shutdown_to_come(openai, days, ok):
    _, adviser = openai(READY, listing("gpt-6-luna", small=in_days(days)))
    finding = adviser.check()[-1]
    assert finding.ok is ok and in_days(days) in finding.detail and "“gpt-6-luna”" in finding.detail


def test_a_key_that_may_not_list_models_still_passes_the_doctor(openai):
    assert openai(READY, (403, {"error": {"message": "Missing scopes"}}))[1].check()[-1].ok


@pytest.mark.parametrize("replies", [[READY], [GONE, listing("annas-other")], [(401, {})]])
def test_what_the_doctor_may_report_names_neither_host_nor_model(served, replies):
    finding = served(*replies, model="annas-model")[1].check()[-1]
    assert finding.public and "annas" not in finding.public and "127.0.0.1" not in finding.public
