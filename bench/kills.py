"""Kills `facilitator play` at random moments, and checks that no announced move is lost and each game can finish.

python -m bench.kills [--kills 200]
"""

import argparse
import json
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import facilitator
from facilitator.games import GAMES
from facilitator.session.storage.store import Store
from tests import tables
from tests.tables import COMMAND, GOLDEN


def killed(folder, lines, rng):
    """The records that a process had printed when it died, a random time after a random line."""
    command = [*COMMAND, "play", "--typed", "--json", "--seed", "1", "--session", folder]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as playing:
        playing.stdin.write("\n".join([*lines[:40], ""]).encode())
        playing.stdin.flush()
        printed = [playing.stdout.readline() for _ in range(rng.randint(0, min(len(lines), 15)))]
        # With no line read, this lands anywhere in the start-up, the making of the session included.
        time.sleep(rng.uniform(0, 0.02 if printed else 1.0))
        playing.kill()
        printed += playing.stdout.readlines()
    return [json.loads(line) for line in printed if line.endswith(b"\n")]


def taken(folder):
    """How many of the script's lines the session has stored."""
    if not (folder / "journal.jsonl").exists():
        return 0
    store = Store.read(GAMES, folder)
    return max([0, *(line.id for line in store.lines), *(record.line for record in store.records)])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    wanted, rng = parser.parse_args().kills, random.Random(1)
    expected = {game: [reply.state for reply in facilitator.check_script(game)] for game in GOLDEN}
    kills = games = lost = untold = unfinished = 0
    while kills < wanted:
        game = GOLDEN[games % len(GOLDEN)]
        lines = tables.lines(game.stem)
        with tempfile.TemporaryDirectory() as scratch:
            folder, done = Path(scratch) / "session", 0
            while done < len(lines) and kills < wanted:
                announced = done + len(killed(folder, lines[done:], rng))
                kills, done = kills + 1, taken(folder)
                lost += done < announced or bool(done and facilitator.read_state(folder) != expected[game][done - 1])
                untold += done > announced
            with facilitator.Session(folder, seed=1) as session:
                for line in lines[done:]:
                    session.say(line)
                unfinished += session.state != expected[game][-1]
            facilitator.check_session(folder)
        games += 1
    print(f"{kills} kills in {games} games: {lost} lost something announced; {untold} fell between storing and telling")
    print(f"{games - unfinished} of {games} games resumed and ended in the script's state")
    sys.exit(bool(lost or unfinished))


if __name__ == "__main__":
    main()
