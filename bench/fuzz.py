"""Throws mutated input at a reader for a time. Anything but a reply or a FacilitatorError is a failure.

python -m bench.fuzz phrases|script|journal [--minutes 10]
"""

import argparse
import contextlib
import io
import json
import random
import sys
import tempfile
import time
import traceback
from pathlib import Path

from facilitator.display.exports import export
from facilitator.errors import FacilitatorError
from facilitator.games import GAMES
from facilitator.session import replay
from facilitator.session.session import Session
from facilitator.session.storage import lines_file, shelf
from facilitator.session.storage.folder import JOURNAL, LINES_FILES
from facilitator.session.storage.recovery import recover
from facilitator.session.storage.store import Store
from facilitator.session.text_file import lines_of
from tests.tables import ROOT, lines, say, table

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


def sentences():
    """The test sentences, by the moment at which they are said."""
    found, moment = {}, None
    for path in (ROOT / "tests/language/sentences").glob("*.txt"):
        for line in path.read_text(encoding="utf-8").splitlines():
            if line.startswith("@"):
                moment = line[1:].strip()
            elif " => " in line:
                found.setdefault(moment, []).extend(line.split(" => ")[0].split(" >> "))
    return found


def phrases(rng):
    by_moment = sentences()
    manual = (ROOT / "docs/what-to-say.md").read_text(encoding="utf-8").splitlines()
    examples = [f"F, {each}" for row in manual if row.startswith("| ") for each in row.split("|")[2].split("·")]
    words = " ".join(examples).split()
    while True:
        moment = rng.choice(sorted(by_moment))
        session, said = table(moment, mute=True), [moment]
        for _ in range(40):
            parts = rng.choice(rng.choice([by_moment[moment], examples])).split()
            for _ in range(rng.choice([0, 0, 1, 1, 2, 4])):
                at = rng.randint(0, len(parts))
                new = rng.choice([[], [rng.choice(words)], [rng.choice(ODD)], rng.choice(examples).split()[1:]])
                parts[at : at + rng.randint(0, 2)] = new
            said.append(rng.choice(["", "", "Anna: ", "Peter: ", "Zed: "]) + " ".join(parts))
            yield (
                said,
                lambda session=session, said=said: (reply := say(session, said[-1])) and json.dumps(reply.record),
            )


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
        for line in lines_of(io.BufferedReader(io.BytesIO(data)), "script", lambda note: None):
            session.say(line)

    while True:
        text = rng.choice(["\n", "\r\n", "\r"]).join(
            lines(rng.choice(["pilgrimage", "desert-rose"]))[: rng.randint(1, 25)]
        )
        data = mutated(text.encode(rng.choice(["utf-8", "utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])), rng)
        yield data, lambda data=data: play(data)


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


def main():
    targets = {"phrases": phrases, "script": script, "journal": journal}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", choices=targets)
    parser.add_argument("--minutes", type=float, default=10, help="of processor time")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    runs, faults = 0, set()
    for given, attempt in targets[arguments.target](random.Random(arguments.seed)):
        if time.process_time() > arguments.minutes * 60:
            break
        runs += 1
        try:
            attempt()
        except FacilitatorError:
            pass
        except Exception as error:
            if (place := str(traceback.extract_tb(error.__traceback__)[-1])) not in faults:
                print(f"run {runs}: {repr(given)[-400:]}\n{traceback.format_exc(-3)}", flush=True)
            faults.add(place)
    print(f"{arguments.target}: {runs:,} inputs in {arguments.minutes:g} minutes, {len(faults)} different tracebacks")
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
