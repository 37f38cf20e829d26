"""Each way in which a server, or the client, is known to misbehave."""

import json
import logging
import socket
import subprocess
import sys

import pytest

from bench.advice import mock
from facilitator.advice.llm.endpoint import Endpoint
from facilitator.advice.service import Adviser
from facilitator.advice.shapes import AdviserSettings
from facilitator.errors import FacilitatorError
from facilitator.games import GAMES
from tests.advice.helpers import GOOD, TRAITS, ask, eventually, texts

KEY = "sk-test-never-to-be-seen"
ANSWER = json.dumps(dict(zip("abc", TRAITS, strict=True)))


def refusing(parameter):
    return 400, {"error": {"message": "Unsupported.", "param": parameter}}


@pytest.mark.parametrize(
    ("reply", "why"),
    [
        ((401, {"error": {"message": f"Incorrect API key provided: {KEY}"}}), "refused the key (401)"),
        ((404, {"error": {"message": "model not found"}}), "--llm-model"),
        ((429, {"error": {"message": "Slow down"}}), "429"),
        ((500, b"oops"), "500"),
        ((400, {"error": {"message": f"bad {KEY}"}}), "400"),
        ((200, b"<html>"), "did not answer as a chat server does"),
        ((200, {"choices": [{"message": {"content": 7}}]}), "did not answer as a chat server does"),
        (mock.completion(None, refusal="I cannot help with that."), "refused"),
        (mock.completion(ANSWER[:30], "length"), "cut short"),
        (mock.completion(""), "empty"),
        (mock.completion("<think>The brother is"), "empty"),
        (mock.completion("Here are some traits: brave, kind."), "not in the form"),
        (mock.completion('{"a": ["Brave"], "b": 2}'), "not in the form"),
        (mock.options("far too many words for a trait", "", "[/bold]"), "not allowed"),
    ],
)
def test_the_stand_in_answers_and_says_why(served, won, caplog, reply, why):
    caplog.set_level(logging.DEBUG)
    _, adviser = served(reply, key=KEY)
    advice = ask(adviser, "trait", won)
    assert (advice.source, len(advice.options)) == ("built-in", 3)
    assert why in advice.stand_in
    assert KEY not in advice.model_dump_json() + repr(adviser.usage) + repr(adviser.check()) + caplog.text


@pytest.mark.parametrize("reply", [mock.hang, mock.trickle])
def test_one_deadline_covers_the_whole_request(served, won, reply):
    server, adviser = served(GOOD, reply, deadline_s=0.5)
    adviser.check()
    advice = ask(adviser, "trait", won)
    assert (advice.source, len(advice.options)) == ("built-in", 3)
    assert "more than 0.5 s" in advice.stand_in
    eventually(lambda: len(server.requests) == 2)
    assert adviser.usage.in_flight


def test_a_failure_is_not_retried(served, won):
    server, adviser = served((500, {}))
    ask(adviser, "trait", won)
    assert len(server.requests) == 1


def test_a_server_that_is_down_is_named(advisers, won):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        host = f"127.0.0.1:{unheard.getsockname()[1]}"
        adviser = advisers(llm=f"http://{host}/v1", model="small")
        assert f"{host} could not be reached" in ask(adviser, "trait", won).stand_in
        assert [finding.ok for finding in adviser.check()] == [True, False]


@pytest.mark.parametrize(
    "reply",
    [
        mock.completion(f'<think>Perhaps {{"a": "No"}}</think>\n{ANSWER}'),
        mock.completion(f"Only the closing tag.</think>{ANSWER}"),
        mock.completion(f"Certainly!\n```json\n{ANSWER}\n```\nEnjoy {{it}}."),
        mock.completion("", reasoning_content=ANSWER),
        mock.options("rope swimmer.", " Brother's\x1b Keeper", '"Flood Tested"'),
    ],
)
def test_an_answer_is_found_inside_its_wrapping(served, won, reply):
    advice = ask(served(reply)[1], "trait", won)
    assert (advice.source, texts(advice), advice.stand_in) == ("llm", TRAITS, "")


def test_an_unusable_answer_gets_one_more_try(served, won):
    server, adviser = served(mock.completion("Brave!"), GOOD)
    assert texts(ask(adviser, "trait", won)) == TRAITS
    assert server.requests[0]["seed"] != server.requests[1]["seed"]


def test_a_reasoning_model_is_adapted_to_once(served, won):
    server, adviser = served(refusing("max_tokens"), refusing("temperature"), GOOD)
    assert ask(adviser, "trait", won).source == ask(adviser, "trait", won).source == "llm"
    assert len(server.requests) == 4
    assert server.requests[-1]["max_completion_tokens"] > 1000
    assert not {"max_tokens", "temperature"} & set(server.requests[-1])


def test_a_parameter_refused_twice_ends_the_request(served, won):
    server, adviser = served(refusing("temperature"))
    assert ask(adviser, "trait", won).source == "built-in"
    assert len(server.requests) == 2


def test_a_model_that_thinks_is_given_room(served, won):
    server, adviser = served(mock.completion("", "length", reasoning="Let me see"), GOOD)
    assert texts(ask(adviser, "trait", won)) == TRAITS
    assert server.requests[0]["max_tokens"] < 100 < 1000 < server.requests[1]["max_tokens"]


@pytest.mark.parametrize("kind", ["trait", "word", "fact"])
def test_the_request_suits_all_four_servers(served, won, kind):
    server, adviser = served(GOOD)
    ask(adviser, kind, won)
    request = server.requests[0]
    assert "max_tokens" in request and "max_completion_tokens" not in request
    assert request["response_format"]["type"] == "json_schema"
    schema = request["response_format"]["json_schema"]["schema"]
    assert schema["required"] == list(schema["properties"]) and schema["additionalProperties"] is False
    assert all(field["type"] == "string" for field in schema["properties"].values())
    shown = " ".join(message["content"] for message in request["messages"])
    assert all(f'"{name}"' in shown for name in schema["required"])


