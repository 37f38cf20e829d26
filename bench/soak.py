"""Feeds hours of synthetic talk through a stored session, and compares the end with the first quarter hour.

    python -m bench.soak [--hours 4]

Each minute holds four pieces of narration, a bid and its undo. Memory is the resident size, read from /proc.
"""

import argparse
import itertools
import re
import statistics
import tempfile
import time
from pathlib import Path

import numpy as np

from bench.synthesis import RATE, silence, speak
from facilitator.hearing.recogniser import Recogniser
from facilitator.session.listening import listen_to
from tests.tables import lines, table

QUARTER_S = 900
SLOT_S = 10


def resident_mb():
    return int(re.search(r"VmRSS:\s+(\d+)", Path("/proc/self/status").read_text())[1]) / 1024


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--hours", type=float, default=4)
    total_s = parser.parse_args().hours * 3600
    said = [line.split(": ", 1)[1] for line in lines("pilgrimage")]
    talk = itertools.cycle([speak(text) for text in said if len(text) > 60 and "Facilitator" not in text])
    moves = [speak("Facilitator, I bid two Control."), speak("Facilitator, undo that.")]
    rng, slot_began = np.random.default_rng(1), [0.0]

    def blocks():
        for slot in range(round(total_s / SLOT_S)):
            speech = moves[slot % 6 - 4] if slot % 6 >= 4 else next(talk)
            audio = np.concatenate([speech, silence(SLOT_S)])[: SLOT_S * RATE]
            audio += rng.normal(0, 0.002, len(audio)).astype(np.float32)
            slot_began[0] = time.process_time()
            yield from np.split(audio, 100)

    began, costs, early_mb = time.monotonic(), [], None
    with tempfile.TemporaryDirectory() as scratch:
        session = table("desert-rose/bidding", Path(scratch))
        for reply in listen_to(session, Recogniser.load(), blocks()):
            if reply.outcome == "acted":
                costs.append((session.now_s, time.process_time() - slot_began[0]))
            if session.now_s <= QUARTER_S:
                early_mb = resident_mb()
        late_mb, kept = resident_mb(), len(session.store.entries)
        session.close()
    early_s = statistics.median(cost for at_s, cost in costs if at_s <= QUARTER_S)
    late_s = statistics.median(cost for at_s, cost in costs if at_s > total_s - QUARTER_S)
    print(
        f"{total_s / 3600:g} hours in {(time.monotonic() - began) / 60:.1f} minutes: {kept} lines, {len(costs)} moves"
    )
    print(
        f"memory: {early_mb:.0f} MB after a quarter hour, {late_mb:.0f} MB at the end ({late_mb / early_mb - 1:+.1%})"
    )
    print(f"processor time for a move, median: {early_s:.3f} s, then {late_s:.3f} s ({late_s / early_s - 1:+.1%})")


if __name__ == "__main__":
    main()
