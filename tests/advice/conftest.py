import contextlib

import pytest

from bench.advice import tables
from bench.advice.mock import Mock
from facilitator import minilm
from facilitator.advice.builtin import meaning
from facilitator.advice.service import Adviser
from facilitator.advice.shapes import AdviserSettings
from facilitator.games import GAMES

RIVER = {"setting": "Bronze Age river kingdoms. There is no magic.", "facts": ["Only priests can read."]}
FLOOD = ("The river is rising and your brother is stuck on the sandbar.", "I tie the rope round my waist and swim out.")


@pytest.fixture(scope="session")
def mini_lm():
    minilm.fetch()
    return meaning.load()


@pytest.fixture
def advisers(mini_lm, monkeypatch):
    """Makes advisers, which share one loaded embedding model, and closes them."""
    monkeypatch.setattr(meaning, "load", lambda: mini_lm)
    with contextlib.ExitStack() as stack:

        def make(busy=lambda: False, **settings):
            adviser = Adviser(GAMES, AdviserSettings(**{"deadline_s": 60, **settings}), busy)
            return stack.enter_context(contextlib.closing(adviser))

        yield make


@pytest.fixture
def served(advisers):
    """Makes a mock with these replies, and an adviser that asks it."""
    with contextlib.ExitStack() as stack:

        def make(*replies, **settings):
            mock = stack.enter_context(Mock(*replies))
            return mock, advisers(**{"llm": mock.url, "model": "small", **settings})

        yield make


@pytest.fixture
def threshold():
    return tables.framed(tables.pilgrimage(RIVER)).say(*FLOOD)


@pytest.fixture
def won(threshold):
    return tables.rolled(threshold)


@pytest.fixture(autouse=True)
def no_hurry(monkeypatch):
    """However slow the machine, a genre doubt gets its second question."""
    monkeypatch.setattr("facilitator.advice.llm.adviser._NAMED_WITHIN_S", 300)
