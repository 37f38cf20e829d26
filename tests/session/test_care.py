import errno
import shutil

import numpy as np
import pytest

import facilitator
from facilitator.display.exports import FORMATS, export
from facilitator.games import GAMES
from facilitator.session.replay import check, play_back
from facilitator.session.session import Session
from facilitator.session.storage import lines_file
from facilitator.session.storage.store import Store
from facilitator.utterance import Utterance
from tests.tables import ROOT, say, stored_text, table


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


def files_of(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def everywhere(session):
    """All that is stored, exported, or can be got out of it by asking."""
    stored = Store.read(GAMES, session.store.folder)
    exports = [export(stored, to, GAMES) for to in FORMATS]
    played = [reply.record for _, reply in play_back(stored)]
    asked = [say(session, f"F, {each}").record for each in ("why?", "repeat that", "status", "undo", "redo")]
    return f"{files_of(session.store.folder)} {exports} {played} {asked}".lower()


def kept(session):
    return [line.words for line in Store.read(GAMES, session.store.folder).lines if line.is_talk]


@pytest.fixture
def at(tmp_path):
    """Opens a stored session at a moment of a golden game."""
    opened = []
    yield lambda moment: opened.append(table(moment, tmp_path, mute=True)) or opened[-1]
    opened[-1].close()
    assert check(Store.read(GAMES, tmp_path)) is None


def resumed(session):
    session.close()
    return Session(Store.open(GAMES, session.store.folder), mute=True)


@pytest.mark.parametrize(
    ("moment", "line"),
    [
        ("desert-rose/bidding", "Peter: F, my stakes are that he eats a centipede."),
        ("desert-rose/bidding", "Peter: F, new in the world: a centipede rules the well."),
        ("desert-rose/bidding", "Peter: F, I promise Anna a centipede."),
        ("desert-rose/bidding", "Peter: F, correct my stakes to he eats a centipede."),
        ("desert-rose/setup", "Peter: F, my origin is a centipede farm."),
        ("desert-rose/setup", "Peter: F, the tone is all centipede."),
        ("desert-rose/framing", "Anna: F, I frame a scene at the centipede pit."),
        ("desert-rose/bidding", "Peter: F, centipede him with the thing."),
        ("desert-rose/bidding", "Peter: A centipede drops down. F, whose turn is it?"),
        ("desert-rose/bidding", "Peter: F, my stakes are a centipede, never mind."),
        ("desert-rose/outcome", "Peter: F, my stakes are that he eats a centipede."),
        ("pilgrimage/setup", "Anna: F, the setting is a centipede's back."),
        ("pilgrimage/setup", "Anna: F, I was born under a centipede."),
        ("pilgrimage/memory", "Anna: F, the place is the centipede pit."),
        ("pilgrimage/memory", "Anna: F, I propose the Rose of Centipede."),
        ("pilgrimage/trait", "Anna: F, my trait is Centipede Eater."),
        ("pilgrimage/trait", "Anna: F, my trait is one centipede too many for any sheet to hold."),
        ("pilgrimage/pool", "Anna: F, correct the last trait to Centipede Eater."),
    ],
)
def test_the_x_card_erases_a_players_own_words_wherever_they_went(at, moment, line):
    session = at(moment)
    say(session, "Anna: The sun is high.", line, "F, status", "F, undo", "F, redo")
    assert "centipede" in stored_text(session.store.folder).lower()
    assert "centipede" not in str(say(session, "X card").record).lower()
    assert kept(session) == ["The sun is high."]
    assert "centipede" not in everywhere(session)


def test_an_erased_epilogue_is_asked_for_again(at):
    session = at("desert-rose")
    while not any(each.move == "tell_epilogue" and each.needed for each in session.view.awaited):
        say(session, "F, undo")
    awaited, player = session.view.awaited, session.view.awaited[0].players[0]
    assert say(session, f"{player}: F, my epilogue is that a centipede eats me.").view.awaited != awaited
    assert say(session, "X card").view.awaited == awaited


def test_the_dice_stand_when_the_stakes_that_they_were_rolled_for_are_erased(at):
    session = at("pilgrimage/roll")
    before = say(session, "F, the stakes are that a centipede eats you", "Anna: F, I rolled two, six").view
    after = say(session, "X card").view
    assert (after.last_faces, after.plate, after.players) == (before.last_faces, before.plate, before.players)
    assert "centipede" not in everywhere(session)


@pytest.mark.parametrize("dice", ["two, six", "one, two"])
def test_an_erased_trait_is_asked_for_again_even_once_its_scene_is_over(at, dice):
    session = at("pilgrimage/roll")
    before = say(session, f"Anna: F, I rolled {dice}", "Anna: F, my trait is Centipede Eater").view
    reply = say(session, "X card")
    assert "trait" in reply.said
    assert reply.view.players["Anna"] == before.players["Anna"].but(positive=(), negative=())
    assert (reply.view.plate, reply.view.active, reply.view.last_faces) == (
        before.plate,
        before.active,
        before.last_faces,
    )
    session = resumed(session)
    sheet = say(session, "Anna: My trait is Wet Feet.").view.players["Anna"]
    assert (*sheet.positive, *sheet.negative) == ("Wet Feet",)
    assert "erased" not in session.guide.task
    assert "does not end as" not in export(session.store, "script", GAMES)
    assert "stops here" not in export(session.store, "script", GAMES)
    session.close()


def test_words_that_a_move_took_from_an_earlier_line_go_from_both(at):
    session = at("pilgrimage/trait")
    assert say(session, "Anna: The sun is high.", "Peter: How about Centipede Eater?").offer
    assert say(session, "Anna: Take that.").outcome == "acted"
    say(session, "X card")
    assert kept(session) == ["The sun is high."]
    assert "centipede" not in everywhere(session)


def test_a_correction_is_erased_with_what_it_corrected(at):
    session = at("pilgrimage/trait")
    say(session, "Anna: The sun is high.", "Anna: F, my trait is Centipede Heater", "Anna: No, I said Millipede Eater.")
    assert say(session, "X card").view.players["Anna"].positive == ()
    assert "ipede" not in everywhere(session)


def test_a_suggestion_that_was_taken_goes_from_the_stored_advice(tmp_path):
    session = table("pilgrimage/trait", tmp_path)
    trait = say(session, "Anna: I swim the flood.", "F, suggest a trait").advice.options[0].text
    say(session, *["F, status"] * 10, "Anna: F, take the first one", "X card")
    assert trait not in stored_text(tmp_path) and kept(session) == ["I swim the flood."]
    session.close()


def test_said_again_it_goes_further_back_and_passes_over_bare_moves(session):
    say(session, "Anna: One sun.", "Anna: Two moons.", "Peter: Okay, I bid two Control then.", "Anna: Three stars.")
    say(session, "X card", "X card")
    assert kept(session) == ["One sun."]
    assert "I bid two Control" in stored_text(session.store.folder)


def test_whole_sentences_with_a_pause_between_them_are_two_lines(session):
    hear(session, "The sun is high.", 0)
    hear(session, "A centipede crawls out.", 3)
    hear(session, "X card.", 6)
    assert kept(session) == ["The sun is high."]


@pytest.mark.parametrize(("start", "end"), [("off the record", "back on the record"), ("take a break", "we're back")])
@pytest.mark.parametrize("then", ["nothing", "back", "resume", "back and resume"])
def test_a_card_on_a_line_that_was_never_stored_takes_nothing_else(session, start, end, then):
    say(session, "Anna: The sun is high.", f"F, {start}", "Peter: My centipede is ill.")
    if "back" in then:
        say(session, f"F, {end}")
    session = resumed(session) if "resume" in then else session
    assert "never stored" in say(session, "X card").said
    assert kept(session) == ["The sun is high."]
    say(session, "X card")
    assert kept(session) == []
    session.close()


def test_taps_with_nothing_said_between_them_are_one_card(session):
    for at_s, text in enumerate(("One sun.", "Two moons.", "Three stars.")):
        hear(session, text, 10 * at_s)
    assert [session.x_card(at_s).private for at_s in (30, 34, 600)] == [False, True, True]
    assert kept(session) == ["One sun.", "Two moons."]
    hear(session, "I bid two Control.", 610)
    session.x_card(620)
    assert kept(session) == ["One sun."]


@pytest.mark.parametrize("words", ["A centipede crawls out.", "Facilitator, my stakes are that he eats a centipede."])
def test_a_tap_means_the_line_that_is_being_said(session, words):
    hear(session, "The sun is high.", 0)
    session.wait_for((10.0,))
    session.x_card(11), session.x_card(11.5)
    assert "centipede" not in str(hear(session, words, 10).record)
    hear(session, "The wind drops.", 20)
    assert kept(session) == ["The sun is high.", "The wind drops."]
    assert "centipede" not in stored_text(session.store.folder)


def test_a_tap_during_a_cough_means_the_line_before(session):
    hear(session, "A centipede crawls out.", 0)
    session.wait_for((10.0,))
    session.x_card(11)
    assert session.wait_for(()).erases
    assert kept(session) == []


def test_a_card_that_overtakes_waiting_speech_takes_only_the_last_of_it(session):
    hear(session, "The sun is high.", 0)
    session.wait_for((10.0, 20.0, 30.0))
    hear(session, "X card.", 30)
    hear(session, "The wind drops.", 10, late=True)
    hear(session, "A centipede crawls out.", 20, late=True)
    assert kept(session) == ["The sun is high.", "The wind drops."]


def test_a_card_on_speech_that_was_lost_takes_nothing_else(session):
    hear(session, "The sun is high.", 0)
    session.lose(10.0)
    session.x_card(20)
    assert kept(session) == ["The sun is high."]


@pytest.mark.parametrize(("start", "end"), [("off the record", "back on the record"), ("take a break", "we're back")])
def test_what_is_kept_depends_on_when_it_was_spoken(session, start, end):
    session.say(f"Facilitator, {start}", 10)
    hear(session, "The sun is high.", 5, late=True)
    session.say(f"Facilitator, {end}", 30)
    hear(session, "My centipede is ill.", 20, late=True)
    hear(session, "And the centipede's vet is away.", 29)
    assert kept(session) == ["The sun is high."]


def test_a_request_that_is_recognised_late_takes_back_what_was_stored_since(session):
    hear(session, "The sun is high.", 0)
    hear(session, "My centipede is ill.", 20)
    hear(session, "Anyway, can we go off the record?", 10, late=True)
    assert kept(session) == ["The sun is high."] and session.evening.privacy.private


def test_a_break_lasts_through_moves_and_a_resume_until_it_is_ended(session):
    say(session, "F, let's take a break.", "Peter: F, I bid two Control.", "Anna: My centipede is ill.")
    session = resumed(session)
    say(session, "Anna: Poor centipede.", "F, we're back", "Anna: The sun is high.")
    assert kept(session) == ["The sun is high."]
    session.close()


@pytest.mark.parametrize(
    "line",
    [
        "F, forget the last minute and go off the record.",
        "F, go off the record and forget the last minute.",
        "Forget the last two minutes. Off the record, please.",
        "X card, and let's go off the record.",
        "F, X card and let's take a break.",
    ],
)
def test_two_requests_in_one_line_are_both_done(at, line):
    session = at(None)
    say(session, "Anna: A centipede crawls out.", line, "Anna: Another centipede.")
    assert "centipede" not in stored_text(session.store.folder) and session.evening.privacy.private


@pytest.mark.parametrize(
    "line", ["F, I bid two Control and go off the record.", "F, go off the record and I bid two Control."]
)
def test_a_move_and_a_request_in_one_line_are_both_done(session, line):
    assert say(session, f"Peter: {line}").view.players["Peter"].bid == 2 and session.evening.privacy.private


def test_other_wishes_are_not_crowded_out_either(session):
    say(session, "F, rule out spiders, and take a break, and end the evening.")
    evening = session.evening
    assert (evening.preferences.ruled_out, evening.privacy.private, evening.ended) == (("spiders",), True, True)


def test_going_back_on_the_record_needs_no_wake_word_either(session):
    say(session, "Off the record, please.", "Anna: My centipede is ill.", "Okay, back on the record.", "Anna: One sun.")
    assert kept(session) == ["One sun."]


@pytest.mark.parametrize(("answer", "lines"), [("Yes.", ["The sun is high."]), ("No.", ["The sun is high.", "Hm."])])
def test_words_that_may_be_the_storys_own_are_not_stored_and_it_asks(session, answer, lines):
    reply = say(session, "Anna: The sun is high.", "Peter: The guard whispers, off the record, of a centipede.")
    assert (reply.outcome, reply.heard) == ("asked", "")
    say(session, "Anna: Hm.", f"Peter: {answer}")
    assert kept(session) == lines and session.evening.privacy.private == (answer == "Yes.")
    assert "centipede" not in stored_text(session.store.folder)


def test_a_move_with_such_words_in_it_is_made_once_they_are_known_to_be_the_storys(session):
    assert say(session, "Peter: F, my stakes are that the vizier talks off the record.").outcome == "asked"
    assert "off the record" in say(session, "Peter: No.").view.scene.stakes["Peter"]


def test_a_doubtful_card_erases_on_a_yes_and_a_question_about_it_never(session):
    say(session, "Anna: The sun is high.", "Anna: A centipede crawls out.")
    assert "erases" in say(session, "F, what does the X card do?").said
    assert say(session, "Ruth: You can play the X card on that.").outcome == "asked"
    assert len(kept(session)) == 2
    say(session, "Yes.")
    assert kept(session) == ["The sun is high."]


@pytest.mark.parametrize("request_", ["X card", "F, forget the last five seconds and go off the record"])
def test_on_a_full_disk_care_takes_effect_and_is_written_once_there_is_room(session, tmp_path, monkeypatch, request_):
    hear(session, "The sun is high.", 100)
    hear(session, "Facilitator, my stakes are that he eats a centipede.", 200)

    def full(file, data):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(lines_file, "_write_all", full)
        reply = say(session, request_)
        assert reply.outcome == "answered" and "No space left" in reply.said
        assert "centipede" not in str(reply.record) + stored_text(tmp_path)
        assert Store.read(GAMES, tmp_path).history.position.view() == session.view
    say(session, "F, status")
    stored = Store.read(GAMES, tmp_path)
    assert (stored.records, stored.entries) == (session.store.records, session.store.entries)
    assert stored.preferences.off_record == ("record" in request_) and kept(session) == ["The sun is high."]


def test_torn_ends_and_drafts_go_with_an_erasure(session, tmp_path):
    say(session, "Anna: A centipede crawls out.")
    (tmp_path / "audio").mkdir()
    for name in ("journal.jsonl.torn", "transcript.jsonl.new", "move-texts.jsonl.torn", "audio/tmp12345678.partial"):
        (tmp_path / name).write_text("A centipede")
    say(session, "X card")
    assert "centipede" not in str(files_of(tmp_path))


def test_a_table_files_words_are_no_line_of_the_evening(tmp_path):
    with facilitator.Session(tmp_path, table=ROOT / "fixtures/tables/pilgrimage.toml") as session:
        before = session.state
        session.say("X card"), session.say("Forget the last two minutes.")
        assert before["setting"] and session.state == before


def test_voice_prints_of_an_earlier_sitting_are_forgotten_by_typing(tmp_path):
    folder = shutil.copytree(ROOT / "fixtures/sessions/format-1/spoken", tmp_path / "session")
    with facilitator.Session(folder) as session:
        session.say("Facilitator, forget our voices.")
    assert not (folder / "voices").exists()
