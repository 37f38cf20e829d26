"""How well a table is heard: every figure of docs/hearing.md, beside its target and stock faster-whisper.

    python -m bench.hearing DATA

docs/hearing.md says what DATA holds, and where that comes from.
"""

import argparse
import os
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from bench import speakers
from bench.hearing import evening, timing
from bench.hearing.rows import ROWS
from bench.hearing.running import counted
from bench.rates import rate, report, sampled


def heard_row(name, options, pool):
    row = ROWS[name]
    trials = sampled(row.trials(options.data, options.tuning), options.sample)
    ours = counted(name, trials, options, pool)
    stock = None if options.no_baseline else counted(name, sampled(trials, row.baseline_sample), options, pool, True)
    report(row.title, row.target, row.met(ours, stock), row.tell(ours), stock and row.tell(stock))


def who_spoke(options, pool):
    count = speakers.run(options.data, options.tuning)["2 s"]
    named, clips = count["named"], count["clips"]
    baseline = f"{rate(count['baseline_named'], clips)} for a plain mixture over MFCCs"
    report("Speaker named from 2 s, of six", "≥ 95%", named >= 0.95 * clips, rate(named, clips), baseline)


def timed(measure):
    def run(options, pool):
        for line in measure(options):
            report(*line)

    return run


OTHERS = {"speakers": who_spoke, "latency": timed(timing.latency), "start": timed(timing.start)}
OTHERS |= {"memory": timed(timing.memory), "hour": timed(evening.unbroken)}


def arguments():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    add = parser.add_argument
    add("data", type=Path)
    add("--only", nargs="+", choices=[*ROWS, *OTHERS], metavar="ROW", help=f"of {', '.join([*ROWS, *OTHERS])}")
    add("--sample", type=int, metavar="N", help="at most this many trials a row")
    add("--tuning", action="store_true", help="the sentences and voices that may be tuned on")
    add("--model", default="auto")
    add("--stock", default="base", metavar="MODEL", help="the baseline's model")
    add("--minutes", type=float, default=60, help="of the row “hour”")
    add("--no-baseline", action="store_true")
    add("--faults", action="store_true", help="show what was heard wherever a trial went badly")
    add("--keep", type=Path, metavar="FOLDER", help="store each row's utterances as it ends")
    add("--again", action="store_true", help="judge the stored utterances with today's language code")
    add("--workers", type=int, default=min(os.cpu_count() or 1, 8))
    options = parser.parse_args()
    if not (options.data / "noise").is_dir():
        parser.error(f"{options.data} has no noise/ folder; docs/hearing.md says what it must hold")
    if options.again and not options.keep:
        parser.error("--again needs --keep")
    return options


def main():
    options = arguments()
    if options.keep:
        options.keep.mkdir(parents=True, exist_ok=True)
    names = options.only or [*ROWS, *OTHERS]
    with ProcessPoolExecutor(options.workers) as pool:
        for name in names:
            if name in ROWS:
                heard_row(name, options, pool)
            else:
                OTHERS[name](options, pool)


if __name__ == "__main__":
    main()
