"""`doctor`: checks each part that an evening needs, and says how to mend it."""

import os
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from typing import Any

from facilitator import minilm
from facilitator.advice.service import Adviser
from facilitator.cli import settings as configuration
from facilitator.cli.output import tell, warn
from facilitator.cli.settings import Settings
from facilitator.errors import FacilitatorError
from facilitator.games import GAMES
from facilitator.hearing.audio import microphone, portaudio
from facilitator.hearing.audio.sound import RATE
from facilitator.hearing.recognition.whisper import models
from facilitator.language.glossing.glosser import reader_for
from facilitator.places import shipped

_QUIET_DB, _SILENT_DB, _CLIPPING_DB = -45.0, -90.0, -3.0
_ROOM_BYTES = 500_000_000
# A move should show within about a second of its last word.
_SLOW_S = 1.0


def doctor(flags: dict[str, Any]) -> None:
    settings = configuration.load(flags)
    if flags["fetch"]:
        models.fetch(settings.model, warn)
        with closing(Adviser(GAMES, settings.advice)) as adviser:
            adviser.fetch()
        tell("The models are on this machine. Playing needs no internet.")
        return
    faults = 0
    for name, ok, detail in _findings(settings):
        tell(f"{'ok' if ok else 'MEND'}: {name}: {detail}")
        faults += not ok
    sys.exit(bool(faults))


def _findings(settings: Settings) -> Iterator[tuple[str, bool, str]]:
    def tried(name: str, check: Callable[[Settings], str]) -> tuple[str, bool, str]:
        try:
            return name, True, check(settings)
        except FacilitatorError as error:
            return name, False, str(error)

    yield (audio := tried("PortAudio", _portaudio))
    if audio[1]:
        yield tried("Microphone", _microphone)
    yield (model := tried("Speech model", _model))
    if model[1]:
        yield tried("Recognition", _recognition)
    yield tried("Reader", _reader)
    yield tried("Sessions", _sessions)
    try:
        with closing(Adviser(GAMES, settings.advice)) as adviser:
            yield from ((finding.name, finding.ok, finding.detail) for finding in adviser.check())
    except FacilitatorError as error:
        yield "Language model", False, str(error)


def _portaudio(settings: Settings) -> str:
    return str(portaudio.sounddevice().get_portaudio_version()[1])


def _microphone(settings: Settings) -> str:
    chosen = microphone.Microphone(settings.device)
    warn("Say something…")
    loudest = chosen.loudest_db(3.0)
    others = "; ".join(f"{device.number} {device.name}" for device in microphone.devices())
    choose = f"Choose another with --device: {others}."
    if loudest < _SILENT_DB:
        raise FacilitatorError(f"{chosen.name} gives only silence. Unmute it, and let this terminal use it. {choose}")
    if loudest < _QUIET_DB:
        raise FacilitatorError(f"{chosen.name} is faint ({loudest:.0f} dB). Speak up, or raise its volume. {choose}")
    if loudest > _CLIPPING_DB:
        raise FacilitatorError(f"{chosen.name} is so loud that it distorts. Lower its input volume.")
    return f"{chosen.name}, peaking at {loudest:.0f} dB. {choose}"


def _model(settings: Settings) -> str:
    if not models.is_cached(settings.model):
        raise FacilitatorError(f"“{settings.model}” is not here yet. While online, run: facilitator doctor --fetch")
    return f"“{settings.model}” is in {models.fetch(settings.model)}."


def _recognition(settings: Settings) -> str:
    from facilitator.hearing.audio.recording import read_audio
    from facilitator.hearing.recognition.recogniser import Recogniser
    from facilitator.language.reading.expectation import grammar_for

    recogniser = Recogniser.load(settings.model, warn)
    audio, grammar = read_audio(shipped("fixtures/demo/check.ogg")), grammar_for(None, GAMES)
    recogniser.recognise(audio, grammar)
    began = time.perf_counter()
    text = recogniser.recognise(audio, grammar).text
    took_s = time.perf_counter() - began
    found = f"{len(audio) / RATE:.1f} s of speech took {took_s:.2f} s"
    said = shipped("fixtures/demo/check.txt").read_text(encoding="utf-8").strip()
    if said.split()[-1].lower() not in text.lower():
        raise FacilitatorError(f"It heard “{text}” for “{said}”. Try --model base.")
    if took_s > _SLOW_S:
        raise FacilitatorError(f"{found}, so moves will lag. Close other programs, plug in, or try --model tiny.")
    return f"{found}."


def _reader(settings: Settings) -> str:
    if not reader_for(GAMES, None):
        raise FacilitatorError(minilm.UNFETCHED)
    return "Moves are understood in your own words."


def _sessions(settings: Settings) -> str:
    existing = next(folder for folder in (settings.shelf, *settings.shelf.absolute().parents) if folder.exists())
    if not os.access(existing, os.W_OK):
        raise FacilitatorError(f"{existing} cannot be written to. Set FACILITATOR_SESSIONS to another folder.")
    free = shutil.disk_usage(existing).free
    if free < _ROOM_BYTES:
        raise FacilitatorError(f"Only {free / 1e6:.0f} MB are free for {settings.shelf}. Make some room.")
    return f"{settings.shelf}, with {free / 1e9:.0f} GB free."
