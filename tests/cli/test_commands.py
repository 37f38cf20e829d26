import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from facilitator.cli import settings
from facilitator.errors import FacilitatorError
from tests.tables import COMMAND, ROOT, lines, records, run, started, table

SET_UP = "\n".join(lines("desert-rose", "bidding")) + "\n"
MODEL_LIBRARIES = {"faster_whisper", "ctranslate2", "sounddevice", "av"}


def imported(*arguments, stdin=""):
    result = run(*arguments, stdin=stdin, env={**os.environ, "PYTHONPROFILEIMPORTTIME": "1"})
    assert result.returncode == 0
    return {line.split("|")[-1].strip().split(".")[0] for line in result.stderr.splitlines()}


def test_help_and_typing_load_no_speech_model():
    assert not imported("--help") & (MODEL_LIBRARIES | {"numpy", "onnxruntime", "openai", "textual"})
    assert not imported("play", "--typed", stdin=SET_UP) & (MODEL_LIBRARIES | {"openai"})


def test_the_version_and_completion():
    assert run("--version").stdout.startswith("facilitator 0.")
    asked = {"_FACILITATOR_COMPLETE": "complete_bash", "COMP_WORDS": "facilitator res", "COMP_CWORD": "1"}
    assert run(env={**os.environ, **asked}).stdout.split() == ["resume"]


def test_a_session_is_listed_resumed_exported_and_deleted(tmp_path):
    played = records(run("--typed", "--json", stdin=SET_UP))
    assert len(played) == len(SET_UP.splitlines())
    assert run("play", "--typed").returncode == 0
    (listed,) = run("sessions").stdout.splitlines()
    name, _, summary = listed.partition(": ")
    assert summary == "The Desert Rose, scene 1, with Anna, Peter and Ruth"
    resumed = run("resume", "--typed", stdin="Peter: I bid two Control.\n")
    assert "Peter bids 2 Control" in resumed.stdout
    assert "facilitator resume" in resumed.stderr
    assert "Jasper" in run("show", name).stdout
    run("export", name, "--to", "txt", "-o", tmp_path / "out.txt")
    assert "Peter: I bid two Control." in (tmp_path / "out.txt").read_text(encoding="utf-8")
    assert "--yes" in run("delete", name).stderr
    assert run("delete", name, "--yes").returncode == 0
    assert run("sessions").stdout == ""


def test_with_no_microphone_it_says_why_and_takes_typing():
    result = run("play", "--json", "--device", "no such thing", stdin=SET_UP)
    assert records(result)[-1]["state"]["to_bid"] == "Peter"
    assert "Typing works" in result.stderr


def test_output_is_utf8_whatever_the_locale():
    result = run("play", "--typed", stdin="Facilitator, 美咲\n", env={**os.environ, "PYTHONIOENCODING": "cp1252"})
    assert "美咲" in result.stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["play", "--script", "missing.txt"], "does not exist"),
        (["play", "--audio", ROOT / "README.md"], "not a recording"),
        (["play", "--typed", "--script", "x"], "only one of"),
        (["play", "--typed", "--session", ROOT / "README.md"], "needs a folder"),
        (["play", "--typed", "--llm-deadline", "-1"], "--llm-deadline"),
        (["resume"], "no session in"),
        (["resume", "nowhere"], "holds no session"),
        (["show", "nowhere"], "holds no session"),
    ],
)
def test_bad_input_gets_a_message_and_leaves_no_session(arguments, message, tmp_path):
    result = run(*arguments, cwd=tmp_path)
    assert (result.returncode, result.stdout) == (1, "")
    assert message in result.stderr
    assert "Traceback" not in result.stderr
    assert not list(tmp_path.iterdir()) + list(Path(os.environ["FACILITATOR_SESSIONS"]).glob("*"))


@pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")
@pytest.mark.parametrize("how", ["SIGINT", "SIGKILL"])
def test_what_was_announced_survives_the_process(how, tmp_path):
    with started("play", "--typed", "--json", "--session", tmp_path) as playing:
        playing.stdin.write(SET_UP)
        playing.stdin.flush()
        last = [json.loads(playing.stdout.readline()) for _ in SET_UP.splitlines()][-1]
        assert "open in another" in run("resume", tmp_path, "--typed").stderr
        playing.send_signal(getattr(signal, how))
        if how == "SIGINT":
            assert f'facilitator resume "{tmp_path}"' in playing.stderr.read()
        assert playing.wait() == (0 if how == "SIGINT" else -signal.SIGKILL)
    assert records(run("resume", tmp_path, "--typed", "--json", stdin="Hello\n"))[0]["state"] == last["state"]


@pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")
def test_a_farewell_that_nobody_reads_is_no_failure(tmp_path):
    with started("play", "--typed", "--json", "--session", tmp_path) as playing:
        print(SET_UP.splitlines()[0], file=playing.stdin, flush=True)
        assert json.loads(playing.stdout.readline())["outcome"] == "acted"
        playing.stderr.close()
        playing.terminate()
        assert playing.wait() == 0


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
@pytest.mark.parametrize("command", ["show", "show --json", "export --to txt", "replay", "resume --typed"])
def test_output_to_a_full_disk_gets_a_message(command, tmp_path):
    table("pilgrimage/roll", tmp_path).close()
    run("resume", tmp_path, "--typed", stdin="Hello\n")
    with Path("/dev/full").open("w") as full:
        result = subprocess.run(
            [*COMMAND, *command.split(), tmp_path], input="", stdout=full, stderr=subprocess.PIPE, text=True
        )
    assert result.returncode == 1
    assert result.stderr.splitlines()[-1].startswith("facilitator: Could not write the output: No space left")


def test_flags_beat_the_environment_which_beats_the_file(monkeypatch):
    settings.settings_file().write_text('model = "tiny"\ndevice = 3\nllm-model = "from-file"\nspeak = true\n')
    monkeypatch.setenv("FACILITATOR_MODEL", "small")
    monkeypatch.setenv("FACILITATOR_DEVICE", "USB")
    found = settings.load({"model": "medium", "device": None, "speak": None})
    assert (found.model, found.device, found.llm_model, found.speak) == ("medium", "USB", "from-file", True)
    settings.settings_file().write_text("spek = true\n")
    with pytest.raises(FacilitatorError, match=r"spek in .*config.toml: there is no such setting"):
        settings.load({})


def test_an_openai_key_alone_sends_nothing(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-not-a-key")
    assert settings.load({}).advice.llm is None


def test_onnx_runtime_keeps_no_telemetry(tmp_path):
    # With its reports on, it makes a device id and a queue in the cache folder as it loads.
    env = {name: value for name, value in os.environ.items() if "TELEMETRY" not in name and name != "CI"}
    env |= {"HOME": str(tmp_path), "XDG_CACHE_HOME": str(tmp_path)}
    code = "from facilitator.hearing.audio.segmenter import Segmenter; Segmenter()"
    subprocess.run([sys.executable, "-c", code], env=env, check=True)
    assert list(tmp_path.iterdir()) == []
