"""Feeds hours of synthetic talk through a stored session, and compares the end with the first quarter hour.

    python -m bench.soak [--hours 4]

Each minute holds three pieces of narration, a request for advice, a bid and its undo. The learned reader and the
built-in adviser are on, and each screen is worked out, though not painted. Memory is the resident size, from /proc.
"""

import argparse
import itertools
import multiprocessing
import re
import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path

import numpy as np

from bench.synthesis import RATE, silence, speak
from facilitator import minilm
from facilitator.advice.service import Adviser
from facilitator.games import GAMES
from facilitator.hearing.recognition.recogniser import Recogniser
from facilitator.session.listening import listen_to
from facilitator.session.presenter import Presenter
from tests.tables import lines, table

QUARTER_S = 900
SLOT_S = 10


def resident_mb():
    return int(re.search(r"VmRSS:\s+(\d+)", Path("/proc/self/status").read_text())[1]) / 1024


def speeches():
    said = [line.split(": ", 1)[1] for line in lines("pilgrimage")]
    narration = [speak(text) for text in said if len(text) > 60 and "Facilitator" not in text]
    return narration, [
        speak(f"Facilitator, {ask}", "john") for ask in ("any ideas?", "I bid two Control.", "undo that.")
    ]


def soak(total_s):
    """Each move's moment and processor time, how often it advised, and the memory after a quarter hour and at last."""
    narration, asks = speeches()
    talk = itertools.cycle(narration)
    rng, slot_began = np.random.default_rng(1), 0.0

    def blocks():
        nonlocal slot_began
        for slot in range(round(total_s / SLOT_S)):
            speech = asks[slot % 6 - 3] if slot % 6 >= 3 else next(talk)
            audio = np.concatenate([speech, silence(SLOT_S)])[: SLOT_S * RATE]
            audio += rng.normal(0, 0.002, len(audio)).astype(np.float32)
            slot_began = time.process_time()
            yield from np.split(audio, 100)

    minilm.fetch()
    recogniser, costs, advised, early_mb = Recogniser.load(), [], 0, None
    print(f"a better speech model is behind the fast one: {recogniser.has_better}", flush=True)
    with (
        tempfile.TemporaryDirectory() as scratch,
        closing(Adviser(GAMES)) as adviser,
        closing(table("desert-rose/bidding", Path(scratch), adviser=adviser)) as session,
    ):
        presenter = Presenter(session)
        for reply in listen_to(session, recogniser, blocks()):
            presenter.draw(reply)
            advised += bool(reply.record["suggestions"])
            if reply.outcome == "acted":
                costs.append((session.evening.now_s, time.process_time() - slot_began))
            if session.evening.now_s <= QUARTER_S:
                early_mb = resident_mb()
        return costs, advised, early_mb, resident_mb()


def mean_s(costs, start_s=0):
    # Not the median, which would fall between the cost of a bid and that of an undo.
    return statistics.mean(cost for at_s, cost in costs if start_s < at_s <= start_s + QUARTER_S)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--hours", type=float, default=4)
    total_s = parser.parse_args().hours * 3600
    # Made elsewhere and kept on disk, since the synthesiser's memory would hide some growth in ours.
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        pool.apply(speeches)
    began = time.monotonic()
    costs, advised, early_mb, late_mb = soak(total_s)
    minutes = (time.monotonic() - began) / 60
    early_s, late_s = mean_s(costs), mean_s(costs, total_s - QUARTER_S)
    print(f"{total_s / 3600:g} hours in {minutes:.1f} minutes: {len(costs)} of {total_s / 30:.0f} moves")
    print(f"advice: {advised} of {total_s / 60:.0f} requests")
    print(f"memory: {early_mb:.0f} MB, then {late_mb:.0f} MB ({late_mb / early_mb - 1:+.1%})")
    print(f"processor time for a move: {early_s:.3f} s, then {late_s:.3f} s ({late_s / early_s - 1:+.1%})")
    print("  by quarter hours:", *(f"{mean_s(costs, start_s):.2f}" for start_s in range(0, int(total_s), QUARTER_S)))
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        fresh, *_ = pool.apply(soak, [QUARTER_S])
    print(f"  baseline, a first quarter hour in a new process straight afterwards: {mean_s(fresh):.3f} s")


if __name__ == "__main__":
    main()
