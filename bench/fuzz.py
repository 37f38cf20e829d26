"""Throws mutated input at a reader for a time. Anything but a reply or a FacilitatorError is a failure.

    python -m bench.fuzz phrases|reader|length|script|table|journal [--minutes 10]

`length` also fails if a line at the limit takes over twice as long, for each character, as its first quarter does.
"""

import argparse
import contextlib
import gc
import io
import itertools
import json
import random
import sys
import tempfile
import time
import traceback
from pathlib import Path

from facilitator import minilm
from facilitator.display.exports import export
from facilitator.errors import FacilitatorError
from facilitator.games import GAMES
from facilitator.language.reading import phrasebook
from facilitator.language.script import without_numbers
from facilitator.session import replay
from facilitator.session.expectation import MAX_LINE_CHARS
from facilitator.session.session import Session
from facilitator.session.storage import lines_file, shelf
from facilitator.session.storage.folder import JOURNAL, LINES_FILES
from facilitator.session.storage.recovery import recover
from facilitator.session.storage.store import Store
from facilitator.session.table_file import read_table
from facilitator.session.text_file import lines_of
from tests.tables import ROOT, lines, say, table
from training.examples import Maker
from training.games import lists_of

ODD = [
    *"\"'“”’.,:;?!-…[]<>{}\\\0\x1b\u202e\u0301ßİ²½٣美🌹",
    "[/x]",
    "9" * 5000,
    "0",
    "99",
    "100",
    "no,",
    "'s",
    " and ",
    "  ",
]
VALUES = [None, True, -1, 0, 10**30, 1e308, "", "x", "Anna", [], [[]], {}, {"type": []}]
SPEAKERS = ["", "", "Anna: ", "Peter: ", "Zed: "]
# Four times the characters take four times as long if the work is in step with them, and sixteen if with their square.
MOST_GROWTH = 8
# Below this, the clock's own noise decides the ratio.
SHORTEST_S = 0.01


def sentences():
    """The test sentences, by the moment at which they are said."""
    found, moment = {}, None
    for path in sorted((ROOT / "tests/language/sentences").glob("*.txt")):
        for line in path.read_text(encoding="utf-8").splitlines():
            if line.startswith("@"):
                moment = line[1:].strip()
            elif " => " in line:
                found.setdefault(moment, []).extend(line.split(" => ")[0].split(" >> "))
    return found


def phrase_examples():
    about = [each for game in GAMES for each in phrasebook.load(GAMES, game).about.values()]
    return sorted({f"F, {example}" for each in about for example in each["examples"]})


def natural_talk(rng):
    """By game: lines as the learned reader is taught them, half of them with the wake word."""
    makers = {name: Maker(game.dialect.sentences, lists_of(game), rng.random()) for name, game in GAMES.items()}
    return {
        name: [rng.choice(["", "F, "]) + each.text for each in maker.examples(3000)] for name, maker in makers.items()
    }


def garbled(line, others, rng):
    parts = line.split()
    for _ in range(rng.choice([0, 0, 1, 1, 2, 4])):
        at, other = rng.randint(0, len(parts)), rng.choice(others).split() or [""]
        parts[at : at + rng.randint(0, 2)] = rng.choice([[], [rng.choice(other)], [rng.choice(ODD)], other[1:]])
    return " ".join(parts)


def conversations(rng, line_at):
    """Forty lines at a time, from a moment of a golden game."""
    moments = sorted(sentences())
    while True:
        moment = rng.choice(moments)
        session, said = table(moment, mute=True), [moment]
        game = session.view.game if session.view else rng.choice(list(GAMES))
        for _ in range(40):
            said.append(rng.choice(SPEAKERS) + line_at(moment, game))
            yield said, lambda session=session, said=said: (r := say(session, said[-1])) and json.dumps(r.record)


def phrases(rng):
    by_moment, examples = sentences(), phrase_examples()
    return conversations(rng, lambda at, _: garbled(rng.choice(rng.choice([by_moment[at], examples])), examples, rng))


