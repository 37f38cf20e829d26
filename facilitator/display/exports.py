"""Everything that a session can be saved as."""

from collections.abc import Callable, Mapping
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
