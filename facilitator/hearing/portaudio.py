"""The one way to the sound devices."""

import threading
from typing import Any

from facilitator.errors import FacilitatorError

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
