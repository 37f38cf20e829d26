"""A microphone that says when it has failed, and comes back by itself."""

import queue
import time
from collections.abc import Iterator
from dataclasses import dataclass
from threading import Event
from typing import Any

import numpy as np

from facilitator.errors import FacilitatorError
from facilitator.hearing.audio.portaudio import IN_USE, look_again, sounddevice
from facilitator.hearing.audio.sound import FRAME_S, RATE, SILENT_DB, Audio, decibels
from facilitator.hearing.audio.sources import Block, Recovered, Trouble
from facilitator.text import clean, listed

STALL_S = 1.0
START_S = 3.0
"""A Bluetooth headset takes a while to send its first sound."""
RETRY_S = 1.0
ZEROS_AT_FIRST_S = 3.0
ZEROS_LATER_S = 60.0
"""Some microphones give exact zeros between words, so one that has worked is given longer."""
NO_SOUND = (
    "The microphone gives no sound at all. Check that it is not muted, and that this terminal may use it "
    "(macOS: System Settings, Privacy & Security, Microphone; Windows: Settings, Privacy, Microphone)."
)


@dataclass(frozen=True)
class Device:
    number: int
    name: str
    rate: int
    channels: int
    default: bool


def devices() -> list[Device]:
    """Those that can record."""
    system = sounddevice()
    default = system.default.device[0]
    return [
        Device(number, clean(it["name"]), round(it["default_samplerate"]), it["max_input_channels"], number == default)
        for number, it in enumerate(system.query_devices())
        if it["max_input_channels"] > 0
    ]


def choose(wanted: str | None, among: list[Device]) -> Device:
    """By number, by name, or by part of a name."""
    if not among:
        raise FacilitatorError("No microphone was found. Plug one in, and check the system's sound settings.")
    if not wanted:
        return next((device for device in among if device.default), among[0])
    key = wanted.strip().casefold()
    found = [device for device in among if key in (str(device.number), device.name.casefold())]
    if not found and not key.isdigit():
        found = [device for device in among if key in device.name.casefold()]
    # Windows lists one microphone several times, once for each of its sound systems.
    if len({device.name for device in found}) == 1:
        return found[0]
    problem = "More than one microphone is" if found else "No microphone is"
    choices = listed((f"{device.number} ({device.name})" for device in found or among), "or")
    raise FacilitatorError(f'{problem} called "{clean(wanted)}". Give --device one of: {choices}.')


class Microphone:
    def __init__(self, device: str | None = None) -> None:
        self._device = choose(device, devices())
        self.name = self._device.name
        self._named = bool(device)
        _Capture(self._device).close()

    def stream(self, stop: Event) -> Iterator[Block | Trouble | Recovered]:
        lost = False
        while not stop.is_set():
            if capture := self._open(again=lost):
                try:
                    for item in _watched(capture.blocks(stop)):
                        if lost:
                            lost = False
                            yield Recovered()
                        yield item
                    # Said before closing, which can hang on a dead device.
                    if not lost and not stop.is_set():
                        lost = True
                        yield self._lost()
                finally:
                    capture.close()
            elif not lost:
                lost = True
                yield self._lost()
            stop.wait(RETRY_S)

    def loudest_db(self, seconds: float = 2.0) -> float:
        """Listens for a moment. Full scale is 0, and no sound at all is `SILENT_DB`."""
        capture, loudest, samples = _Capture(self._device), SILENT_DB, 0
        try:
            for block in capture.blocks(Event()):
                loudest, samples = max(loudest, decibels(block.audio)), samples + len(block.audio)
                if samples >= seconds * RATE:
                    break
        finally:
            capture.close()
        return loudest

    def _lost(self) -> Trouble:
        return Trouble(f'The microphone "{self.name}" has stopped. Plug it in again; typing still works.')

    def _open(self, again: bool) -> "_Capture | None":
        try:
            if again:
                look_again()
                # Numbers change as devices come and go. One that was asked for is never swapped for another.
                present = devices()
                same = [device for device in present if _stem(device.name) == _stem(self.name)]
                self._device = choose(None, same if same or self._named else present)
                self.name = self._device.name
            return _Capture(self._device)
        except (FacilitatorError, sounddevice().PortAudioError):
            return None


def _stem(name: str) -> str:
    """ALSA ends a name with the card's number, which changes when it is plugged in again."""
    return name.partition(" (hw:")[0]


def _watched(blocks: Iterator[Block]) -> Iterator[Block | Trouble | Recovered]:
    """Notices exact zeros, which is all that macOS gives when permission is missing."""
    allowed_s, zeros_s, told = ZEROS_AT_FIRST_S, 0.0, False
    for block in blocks:
        if block.audio.any():
            if told:
                yield Recovered()
            allowed_s, zeros_s, told = ZEROS_LATER_S, 0.0, False
        else:
            zeros_s += len(block.audio) / RATE
            if zeros_s >= allowed_s and not told:
                told = True
                yield Trouble(NO_SOUND)
        yield block


class _Capture:
    """One open stream, at the device's own rate, since many refuse 16 kHz."""

    def __init__(self, device: Device) -> None:
        self._rate = device.rate
        self._queue: queue.SimpleQueue[tuple[Audio, float]] = queue.SimpleQueue()
        system = sounddevice()
        try:
            with IN_USE:
                self._stream = system.InputStream(
                    device=device.number,
                    samplerate=device.rate,
                    # A two-input interface may have its microphone on either.
                    channels=min(2, device.channels),
                    dtype="float32",
                    blocksize=round(device.rate * FRAME_S),
                    callback=self._copy,
                )
                try:
                    self._stream.start()
                except system.PortAudioError:
                    self.close()
                    raise
        except system.PortAudioError as error:
            raise FacilitatorError(
                f'The microphone "{device.name}" would not open ({error}). '
                "Close other programs that use it, or choose another with --device."
            ) from error

    def _copy(self, samples: Audio, *_: Any) -> None:
        # Anything slow here loses sound, and any exception ends the capture without a word.
        self._queue.put((samples.copy(), time.monotonic()))

    def blocks(self, stop: Event) -> Iterator[Block]:
        """Ends when the sound does: a stalled stream can still call itself active."""
        import soxr

        # The default quality holds back several times as much sound.
        resampler = soxr.ResampleStream(self._rate, RATE, 1, quality="LQ")
        deadline = time.monotonic() + START_S
        while not stop.is_set():
            try:
                samples, captured = self._queue.get(timeout=0.1)
            except queue.Empty:
                if time.monotonic() > deadline:
                    return
                continue
            yield Block(resampler.resample_chunk(np.nan_to_num(samples.mean(axis=1))), captured)
            deadline = time.monotonic() + STALL_S

    def close(self) -> None:
        with IN_USE:
            self._stream.close(ignore_errors=True)
