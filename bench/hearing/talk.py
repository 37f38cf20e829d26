"""Other people's role-playing sessions, as text: none of it is meant for this facilitator."""

import re
from collections import Counter
from functools import cache

from bench.hearing.cases import Case, cast, situation
from bench.hearing.table import Table

# What the game awaits, and from whom.
AWAITED = {
    "an ante": ("d-antes", "Shelly"),
    "a bid": ("d-bid-1", "Shelly"),
    "a rose": ("p-start", "Eric"),
    "one die": ("p-one-die", "Priya"),
    "two dice": ("p-roll", "Eric"),
    "a trait": ("p-won", "Eric"),
}
_REAL_ROLL = re.compile(r"\bI (just )?(rolled|threw)\b|^roll the dice\W*$", re.IGNORECASE)


def awaiting(tuning):
    return [Case(situation(name, tuning), cast(speaker, tuning), "") for name, speaker in AWAITED.values()]


@cache
def sentences(data, tuning):
    """The first two sessions are for tuning, and the test takes all five."""
    paths = sorted((data / "table-talk").glob("C*.txt"))
    turns = [
        re.sub(r"\([^)]*\)|\[[^]]*\]", "", line.partition(": ")[2])
        for path in paths[: 2 if tuning else None]
        for line in path.read_text(encoding="utf-8").splitlines()
    ]
    return [each for turn in turns for each in re.split(r"(?<=[.!?])\s+", turn.strip()) if re.search(r"\w", each)]


def as_text(case, lines):
    """Counts, and each sentence that was not taken as talk. Every one meets the same state, with nothing pending."""
    counts, noted = Counter(), []
    for line in lines:
        reply = Table(case.situation).type(case.speaker, line)
        real = reply.outcome in ("acted", "refused") and _REAL_ROLL.search(line)
        kind = "real rolls" if real else "moves" if reply.outcome == "acted" else reply.outcome
        counts.update(["of", kind, *["offered"] * bool(reply.offer)])
        if kind != "narration":
            noted.append((kind, line))
    return counts, noted
