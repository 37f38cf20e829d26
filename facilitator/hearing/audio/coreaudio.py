"""Asks macOS which loudspeaker is the default. PortAudio knows only which it was when PortAudio started."""

import ctypes
import sys
from functools import cache

_FRAMEWORK = "/System/Library/Frameworks/CoreAudio.framework/CoreAudio"
_SYSTEM_OBJECT = 1
# An AudioObjectPropertyAddress: kAudioHardwarePropertyDefaultOutputDevice, the global scope, the main element.
_DEFAULT_OUTPUT = (int.from_bytes(b"dOut"), int.from_bytes(b"glob"), 0)


def default_output() -> int | None:
    """Its id. None on other systems, whose default device follows the user's choice by itself."""
    if not (library := _library()):
        return None
    address = (ctypes.c_uint32 * 3)(*_DEFAULT_OUTPUT)
    device = ctypes.c_uint32()
    size = ctypes.c_uint32(ctypes.sizeof(device))
    failed = library.AudioObjectGetPropertyData(
        _SYSTEM_OBJECT, address, 0, None, ctypes.pointer(size), ctypes.pointer(device)
    )
    return None if failed else device.value


@cache
def _library() -> ctypes.CDLL | None:
    try:
        return ctypes.CDLL(_FRAMEWORK) if sys.platform == "darwin" else None
    except OSError:
        return None
