"""Everything that a session can be saved as."""

from collections.abc import Callable

from facilitator.display import transcripts
from facilitator.display.chronicle import markdown, page
from facilitator.display.scripting import writer
from facilitator.errors import FacilitatorError
from facilitator.session.storage.store import Store
from facilitator.text import clean, listed

FORMATS: dict[str, Callable[[Store], str]] = {
    "md": markdown.md,
    "html": page.html,
    "txt": transcripts.txt,
    "srt": transcripts.srt,
    "vtt": transcripts.vtt,
    "script": writer.script,
}


def export(store: Store, to: str) -> str:
    if to not in FORMATS:
        raise FacilitatorError(f"There is no export called “{clean(to)}”. Choose {listed(FORMATS, 'or')}.")
    return FORMATS[to](store)
