"""Sessions at the end of a setup. Setups begin alike, and a beginning is played only once."""

import facilitator
from bench.talk import internals

SEED = 1
_copiers = {}


def at(setup, seed=SEED):
    """A session of the caller's own, to be closed."""
    known = next((count for count in range(len(setup), 0, -1) if _copiers.get((setup[:count], seed))), 0)
    if known:
        session = _copiers[setup[:known], seed]()
    else:
        internals.stop_clock()
        session = facilitator.Session(seed=seed)
    for count, line in enumerate(setup[known:], known + 1):
        if session.say(line).outcome in ("refused", "asked"):
            raise ValueError(f"A setup stops at {line!r}.")
        _copiers[setup[:count], seed] = internals.copier(session)
    return session
