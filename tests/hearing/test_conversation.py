"""Talk with no pauses, through real Whisper into a real session."""

from contextlib import closing

import numpy as np
import pytest

from bench.hearing.cases import situation
from bench.hearing.table import Table
from bench.room import CHATTER, in_room
from bench.synthesis import RATE, speak
from facilitator.games import GAMES
from facilitator.hearing.events import Heard, Pending
from facilitator.hearing.listener import Listener
from facilitator.hearing.speakers.voiceprint import features
from facilitator.hearing.speakers.voices import Voices
from facilitator.hearing.turns import Moment, Turns
from facilitator.session.listening import listen_to
from facilitator.session.session import Session
from facilitator.session.storage import folder as files
from facilitator.session.storage.store import Store
from facilitator.utterance import Utterance
from tests.hearing.sounds import in_blocks, scene

SEATS = {"john": "Mark", "kristin": "Shelly", "ljspeech": "Luke"}
BEFORE, BID, AFTER = ("The caravan reaches the city.", "john"), ("I bid two Empathy.", "kristin"), CHATTER[3]


def talk(*turns, gap_s=0.2):
    """Each (words, voice, any gain) begins this long after the last has ended. Also gives when each ends."""
    mixed, at, ends = np.zeros(30 * RATE, np.float32), RATE, []
    for words, voice, *gain in turns:
        said = speak(words, voice) * np.prod(gain, dtype=np.float32)
        heard = in_room(said, 2 * list(SEATS).index(voice))
        mixed[at : at + len(heard)] += heard
        ends.append((at + len(said)) / RATE)
        at += len(said) + round(gap_s * RATE)
    return scene(mixed[: at + 2 * RATE]), ends


@pytest.fixture(scope="module")
def prints(tmp_path_factory):
    voices = Voices(tmp_path_factory.mktemp("voices"))
    for voice, player in SEATS.items():
        assert any(voices.enrol(player, talk((line, voice))[0]) == 0 for line in (*CHATTER[:3], *CHATTER[4:]))
    return voices.path.read_bytes()


@pytest.fixture
def session(prints, tmp_path):
    with closing(Session(Store.open(GAMES, tmp_path, 1))) as session:
        for speaker, line in situation("d-bid-1"):
            session.say(f"{speaker}: {line}")
        (tmp_path / files.VOICES).mkdir()
        files.voice_prints(tmp_path).write_bytes(prints)
        session.use_voices()
        yield session


def timed(table, recogniser, audio, voices=None):
    """Each event of a live table that keeps up, with how far the sound had got."""
    listener = Listener(recogniser, table.expectation(), voices)
    segmenter, turns = listener.segmenter(), Turns(listener, live=True)
    for block in in_blocks(audio):
        turns.waiting.extend(segmenter.feed(block))
        while (events := turns.step(Moment.of(segmenter))) is not None:
            for event in events:
                if isinstance(event, Heard):
                    table.take(event.reading)
                    listener.expect(table.expectation())
                yield event, segmenter.now_s


def first_move(events, kind):
    return next(at_s for event, at_s in events if isinstance(event, kind) and event.reading.move)


@pytest.mark.parametrize("gap_s", [0.2, -0.2])
def test_a_bid_between_two_sentences_is_its_speakers_and_so_is_each_line(session, recogniser, gap_s):
    replies = list(listen_to(session, recogniser, [talk(BEFORE, BID, (AFTER, "ljspeech"), gap_s=gap_s)[0]]))
    assert [(each.speaker, each.outcome) for each in replies] == [
        ("Mark", "narration"),
        ("Shelly", "acted"),
        ("Luke", "narration"),
    ]
    assert replies[1].said.startswith("Shelly bids 2 Empathy")


def test_the_bid_is_made_while_the_talk_goes_on(session, recogniser):
    audio, (_, bid_s, _) = talk(BEFORE, BID, (AFTER, "ljspeech"))
    events = timed(Table(situation("d-bid-1")), recogniser, audio, session.use_voices())
    assert first_move(events, Heard) < bid_s + 1


def test_with_nobody_enrolled_an_awaited_move_is_picked_out_of_running_talk(recogniser):
    table = Table(situation("d-bid-1"))
    audio, (_, bid_s, _, last_s) = talk(BEFORE, BID, (AFTER, "ljspeech"), (CHATTER[0], "john"))
    events = list(timed(table, recogniser, audio))
    assert first_move(events, Pending) < bid_s + 2 and first_move(events, Heard) < min(bid_s + 4, last_s - 3)
    assert [command["type"] for command in table.commands] == ["bid"]
    assert "market" in table.utterances[-1].text


def test_talk_in_the_background_does_not_hold_a_command_back(recogniser):
    others = [(line, "ljspeech", 0.3) for line in CHATTER[:2]]
    audio, (said_s, *_) = talk(("Facilitator, roll the dice.", "john"), *others, gap_s=0)
    assert first_move(timed(Table(situation("p-roll")), recogniser, audio), Heard) < said_s + 3


def test_a_certain_voice_is_learnt_from_and_a_guest_or_private_talk_is_not(session):
    def changes(voice, player):
        before = files.voice_prints(session.store.folder).read_bytes()
        session.hear(Utterance(text=AFTER, speaker=player, source="heard"), scene(in_room(speak(AFTER, voice))))
        session.say("And so on.")
        return files.voice_prints(session.store.folder).read_bytes() != before

    assert changes("john", "Mark") and not changes("bryce", "Mark")
    session.say("Facilitator, go off the record.")
    assert not changes("john", "Mark")


def test_that_was_mei_names_the_last_line_and_teaches_the_voice(session):
    audio, voices = scene(in_room(speak(AFTER, "bryce"))), session.use_voices()
    before = voices.panel.shares(features(audio))[2]
    session.hear(Utterance(text=AFTER, doubtful=True, source="heard"), audio)
    assert session.say("Facilitator, that was Luke.").said == "The last line was Luke's."
    assert [line.speaker for line in Store.read(GAMES, session.store.folder).lines if line.words == AFTER] == ["Luke"]
    assert voices.panel.shares(features(audio))[2] > before + 0.1


def test_that_was_mei_gives_the_last_move_to_her():
    table = Table(situation("d-antes"))
    table.type("Luke", "I ante one Peace.")
    assert "Nadia antes 1 Peace" in table.type("Luke", "Facilitator, that was Nadia.").said
    assert [command["player"] for command in table.commands] == ["Nadia"]


def test_that_was_mei_in_the_story_or_after_private_talk_changes_nothing(session):
    session.say("Mark: Somebody left the gate open.")
    assert session.say("Shelly: That was Luke.").outcome == "narration"
    session.say("Facilitator, go off the record.")
    session.say("Mark: A secret.")
    assert "not kept" in session.say("Facilitator, that was Luke.").said
    assert "Luke" not in [line.speaker for line in session.store.lines][-3:]
