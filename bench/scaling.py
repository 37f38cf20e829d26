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
from facilitator.session.storage.folder import LINES_FILES
from facilitator.session.storage.store import Store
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
    while (line := session.evening.line) < size:
        if line % MOVE_EVERY:
            session.change(line=line + 1)
            store.keep(talk.but(id=line + 1, start_s=line * 3.0, end_s=line * 3.0 + 2))
        else:
            assert session.say(f"Facilitator, correct the plate to {line // MOVE_EVERY % 2}.").outcome == "acted"
    folder.mkdir()
    Store(GAMES, store.header, folder).rewrite(store.entries)
    store.save_game(folder)


def jobs(folder):
    def parse():
        return [json.loads(line) for name in LINES_FILES for line in (folder / name).read_bytes().splitlines()]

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
