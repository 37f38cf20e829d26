"""A microphone that says when it has failed, and comes back by itself."""

import math
import queue
import sys
import time
from collections.abc import Iterator
from threading import Event
from typing import Any

import numpy as np

from facilitator.errors import FacilitatorError
from facilitator.hearing.audio.devices import Device, choose, devices
from facilitator.hearing.audio.portaudio import IN_USE, LISTING, look_again, sounddevice
from facilitator.hearing.audio.sound import FRAME_S, RATE, SILENT_DB, Audio, decibels
from facilitator.hearing.audio.sources import Block, Gap, Recovered, Trouble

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
OVERFLOW = (
    "Some sound was lost, because this machine was too busy. Say it again if a move was missed. "
    "If it keeps happening, close other programs, or plug the laptop in."
)
INTERRUPTED = "The loudspeaker changed, and listening paused for a moment. Say it again if a move was missed."
OVERFLOW_TOLD_EVERY_S = 60.0
_SETTLING_S = 0.5
"""Many drivers report an overflow as they start."""
_HOST_ERROR = -9999


class Microphone:
    def __init__(self, device: str | None = None) -> None:
        with IN_USE:
            self._device, self._listing = choose(device, devices()), LISTING.number
            _Capture(self._device).close()
        self.name = self._device.name
        self._named = bool(device)

    def stream(self, stop: Event) -> Iterator[Block | Gap | Trouble | Recovered]:
        lost = False
        while not stop.is_set():
            if capture := self._open(again=lost):
                try:
                    for item in _watched(capture.blocks(stop)):
                        if lost:
                            lost = False
                            yield Recovered()
                        yield item
                    if capture.closed:
                        # By `look_again`, for the loudspeaker's sake. Nothing is wrong with the microphone.
                        yield Gap(INTERRUPTED)
                        continue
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
            for block in (each for each in capture.blocks(Event()) if isinstance(each, Block)):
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
            with IN_USE:
                if again:
                    look_again()
                if self._listing != LISTING.number:
                    # Numbers change as devices come and go. One that was asked for is never swapped for another.
                    present = devices()
                    same = [device for device in present if _stem(device.name) == _stem(self.name)]
                    self._device, self._listing = choose(None, same if same or self._named else present), LISTING.number
                    self.name = self._device.name
                return _Capture(self._device)
        except (FacilitatorError, sounddevice().PortAudioError):
            return None


def _stem(name: str) -> str:
    """ALSA ends a name with the card's number, which changes when it is plugged in again."""
    return name.partition(" (hw:")[0]


def _watched(blocks: Iterator[Block | Gap]) -> Iterator[Block | Gap | Trouble | Recovered]:
    """Notices exact zeros, which is all that macOS gives when permission is missing."""
    allowed_s, zeros_s, told = ZEROS_AT_FIRST_S, 0.0, False
    for block in blocks:
        if isinstance(block, Gap):
            yield block
            continue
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
        self._queue: queue.SimpleQueue[tuple[Audio, float, bool]] = queue.SimpleQueue()
        self.closed = False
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
                LISTING.closers.add(self.close)
                try:
                    self._stream.start()
                except system.PortAudioError:
                    self.close()
                    raise
        except system.PortAudioError as error:
            raise FacilitatorError(
                f'The microphone "{device.name}" would not open ({error}). {_remedy(error)}'
            ) from error

    def _copy(self, samples: Audio, frames: int, times: object, status: Any) -> None:
        # Anything slow here loses sound, and any exception ends the capture without a word.
        self._queue.put((samples.copy(), time.monotonic(), bool(status and status.input_overflow)))

    def blocks(self, stop: Event) -> Iterator[Block | Gap]:
        """Ends when the sound does: a stalled stream can still call itself active."""
        import soxr

        # The default quality holds back several times as much sound.
        resampler = soxr.ResampleStream(self._rate, RATE, 1, quality="LQ")
        deadline, heard_s, told_s = time.monotonic() + START_S, 0.0, -math.inf
        while not stop.is_set():
            try:
                samples, captured, overflowed = self._queue.get(timeout=0.1)
            except queue.Empty:
                if self.closed or time.monotonic() > deadline:
                    return
                continue
            if overflowed and heard_s >= max(_SETTLING_S, told_s + OVERFLOW_TOLD_EVERY_S):
                told_s = heard_s
                yield Gap(OVERFLOW)
            heard_s += len(samples) / self._rate
            yield Block(resampler.resample_chunk(np.nan_to_num(samples.mean(axis=1))), captured)
            deadline = time.monotonic() + STALL_S

    def close(self) -> None:
        with IN_USE:
            LISTING.closers.discard(self.close)
            if not self.closed:
                self.closed = True
                self._stream.close(ignore_errors=True)


def _remedy(error: Exception) -> str:
    # Windows gives no better error than this when its privacy settings forbid the microphone.
    if sys.platform == "win32" and _HOST_ERROR in error.args[1:2]:
        return (
            "Windows may be denying it: in Settings, Privacy & security, Microphone, turn on microphone access "
            "and let desktop apps use it. An antivirus program can block it too."
        )
    return "Close other programs that use it, or choose another with --device."
