"""Speech that Whisper, left to itself, gets wrong. It is real Whisper, on synthetic speech."""

from dataclasses import replace

import numpy as np
import pytest

from bench.hearing.cases import situation
from bench.hearing.table import Table
from bench.room import babble, in_room, with_noise
from bench.synthesis import silence, speak
from facilitator.hearing.recognition import answering
from facilitator.hearing.recognition.hearings import Recognition
from facilitator.language.grammar.words import SMALL_NUMBERS, spoken
from facilitator.utterance import Candidate
from tests.hearing.sounds import NO_PHRASES, clip, scene


def hear(table, recogniser, speaker, *said, voice="john"):
    table.listen(recogniser, scene(1, *[part for each in said for part in (in_room(speak(each, voice)), 2.5)]), speaker)
    return table.replies[-1]


@pytest.mark.parametrize(
    ("where", "speaker", "said", "meant"),
    [
        ("d-bid-1", "Shelly", "A bit three empathy.", "I bid three Empathy"),
        ("d-antes", "Luke", "An ante one peace.", "I ante one Peace"),
        ("d-anted", "Mark", "Stoke the bidding.", "start the bidding"),
        ("d-bid-1", "Shelly", "Two, two Empathy.", "I bid two Empathy"),
    ],
)
def test_a_near_miss_of_an_awaited_move_is_made_or_offered(recogniser, where, speaker, said, meant):
    table, typed = Table(situation(where)), Table(situation(where))
    typed.type(speaker, f"Facilitator, {meant}")
    if hear(table, recogniser, speaker, said).offer:
        table.type(speaker, "Facilitator, take that")
    assert table.commands == typed.commands != []


def test_a_number_that_was_never_said_is_not_guessed(recogniser):
    for seed, voice in enumerate(("john", "kristin", "ljspeech", "bryce")):
        table, said = Table(situation("p-setup")), in_room(speak("Facilitator, Eric's wealth is", voice))
        table.listen(recogniser, with_noise(said, babble(), 15, seed, 1, 2), "Eric")
        assert not table.moved and table.replies[-1].outcome == "asked"
        assert set(SMALL_NUMBERS).isdisjoint(spoken(table.replies[-1].said))


def test_a_command_that_broke_off_is_finished_by_the_next_words(recogniser, unfetched):
    table = Table(situation("p-setup"))
    assert hear(table, recogniser, "Eric", "Facilitator, Eric's wealth is", "Six.").said.startswith(
        "Eric's wealth is 6"
    )
    table = Table(situation("d-bid-1"))
    assert "did not understand" in table.type("Mark", "Facilitator, correct Shelly's").said
    assert table.type("Mark", "Peace to three.").outcome == "acted"


@pytest.mark.parametrize(("words", "times"), [("Long live the king!", 7), ("Row!", 18)])
def test_a_chant_keeps_its_repeats(recogniser, words, times):
    audio = in_room(np.tile(np.concatenate([speak(words), silence(0.1)]), times))
    heard = spoken(recogniser.recognise(scene(0.3, audio), NO_PHRASES).text)
    assert 0.7 * times <= len(heard) / len(spoken(words)) <= 1.5 * times


@pytest.mark.parametrize(
    ("written", "certainty", "kept"),
    [
        ("That's the end of the video.", -0.6, None),
        ("We leave at dawn. Thanks for watching!", -0.6, "We leave at dawn."),
        ("Thanks for watching!", -0.1, "Thanks for watching!"),
        ("And then " * 8, -0.1, None),
    ],
)
def test_a_doubtful_sign_off_and_more_words_than_fit_the_time_are_dropped(
    recogniser, monkeypatch, written, certainty, kept
):
    engine, real = recogniser.engine, recogniser.engine.transcribe(clip("drop-out"), NO_PHRASES)
    invented = replace(real, text=written, mean_log_probability=certainty, no_speech_probability=0.1)
    monkeypatch.setattr(engine.whisper, "transcribe", lambda *_: invented)
    take = engine.listen(clip("drop-out"), NO_PHRASES)
    assert (take and take.text) == kept


def test_a_plain_voice_is_kept_however_much_the_checkpoint_doubts_it(recogniser, monkeypatch):
    engine, real = recogniser.engine, recogniser.engine.transcribe(clip("drop-out"), NO_PHRASES)
    doubted = replace(real, mean_log_probability=-0.6, no_speech_probability=0.8)
    monkeypatch.setattr(engine.whisper, "transcribe", lambda *_: doubted)
    assert engine.listen(clip("drop-out"), NO_PHRASES).text == real.text
    hiss = np.random.default_rng(1).normal(0, 0.1, len(clip("drop-out"))).astype(np.float32)
    assert engine.listen(hiss, NO_PHRASES) is None


@pytest.mark.parametrize(
    ("where", "speaker", "times", "faces"),
    [("p-one-die", "Priya", 2, [6]), ("p-roll", "Eric", 2, [6, 6]), ("p-three-dice", "Eric", 2, None)],
)
def test_the_rules_count_a_repeated_number_but_add_none(recogniser, where, speaker, times, faces):
    table = Table(situation(where))
    table.type(speaker, "Facilitator, I rolled")
    hear(table, recogniser, speaker, ", ".join(["Six"] * times) + ".")
    assert [list(command["faces"]) for command in table.commands] == ([faces] if faces else [])


@pytest.mark.parametrize(
    ("where", "speaker", "said", "faces"),
    [
        ("p-one-die", "Priya", "For.", [4]),
        ("p-one-die", "Priya", "Fine.", None),
        ("p-three-dice", "Eric", "Two, two, six.", [2, 2, 6]),
        ("p-one-die", "Priya", "Wait a moment.", None),
    ],
)
def test_a_short_answer_is_heard_by_way_of_the_question(recogniser, where, speaker, said, faces):
    table = Table(situation(where))
    table.type(speaker, "Facilitator, I rolled")
    assert table.grammar().question == "What do the dice show?" and "six" in table.grammar().answers
    hear(table, recogniser, speaker, said)
    assert [list(command["faces"]) for command in table.commands] == ([faces] if faces else [])


def test_two_models_settle_on_the_row_that_both_can_hear():
    def heard(scores):
        return Recognition("", tuple(Candidate(text=text, score=score) for text, score in scores.items()))

    fast = heard({"One, two.": 0, "One, four.": -1, "One.": -4})
    better = heard({"Six, one, four.": 0, "One, four.": -0.5, "One, five.": -5})
    assert answering.agreed(fast, better).text == "One, four."
