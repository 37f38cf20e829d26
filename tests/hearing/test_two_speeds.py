"""A better model behind the fast one. Whisper tiny and base stand for the two, since they load quickly."""

import queue
import threading
from contextlib import closing

import pytest

from bench.hearing.cases import situation
from bench.hearing.table import Table
from bench.room import CHATTER, in_room
from bench.synthesis import speak
from facilitator.errors import FacilitatorError
from facilitator.games import GAMES
from facilitator.hearing.events import Heard
from facilitator.hearing.recognition import reserve
from facilitator.hearing.recognition.hearings import Recognition
from facilitator.hearing.recognition.recogniser import Recogniser
from facilitator.hearing.recognition.reserve import STEPPED_DOWN, Reserve
from facilitator.hearing.recognition.whisper import choice, models
from facilitator.session import rehearing
from facilitator.session.listening import listen_to
from facilitator.session.rehearing import Reviser, Revision
from facilitator.session.session import Session
from facilitator.session.storage.store import Store
from facilitator.utterance import Utterance
from tests.hearing.sounds import NO_PHRASES, clip, scene

STORY = "The caravan reaches the city at sunset."


@pytest.fixture(scope="module")
def both():
    return Recogniser.load("tiny+base")


@pytest.fixture
def session(tmp_path):
    with closing(Session(Store.open(GAMES, tmp_path, 1))) as session:
        for speaker, line in situation("d-bid-1"):
            session.say(f"{speaker}: {line}")
        yield session


def mishearing(both, monkeypatch, text):
    monkeypatch.setattr(both, "recognise", lambda *_: Recognition(text))
    return both


def take(session, text):
    utterance = Utterance(
        text=text, source="heard", start_s=session.evening.line * 9, end_s=session.evening.line * 9 + 2
    )
    heard = Heard(utterance, session.expectation().read(utterance), speak(STORY))
    session.take(heard.reading, heard.audio)
    return heard


def test_free_text_is_the_better_models_and_a_clear_move_does_not_wait_for_it(both, monkeypatch):
    table, audio = Table(situation("p-won")), scene(1, in_room(speak("Facilitator, my trait is Good Listener.")), 2)
    table.listen(mishearing(both, monkeypatch, "Facilitator, my trait is wood glistener."), audio, "Eric")
    assert [command["trait"] for command in table.commands] == ["Good Listener"]
    table = Table(situation("p-roll"))
    table.listen(mishearing(both, monkeypatch, "Facilitator, roll the dice."), audio, "Eric")
    assert table.utterances[0].text == "Facilitator, roll the dice."


def test_the_transcript_gets_the_better_words_and_a_replay_the_first(session, both, monkeypatch):
    list(listen_to(session, mishearing(both, monkeypatch, "The car van reaches the sea."), [scene(1, speak(STORY), 2)]))
    *_, line = Store.read(GAMES, session.store.folder).lines
    assert (line.words, line.utterance.text) == (STORY, "The car van reaches the sea.")


def test_no_revision_brings_back_what_was_erased_or_private(session, both):
    jobs = queue.SimpleQueue()
    reviser = Reviser(session, both, jobs.put)
    reviser.follow(take(session, "The car van reaches the sea."))
    reviser.follow(take(session, "A horrid thing happens to the dog."))
    take(session, "X card.")
    take(session, "Facilitator, go off the record.")
    reviser.follow(take(session, "A private matter comes up at last."))
    reviser.close()
    assert jobs.qsize() == 2
    while not jobs.empty():
        jobs.get()()
    words = [line.words for line in Store.read(GAMES, session.store.folder).lines]
    assert words.count(STORY) == 1 and not [each for each in words if "dog" in each]


def test_a_line_is_heard_after_the_kept_talk_before_it_and_cannot_echo_what_is_then_erased(session):
    take(session, "Facilitator, go off the record.")
    take(session, "A private matter comes up at last.")
    take(session, "Facilitator, back on the record.")
    horrid = take(session, "A horrid thing happens to the dog.")
    revision = Revision.of(session, take(session, "The car van reaches the sea."))
    assert revision.grammar.lately == horrid.utterance.text
    session.store.erase(session.evening.line, revision.follows)
    revision.store(session.store, "The dog reaches the sea.")
    assert not [line for line in session.store.lines if "dog" in line.words]


def test_a_move_that_the_rules_refuse_is_heard_again(both, monkeypatch):
    table, audio = Table(situation("d-bid-1")), scene(1, in_room(speak("Facilitator, I bid two Empathy.")), 3)
    table.listen(mishearing(both, monkeypatch, "Facilitator, I bid forty Empathy."), audio, "Shelly")
    assert [reply.outcome for reply in table.replies] == ["acted"]


def test_the_transcript_stands_still_for_a_move(both, monkeypatch):
    done = threading.Event()
    behind = threading.Thread(target=lambda: (both.transcribe(speak(CHATTER[0]), NO_PHRASES), done.set()))
    steps, features = [], both.reserve.engine.whisper._features
    monkeypatch.setattr(both.reserve.engine.whisper, "_features", lambda *args: steps.append(1) or features(*args))

    def listen(audio, grammar):
        behind.start()
        assert not done.wait(0.5) and not steps

    monkeypatch.setattr(both.engine, "listen", listen)
    both.recognise(clip("yes"), NO_PHRASES)
    assert done.wait(120) and steps


@pytest.mark.parametrize("fixed", [False, True])
def test_when_the_transcript_falls_behind_it_steps_down_and_says_so_unless_the_choice_is_fixed(
    session, recogniser, monkeypatch, fixed
):
    notes, ears = [], Recogniser(recogniser.engine)
    ears.reserve = Reserve(lambda: recogniser.engine, notes.append, fixed)
    ears.reserve.wait()
    monkeypatch.setattr(rehearing, "MAX_WAITING_S", 1)
    with closing(Reviser(session, ears, lambda job: job())) as reviser:
        reviser.follow(take(session, "The car van reaches the sea."))
        assert (reviser.waiting_s, ears.has_better, notes) == (0, fixed, [] if fixed else [STEPPED_DOWN])
    assert "drop out" in ears.recognise(clip("drop-out"), NO_PHRASES).text
    later = reserve.time.monotonic() + reserve.REST_S
    monkeypatch.setattr(reserve.time, "monotonic", lambda: later)
    assert ears.has_better


def test_a_better_model_that_cannot_be_loaded_is_told_of_and_done_without(recogniser):
    def damaged():
        raise FacilitatorError("It is damaged.")

    notes = []
    behind = Reserve(damaged, notes.append, fixed=False)
    behind.wait()
    assert behind.engine is None and notes == ["Only the fast speech model is in use. It is damaged."]


@pytest.mark.parametrize(("allowed_s", "chosen"), [(0, None), (1000, "base")])
def test_only_a_quick_machine_gets_the_better_model(recogniser, monkeypatch, allowed_s, chosen):
    monkeypatch.setattr(choice, "BETTER", ("medium.en", "base"))
    monkeypatch.setattr(choice, "_QUICK_S", allowed_s)
    assert choice.better(models.AUTO, recogniser.engine.whisper) == chosen
    assert choice.better("base", recogniser.engine.whisper) is None
    assert choice.better("tiny+small", recogniser.engine.whisper) == "small"
