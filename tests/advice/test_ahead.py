"""Fetching ahead, the quiet checks, and forgetting."""

import gc
import threading
import time

import pytest

from bench.advice import mock
from facilitator.advice.briefs import Overheard
from facilitator.advice.llm import jobs
from tests.advice.helpers import GOOD, TRAITS, ask, eventually, texts

OTHER = ("Waist Deep", "Sandbar Hero", "Swift Current")
LONG_LINE = (
    "Then the priest comes down to the bank with all the village behind him and calls me a fool in front of them."
)


@pytest.fixture(autouse=True)
def short_pause(monkeypatch):
    monkeypatch.setattr(jobs, "DEBOUNCE_S", 0.05)


@pytest.fixture
def lost(threshold):
    """Here only a trait is likely."""
    return threshold.do("report_roll", faces=(1, 2))


def fetched(adviser, table, requests=1):
    adviser.prefetch(table.view, table.memory)
    eventually(lambda: adviser.usage.requests == requests)


def test_what_was_fetched_ahead_needs_no_request(served, lost):
    server, adviser = served(GOOD, mock.hang)
    for _ in range(5):
        fetched(adviser, lost)
    assert texts(ask(adviser, "any", lost.say("Oh, poor kid."))) == TRAITS
    assert len(server.requests) == 1


def test_again_gives_new_options(served, lost):
    _, adviser = served(GOOD, mock.options(*OTHER))
    lost.offered += texts(ask(adviser, "trait", lost))
    fetched(adviser, lost, requests=2)
    assert texts(ask(adviser, "trait", lost)) == OTHER


@pytest.mark.parametrize(
    "change",
    [
        lambda table: table.say(LONG_LINE),
        lambda table: table.ruled_out.append("war"),
        lambda table: table.do("set_tone", text="comic"),
    ],
)
def test_a_stale_answer_is_dropped(served, lost, change):
    _, adviser = served(GOOD, mock.options(*OTHER))
    fetched(adviser, lost)
    change(lost)
    assert texts(ask(adviser, "trait", lost)) == OTHER


def test_a_request_for_a_scene_that_has_passed_is_cut_off(served, lost):
    server, adviser = served(mock.hang)
    adviser.prefetch(lost.view, lost.memory)
    assert server.asked.wait(60)
    adviser.prefetch(lost.do("name_trait", trait="Slow").view, lost.memory)
    assert server.hung_up.wait(30)


def test_recognition_holds_back_and_cuts_off_a_local_model(served, lost):
    busy = threading.Event()
    busy.set()
    server, adviser = served(mock.hang, GOOD, busy=busy.is_set)
    adviser.prefetch(lost.view, lost.memory)
    time.sleep(0.4)
    assert not server.requests
    busy.clear()
    assert server.asked.wait(60)
    busy.set()
    assert server.hung_up.wait(30)
    busy.clear()
    eventually(lambda: adviser.usage.requests == 1)
    busy.set()
    assert texts(ask(adviser, "trait", lost)) == TRAITS


def test_a_player_s_request_is_not_held_back(served, lost):
    assert ask(served(GOOD, busy=lambda: True)[1], "trait", lost).source == "llm"


def test_a_player_s_request_goes_before_one_made_ahead(served, lost):
    server, adviser = served(mock.hang, mock.completion("Yes"), GOOD)
    adviser.prefetch(lost.view, lost.memory)
    assert server.asked.wait(60)
    assert ask(adviser, "genre", lost).source == "llm"
    assert server.hung_up.wait(30)


def test_a_cold_model_s_late_answer_serves_the_next_request(served, lost):
    loaded = threading.Event()
    server, adviser = served(lambda _: loaded.wait(60) and GOOD, mock.hang, deadline_s=1)
    first = ask(adviser, "trait", lost)
    assert first.source == "built-in"
    lost.offered += texts(first)
    loaded.set()
    eventually(lambda: adviser.usage.requests == 1)
    assert texts(ask(adviser, "trait", lost)) == TRAITS and len(server.requests) == 1


def test_a_failing_server_is_left_in_peace(served, lost):
    server, adviser = served((429, {}))
    ask(adviser, "trait", lost)
    adviser.prefetch(lost.view, lost.say(LONG_LINE).memory)
    time.sleep(0.4)
    assert len(server.requests) == 1


def test_forgetting_leaves_nothing_of_the_narration(served, lost, mini_lm):
    server, adviser = served(GOOD, mock.hang, mock.options(*OTHER))
    fetched(adviser, lost.say("The secret is under the zeppelin."))
    waiting = adviser.ask("genre", lost.view, lost.memory)
    eventually(lambda: len(server.requests) == 2)
    lost.narration.pop()
    adviser.forget()
    assert waiting.result(0).fits is None and "zeppelin" not in waiting.result().model_dump_json()
    assert server.hung_up.wait(30)
    eventually(lambda: mini_lm._said.cache_info().currsize == 0)
    assert texts(ask(adviser, "trait", lost)) == OTHER and "zeppelin" not in str(server.requests[-1])
    gc.collect()
    assert not [each for each in gc.get_objects() if type(each) is Overheard and "zeppelin" in each.story]


def test_quiet_doubts_are_rare(advisers, threshold):
    adviser = advisers()

    def watched(line):
        return adviser.watch(threshold.view, threshold.say(line).memory).result(60)

    assert watched("I milk the goats.") is None
    assert "laptop" in watched("I open my laptop.").note
    assert [bool(watched("I load my revolver.")) for _ in range(13)] == [False] * 12 + [True]


def test_a_local_model_is_asked_only_about_doubts(served, threshold):
    server, adviser = served(mock.completion("No: laptop"))
    assert adviser.watch(threshold.view, threshold.memory).result(60) is None and not server.requests
    assert adviser.watch(threshold.view, threshold.say("I open my laptop.").memory).result(60).source == "llm"


def test_a_closed_adviser_still_answers_politely(advisers, lost):
    adviser = advisers()
    ask(adviser, "trait", lost)
    adviser.close()
    adviser.prefetch(lost.view, lost.memory)
    assert not ask(adviser, "trait", lost).options
