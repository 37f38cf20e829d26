"""Asks newcomers' questions, and tallies the labels given to the answers. docs/questions.md has the method.

python -m bench.questions ask CASES SETUPS -o ANSWERS [--without-minilm]
python -m bench.questions tally LABELLED
"""

import argparse
import json
import statistics
import time
from collections import Counter
from contextlib import nullcontext
from pathlib import Path
from unittest.mock import patch

from bench.rates import rate, report
from bench.talk import tables
from facilitator.language.teaching.answering import MAX_WORDS, UNSURE

LABELS = ("right", "wrong", "no answer")


def read(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines() if line.strip()]


def asked(case, setups):
    lines = (setups / f"{case['setup']}.txt").read_text(encoding="utf-8").splitlines()
    with tables.at(tuple(line for line in lines if line.strip() and not line.startswith("#"))) as session:
        before, began = session.state, time.process_time()
        reply = session.say(case["line"])
        took_s, moved = time.process_time() - began, reply.outcome == "acted" or session.state != before
    return case | {"answer": reply.said, "words": len(reply.said.split()), "moved": moved, "seconds": round(took_s, 3)}


def ask(options):
    with patch("facilitator.minilm.load", lambda: None) if options.without_minilm else nullcontext():
        answers = [asked(case, options.setups) for case in read(options.cases)]
    options.output.write_text("".join(json.dumps(each, ensure_ascii=False) + "\n" for each in answers), "utf-8")
    unlabelled(answers)


def unlabelled(answers):
    moved, long = sum(each["moved"] for each in answers), sum(each["words"] > MAX_WORDS for each in answers)
    report("Questions that make a move", "none", not moved, rate(moved, len(answers)))
    report(f"Answers over {MAX_WORDS} words", "only the premise", None, rate(long, len(answers)))
    seconds = [each["seconds"] for each in answers]
    print(f"Processor time: median {statistics.median(seconds) * 1000:.0f} ms, worst {max(seconds) * 1000:.0f} ms")


def tally(options):
    answers = read(options.labelled)
    if faulty := [number for number, each in enumerate(answers, 1) if each.get("label") not in LABELS]:
        raise SystemExit(f"Case {faulty[0]} of {options.labelled} needs a label: {', '.join(LABELS)}.")
    counts, total = Counter(each["label"] for each in answers), len(answers)
    report("Get the fact", "≥ 85%", counts["right"] >= 0.85 * total, rate(counts["right"], total))
    report("Get a wrong answer", "≤ 3%", counts["wrong"] <= 0.03 * total, rate(counts["wrong"], total))
    unsure = Counter(each["label"] for each in answers if each["answer"].startswith(UNSURE))
    print(f"Marked as unsure: {unsure.total()}, of which {unsure['right']} hold the fact")
    unlabelled(answers)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    commands = parser.add_subparsers(required=True)
    asking = commands.add_parser("ask", help="write each case with its answer")
    asking.add_argument("cases", type=Path, help="JSON lines, each with a setup, a line and a fact")
    asking.add_argument("setups", type=Path, help="the folder of the setups' table scripts")
    asking.add_argument("-o", "--output", type=Path, required=True)
    asking.add_argument("--without-minilm", action="store_true")
    asking.set_defaults(run=ask)
    tallying = commands.add_parser("tally", help="count the labels")
    tallying.add_argument("labelled", type=Path, help="the answers, each with a label added")
    tallying.set_defaults(run=tally)
    options = parser.parse_args()
    options.run(options)


if __name__ == "__main__":
    main()
