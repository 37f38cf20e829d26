"""The story that is left in a session's folder. Any erasure removes it, and so does deleting the session."""

from pathlib import Path

from facilitator.display.story.pages import PAGES
from facilitator.display.story.summaries import Summaries
from facilitator.display.story.tale import Tale
from facilitator.session.storage import lines_file
from facilitator.session.storage.folder import STORIES


def write(folder: Path, tale: Tale, summaries: Summaries) -> Path:
    """Returns the path of the page."""
    summaries.save(tale)
    for to, name in STORIES.items():
        lines_file.replace(folder / name, PAGES[to](tale, summaries).encode())
    return folder / STORIES["html"]
