"""Set UPDATE_GOLDEN=1 to write the playthroughs anew, and read the difference before committing it."""

import os
import shutil

import pytest

import facilitator
from facilitator.games import GAMES
from facilitator.session.storage.store import Store
from tests.tables import ROOT, SCRIPTS, SEED, lines, records, run, stored_text

NAMES = ("pilgrimage", "desert-rose", "desert-rose-printed")


@pytest.mark.parametrize("game", NAMES)
def test_the_playthrough_reads_as_it_did(game):
    replies = facilitator.check_script(SCRIPTS / f"{game}.txt", seed=SEED)
    text = "".join(f"{r.speaker}: {r.heard}\n" + (f"    > {r.said}\n" if r.said else "") for r in replies)
    golden = SCRIPTS / f"{game}.played"
    if os.environ.get("UPDATE_GOLDEN"):
        golden.write_text(text, encoding="utf-8")
    assert text == golden.read_text(encoding="utf-8")
    assert replies[-1].state["over"]
    assert all(reply.outcome != "asked" for reply in replies)


@pytest.mark.parametrize("game", NAMES)
def test_a_whole_game_is_stored_shown_and_checked(game, tmp_path):
    played = records(run("play", "--script", SCRIPTS / f"{game}.txt", "--json", "--seed", SEED, "--session", tmp_path))
    assert records(run("show", tmp_path, "--json")) == [played[-1]["state"]]
    assert run("replay", tmp_path, "--check").returncode == 0
    assert records(run("replay", tmp_path, "--json")) == played


@pytest.mark.parametrize("folder", sorted((ROOT / "fixtures" / "sessions").glob("*/*/")), ids=lambda path: path.name)
def test_a_session_of_every_format_opens_whole(folder):
    facilitator.check_session(folder)
    exported = run("export", folder, "--to", "txt").stdout
    expected = (folder / "expected.txt").read_text(encoding="utf-8").splitlines()
    assert all(line in exported for line in expected)
    assert "centipede" not in stored_text(folder).lower()
    assert facilitator.read_state(folder)["over"] == (folder.name in NAMES)


@pytest.mark.parametrize(
    "folder", sorted((ROOT / "fixtures" / "sessions").glob("*/spoken/")), ids=lambda p: p.parent.name
)
def test_stored_voice_prints_and_audio_still_serve(folder, tmp_path):
    copy = shutil.copytree(folder, tmp_path / "session")
    (heard,) = records(run("resume", copy, "--audio", ROOT / "fixtures/clips/story.flac", "--json"))
    assert (heard["speaker"], heard["state"]["players"]["Peter"]["bid"]) == ("Peter", 2)
    store = Store.open(GAMES, copy)
    store.rewrite([line.but(words="mumble") if line.audio else line for line in store.lines])
    store.close()
    assert run("replay", copy, "--rehear").returncode == 0
    assert "Peter: We walked along the river" in run("export", copy, "--to", "txt").stdout


def test_a_question_that_the_game_waits_on_is_still_answered_after_a_resume(tmp_path):
    said = lines("desert-rose-printed")
    answer = said.index("Ivo: No, it isn't.")
    with facilitator.Session(tmp_path, seed=SEED) as session:
        for line in said[:answer]:
            session.say(line)
    with facilitator.Session(tmp_path) as session:
        assert session.say(said[answer]).outcome == "acted"
    facilitator.check_session(tmp_path)
