import re
from contextlib import closing

import pytest

from bench.synthesis import speak
from facilitator.games import GAMES
from facilitator.utterance import Utterance
from tests.hearing.sounds import scene
from tests.tables import say, table


@pytest.fixture
def enrolling(tmp_path):
    with closing(table(folder=tmp_path)) as session:
        say(session, "F, let's play The Desert Rose", "F, Anna plays Willow", "F, Peter plays Rook")
        session.use_voices()
        say(session, "F, learn our voices")
        yield session


def read(session, words, voice):
    return session.hear(Utterance(text=words, source="heard"), scene(speak(words, voice, 0.8))).said


def test_a_reader_who_pauses_keeps_the_floor_to_the_end_of_the_passage(enrolling):
    *first, last = re.split(r"(?<=[.?]) ", GAMES["desert-rose"].dialect.wording.passage)
    for voice, name, done in (("john", "Anna", "Now Peter."), ("kristin", "Peter", "On with the game.")):
        assert read(enrolling, " ".join(first), voice).startswith(f"Go on, {name}")
        assert read(enrolling, last, voice) == f"I know {name}'s voice. {done}"
    assert not [line for line in enrolling.store.lines if "road home" in line.model_dump_json()]


def test_the_wake_word_in_the_passage_asks_for_nothing(enrolling):
    assert read(enrolling, "Facilitator that I would drop out. I bid for peace.", "john").startswith("Go on, Anna")
    assert read(enrolling, "Facilitator, undo that.", "john").startswith("Taken back")
