import sys
import threading
from types import SimpleNamespace

import numpy as np
import pytest

from facilitator.errors import FacilitatorError
from facilitator.hearing.audio import microphone as module
from facilitator.hearing.audio.devices import Device, choose
from facilitator.hearing.audio.microphone import Microphone
from facilitator.hearing.audio.sound import RATE, SILENT_DB
from facilitator.hearing.audio.sources import Block, Recovered, Trouble
from facilitator.hearing.events import Heard, Level
from facilitator.hearing.live import LiveListener
from tests.hearing.sounds import CLIPS, Events, listener, says
from tests.hearing.virtual_microphone import plugged_in

DEVICES = [
    Device(1, "Built-in", 48_000, 2, default=False),
    Device(4, "USB Mic 1", 44_100, 1, default=True),
    Device(5, "USB Headset", 16_000, 1, default=False),
    Device(9, "USB Headset", 16_000, 1, default=False),
]


def test_speech_arrives_through_sounddevice_and_whisper(virtual_microphone, recogniser):
    events = Events()
    with LiveListener(listener(recogniser), Microphone(), events):
        events.until(Level)
        virtual_microphone.play(CLIPS / "roll.flac")
        assert says(events.until(Heard), "Facilitator roll the")


def test_a_lost_microphone_is_reported_and_picked_up_again(virtual_microphone, recogniser):
    events = Events()
    with LiveListener(listener(recogniser), Microphone("default"), events):
        events.until(Level)
        virtual_microphone.unplug()
        while "has stopped" not in events.until(Trouble).message:
            pass
        virtual_microphone.plug_in()
        events.until(Recovered)
        virtual_microphone.play(CLIPS / "drop-out.flac")
        assert says(events.until(Heard), "I drop out")


def test_the_level_can_be_checked(virtual_microphone):
    microphone = Microphone()
    assert microphone.loudest_db(0.3) == SILENT_DB
    player = threading.Thread(target=virtual_microphone.play, args=[CLIPS / "story.flac"])
    player.start()
    assert -30 < microphone.loudest_db(2) < 0
    player.join()


@pytest.mark.parametrize(("ci", "outcome"), [("true", pytest.fail.Exception), ("", pytest.skip.Exception)])
def test_ci_cannot_pass_without_the_virtual_microphone(monkeypatch, ci, outcome):
    monkeypatch.setenv("CI", ci)
    monkeypatch.setenv("PATH", "")
    with pytest.raises(BaseException, match="pulseaudio") as raised, plugged_in():
        pass
    assert raised.type is outcome


@pytest.mark.parametrize(("wanted", "number"), [(None, 4), ("1", 1), ("9", 9), (" built-IN ", 1), ("headset", 5)])
def test_a_device_is_chosen_by_number_or_name(wanted, number):
    assert choose(wanted, DEVICES).number == number


@pytest.mark.parametrize(
    ("wanted", "cause"), [("usb", "More than one"), ("7", "No microphone is"), ("x", r"1 \(Built-in")]
)
def test_a_wrong_device_is_answered_with_the_choices(wanted, cause):
    with pytest.raises(FacilitatorError, match=cause):
        choose(wanted, DEVICES)


def test_without_portaudio_the_package_is_named(monkeypatch, tmp_path):
    (tmp_path / "sounddevice.py").write_text("raise OSError('PortAudio library not found')")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "sounddevice", raising=False)
    with pytest.raises(FacilitatorError, match="libportaudio2"):
        Microphone()


class FaultySystem:
    """Stands in for sounddevice. Its microphones refuse every rate but 44.1 kHz, give `sound`, and then stall."""

    PortAudioError = RuntimeError
    default = SimpleNamespace(device=(0, 0))
    _initialized = 0

    def __init__(self):
        self.names = self._listed = ["Laptop", "USB (hw:1,0)"]
        self.sound = np.sin(2 * np.pi * 440 * np.arange(44_100) / 44_100)
        self.opened = []
        self.busy = False

    def _initialize(self):
        self._listed = self.names

    def query_devices(self):
        return [
            {"name": name, "default_samplerate": 44_100.0, "max_input_channels": 1, "hostapi": 0}
            for name in self._listed
        ]

    def InputStream(self, device, samplerate, callback, **_):
        if samplerate != 44_100 or self.busy:
            raise self.PortAudioError("PaErrorCode -9997")
        self.opened.append(self._listed[device])

        def start():
            # PortAudio uses its buffer again as soon as the callback returns.
            buffer = np.zeros((4410, 1), np.float32)
            for part in self.sound.reshape(-1, 4410, 1):
                buffer[:] = part
                callback(buffer, len(buffer), None, None)
            buffer[:] = 0

        return SimpleNamespace(start=start, close=lambda **_: None, active=True)


@pytest.fixture
def system(monkeypatch):
    monkeypatch.setitem(sys.modules, "sounddevice", system := FaultySystem())
    monkeypatch.setattr(module, "STALL_S", 0.01)
    monkeypatch.setattr(module, "RETRY_S", 0.01)
    return system


def notices(stream):
    return (item for item in stream if not isinstance(item, Block))


def test_sound_is_copied_at_the_devices_own_rate_and_resampled(system):
    stream = Microphone().stream(threading.Event())
    audio = np.concatenate([next(stream).audio for _ in range(10)])
    assert len(audio) == pytest.approx(RATE, abs=400)
    assert np.abs(np.fft.rfft(audio, RATE)).argmax() == 440


def test_a_stalled_microphone_is_reported_and_found_again_by_name(system):
    told = notices(Microphone("1").stream(threading.Event()))
    assert "USB" in next(told).message
    system.names, system.opened = ["Laptop"], []
    timer = threading.Timer(0.2, setattr, [system, "names", ["Laptop", "Webcam", "USB (hw:2,0)"]])
    timer.start()
    assert next(told) == Recovered() and system.opened == ["USB (hw:2,0)"]


def test_a_lost_default_microphone_gives_way_to_the_new_default(system):
    told = notices(Microphone().stream(threading.Event()))
    next(told)
    system.names = ["Webcam"]
    assert next(told) == Recovered() and system.opened[-1] == "Webcam"


def test_exact_zeros_are_noticed_once_and_say_what_to_allow(system):
    system.sound = np.concatenate([np.zeros(8 * 44_100), system.sound, np.zeros(8 * 44_100)])
    told = notices(Microphone().stream(threading.Event()))
    assert "Privacy" in next(told).message and next(told) == Recovered()
    assert "has stopped" in next(told).message


def test_no_microphone_and_a_busy_one_each_have_a_reason(system):
    system.busy = True
    with pytest.raises(FacilitatorError, match="would not open"):
        Microphone()
    system._listed = []
    with pytest.raises(FacilitatorError, match="No microphone was found"):
        Microphone()
