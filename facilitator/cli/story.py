"""The story on the command line: `export --story`, and what is left when an evening ends."""

from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from facilitator.advice.service import Adviser
from facilitator.cli.output import warn
from facilitator.cli.settings import Settings
from facilitator.display.story import files, pages
from facilitator.display.story.summaries import Summaries
from facilitator.display.story.tale import Tale, tale_of
from facilitator.errors import FacilitatorError
from facilitator.games import GAMES
from facilitator.session.session import Session
from facilitator.session.storage.lines_file import NotStored
from facilitator.session.storage.store import Store
from facilitator.text import counted, listed

if TYPE_CHECKING:
    from facilitator.display.phones.server import Phones

_PHONES_WAIT_S = 120


def exported(store: Store, to: str, settings: Settings) -> str:
    if to not in pages.PAGES:
        raise FacilitatorError("The story is md or html. Give one of those to --to, or leave out --story.")
    tale, summaries = tale_of(store, GAMES), Summaries(store)
    if settings.advice.llm:
        with closing(Session(store, Adviser(GAMES, settings.advice))) as session:
            _summarise(session, tale, summaries)
    return pages.PAGES[to](tale, summaries)


def leave(session: Session, folder: Path, phones: "Phones | None", quiet: bool = False, hurried: bool = False) -> None:
    """When nothing more will be said. In a hurry it waits for no model and no sleeping phone."""
    # An X card may still be waiting for speech that will never come.
    session.wait_for(())
    tale, summaries = tale_of(session.store, GAMES), Summaries(session.store)
    if not tale.chapters:
        return
    try:
        page = files.write(folder, tale, summaries)
        if not quiet:
            warn(f'Your story is in "{page}", and beside it as Markdown.')
        if not hurried and _summarise(session, tale, summaries):
            files.write(folder, tale, summaries)
    except NotStored as error:
        warn(f'The story could not be written ({error.cause}). Later: facilitator export "{folder}" --story --to html')
    if phones and hurried:
        phones.say_good_night(pages.html(tale, summaries))
    elif phones:
        _hand_out(phones, pages.html(tale, summaries))


def _summarise(session: Session, tale: Tale, summaries: Summaries) -> bool:
    """Whether the model was asked. What it has done before a fault, or Ctrl-C, is kept."""
    usage, chapters = session.advising.usage, summaries.missing(tale)
    if not (usage.host and chapters):
        return False
    if session.evening.privacy.private:
        warn("The session is off the record or on a break, so no chapter goes to the language model for a summary.")
        return False
    reader = usage.host if usage.leaves_machine else "the language model"
    warn(f"Sending {counted(len(chapters), 'chapter')} to {reader} for summaries. Ctrl-C skips that.")
    try:
        for chapter in chapters:
            summaries.make(chapter, partial(session.advising.summarise, evening=session.evening))
    except FacilitatorError as error:
        warn(f"{error} The story is whole without its summaries.")
    except KeyboardInterrupt:
        pass
    made = sum(bool(summaries.of(chapter)) for chapter in tale.chapters)
    warn(f"Summaries head {made} of {counted(len(tale.chapters), 'chapter')}.")
    return True


def _hand_out(phones: "Phones", page: str) -> None:
    """A phone in a pocket is asleep, and would find nothing here once it woke."""
    with suppress(KeyboardInterrupt):
        if asleep := phones.say_good_night(page):
            warn(f"{listed(asleep)}: wake your phone in the next two minutes to get the story. Ctrl-C stops waiting.")
            phones.say_good_night(page, _PHONES_WAIT_S)
