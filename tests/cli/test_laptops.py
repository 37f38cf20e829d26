"""Staying awake, a Windows console, and `doctor`."""

import io
import sys
from contextlib import contextmanager
from types import SimpleNamespace

import pytest
import wakepy

from facilitator.advice.service import Adviser
from facilitator.cli import awake, doctor, settings
from facilitator.cli.feeding import typed_lines
from facilitator.cli.live import Live
from facilitator.games import GAMES
from facilitator.hearing.audio import microphone
from facilitator.session.screen import Ears
from tests.hearing.audio.test_systems import PortAudioError, System
from tests.tables import table


def play(monkeypatch, has_microphone=True, **flags):
    """wakepy's modes while the table plays, and the notes on the screen."""
    live, held = Live(table(), settings.load(flags), as_json=True), []
    monkeypatch.setattr(live, "_microphone", lambda _: (object(), Ears()))
    monkeypatch.setattr(live, "run", lambda *_: held.extend(mode.name for mode in wakepy.global_modes() if mode.active))
    live.play(Adviser(GAMES), microphone=has_microphone, phones=False, fresh=False, resumed=False)
    assert wakepy.modecount() == 0
    return held, list(live.loop.screen.notes)


def test_the_screen_is_kept_on_while_it_listens_and_no_longer(monkeypatch):
    assert play(monkeypatch) == (["keep.presenting"], [])
    assert play(monkeypatch, stay_awake=False) == play(monkeypatch, has_microphone=False) == ([], [])


def test_a_machine_that_cannot_be_kept_awake_is_told_so_and_plays(monkeypatch):
    monkeypatch.setenv("WAKEPY_FORCE_FAILURE", "1")
    assert play(monkeypatch) == ([], [awake.MAY_SLEEP])


def test_if_the_screen_cannot_be_kept_on_the_machine_still_is(monkeypatch):
    monkeypatch.setattr(wakepy.keep, "presenting", lambda **_: 1 / 0)
    assert play(monkeypatch) == (["keep.running"], [awake.MAY_DIM])


def test_a_fault_in_letting_go_hides_no_other(monkeypatch):
    @contextmanager
    def mode(**_):
        yield SimpleNamespace(active=True)
        raise RuntimeError("the desktop has gone")

    monkeypatch.setattr(wakepy.keep, "presenting", mode)
    with pytest.raises(KeyError), awake.kept_awake():
        raise KeyError


def test_a_windows_console_is_read_as_letters_and_not_in_its_code_page(monkeypatch, tmp_path):
    class Console(io.FileIO):
        """As Python's own class for it, which gives UTF-8 where the descriptor gives code page 850."""

        def readinto(self, buffer):
            data = self.read(100).decode("cp850").encode()
            buffer[: len(data)] = data
            return len(data)

    (tmp_path / "typed").write_bytes("Zoë plays Éowyn\r\n".encode("cp850"))
    with io.TextIOWrapper(io.BufferedReader(Console(tmp_path / "typed"))) as stdin:
        monkeypatch.setattr(sys, "stdin", stdin)
        assert list(typed_lines()) == ["Zoë plays Éowyn"]


@pytest.fixture
def examine(monkeypatch, tmp_path, capsys):
    """Runs `doctor` on a laptop whose owner's name is on everything, and gives what it printed."""
    system = System()
    system.get_portaudio_version = lambda: (19, "PortAudio V19")
    system.inputs, system.overflows = [("Annika's AirPods", 0)], [False] * 4
    system._initialize()
    monkeypatch.setitem(sys.modules, "sounddevice", system)
    monkeypatch.setattr(microphone, "START_S", 0.01)
    for name in ("sessions", "cache"):
        monkeypatch.setenv(f"FACILITATOR_{name.upper()}", str(tmp_path / "annika" / name))

    def run(error=None, **flags):
        system.error = error
        with pytest.raises(SystemExit, match="True"):
            doctor.doctor({"fetch": False, "report": False, **flags})
        return capsys.readouterr().out

    return run


def test_the_doctor_tries_the_reader_and_staying_awake(examine, monkeypatch):
    told = examine()
    assert "ok: Reader" in told and "ok: Staying awake" in told and "Annika's AirPods" in told
    monkeypatch.setenv("WAKEPY_FORCE_FAILURE", "1")
    monkeypatch.setattr(doctor.network, "load", lambda _: 1 / 0)
    told = examine()
    assert f"MEND: Staying awake: {awake.MAY_SLEEP}" in told and "MEND: Reader: ZeroDivisionError" in told


def test_the_doctor_says_how_to_get_the_reader(examine, unfetched):
    assert "MEND: Reader: Only the set phrases" in examine()


@pytest.mark.parametrize(
    ("flags", "useful"),
    [
        ({}, "MEND: Microphone: It is so loud"),
        ({"error": PortAudioError("Annika's is denied", -9999)}, "PortAudioError -9999"),
        ({"device": "annika's other", "model": "annika/whisper"}, "device is set"),
        ({"llm": "annika's key", "llm_model": "annika", "model": "tiny"}, "model tiny"),
        ({"wake_word": "Annika", "llm_key": "annika", "host": "annika.local", "prompts": "annika"}, "llm_key is set"),
    ],
)
def test_the_report_holds_no_names_or_keys(examine, monkeypatch, flags, useful):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-annika")
    report = examine(report=True, **flags)
    assert "annika" not in report.casefold() and "/" not in report.replace("Xenova/", "")
    assert all(part in report for part in (useful, "Python: ", "onnxruntime 1.", "ok: Reader", "ok: Staying awake"))
