"""Everything that a session can be saved as."""

import os
import secrets
import shutil
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Protocol

from facilitator.display import transcripts
from facilitator.display.chronicle import markdown, page
from facilitator.display.chronicle.chronicler import Chronicled
from facilitator.display.scripting import writer
from facilitator.display.scripting.sayings import Scripted
from facilitator.errors import FacilitatorError
from facilitator.session.storage.store import Store
from facilitator.text import clean, listed


class Exported(Chronicled, Scripted, Protocol):
    """A game, as far as the exports need it."""


FORMATS: dict[str, Callable[[Store, Mapping[str, Exported]], str]] = {
    "md": markdown.md,
    "html": page.html,
    "txt": lambda store, _: transcripts.txt(store),
    "srt": lambda store, _: transcripts.srt(store),
    "vtt": lambda store, _: transcripts.vtt(store),
    "script": writer.script,
}


def export(store: Store, to: str, games: Mapping[str, Exported]) -> str:
    if to not in FORMATS:
        raise FacilitatorError(f"There is no export called “{clean(to)}”. Choose {listed(FORMATS, 'or')}.")
    return FORMATS[to](store, games)


def save(text: str, path: Path) -> None:
    """A file that is there already is replaced whole, or not touched."""
    try:
        if path.exists() and not path.is_file():
            # A pipe or a device has nothing to lose, and must not be replaced.
            path.write_text(text, encoding="utf-8")
        else:
            _replace(path.resolve(), text)
    except OSError as error:
        raise FacilitatorError(f"Could not write {path}: {error.strerror}. Give another place.") from error


def _replace(path: Path, text: str) -> None:
    if existed := path.exists():
        # Renaming would get round a file that is read-only.
        path.open("ab").close()
    draft = path.with_name(f".export-{secrets.token_hex(4)}.partial")
    try:
        with draft.open("x", encoding="utf-8") as file:
            if existed:
                # Some memory sticks have no permissions to set.
                with suppress(OSError):
                    shutil.copymode(path, draft)
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()
