"""The one way to the sound devices."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from facilitator.errors import FacilitatorError
from facilitator.hearing.audio import coreaudio

IN_USE = threading.RLock()
"""Held while playing, since looking for devices again closes every stream under its owner's feet."""


@dataclass
class Listing:
    """PortAudio lists the devices only as it starts. This is what goes with that list, and `IN_USE` guards it."""

    number: int = 0
    """Rises with each new list, in which the devices may have other numbers."""
    default_output: int | None = field(default_factory=coreaudio.default_output)
    loudspeaker_failed: bool = False
    closers: set[Callable[[], None]] = field(default_factory=set)
    """One for each open microphone. Closing a stream after PortAudio has freed it can crash the process."""


LISTING = Listing()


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
    """Restarts PortAudio, for which sounddevice has no public way."""
    devices = sounddevice()
    with IN_USE:
        for close in list(LISTING.closers):
            close()
        LISTING.number += 1
        if devices._initialized:
            devices._terminate()
        devices._initialize()
        LISTING.default_output = coreaudio.default_output()
