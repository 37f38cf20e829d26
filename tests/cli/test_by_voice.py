"""Real Whisper on synthetic speech, through the real command."""

import json

import pytest

import facilitator
from facilitator.games import GAMES
from facilitator.session.storage.store import Store
from tests.hearing.sounds import CLIPS
from tests.tables import ROOT, records, run, started, table

DEMO = ROOT / "fixtures" / "demo"


def test_the_demo_ends_where_its_script_does():
    with facilitator.Session(seed=1, table=DEMO / "table.toml") as session:
        typed = [session.say(line) for line in (DEMO / "scene.txt").read_text().splitlines()[1:]]
    heard = records(run("demo", "--json"))
    assert [each["outcome"] for each in heard] == [reply.outcome for reply in typed]
    assert heard[-1]["state"] == typed[-1].state
    assert heard[-1]["state"]["players"]["Anna"]["positive"] == ["Good Climber"]


@pytest.fixture
def listening(virtual_microphone, tmp_path):
    """The command, on the microphone, at a table that awaits a roll."""
    table("pilgrimage/roll", tmp_path).close()
    with started("resume", tmp_path, "--json", "--no-tones") as playing:
        assert any("Listening on" in line for line in playing.stderr)
        yield playing


def test_speech_into_a_microphone_makes_the_move(listening, virtual_microphone, tmp_path):
    virtual_microphone.play(CLIPS / "roll.flac")
    record = json.loads(listening.stdout.readline())
    assert (record["outcome"], len(record["state"]["last_faces"])) == ("acted", 2)
    listening.terminate()
    assert "facilitator resume" in listening.stderr.read()
    assert listening.wait() == 0
    assert facilitator.read_state(tmp_path) == record["state"]


def test_it_stops_listening_when_nobody_reads_what_it_prints(listening, virtual_microphone, tmp_path):
    listening.stdout.close()
    virtual_microphone.play(CLIPS / "roll.flac")
    assert listening.stderr.read() == f'Everything announced is kept. To go on: facilitator resume "{tmp_path}"\n'
    assert listening.wait() == 1
    assert len(facilitator.read_state(tmp_path)["last_faces"]) == 2


def test_kept_audio_is_heard_again_without_changing_a_move(tmp_path):
    table("pilgrimage/roll", tmp_path).close()
    assert "--keep-audio" in run("replay", tmp_path, "--rehear").stderr
    heard = records(run("resume", tmp_path, "--audio", CLIPS / "story.flac", "--json", "--keep-audio"))
    assert {each["outcome"] for each in heard} == {"narration"}
    store = Store.open(GAMES, tmp_path)
    store.rewrite([line.but(words="mumble") for line in store.lines])
    store.close()
    journal = (tmp_path / "journal.jsonl").read_bytes()
    assert "and no move" in run("replay", tmp_path, "--rehear").stdout
    assert [line.words.split()[:3] for line in Store.read(GAMES, tmp_path).lines] == [
        r["heard"].split()[:3] for r in heard
    ]
    assert (tmp_path / "journal.jsonl").read_bytes() == journal
    assert run("replay", tmp_path, "--check").returncode == 0


def test_the_doctor_names_what_to_mend():
    result = run("doctor", "--device", "no such thing", "--model", "large-v2")
    assert result.returncode == 1
    assert "MEND: Microphone" in result.stdout
    assert "doctor --fetch" in result.stdout
    assert "ok: Sessions" in result.stdout
