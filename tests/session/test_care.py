import numpy as np
import pytest

from facilitator.games import GAMES
from facilitator.session.replay import check
from facilitator.session.storage.store import Store
from facilitator.utterance import Utterance
from tests.tables import say, stored_text, table


@pytest.fixture
def session(tmp_path):
    session = table("desert-rose/bidding", tmp_path)
    yield session
    assert check(Store.read(GAMES, tmp_path)) is None
    session.close()


def hear(session, text, start_s, speaker="Peter", **more):
    utterance = Utterance(text=text, speaker=speaker, source="heard", start_s=start_s, end_s=start_s + 2, **more)
    return session.hear(utterance, np.full(1600, 0.1, np.float32))


@pytest.mark.parametrize("card", ["X card", "X-card!", "Sorry, can we X card that?", "F, X card.", "I tap the X card."])
def test_the_x_card_erases_the_latest_narration_and_keeps_no_name(session, tmp_path, card):
    say(session, "Anna: The sun is high.", "Peter: A centipede crawls out.", "F, why?", "F, repeat that", "F, recap")
    reply = say(session, f"Ruth: {card}")
    assert (reply.outcome, reply.speaker, reply.heard) == ("answered", None, "")
    assert "centipede" not in stored_text(tmp_path) + say(session, "F, why?").said + say(session, "F, recap").said
    assert "The sun is high" in stored_text(tmp_path)
    assert "Ruth" not in [line.speaker for line in session.store.lines]


def test_the_x_card_takes_the_words_of_a_bid_and_leaves_the_bid(session, tmp_path):
    say(session, "Peter: I bid two Control and feed him a live centipede.", "X card")
    assert "centipede" not in stored_text(tmp_path)
    assert Store.read(GAMES, tmp_path).history.position.view().players["Peter"].bid == 2


def test_the_x_card_takes_a_whole_run_of_speech_with_its_audio(session, tmp_path):
    session.change(keeps_audio=True)
    hear(session, "The sun is high.", 0, "Anna")
    hear(session, "A centipede crawls out,", 3)
    hear(session, "and then another centipede.", 6)
    hear(session, "X card.", 12, "Ruth")
    hear(session, "A last centipede, recognised late.", 9, late=True)
    assert "centipede" not in stored_text(tmp_path)
    assert [path.name for path in (tmp_path / "audio").iterdir()] == [next(session.store.lines).audio]


def test_forgetting_takes_just_that_stretch(session, tmp_path):
    hear(session, "The sun is high.", 0)
    hear(session, "A centipede crawls out.", 100)
    hear(session, "I bid two Control.", 150)
    assert "2 lines" in hear(session, "Facilitator, forget the last two minutes.", 200).said
    assert [line.words for line in Store.read(GAMES, tmp_path).lines] == ["The sun is high."]
    assert session.view.players["Peter"].bid == 2


@pytest.mark.parametrize(("start", "end"), [("off the record", "back on the record"), ("take a break", "we're back")])
def test_private_talk_is_neither_stored_nor_printed(session, tmp_path, start, end):
    session.change(keeps_audio=True)
    replies = [
        hear(session, f"Facilitator, {start}, because of my centipede.", 0),
        hear(session, "My centipede is ill.", 5),
        hear(session, f"Poor centipede. Facilitator, {end}.", 10),
        hear(session, "The sun is high.", 15),
    ]
    assert "centipede" not in stored_text(tmp_path) + str([reply.record for reply in replies])
    assert "The sun is high" in stored_text(tmp_path)
    assert len(list((tmp_path / "audio").iterdir())) == 1


def test_moves_count_off_the_record_which_lasts_through_a_resume(session, tmp_path):
    reply = say(session, "F, off the record", "Peter: I bid two.", "Peter: Control.")
    assert reply.view.players["Peter"].bid == 2
    assert Store.read(GAMES, tmp_path).preferences.off_record


def test_on_a_break_only_the_wake_word_makes_a_move(session):
    assert say(session, "F, take a break", "Peter: I bid two Control.").outcome == "narration"
    assert say(session, "Peter: F, I bid two Control.").outcome == "acted"
    assert session.guide.step == "break"


def test_a_motive_said_to_the_facilitator_is_not_kept(session, tmp_path):
    reply = say(session, "Peter: F, my motive is Supernatural Powers.")
    assert "upernatural Powers" not in stored_text(tmp_path) + str(reply.record)
