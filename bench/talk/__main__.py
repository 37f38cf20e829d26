"""How well players are understood in their own words: each figure beside its target and the first release's.

    python -m bench.talk CASES.jsonl... --setups DIR

A case is {"setup", "line", "means"}: a script in DIR, what somebody says after it, and the same in plain forms.
A trap has "means": null, and "kind": "story" or "table". No line is printed without --faults, so a set stays sealed.
"""

import argparse
import os
from pathlib import Path

from bench.talk import typed
from bench.talk.run import Run

ROWS = {"typed": typed.typed, "kinds": typed.kinds}


def arguments():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    add = parser.add_argument
    add("cases", nargs="+", type=Path, metavar="CASES.jsonl")
    add("--setups", type=Path, required=True, metavar="DIR")
    add("--only", nargs="+", choices=ROWS, metavar="ROW", help=f"of {', '.join(ROWS)}")
    add("--sample", type=int, metavar="N", help="at most this many lines a row")
    add("--faults", action="store_true", help="show each line that went badly")
    add("--no-baseline", action="store_true")
    add("--workers", type=int, default=min(os.cpu_count() or 1, 8))
    return parser.parse_args()


def main():
    run = Run(arguments())
    for name in run.options.only or ROWS:
        ROWS[name](run)


if __name__ == "__main__":
    main()
