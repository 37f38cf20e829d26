"""Opening, undo and export at 5,000 and 50,000 utterances, beside merely parsing the same files as JSON.

    python -m bench.scaling

Seconds vary with the machine's load and caches, so the function calls are counted too.
"""

import cProfile
import json
import pstats
import tempfile
import timeit
from functools import partial
from pathlib import Path

from facilitator.display.exports import export
from facilitator.games import GAMES
from facilitator.session.session import Session
from facilitator.session.storage import lines_file
from facilitator.session.storage.store import JOURNAL, TRANSCRIPT, Store
from tests.tables import lines

SIZES = (5_000, 50_000)
MOVE_EVERY = 10
ROUNDS = 7


def make(folder, size):
    """The golden game, padded with talk and corrections so that one utterance in ten is a move."""
    session = Session(Store.in_memory(GAMES, 1), mute=True)
    for line in lines("pilgrimage")[:-3]:
        session.say(line)
    store = session.store
    talk = next(line for line in store.lines if line.outcome == "narration")
    while session.line < size:
        if session.line % MOVE_EVERY:
            session.line += 1
            store.keep(talk.but(id=session.line, start_s=session.line * 3.0, end_s=session.line * 3.0 + 2))
        else:
            assert (
                session.say(f"Facilitator, correct the plate to {session.line // MOVE_EVERY % 2}.").outcome == "acted"
            )
    folder.mkdir()
    Store(GAMES, store.header, folder).rewrite(store.entries)
    records = (lines_file.seal(record.model_dump_json()) for record in (store.header, *store.records))
    lines_file.replace(folder / JOURNAL, b"".join(records))


def jobs(folder):
    def parse():
        return [
            json.loads(line) for name in (JOURNAL, TRANSCRIPT) for line in (folder / name).read_bytes().splitlines()
        ]

    yield "json.loads (baseline)", parse
    yield "open", lambda: Session(Store.open(GAMES, folder)).close()
    session = Session(Store.open(GAMES, folder))
    yield from ((f"export {to}", partial(export, session.store, to)) for to in ("txt", "md", "html"))
    yield "undo", partial(session.say, "Facilitator, undo.")
    session.close()


def calls(job):
    with cProfile.Profile() as profile:
        job()
    return pstats.Stats(profile).total_calls


def main():
    with tempfile.TemporaryDirectory() as scratch:
        folders = [Path(scratch) / str(size) for size in SIZES]
        for folder, size in zip(folders, SIZES, strict=True):
            make(folder, size)
        print(f"{'input: 10×':24}{SIZES[0]:>10,}{SIZES[1]:>10,}  growth in time, in calls")
        for (name, small), (_, large) in zip(*map(jobs, folders), strict=True):
            # By turns, so that both meet the same load. Left alone, timeit turns the garbage collector off.
            rounds = [[timeit.timeit(job, "gc.enable()", number=1) for job in (small, large)] for _ in range(ROUNDS)]
            small_s, large_s = map(min, zip(*rounds, strict=True))
            growth = f"{large_s / small_s:.1f}×, {calls(large) / calls(small):.1f}×"
            print(f"{name:24}{small_s:>9.4f}s{large_s:>9.4f}s  {growth}")


if __name__ == "__main__":
    main()
