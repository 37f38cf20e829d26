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
from facilitator.advice.shapes import Finding
from facilitator.cli import local_model, report
from facilitator.cli import settings as configuration
from facilitator.cli.awake import kept_awake
from facilitator.cli.output import tell, warn
from facilitator.cli.settings import Settings
from facilitator.errors import FacilitatorError
from facilitator.games import GAMES
from facilitator.hearing.audio import microphone, portaudio
from facilitator.hearing.audio.devices import devices
from facilitator.hearing.audio.sound import RATE
from facilitator.hearing.recognition.whisper import choice, models
from facilitator.language.glossing import network
from facilitator.language.glossing.features import line_of
from facilitator.places import shipped

_QUIET_DB, _SILENT_DB, _CLIPPING_DB = -45.0, -90.0, -3.0
_ROOM_BYTES = 500_000_000
# A move should show within about a second of its last word.
_SLOW_S = 1.0
_TRIAL_LINE = "Hang on, I think that it is my turn now."


class _Amiss(FacilitatorError):
    """Its cause names nobody and nothing, so that a report can hold it. The rest may."""

    def __init__(self, cause: str, rest: str = "") -> None:
        super().__init__(f"{cause} {rest}".strip())
        self.cause = cause


Check = Callable[[Settings], tuple[str, str]]
"""Gives what a report may hold, and the rest."""


def doctor(flags: dict[str, Any]) -> None:
    settings = local_model.remembered(configuration.load(flags))
    if flags["fetch"]:
        choice.fetch(settings.model, warn)
        with closing(Adviser(GAMES, settings.advice)) as adviser:
            adviser.fetch()
        local_model.fetch(settings)
        (warn if flags["report"] else tell)("The models are on this machine. Playing needs no internet.")
        if not flags["report"]:
            return
    found = []
    for finding in _findings(settings):
        found.append(finding)
        if not flags["report"]:
            tell(f"{'ok' if finding.ok else 'MEND'}: {finding.name}: {finding.detail}")
    if flags["report"]:
        for line in report.lines(settings, found):
            tell(line)
    sys.exit(not all(finding.ok for finding in found))


def _findings(settings: Settings) -> Iterator[Finding]:
    def tried(name: str, check: Check) -> Finding:
        try:
            public, rest = check(settings)
        except Exception as error:  # A library that will not load is just what the doctor is called for.
            return _fault(name, error)
        return Finding(name=name, ok=True, detail=f"{public} {rest}".strip(), public=public)

    yield (audio := tried("PortAudio", _portaudio))
    if audio.ok:
        yield tried("Microphone", _microphone)
    yield (model := tried("Speech model", _model))
    if model.ok:
        yield tried("Recognition", _recognition)
    yield tried("Reader", _reader)
    yield tried("Staying awake", _awake)
    yield tried("Sessions", _sessions)
    try:
        with closing(Adviser(GAMES, settings.advice)) as adviser:
            yield from adviser.check()
    except Exception as error:
        yield _fault("Language model", error)


def _fault(name: str, error: Exception) -> Finding:
    root = error.__cause__ or error
    codes = [str(each) for each in root.args if isinstance(each, int)]
    public = error.cause if isinstance(error, _Amiss) else " ".join([type(root).__name__, *codes])
    unforeseen = f"{type(error).__name__}: {error}. Install Facilitator again, or report it with: doctor --report"
    detail = str(error) if isinstance(error, FacilitatorError) else unforeseen
    return Finding(name=name, ok=False, detail=detail, public=public)


def _portaudio(settings: Settings) -> tuple[str, str]:
    return str(portaudio.sounddevice().get_portaudio_version()[1]), ""


def _microphone(settings: Settings) -> tuple[str, str]:
    if not (present := devices()):
        raise _Amiss("No microphone was found.", "Plug one in, and check the system's sound settings.")
    chosen = microphone.Microphone(settings.device)
    warn("Say something…")
    loudest = chosen.loudest_db(3.0)
    others = "; ".join(f"{device.number} {device.name}" for device in present)
    which = f"It is {chosen.name}. Choose another with --device: {others}."
    if loudest < _SILENT_DB:
        raise _Amiss("It gives only silence.", f"Unmute it, and let this terminal use it. {which}")
    if loudest < _QUIET_DB:
        raise _Amiss(f"It is faint ({loudest:.0f} dB).", f"Speak up, or raise its volume. {which}")
    if loudest > _CLIPPING_DB:
        raise _Amiss("It is so loud that it distorts.", f"Lower its input volume. {which}")
    return f"It peaks at {loudest:.0f} dB.", which


def _model(settings: Settings) -> tuple[str, str]:
    if not models.is_cached(settings.model):
        raise _Amiss("It is not here yet.", f"To get “{settings.model}”, run while online: facilitator doctor --fetch")
    return "It is here.", f"“{settings.model}” is in {models.fetch(settings.model)}."


def _recognition(settings: Settings) -> tuple[str, str]:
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
        raise _Amiss("It misheard the test clip.", f"It heard “{text}” for “{said}”. Try --model base.")
    if took_s > _SLOW_S:
        raise _Amiss(f"{found}, so moves will lag.", "Close other programs, plug in, or try --model tiny.")
    return f"{found}.", ""


def _reader(settings: Settings) -> tuple[str, str]:
    if not minilm.load():
        raise _Amiss(minilm.UNFETCHED)
    took_s = 0.0
    for game in GAMES.values():
        if not (trained := network.load(game.dialect.sentences)):
            raise _Amiss(f"The weights for {game.dialect.wording.title} are missing.", "Install Facilitator again.")
        line = line_of(_TRIAL_LINE, dict(trained.card.lists))
        began = time.perf_counter()
        trained.scores(line)
        took_s = max(took_s, time.perf_counter() - began)
    return f"Moves are understood in your own words. A line took {took_s * 1000:.0f} ms.", ""


def _awake(settings: Settings) -> tuple[str, str]:
    if not settings.stay_awake:
        return "It is turned off, so this machine may sleep during a game.", ""
    with kept_awake() as shortfall:
        if shortfall:
            raise _Amiss(shortfall)
    return "This machine and its screen stay on during a game.", "Leave the lid open."


def _sessions(settings: Settings) -> tuple[str, str]:
    existing = next(folder for folder in (settings.shelf, *settings.shelf.absolute().parents) if folder.exists())
    if not os.access(existing, os.W_OK):
        raise _Amiss("Their folder cannot be written to.", f"Set FACILITATOR_SESSIONS to another than {existing}.")
    free = shutil.disk_usage(existing).free
    if free < _ROOM_BYTES:
        raise _Amiss(f"Only {free / 1e6:.0f} MB are free.", f"Make some room for {settings.shelf}.")
    return f"{free / 1e9:.0f} GB are free.", f"They are kept in {settings.shelf}."
