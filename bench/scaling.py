"""Opening, undo and export at 5,000 and 50,000 utterances, beside merely parsing the same files as JSON.

python -m bench.scaling
"""

import json
import tempfile
import time
from pathlib import Path

from facilitator.display.exports import export
from facilitator.session import lines_file
from facilitator.session.session import Session
from facilitator.session.store import JOURNAL, TRANSCRIPT, Store

GAME = Path(__file__).parent.parent / "fixtures" / "games" / "pilgrimage.txt"
SIZES = (5_000, 50_000)
MOVE_EVERY = 10


def make(folder, size):
    """The golden game, padded with talk and corrections so that one utterance in ten is a move."""
    lines = [line for line in GAME.read_text(encoding="utf-8").splitlines() if line and line[0] != "#"]
    session = Session(Store.in_memory(1), mute=True)
    for line in lines[:-3]:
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
    Store(store.header, folder).rewrite(store.entries)
    records = (lines_file.seal(record.model_dump_json()) for record in (store.header, *store.records))
    lines_file.replace(folder / JOURNAL, b"".join(records))


def best_s(job, times=3):
    found = []
    for _ in range(times):
        began = time.perf_counter()
        job()
        found.append(time.perf_counter() - began)
    return min(found)


def measure(folder):
    def parse():
        return [
            json.loads(line) for name in (JOURNAL, TRANSCRIPT) for line in (folder / name).read_bytes().splitlines()
        ]

    row = {"json.loads (baseline)": best_s(parse), "open": best_s(lambda: Session(Store.open(folder)).close())}
    session = Session(Store.open(folder))
    row["undo"] = best_s(lambda: session.say("Facilitator, undo."), times=20)
    session.close()
    return row | {f"export {to}": best_s(lambda to=to: export(session.store, to)) for to in ("txt", "md", "html")}


def main():
    rows = []
    with tempfile.TemporaryDirectory() as scratch:
        for size in SIZES:
            make(Path(scratch) / str(size), size)
            rows.append(measure(Path(scratch) / str(size)))
    print(f"{'':24}{SIZES[0]:>10,}{SIZES[1]:>10,}  growth (input: 10×)")
    for name in rows[0]:
        small, large = (row[name] for row in rows)
        print(f"{name:24}{small:>9.4f}s{large:>9.4f}s  {large / small:.1f}×")


if __name__ == "__main__":
    main()
