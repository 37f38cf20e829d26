"""`doctor --report`: what a bug report needs. It is built from what may be told, and never by deleting the rest."""

import os
import platform
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from importlib import metadata

from facilitator.advice.shapes import Finding
from facilitator.cli.settings import Settings
from facilitator.hearing.recognition.whisper import models

# Any other text in a setting could be somebody's name, a folder, a host or a key.
_OURS = {"model": models.NAMES, "llm": ("openai", "ollama", "local", "none")}


def lines(settings: Settings, findings: Iterable[Finding]) -> Iterator[str]:
    yield "Facilitator's report. It holds no talk, names or keys."
    system = platform.mac_ver()[0] or platform.win32_ver()[1] or " ".join(platform.libc_ver())
    yield f"System: {platform.system()} {system}, {platform.machine()}, {os.cpu_count()} processors"
    yield f"Python: {platform.python_implementation()} {platform.python_version()}"
    yield f"Packages: {', '.join(_packages())}"
    yield f"Settings: {', '.join(_changed(settings)) or 'the defaults'}"
    for finding in findings:
        yield f"{'ok' if finding.ok else 'MEND'}: {finding.name}{': ' if finding.public else ''}{finding.public}"


def _packages() -> Iterator[str]:
    names = ["facilitator"]
    with suppress(metadata.PackageNotFoundError):
        needed = (each for each in metadata.requires("facilitator") or () if "extra ==" not in each)
        names += [re.split(r"[^\w.-]", each)[0] for each in needed]
    for name in names:
        try:
            yield f"{name} {metadata.version(name)}"
        except metadata.PackageNotFoundError:
            yield f"{name} missing"


def _changed(settings: Settings) -> Iterator[str]:
    for name in sorted(settings.model_fields_set):
        value = getattr(settings, name)
        yield f"{name} {value if isinstance(value, int | float) or value in _OURS.get(name, ()) else 'is set'}"
