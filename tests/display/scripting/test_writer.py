import json
import re

import pytest

import facilitator
from facilitator.core.table import Sit
from facilitator.display.exports import export
from facilitator.display.scripting.sayings import ANY_GAME
from facilitator.games import GAMES
from facilitator.games.desert_rose.rules.commands import Bid, DropOut, PickMotive
from facilitator.games.desert_rose.rules.tokens import Tokens
from facilitator.games.pilgrimage.rules.commands import PlayCardUnseen
from facilitator.session.session import Session
from facilitator.session.storage.store import Store
from facilitator.utterance import Utterance
from tests.display.evenings import PILGRIM_SEATS, ROSE_ANTES, ROSE_SEATS, played, played_by_bot, say
from tests.tables import GOLDEN


def replayed(script):
    """Plays it with the seed that it names, and holds it to its own checks."""
    session = Session(Store.in_memory(GAMES, int(re.search(r"--seed (\d+)", script)[1])), mute=True)
    record = {}
    for row in script.splitlines():
        if row.startswith("#="):
            key, text = row[2:].split(maxsplit=1)
            if key == "outcome":
                assert record["outcome"] == text
                continue
            value = record["state"]
            for part in key.split("."):
                value = value[part]
            assert value == json.loads(text), key
        elif reply := session.say(row):
            record = reply.record
    return session


def round_trip(session):
    script = export(session.store, "script", GAMES)
    assert replayed(script).view == session.view
    assert "#= phase" in script
    return script


@pytest.mark.parametrize("game", GOLDEN, ids=lambda path: path.stem)
def test_a_golden_game_keeps_its_own_words_and_becomes_a_test(game, tmp_path):
    session = played(game.read_text(encoding="utf-8"))
    script = round_trip(session)
    spoken = [row for row in script.splitlines() if not row.startswith("#")]
    assert len(spoken) == len(list(session.store.lines))
    assert "In place of" not in script
    assert "not over" not in script
    (tmp_path / "bug.txt").write_text(script, encoding="utf-8")
    assert facilitator.check_script(tmp_path / "bug.txt", seed=1)[-1].state == session.view.model_dump(mode="json")


@pytest.mark.parametrize("game", GAMES)
def test_every_command_has_a_saying(game):
    assert set(GAMES[game].rules.commands) == {*ANY_GAME, *GAMES[game].sayings}


@pytest.mark.parametrize("seed", [0, 3, 4])
@pytest.mark.parametrize("game", GAMES)
def test_a_game_with_no_words_is_put_into_words(game, seed):
    session = played_by_bot(game, seed)
    again = replayed(export(session.store, "script", GAMES)).view
    assert again.model_dump(exclude={"revealed"}) == session.view.model_dump(exclude={"revealed"})


def test_an_unfinished_game_warns_that_the_seed_tells_secrets():
    assert "The seed gives away" in round_trip(played(ROSE_ANTES, seed=77))


def test_erased_words_stay_erased_and_their_move_stands():
    session = played(f"{ROSE_ANTES}Shelly: I bid two Empathy and drop a spider down his collar.\nX card")
    assert session.view.players["Shelly"].bid == 2
    script = round_trip(session)
    assert "spider" not in script
    assert "Shelly: Facilitator, I bid 2 Empathy" in script


def test_a_doubtful_voice_becomes_a_named_move():
    session = played(ROSE_ANTES)
    doubt = session.hear(Utterance(text="Facilitator, I bid two Empathy.", speaker="Shelly", doubtful=True))
    assert doubt.outcome == "asked"
    assert session.say("yes").outcome == "acted"
    assert "# Left out" in round_trip(session)


def test_late_narration_that_holds_a_move_does_not_make_it():
    session = played(ROSE_ANTES)
    late = Utterance(text="I bid two Empathy.", speaker="Shelly", source="heard", start_s=90, end_s=99, late=True)
    assert session.hear(late).outcome != "acted"
    round_trip(session)


def test_a_move_of_several_lines_is_undone_and_redone_whole():
    session = played(ROSE_ANTES)
    session.make([Bid(player="Shelly", tokens=Tokens(empathy=1)), DropOut(player="Mark")])
    say(session, "Facilitator, undo.")
    round_trip(session)
    say(session, "Facilitator, redo.")
    assert session.view.phase == "outcome"
    round_trip(session)


def test_corrections_refusals_and_questions_are_kept():
    session = played(f"{ROSE_ANTES}Luke: Facilitator, I bid one Peace.")
    say(session, "Shelly: Facilitator, I bid two Empathy.\nShelly: No, I said three.")
    say(session, "Mark: Facilitator, I bid four.\nMark: Control.")
    assert [seat.bid for seat in session.view.players.values()] == [4, 3, 0]
    script = round_trip(session)
    assert "Luke: Facilitator, I bid one Peace.\n#= outcome refused" in script
    assert "In place of" not in script


def test_privacy_a_new_wake_word_and_the_evenings_end_do_not_cut_it_short():
    session = played(ROSE_SEATS)
    session.store.prefer(session.evening.line, "wake_word", "Navigator")
    say(session, "Navigator, off the record.\nMark: My PIN is private.\nNavigator, begin.")
    say(session, "Navigator, back on the record.\nNavigator, end the evening.\nMark: Navigator, I frame a scene.")
    script = round_trip(session)
    assert "PIN" not in script
    assert not replayed(script).evening.ended


def test_a_picked_motive_is_not_told_and_the_decks_fall_the_same():
    session = played(ROSE_SEATS)
    session.make([PickMotive(player="Luke", motive="rivalry")])
    say(session, "Facilitator, undo.\nFacilitator, redo.\nFacilitator, begin.")
    script = round_trip(session)
    assert "rivalry" not in script.lower()
    assert "Luke made a secret move" in script
    assert replayed(script).store.history.position.draws == session.store.history.position.draws


def test_a_card_from_a_phone_is_said_aloud():
    session = played(f"{PILGRIM_SEATS}Facilitator, start the setting game.")
    session.make([PlayCardUnseen(player="Eric", rank=3, items=("swords", "carts"))])
    say(session, "Jody: Facilitator, I play card two: looms.")
    assert session.view.setting == "Technology: swords, carts"
    round_trip(session)


def test_a_move_that_cannot_be_said_stops_the_script_with_a_note():
    session = played(PILGRIM_SEATS)
    session.make([Sit(player="A name of more words than a phrase", character="Tam")])
    script = export(session.store, "script", GAMES)
    assert script.splitlines()[-1].startswith("# The script stops here")
    assert list(replayed(script).view.players) == ["Eric", "Jody"]


def test_narration_cannot_become_a_check():
    session = played(ROSE_SEATS)
    session.hear(Utterance(text="#= phase 7\n#= over true"))
    assert "\n#= phase 7" not in round_trip(session)