def reader(rng):
    talk = natural_talk(rng)

    def line(_, game):
        # Past 80 words a line is read in parts, and a word of odd letters can be more tokens than the network takes.
        said = [garbled(rng.choice(talk[game]), talk[game], rng) for _ in range(rng.choice([1] * 8 + [2, 3, 12]))]
        if rng.random() < 0.05:
            said.insert(rng.randint(0, len(said)), " ".join(rng.choices(["qzxjkvqzxj", "美咲" * 9, "a-b.c?"], k=40)))
        return " ".join(said)

    return conversations(rng, line)


def seconds_for(moment, line):
    session = table(moment, mute=True)
    # Or this line would pay for clearing up after earlier ones.
    gc.collect()
    began = time.process_time()
    say(session, line)
    return time.process_time() - began


def length(rng):
    """Lines made of a few words over and over, which is what sends a parser back on itself."""

    def attempt(moment, line):
        # The reader remembers its latest lines, so each try differs.
        for tries in range(3):
            short_s = seconds_for(moment, line[: len(line) // 4 - 20 * tries])
            long_s = seconds_for(moment, line[: len(line) - 80 * tries])
            if (growth := long_s / max(short_s, SHORTEST_S)) <= MOST_GROWTH:
                break
        timings.append((growth, long_s))
        assert growth <= MOST_GROWTH, f"{short_s:.2f} s, and {long_s:.2f} s at four times the length"

    by_moment, talk, timings = sentences(), [*itertools.chain(*natural_talk(rng).values())], []
    sources = [[*itertools.chain(*by_moment.values())], phrase_examples(), talk]
    try:
        while True:
            pieces = []
            for _ in range(rng.choice([1, 1, 2, 3, 50])):
                words = rng.choice(rng.choice(sources)).removeprefix("F, ").split() or [""]
                at = rng.randrange(len(words))
                odd = rng.choice(ODD)[:3] + rng.choice(["", " "])
                pieces.append(odd if rng.random() < 0.2 else " ".join(words[at : at + rng.choice([1, 2, 4, 20])]) + " ")
            start = rng.choice(["", "Facilitator, ", f"Facilitator, {rng.choice(sources[1]).removeprefix('F, ')} "])
            line = (start + "".join(rng.choices(pieces, k=MAX_LINE_CHARS))).replace("F, ", "")[:MAX_LINE_CHARS]
            moment = rng.choice(sorted(by_moment))
            yield (moment, start, pieces[:5]), lambda moment=moment, line=line: attempt(moment, f"Anna: {line}")
    finally:
        growth, slowest_s = map(max, zip(*timings, (0, 0), strict=True))
        print(f"at most {growth:.1f} times as long for four times the length; the slowest line took {slowest_s:.1f} s")


def mutated(data, rng):
    data = bytearray(data)
    for _ in range(rng.randint(1, 6)):
        at, other = rng.randint(0, len(data)), rng.randint(0, len(data))
        new = rng.choice([b"", rng.randbytes(rng.randint(1, 3)), rng.choice(ODD).encode(), data[other : other + 60]])
        data[at : at + rng.choice([0, 1, 1, 40])] = new
    return bytes(data)


def script(rng):
    def play(data):
        session = Session(Store.in_memory(GAMES, 1), mute=True)
        for line in without_numbers(lines_of(io.BufferedReader(io.BytesIO(data)), "script", lambda note: None)):
            session.say(line)

    while True:
        rows = lines(rng.choice(["pilgrimage", "desert-rose"]))[: rng.randint(1, 25)]
        mark = rng.choice(["", "", "", "{}. ", "{}\t", "- "])
        text = rng.choice(["\n", "\r\n", "\r"]).join(mark.format(at) + row for at, row in enumerate(rows, 1))
        data = mutated(text.encode(rng.choice(["utf-8", "utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])), rng)
        yield data, lambda data=data: play(data)


def table_file(rng):
    def play(path):
        prepared = read_table(GAMES, path, lambda note: None)
        session = Session(Store.in_memory(GAMES, 1), mute=True)
        session.prepare(prepared)
        json.dumps(say(session, "F, begin").record)

    samples = [path.read_text(encoding="utf-8").splitlines() for path in sorted(ROOT.glob("fixtures/tables/*.toml"))]
    values = [row.partition(" = ")[2] for rows in samples for row in rows if " = " in row]
    values += [json.dumps(each) for each in (*VALUES, *ODD, *([each] for each in ODD))] + ["1979-05-27", "nan"]
    with tempfile.TemporaryDirectory() as scratch:
        while True:
            rows = list(rng.choice(samples))
            # Most changed bytes would get no further than TOML's own parser.
            for at in rng.sample(range(len(rows)), rng.randint(1, 2)):
                changed = f"{rows[at].partition(' = ')[0]} = {rng.choice(values)}" if " = " in rows[at] else ""
                rows[at] = rng.choice([changed, changed, changed, "", rng.choice(rng.choice(samples))])
            data = "\n".join(rows).encode()
            (path := Path(scratch) / "table.toml").write_bytes(mutated(data, rng) if rng.random() < 0.3 else data)
            yield path.read_bytes(), lambda path=path: play(path)


def resealed(data, rng):
    """A change under a good checksum, which only the later checks can catch."""
    rows = [json.loads(lines_file.unseal(row)) for row in data.splitlines()]
    place = rng.choice(rows)
    while True:
        key = rng.choice(list(place) if isinstance(place, dict) else range(len(place)))
        if not (isinstance(place[key], dict | list) and place[key] and rng.random() < 0.85):
            break
        place = place[key]
    place[key] = rng.choice(VALUES)
    return b"".join(lines_file.seal(json.dumps(row)) for row in rows)


def journal(rng):
    def read(folder):
        with contextlib.suppress(FacilitatorError):
            store = Store.read(GAMES, folder)
            store.history.position.view()
            export(store, "txt", GAMES)
            list(replay.play_back(store))
            return
        shelf.delete(recover(GAMES, folder, folder.with_name("recovered")).folder)

    with tempfile.TemporaryDirectory() as scratch:
        sound = []
        for game, until in (("pilgrimage", "stranded"), ("desert-rose", "last-bids")):
            session = table(folder=Path(scratch) / game)
            say(session, *lines(game, until), "F, undo", "F, redo", "F, rule out spiders")
            session.close()
            sound.append({name: (Path(scratch) / game / name).read_bytes() for name in LINES_FILES})
        folder = Path(scratch) / game
        while True:
            files, name = dict(rng.choice(sound)), rng.choice([JOURNAL, *LINES_FILES])
            files[name] = rng.choice([mutated, resealed])(files[name], rng)
            for each, data in files.items():
                (folder / each).write_bytes(data)
            yield name, lambda: read(folder)


TARGETS = {
    "phrases": phrases,
    "reader": reader,
    "length": length,
    "script": script,
    "table": table_file,
    "journal": journal,
}


def fuzz(inputs, seconds):
    """How many were tried, and the different faults."""
    runs, faults, began = 0, set(), time.process_time()
    for given, attempt in inputs:
        runs += 1
        try:
            attempt()
        except FacilitatorError:
            pass
        except Exception as error:
            # Every slow line fails at the same place, and each may have a cause of its own.
            place = str(traceback.extract_tb(error.__traceback__)[-1]), isinstance(error, AssertionError) and runs
            if place not in faults:
                print(f"run {runs}: {repr(given)[-400:]}\n{traceback.format_exc(-3)}", flush=True)
            faults.add(place)
        if time.process_time() - began > seconds:
            break
    return runs, faults


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("target", choices=TARGETS)
    parser.add_argument("--minutes", type=float, default=10, help="of processor time")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    # Without it the learned reader would be left out, with no sign of that.
    minilm.fetch()
    with contextlib.closing(TARGETS[arguments.target](random.Random(arguments.seed))) as inputs:
        runs, faults = fuzz(inputs, arguments.minutes * 60)
    print(f"{arguments.target}: {runs:,} inputs in {arguments.minutes:g} minutes, {len(faults)} different faults")
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
