"""The rows for the time that a typed line takes, and for memory."""

import re
import resource
import sys
import time
from contextlib import ExitStack
from functools import cache
from pathlib import Path
from statistics import median

from bench.rates import report, sampled
from bench.talk import tables, versions

_MOST_LINES = 200
_TIMES_THE_RELEASE = 5
_ADDED_MB = 100
# The adviser loads a model of its own, whose memory could hide the reader's.
_ADVICE = re.compile(r"suggest|ideas|genre check|recap", re.IGNORECASE)
_WARM_UP = ("Is there any more of that tea?", "Facilitator, is there any more of that tea?")


def time_and_memory(run):
    cases = [case for case in run.cases if not _ADVICE.search(" ".join((*case.setup, case.means or "")))]
    if not (cases := sampled(cases, _MOST_LINES)):
        report("Reading a typed line; memory", "as for the release", None, "no cases")
        return
    with ExitStack() as stack:
        pools = [stack.enter_context(versions.workers(each)) for each in (versions.TODAY, run.release) if each]
        # By turns, so that a busy spell slows both.
        by_line = [[pool.submit(_timed, case).result() for pool in pools] for case in cases]
        peaks = [pool.submit(_peak_mb).result() for pool in pools]
    medians = [[median(times) for times in zip(*version, strict=True)] for version in zip(*by_line, strict=True)]
    times = [f"median {wall:.1f} ms ({busy:.1f} ms of processor time), of {len(cases)} lines" for wall, busy in medians]
    memory = [f"peak {peak:.0f} MB" for peak in peaks]
    quick = small = None
    if run.release:
        ratio, added = medians[0][0] / medians[1][0], peaks[0] - peaks[1]
        quick, small = ratio <= _TIMES_THE_RELEASE, added <= _ADDED_MB
        times[0], memory[0] = f"{ratio:.1f} ×: {times[0]}", f"{added:+.0f} MB: {memory[0]}"
    report("Reading a typed line", f"≤ {_TIMES_THE_RELEASE} × the release's median", quick, *times)
    report("Memory, after those lines", f"≤ {_ADDED_MB} MB more than the release", small, *memory)


def _timed(case):
    """Milliseconds by the clock, and of processor time."""
    _warm_up(case.setup)
    with tables.at(case.setup) as session:
        wall, busy = time.perf_counter(), time.process_time()
        session.say(case.line)
        return 1000 * (time.perf_counter() - wall), 1000 * (time.process_time() - busy)


@cache
def _warm_up(setup):
    """With other words than those that are timed, since the latest readings are remembered."""
    for line in _WARM_UP:
        with tables.at(setup) as session:
            session.say(line)


def _peak_mb():
    # Linux starts a process's ru_maxrss at its parent's.
    if sys.platform == "linux":
        return int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]) * 1024 / 1e6
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
