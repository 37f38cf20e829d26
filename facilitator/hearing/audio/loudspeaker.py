"""Plays through the system's default loudspeaker, and follows it when it changes."""

import threading
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext

from facilitator.errors import FacilitatorError
from facilitator.hearing.audio import coreaudio
from facilitator.hearing.audio.portaudio import IN_USE, LISTING, look_again, sounddevice
from facilitator.hearing.audio.sound import RATE, Audio

During = Callable[[], AbstractContextManager[None]]


def play(audio: Audio, stop: threading.Event, during: During = nullcontext) -> None:
    """Returns when it has been played, or soon after `stop` is set."""
    failure = sounddevice().PortAudioError
    with IN_USE:
        try:
            if coreaudio.default_output() != LISTING.default_output:
                look_again()
            try:
                _write(audio, stop, during)
            except failure:
                # Looking again interrupts the microphone, so a machine with no loudspeaker must not do it each time.
                if LISTING.loudspeaker_failed:
                    raise
                LISTING.loudspeaker_failed = True
                look_again()
                _write(audio, stop, during)
            LISTING.loudspeaker_failed = False
        except failure as error:
            raise FacilitatorError(f"No loudspeaker would open ({error}). Check the sound settings.") from error


def _write(audio: Audio, stop: threading.Event, during: During) -> None:
    import soxr

    system = sounddevice()
    rate = round(system.query_devices(kind="output")["default_samplerate"])
    samples, step = soxr.resample(audio, RATE, rate), rate // 10
    # Leaving the stream waits for its last sound, so it must be left first.
    with during(), system.OutputStream(rate, channels=1, dtype="float32") as stream:
        for start in range(0, len(samples), step):
            if not stop.is_set():
                stream.write(samples[start : start + step])