def test_a_missing_v1_is_named(advisers, won):
    with mock.Mock((200, {"error": "Unexpected endpoint"})) as server:
        for model in ("small", None):
            adviser = advisers(llm=server.url.removesuffix("/v1"), model=model)
            assert "/v1" in ask(adviser, "trait", won).stand_in


def test_the_first_local_chat_model_is_the_default(served, won):
    listed = {"data": [{"id": name} for name in ("nomic-embed-text", "big:cloud", "smollm2:1.7b")]}
    server, adviser = served((200, listed), GOOD, model=None)
    ask(adviser, "trait", won)
    assert server.requests[1]["model"] == adviser.usage.model == "smollm2:1.7b"


def test_usage_counts_tokens(served, won):
    _, adviser = served(GOOD)
    ask(adviser, "trait", won)
    ask(adviser, "trait", won)
    usage = adviser.usage
    assert (usage.requests, usage.prompt_tokens, usage.completion_tokens, usage.in_flight) == (2, 200, 40, False)


@pytest.mark.parametrize(
    ("llm", "model", "leaves"),
    [
        (None, None, False),
        ("ollama", None, False),
        ("ollama", "gpt-oss:120b-cloud", True),
        ("http://localhost:1234/v1", None, False),
        ("http://[::1]:8080/v1", None, False),
        ("http://localhost.example/v1", None, True),
        ("openai", None, True),
    ],
)
def test_usage_says_whether_text_leaves_the_machine(monkeypatch, llm, model, leaves):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    assert Adviser(GAMES, AdviserSettings(llm=llm, model=model)).usage.leaves_machine is leaves


@pytest.mark.parametrize("own", [None, "their-own"])
def test_nothing_of_openai_s_goes_to_another_server(served, won, monkeypatch, own):
    for name in ("OPENAI_API_KEY", "OPENAI_ADMIN_KEY", "OPENAI_ORG_ID", "OPENAI_PROJECT_ID"):
        monkeypatch.setenv(name, KEY)
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", f"Authorization: Bearer {KEY}\nX-Team: {KEY}")
    server, adviser = served(GOOD, key=own)
    assert ask(adviser, "trait", won).source == "llm"
    assert KEY not in repr(server.headers)
    assert server.headers[0]["authorization"] == f"Bearer {own or 'none'}"


@pytest.mark.parametrize(
    ("llm", "gets_key"),
    [
        ("openai", True),
        ("https://api.openai.com/v1", True),
        ("http://api.openai.com/v1", False),
        ("https://api.openai.com.example/v1", False),
        ("ollama", False),
    ],
)
def test_which_endpoints_get_the_key(monkeypatch, llm, gets_key):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    monkeypatch.setenv("OPENAI_BASE_URL", "http://elsewhere.example/v1")
    endpoint = Endpoint.of(AdviserSettings(llm=llm))
    assert (endpoint.key.get_secret_value() == KEY) is gets_key
    assert KEY not in repr(endpoint) and "elsewhere" not in endpoint.url


def test_neither_a_proxy_nor_a_redirect_takes_narration_elsewhere(served, won, monkeypatch):
    with mock.Mock(GOOD) as elsewhere:

        def redirect(handler):
            handler.send_response(307)
            handler.send_header("location", f"{elsewhere.url}/chat/completions")
            handler.end_headers()

        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        monkeypatch.setenv("http_proxy", elsewhere.url.removesuffix("/v1"))
        assert "307" in ask(served(redirect)[1], "trait", won).stand_in
        assert not elsewhere.requests


@pytest.mark.parametrize(
    ("settings", "remedy"),
    [
        ({"llm": "openai"}, "OPENAI_API_KEY"),
        ({"llm": KEY}, "openai, ollama, or a URL"),
        ({"llm": "http://[oops"}, "openai, ollama, or a URL"),
        ({"llm": "http://localhost:port/v1"}, "openai, ollama, or a URL"),
        ({"llm": f"http://me:{KEY}@localhost/v1"}, "cannot hold a password"),
        ({"llm": "ollama", "key": f"{KEY}\nmore"}, "Copy it again"),
        ({"deadline_s": 0}, "above 0"),
        ({"prompts": "no-such-folder"}, "no prompts folder"),
    ],
)
def test_bad_settings_name_the_remedy(monkeypatch, settings, remedy):
    monkeypatch.setenv("OPENAI_API_KEY", "")
    with pytest.raises(FacilitatorError, match=remedy) as raised:
        Adviser(GAMES, AdviserSettings(**settings))
    assert KEY not in str(raised.value)


def test_a_hanging_server_does_not_hold_up_exit(pytestconfig):
    program = """
import sys, time
from facilitator.advice.service import Adviser, AdviserSettings
from facilitator.games import GAMES
assert not {"openai", "onnxruntime", "tokenizers", "huggingface_hub"} & set(sys.modules)
from bench.advice import mock, tables
server, table = mock.Mock(mock.hang), tables.rolled(tables.framed(tables.pilgrimage()))
adviser = Adviser(GAMES, AdviserSettings(llm=server.url, model="small", deadline_s=3600))
asked = adviser.ask("trait", table.view, table.memory)
server.asked.wait()
adviser.close()
print(asked.result(0).note)
"""
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=300, cwd=pytestconfig.rootpath)
    assert (run.returncode, run.stdout.strip(), run.stderr) == (0, b"That request was withdrawn.", b"")
