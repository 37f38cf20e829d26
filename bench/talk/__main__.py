"""How well players are understood in their own words: each figure beside its target and the first release's.

    python -m bench.talk CASES.jsonl... --setups DIR --data DATA

A case is {"setup", "line", "means"}: a script in DIR, what somebody says after it, and the same in plain forms.
A trap has "means": null, and "kind": "story" or "table". No line is printed without --faults, so a set stays sealed.
DATA holds rooms/, noise/ and table-talk/; docs/hearing.md says where they come from.
"""

import argparse
import os
from pathlib import Path

from bench.talk.cost import time_and_memory
from bench.talk.run import Run
from bench.talk.spoken import spoken
from bench.talk.table_talk import table_talk
from bench.talk.typed import kinds, typed

ROWS = {"typed": typed, "kinds": kinds, "cost": time_and_memory, "spoken": spoken, "table-talk": table_talk}
NEEDS = {"spoken": ("rooms", "noise"), "table-talk": ("table-talk",)}


def arguments():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    add = parser.add_argument
    add("cases", nargs="*", type=Path, metavar="CASES.jsonl")
    add("--setups", type=Path, metavar="DIR")
    add("--data", type=Path, help=f"without it, {' and '.join(NEEDS)} are left out")
    add("--only", nargs="+", choices=ROWS, metavar="ROW", help=f"of {', '.join(ROWS)}")
    add("--sample", type=int, metavar="N", help="at most this many lines a row")
    add("--baseline-sample", type=int, metavar="N", help="at most this many spoken lines for the release")
    add("--tuning", action="store_true", help="only the table talk that may be tuned on")
    add("--faults", action="store_true", help="show each line that went badly")
    add("--no-baseline", action="store_true")
    add("--keep", type=Path, metavar="FOLDER", help="store what is recognised")
    add("--again", action="store_true", help="judge what is stored with today's language code, and recognise the rest")
    add("--workers", type=int, default=min(os.cpu_count() or 1, 8))
    options = parser.parse_args()
    options.only = options.only or [name for name in ROWS if options.data or name not in NEEDS]
    if options.only != ["table-talk"] and not options.cases:
        parser.error("every row but table-talk needs CASES.jsonl")
    if options.cases and not options.setups:
        parser.error("CASES.jsonl needs --setups")
    for name in options.only:
        for folder in NEEDS.get(name, ()):
            if not (options.data and (options.data / folder).is_dir()):
                parser.error(f"{name} needs --data, with a {folder}/ folder")
    if options.again and not options.keep:
        parser.error("--again needs --keep")
    return options


def main():
    options = arguments()
    if options.keep:
        options.keep.mkdir(parents=True, exist_ok=True)
    run = Run(options)
    for name in options.only:
        ROWS[name](run)


if __name__ == "__main__":
    main()
