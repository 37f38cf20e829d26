"""The one way to the sound devices."""

import threading
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from typing import Any

from facilitator.errors import FacilitatorError
from facilitator.hearing.audio.sound import RATE, Audio

IN_USE = threading.RLock()
"""Held while playing, since looking for devices again closes every stream under its owner's feet."""


def sounddevice() -> Any:
    try:
        import sounddevice
    except OSError as error:
        raise FacilitatorError(
            "PortAudio is missing, so there is no microphone or loudspeaker. Install it "
            "(Debian and Ubuntu: sudo apt install libportaudio2; Fedora and Arch: portaudio)."
        ) from error
    except Exception as error:  # It starts PortAudio as it is imported.
        raise FacilitatorError(f"The sound system would not start ({error}). Check that it is running.") from error
    return sounddevice


def look_again() -> None:
    """PortAudio lists the devices only as it starts, and sounddevice has no public way to restart it."""
    devices = sounddevice()
    with IN_USE:
        if devices._initialized:
            devices._terminate()
        devices._initialize()


def play(audio: Audio, stop: threading.Event, during: Callable[[], AbstractContextManager[None]] = nullcontext) -> None:
    """Returns when the default loudspeaker has played it, or soon after `stop` is set."""
    import soxr

    devices = sounddevice()
    with IN_USE:
        try:
            rate = round(devices.query_devices(kind="output")["default_samplerate"])
            samples, step = soxr.resample(audio, RATE, rate), rate // 10
            # Leaving the stream waits for its last sound, so it must be left first.
            with during(), devices.OutputStream(rate, channels=1, dtype="float32") as stream:
                for start in range(0, len(samples), step):
                    if not stop.is_set():
                        stream.write(samples[start : start + step])
        except devices.PortAudioError as error:
            raise FacilitatorError(f"No loudspeaker would open ({error}). Check the sound settings.") from error
