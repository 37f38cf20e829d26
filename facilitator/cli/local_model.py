"""Getting the local language model: when it is asked for, and by an offer on the first run at a microphone."""

from contextlib import suppress
from pathlib import Path

import typer

from facilitator.advice.local import files
from facilitator.cli.output import warn
from facilitator.cli.settings import Settings, settings_file
from facilitator.errors import FacilitatorError

_OFFER = (
    "A small language model can run on this laptop, for better suggestions and genre checks. Nothing that you say "
    f"leaves it. It is a download of {files.KNOWN[files.DEFAULT][1]} GB, once, and takes about 3 GB of memory."
)


def fetch(settings: Settings) -> None:
    """If the settings ask for it."""
    if settings.advice.is_local:
        files.fetch(settings.llm_model or files.DEFAULT, warn)


def offered(settings: Settings, can_ask: bool) -> Settings:
    """For an evening at a microphone. The answer is remembered, and any `llm` setting overrides it."""
    if settings.llm is not None or not _is_wanted(can_ask):
        return settings
    with_it = _with_it(settings)
    try:
        fetch(with_it)
    except FacilitatorError as error:
        warn(f"{error} The built-in adviser answers tonight.")
        return settings
    return with_it


def remembered(settings: Settings) -> Settings:
    """As an evening at a microphone would have them."""
    return _with_it(settings) if settings.llm is None and _is_wanted(can_ask=False) else settings


def _with_it(settings: Settings) -> Settings:
    return settings.model_copy(update={"llm": "local", "llm_model": None})


def _answer_file() -> Path:
    return settings_file().with_name("local-model.txt")


def _is_wanted(can_ask: bool) -> bool:
    with suppress(OSError):
        return _answer_file().read_bytes().strip() == b"yes"
    if not can_ask:
        return False
    warn(_OFFER)
    wanted = typer.confirm("Fetch it now?", default=False, err=True)
    # If it cannot be kept, the question only comes again.
    with suppress(OSError):
        _answer_file().parent.mkdir(parents=True, exist_ok=True)
        _answer_file().write_text("yes" if wanted else "no", encoding="utf-8")
    warn("To play without it, give --llm none." if wanted else "To try it another time, give --llm local.")
    return wanted
