"""Notices a journal that has lost whole lines at its end, as by a bad copy. Only the transcript can tell."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from pydantic import ValidationError

from facilitator.session.storage.folder import JOURNAL
from facilitator.session.storage.journal import Record
from facilitator.session.storage.preferences import Preferences
from facilitator.session.storage.transcript import Line
from facilitator.text import counted, listed

_MOST_NAMED = 3


def lost_lines(lines: Iterable[Line], records: Sequence[Record], preferences: Preferences) -> list[Line]:
    """Those after the last record that should have one. A record is always written before its line."""
    last, lost = records[-1].line if records else 0, []
    for line in (line for line in lines if line.id > last):
        # To ask for what is so already makes no record.
        before = preferences
        for name, value in line.preferred.items():
            with suppress(ValidationError):
                preferences = preferences.changed(name, value)
        if line.outcome == "acted" or preferences != before:
            lost.append(line)
    return lost


def note(lost: Sequence[Line]) -> str:
    named = [_named(line) for line in lost[:_MOST_NAMED]]
    more = [f"{len(lost) - len(named)} more"] if len(lost) > len(named) else []
    return (
        f"The end of {JOURNAL} is missing, so the game stands at an earlier point. The transcript shows "
        f"{counted(len(lost), 'later change')}, from {lost[0].at:%H:%M} on: {listed([*named, *more])}. "
        "Use a whole copy of the session's folder if you have one, or make those moves again."
    )


def _named(line: Line) -> str:
    # A note stays on the screen for a while, where an X card could not reach it.
    quotable = line.own_words is False and line.words
    return f"“{line.words}”" if quotable else f"one by {line.speaker or 'somebody'}"
