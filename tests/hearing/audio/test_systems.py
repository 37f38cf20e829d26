"""Windows and macOS, which cannot be run here, as PortAudio and Core Audio describe them."""

import sys
import threading
from contextlib import nullcontext
from types import SimpleNamespace

import numpy as np
import pytest

from facilitator.errors import FacilitatorError
from facilitator.hearing.audio import coreaudio, microphone
from facilitator.hearing.audio.devices import choose, devices
from facilitator.hearing.audio.loudspeaker import play
from facilitator.hearing.audio.microphone import Microphone
from facilitator.hearing.audio.portaudio import LISTING
from facilitator.hearing.audio.sources import Block, Gap
from facilitator.session.loop import Loop
from tests.tables import table

ARRAY = "Microphone Array (Realtek(R) Audio)"
TONE = np.zeros(160, np.float32)


class PortAudioError(Exception):
    pass


class System:
    """Stands in for sounddevice. Like it, it knows only the devices that were there when it last started."""

    PortAudioError = PortAudioError
    default = SimpleNamespace(device=(0, 0))
    _initialized = 1

    def __init__(self):
        self.inputs, self.outputs = [("Laptop", 0)], ["Speakers"]
        self.error, self.overflows = None, [False]
        self.open, self.played, self.starts = [], [], 0
        self._initialize()

    def _initialize(self):
        self._inputs, self._output = list(self.inputs), next(iter(self.outputs), None)
        self.starts += 1

    def _terminate(self):
        assert not self.open, "the streams would be freed under their owners"

    def query_hostapis(self, index):
        return {"name": ("MME", "Windows WASAPI", "Windows WDM-KS")[index]}

    def query_devices(self, kind=None):
        rate = {"default_samplerate": 16_000.0}
        listed = [{**rate, "name": name, "hostapi": api, "max_input_channels": 1} for name, api in self._inputs]
        return rate if kind else listed

    def OutputStream(self, *_, **__):
        if self._output not in self.outputs:
            raise PortAudioError("Internal PortAudio error", -9986)
        return nullcontext(SimpleNamespace(write=lambda _: self.played.append(self._output)))

    def InputStream(self, device, callback, **_):
        def start():
            for overflow in self.overflows:
                callback(np.ones((16_000, 1), np.float32), 16_000, None, SimpleNamespace(input_overflow=overflow))

        if self.error:
            raise self.error
        self.open.append(name := self._inputs[device][0])
        return SimpleNamespace(start=start, close=lambda **_: self.open.remove(name))


@pytest.fixture
def system(monkeypatch):
    monkeypatch.setitem(sys.modules, "sounddevice", system := System())
    for name, value in (("default_output", None), ("loudspeaker_failed", False), ("closers", set())):
        monkeypatch.setattr(LISTING, name, value)
    monkeypatch.setattr(coreaudio, "_library", lambda: None)
    return system


def listing(system, *inputs):
    system.inputs = inputs
    system._initialize()
    return devices()


@pytest.mark.parametrize("wanted", [None, ARRAY, ARRAY[:31], "realtek", "(R) Audio)"])
def test_a_name_that_mme_cut_short_is_still_one_microphone(system, wanted):
    listed = listing(system, (ARRAY[:31], 0), (ARRAY, 1), ("Microphone Array (Realtek HD Audio Mic input)", 2))
    assert (choose(wanted, listed).number, choose(wanted, listed).name) == (0, ARRAY)


def test_two_microphones_that_are_cut_alike_are_not_mixed_up(system):
    listed = listing(system, (ARRAY[:31], 0), (ARRAY[:31], 0), (ARRAY, 1), (f"{ARRAY} 2", 1))
    assert listed[0].name == ARRAY[:31] and choose(f"{ARRAY} 2", listed).number == 3


@pytest.mark.parametrize(
    ("platform", "code", "remedy"),
    [("win32", -9999, "Privacy"), ("win32", -9985, "Close other"), ("linux", -9999, "Close other")],
)
def test_a_microphone_that_windows_denies_gets_its_own_remedy(system, monkeypatch, platform, code, remedy):
    monkeypatch.setattr(microphone, "sys", SimpleNamespace(platform=platform))
    system.error = PortAudioError("Error opening InputStream", code, (0, 1, "Undefined external error."))
    with pytest.raises(FacilitatorError, match=remedy):
        Microphone()


def test_lost_sound_is_told_once_a_minute_but_not_at_the_start(system):
    system.overflows = [True, False] + [True] * 70
    stream = Microphone().stream(threading.Event())
    assert [at for at in range(74) if isinstance(next(stream), Gap)] == [2, 63]


def test_lost_sound_is_a_note_and_listening_goes_on():
    with Loop(table()) as loop:
        ears = loop.screen.ears
        loop.hear(Gap(microphone.OVERFLOW))
    assert microphone.OVERFLOW in loop.screen.notes and loop.screen.ears == ears


def test_a_loudspeaker_that_has_gone_gives_way_to_the_next_and_the_microphone_comes_back(system):
    stream = Microphone("Laptop").stream(threading.Event())
    next(stream)
    system.inputs, system.outputs = [("Headset", 0), ("Laptop", 0)], ["Headset"]
    play(TONE, threading.Event())
    assert system.played == ["Headset"]
    assert next(stream) == Gap(microphone.INTERRUPTED) and isinstance(next(stream), Block)
    assert system.open == ["Laptop"]


def test_a_new_default_on_a_mac_is_followed_though_the_old_one_is_still_there(system, monkeypatch):
    def get_property(of, address, qualifier_size, qualifier, size, data):
        assert (of, list(address), size[0]) == (1, [0x644F7574, 0x676C6F62, 0], 4)
        data[0] = {"Speakers": 73, "Headphones": 88}[system.outputs[0]]
        return 0

    monkeypatch.setattr(coreaudio, "_library", lambda: SimpleNamespace(AudioObjectGetPropertyData=get_property))
    monkeypatch.setattr(LISTING, "default_output", 73)
    play(TONE, threading.Event())
    system.outputs = ["Headphones", "Speakers"]
    for _ in range(2):
        play(TONE, threading.Event())
    assert (system.played, system.starts) == (["Speakers", "Headphones", "Headphones"], 2)


def test_having_no_loudspeaker_does_not_keep_interrupting_the_microphone(system):
    system.outputs = []
    for _ in range(3):
        with pytest.raises(FacilitatorError, match="No loudspeaker"):
            play(TONE, threading.Event())
    assert system.starts == 2
