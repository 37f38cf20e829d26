"""What became of a line, beside what becomes of its plain form. It runs on either version."""

import re
from dataclasses import dataclass
from functools import cache

from bench.talk import internals, tables

VERDICTS = ("right", "one yes", "bad guess", "missed", "wrong")
UNUSABLE = "unusable"
_SMALL_WORDS = frozenset(["a", "an", "the", "that", "in", "at", "on", "is", "are", "so", "okay", "and", "i", "want"])
_TRAITS = ("positive", "negative")
# Where events hold free text, beside any field named "text" or "stakes".
_OWN_WORDS = {"seated": "character", "reborn": "character", "trait_gained": "trait", "thread_named": "word"}


@dataclass(frozen=True)
class Judged:
    verdict: str
    """One of VERDICTS, or UNUSABLE if the plain form itself is not accepted."""
    shown: str = ""
    """The reply, which may quote the line."""
    story: bool | None = None
    """As the line was stored."""
    misworded: bool = False
    """It is wrong only in its free text."""


def loosely(value, key=""):
    """A state without what it awaits, and without the case, punctuation and small words of its free text."""
    if isinstance(value, dict):
        return {name: loosely(each, name) for name, each in value.items() if name != "awaited"}
    if isinstance(value, list):
        return [loosely(each, key) for each in value]
    if isinstance(value, str):
        return [word for word in re.findall(r"[\w']+", value.lower()) if key in _TRAITS or word not in _SMALL_WORDS]
    return value


def agreement(reply):
    """What agrees to the reply's offer or question, if it has one."""
    return "Take that." if reply.offer else "Yes." if reply.outcome == "asked" else None


@cache
def meant(setup, means):
    with tables.at(setup) as session:
        return session.say(means)


def judge_typed(case):
    return judge(case, lambda session: [session.say(case.line)])


def judge(case, say):
    """`say` gives the line to a session and returns the replies, of which speech may bring none or several."""
    wanted = case.means and meant(case.setup, case.means)
    if wanted and wanted.outcome not in ("acted", "answered"):
        return Judged(UNUSABLE)
    with tables.at(case.setup) as session:
        before, earlier = loosely(session.state), len(internals.stored_lines(session))
        replies = say(session)
        stored = internals.stored_lines(session)[earlier:]
        verdict = _move(case, session, before, replies, wanted) if wanted else _trap(session, before, replies)
    shown = " / ".join(f"{reply.outcome}: {reply.offer or reply.said}" for reply in replies)
    story = any(line.story for line in stored) if stored else None
    misworded = bool(wanted) and verdict == "wrong" and _deeds(replies) == _deeds([wanted])
    return Judged(verdict, shown, story, misworded)


def _trap(session, before, replies):
    if loosely(session.state) != before:
        return "wrong"
    return "bad guess" if any(map(_responds, replies)) else "right"


def _move(case, session, before, replies, wanted):
    state = loosely(wanted.state)

    def fits(replies):
        # A request changes nothing, so only its answer shows that it was understood.
        return loosely(session.state) == state and (state != before or any(r.said == wanted.said for r in replies))

    if fits(replies):
        return "right"
    if loosely(session.state) != before:
        return "wrong"
    last = next(filter(_responds, reversed(replies)), None)
    if last and agreement(last) and fits([session.say(f"{case.speaker}: {agreement(last)}")]):
        return "one yes"
    return "missed" if loosely(session.state) == before else "bad guess"


def _deeds(replies):
    """The events, without the players' own words."""
    return [
        {key: value for key, value in event.items() if key not in ("text", "stakes", _OWN_WORDS.get(event["type"]))}
        for reply in replies
        for event in reply.events
    ]


def _responds(reply):
    return reply.outcome != "narration" or reply.offer
