"""Has traits and scene ideas labelled blind, shuffled with the first release's.

    python -m bench.advice.blind write CASES.toml SETS.jsonl --first CHECKOUT --llm local
    python -m bench.advice.blind tally SETS.jsonl LABELS.jsonl

`write` puts the key beside the sets, in SETS.key.json. A labeller sees only the sets, and writes a line for each:

    {"id": 7, "usable": {"A": 2, "B": 0, "C": 3}, "ranking": ["C", "A", "B"]}

`usable` counts the options that a player would take as they stand. A trait must suit the story, have the sign of the
outcome, and be something to write on a sheet and use again. A scene idea must make sense, suit the Act and the story so
far, and give the framer a conflict. `ranking` is the best set first; sets that are level share a place, as in "AC".
"""

import argparse
import json
import os
import random
import subprocess
import sys
from pathlib import Path

from bench.rates import rate

HERE = Path(__file__).resolve().parent
FIRST = "first release"


def _lines(text):
    return [json.loads(line) for line in text.splitlines() if line.strip()]


def _offered(checkout, cases, *model):
    command = [sys.executable, "-P", HERE / "offered.py", cases.resolve(), *filter(None, model)]
    env = {**os.environ, "PYTHONPATH": str(checkout.resolve())}
    return _lines(subprocess.run(command, env=env, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout)


def write(given):
    by_adviser = {FIRST: _offered(given.first, given.cases), "built-in": _offered(HERE.parents[1], given.cases)}
    if given.llm:
        by_adviser[given.llm] = _offered(HERE.parents[1], given.cases, given.llm, given.llm_model)
        answered = [each["source"] == "llm" for each in by_adviser[given.llm]]
        print(f"Sets answered by the model: {rate(sum(answered), len(answered))}")
    rows, key, rng = [], {}, random.SystemRandom()
    for number, scene in enumerate(by_adviser[FIRST]):
        key[number] = dict(zip("ABC", rng.sample(list(by_adviser), len(by_adviser)), strict=False))
        sets = {letter: by_adviser[name][number]["options"] for letter, name in key[number].items()}
        rows.append({"id": number, "kind": scene["kind"], "context": scene["context"], "sets": sets})
    given.sets.write_text("".join(f"{json.dumps(row, ensure_ascii=False)}\n" for row in rows), encoding="utf-8")
    given.sets.with_suffix(".key.json").write_text(json.dumps(key), encoding="utf-8")
    print(f"{len(rows)} scenes, {sum(row['kind'] == 'trait' for row in rows)} of them for traits.")


def tally(given):
    key = json.loads(given.sets.with_suffix(".key.json").read_text(encoding="utf-8"))
    kinds = {row["id"]: row["kind"] for row in _lines(given.sets.read_text(encoding="utf-8"))}
    labels = {label["id"]: label for label in _lines(given.labels.read_text(encoding="utf-8"))}
    if labels.keys() != kinds.keys():
        sys.exit(f"These scenes lack a label, or are not in the sets: {sorted(labels.keys() ^ kinds.keys())}")
    for wanted in (("trait", "scene"), ("trait",), ("scene",)):
        print(" and ".join(wanted))
        judged = [_by_adviser(labels[each], key[str(each)]) for each in kinds if kinds[each] in wanted]
        for name in sorted(key["0"].values()):
            usable = [each[name][0] for each in judged]
            told = f"  {name}: a usable one in {rate(sum(map(bool, usable)), len(usable))}"
            told += f"; usable options {rate(sum(usable), 3 * len(usable))}"
            ahead = [each[FIRST][1] - each[name][1] for each in judged]
            preferred = f"; preferred to the first release {rate(sum(each > 0 for each in ahead), len(ahead))}"
            print(told if name == FIRST else f"{told}{preferred}, level in {ahead.count(0)}")


def _by_adviser(label, names):
    """How many options are usable, and the set's place."""
    places = {letter: place for place, level in enumerate(label["ranking"]) for letter in level}
    return {name: (label["usable"][letter], places[letter]) for letter, name in names.items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    commands = parser.add_subparsers(required=True)
    writing, tallying = commands.add_parser("write"), commands.add_parser("tally")
    for command, run, paths in ((writing, write, ("cases", "sets")), (tallying, tally, ("sets", "labels"))):
        command.set_defaults(run=run)
        for name in paths:
            command.add_argument(name, type=Path)
    writing.add_argument("--first", type=Path, required=True, help="a checkout of the first release")
    writing.add_argument("--llm")
    writing.add_argument("--llm-model")
    given = parser.parse_args()
    given.run(given)


if __name__ == "__main__":
    main()
