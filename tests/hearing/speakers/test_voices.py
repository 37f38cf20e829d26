import json
import shutil

import numpy as np
import pytest

from bench.hearing.cases import situation
from bench.hearing.table import Table
from bench.room import CHATTER, babble, in_room, with_noise
from bench.synthesis import speak
from facilitator.errors import FacilitatorError
from facilitator.hearing.speakers.voices import Match, Voices
from facilitator.utterance import Utterance
from tests.hearing.sounds import in_blocks, listener, says, scene

SEATS = {"ljspeech": 0, "john": 2, "kristin": 4, "bryce": 5}
PLAYERS = {"Zoë": "ljspeech", "../Tad": "john"}
LINES = ["I drop out.", "I spend a coin on the ferryman.", "The guards bar the gate behind her."]


def said(text, voice):
    return in_room(speak(text, voice), SEATS[voice])


@pytest.fixture(scope="module")
def enrolled(tmp_path_factory):
    voices = Voices(tmp_path_factory.mktemp("session"))
    for name, voice in PLAYERS.items():
        assert any(voices.enrol(name, scene(said(line, voice))) == 0 for line in CHATTER)
    return voices


@pytest.fixture
def voices(enrolled, tmp_path):
    """As a resumed session finds them."""
    shutil.copy(enrolled.path, tmp_path)
    return Voices(tmp_path)


def test_enrolment_counts_down_only_for_speech_and_saves_nothing_until_done(tmp_path):
    voices = Voices(tmp_path)
    assert voices.enrol("Ada", scene(5)) == voices.enrol("Ada", scene(0.01)) == 10
    assert 10 > voices.enrol("Ada", said(CHATTER[0], "john")) > voices.enrol("Ada", said(CHATTER[1], "john")) > 0
    assert voices.names == () and list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("name", PLAYERS)
def test_an_enrolled_voice_is_known_for_sure_at_any_loudness(voices, name):
    for line in LINES:
        for gain in (1, 0.1):
            match = voices.identify(scene(gain * said(line, PLAYERS[name])))
            assert (match.name, match.sure) == (name, True)


def test_strangers_and_silence_are_doubtful(voices):
    assert [voices.identify(scene(said(line, voice))).sure for line in LINES for voice in ("kristin", "bryce")] == [
        False
    ] * 6
    assert voices.identify(scene(2)) == voices.identify(np.zeros(16_000, np.float32)) == Match(None, 0, sure=False)


def test_one_enrolled_voice_is_not_taken_for_everybody(voices):
    voices.forget("Zoë")
    assert [voices.identify(scene(said(LINES[1], voice))).sure for voice in SEATS] == [False, True, False, False]


def test_a_guests_turn_ends_a_players_though_the_guest_has_no_print(voices):
    voices.forget("Zoë")
    player, again, guest = (said(line, voice) for line, voice in zip(CHATTER, ("john", "john", "bryce"), strict=False))
    assert voices.differ(player, guest) and voices.differ(guest, player) and not voices.differ(player, again)


def test_less_is_asked_of_the_awaited_players_voice_but_nobody_else_is_taken_for_them(voices):
    noisy = [with_noise(said(line, "john"), babble(), snr_db) for line in LINES for snr_db in (3, 0, -2, -4)]
    sure = {name: sum(voices.identify(each, awaited=name).sure for each in noisy) for name in (None, *PLAYERS)}
    assert sure["../Tad"] > sure[None] == sure["Zoë"]
    assert not any(voices.identify(said(line, "kristin"), awaited="../Tad").sure for line in LINES)


@pytest.mark.parametrize(
    ("text", "confidence", "named"),
    [("The gate is barred.", 0.4, "Shelly"), ("The gate is barred.", 0.1, None), ("I drop out.", 0.4, None)],
)
def test_talk_with_another_voice_in_it_is_named_for_its_main_speaker_and_a_move_is_not(text, confidence, named):
    table = Table(situation("d-bid-1"))
    table.hear(Utterance(text=text, speaker="Shelly", doubtful=True, confidence=confidence, source="heard"))
    assert not table.moved and list(table.session.store.lines)[-1].speaker == named


def test_renaming_and_forgetting_last(voices, tmp_path):
    voices.rename("../Tad", "Thad")
    voices.forget("Zoë")
    voices.forget("nobody")
    again = Voices(tmp_path)
    assert again.names == ("Thad",) and again.identify(said(LINES[1], "john")).name == "Thad"
    assert list(tmp_path.iterdir()) == [voices.path]


def test_prints_that_cannot_be_read_are_named_and_left_alone(voices, tmp_path):
    stored = json.loads(voices.path.read_bytes())
    newer = json.dumps(stored | {"format": 2})
    stored["voices"]["Zoë"][0]["means"].pop()
    for content, cause in [
        ("", "cannot be read"),
        ("[]", "cannot be read"),
        (json.dumps(stored), "cannot be"),
        (newer, "newer"),
    ]:
        voices.path.write_text(content)
        with pytest.raises(FacilitatorError, match=cause):
            Voices(tmp_path)
        assert voices.path.read_text() == content


def test_another_voice_after_a_pause_begins_a_new_utterance(voices, recogniser):
    audio = scene(1, said(LINES[2], "ljspeech"), 0.1, said(LINES[1], "ljspeech"), said(LINES[0], "john"), 1)
    zoe, tad = listener(recogniser, voices=voices).hear(in_blocks(audio))
    assert says(zoe, "gate") and says(zoe, "coin") and says(tad, "I drop out")
    assert [(it.utterance.speaker, it.utterance.doubtful) for it in (zoe, tad)] == [("Zoë", False), ("../Tad", False)]
    assert 0 < tad.utterance.confidence <= 1


def test_a_strangers_utterance_is_doubtful(voices, recogniser):
    (heard,) = listener(recogniser, voices=voices).hear([scene(1, said(LINES[1], "bryce"))])
    assert heard.utterance.doubtful


@pytest.mark.parametrize("other", ["john", "bryce", "kristin"])
def test_a_few_words_are_not_put_for_sure_in_the_mouth_of_whoever_spoke_before(voices, recogniser, other):
    audio = scene(1, said(CHATTER[5], "ljspeech"), said(LINES[0], other), 1)
    last = list(listener(recogniser, voices=voices).hear([audio]))[-1]
    assert says(last, "out") and (last.utterance.doubtful or last.utterance.speaker != "Zoë")
