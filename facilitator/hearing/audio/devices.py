"""The microphones that the system lists, and which of them a user means."""

from dataclasses import dataclass
from typing import Any

from facilitator.errors import FacilitatorError
from facilitator.hearing.audio.portaudio import sounddevice
from facilitator.text import clean, listed

_MME_CHARS = 31


@dataclass(frozen=True)
class Device:
    number: int
    name: str
    rate: int
    channels: int
    default: bool
    host_api: int = 0
    """Windows lists one microphone several times, once for each of its sound systems."""


def devices() -> list[Device]:
    """Those that can record."""
    system = sounddevice()
    default = system.default.device[0]
    inputs = {number: it for number, it in enumerate(system.query_devices()) if it["max_input_channels"] > 0}
    names = {it["name"] for it in inputs.values()}
    return [
        Device(
            number,
            clean(_whole_name(it, names)),
            round(it["default_samplerate"]),
            it["max_input_channels"],
            number == default,
            it["hostapi"],
        )
        for number, it in inputs.items()
    ]


def _whole_name(device: dict[str, Any], names: set[str]) -> str:
    """MME, the default sound system of Windows, cuts names short. The others list the same devices in full."""
    name: str = device["name"]
    if len(name) != _MME_CHARS or sounddevice().query_hostapis(device["hostapi"])["name"] != "MME":
        return name
    longer = [each for each in names if each.startswith(name) and each != name]
    return longer[0] if len(longer) == 1 else name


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
    if len({device.name for device in found if device.host_api == found[0].host_api}) == 1:
        return found[0]
    problem = "More than one microphone is" if found else "No microphone is"
    choices = listed((f"{device.number} ({device.name})" for device in found or among), "or")
    raise FacilitatorError(f'{problem} called "{clean(wanted)}". Give --device one of: {choices}.')
