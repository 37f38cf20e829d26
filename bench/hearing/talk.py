"""Other people's role-playing sessions, as text: none of it is meant for this facilitator."""

import re
from functools import cache

from bench.hearing.cases import Case, cast, situation

# What the game awaits, and from whom.
AWAITED = {
    "an ante": ("d-antes", "Shelly"),
    "a bid": ("d-bid-1", "Shelly"),
    "a rose": ("p-start", "Eric"),
    "one die": ("p-one-die", "Priya"),
    "two dice": ("p-roll", "Eric"),
    "a trait": ("p-won", "Eric"),
}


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
