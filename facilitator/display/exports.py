"""Everything that a session can be saved as."""

from collections.abc import Callable

from facilitator.display import transcripts
from facilitator.errors import FacilitatorError
from facilitator.session.store import Store
from facilitator.text import clean, listed

FORMATS: dict[str, Callable[[Store], str]] = {
    "txt": transcripts.txt,
    "srt": transcripts.srt,
    "vtt": transcripts.vtt,
}


def export(store: Store, to: str) -> str:
    if to not in FORMATS:
        raise FacilitatorError(f"There is no export called “{clean(to)}”. Choose {listed(FORMATS, 'or')}.")
    return FORMATS[to](store)
