"""Has synthetic voices play a whole game, and checks that `play --audio` ends where its script does.

    python -m bench.spoken_game fixtures/games/pilgrimage.txt game.flac

The script is a table script, or a natural evening, whose moves are lines of `Name: natural line => plain form`.
The recording is made against a listening session, so that the voices can answer a question, take an offer, undo a
wrong move or say it again plainly, as people would. It is then played, whole, through the real command.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

import facilitator
from bench.rates import rate, report
from bench.synthesis import RATE
from bench.talk import internals
from bench.talk.evenings import read_evening
from bench.talk.players import Players, Stuck
from bench.talk.tables import SEED
from facilitator.hearing.audio.recording import keep_flac

COMMAND = [sys.executable, "-m", "facilitator"]


def rehearse(players):
    """True if they got to the end."""
    try:
        if players.aloud:
            for reply in internals.listen(players.session, internals.recogniser(), players.play()):
                players.replies.append(reply)
        else:
            list(players.play())
    except Stuck as error:
        print(error)
        return False
    return True


def tell(players):
    """True if few enough moves needed a second try."""
    counts, one_in = players.counts, 10 if players.evening.natural else 20
    again = players.mishaps.total()
    met = again * one_in <= counts["moves"]
    how = "".join(f", {count} {mishap}" for mishap, count in players.mishaps.most_common())
    measured = f"{rate(again, counts['moves'])}{how}; {counts['said again']} had to be said again plainly"
    report("Moves that needed a second try", f"≤ 1 in {one_in}", met, measured)
    print(f"Chatter that made a move: {rate(counts['chatter that moved'], counts['chatter'])}")
    print(f"Chatter that was asked about: {rate(counts['chatter asked about'], counts['chatter'])}")
    print(f"Moves first said with the wake word: {rate(counts['wake word'], counts['moves'])}", flush=True)
    return met


def record(players, recording):
    sound = np.concatenate(players.sound)
    # keep_flac scales by 32767, and reading divides by 32768.
    keep_flac(sound * (32768 / 32767), recording)
    print(f"{len(sound) / RATE / 60:.1f} minutes, {len(players.voices)} voices", flush=True)


def plays_back(evening, recording, folder, quiet):
    """True if the real command ends in the script's state, and its session replays."""
    options = ["--audio", recording, "--json", "--seed", str(SEED), "--session", folder]
    played = subprocess.run([*COMMAND, "play", *options], capture_output=True, encoding="utf-8", check=True)
    same = evening.same(json.loads(played.stdout.splitlines()[-1])["state"], evening.turns[-1].state)
    print(f"--audio ends in the script's state: {same}", flush=True)
    replays = not subprocess.run([*COMMAND, "replay", folder, "--check"], capture_output=quiet, check=False).returncode
    print(f"replay --check passes: {replays}")
    return same and replays


def arguments():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("script", type=Path)
    parser.add_argument("recording", type=Path, nargs="?", help="the FLAC file to write")
    parser.add_argument("--typed", action="store_true", help="type the lines, and make no recording")
    parser.add_argument("--quiet", action="store_true", help="print no line's words")
    options = parser.parse_args()
    if options.typed == bool(options.recording):
        parser.error("give either a recording to write, or --typed")
    return options


def main():
    options = arguments()
    evening = read_evening(options.script)
    with tempfile.TemporaryDirectory() as scratch:
        with facilitator.Session(Path(scratch) / "rehearsal", seed=SEED) as session:
            players = Players(evening, session, aloud=not options.typed, quiet=options.quiet)
            ended = rehearse(players) and evening.same(session.state, evening.turns[-1].state)
        met = tell(players)
        print(f"The players end in the script's state: {ended}", flush=True)
        if options.recording:
            record(players, options.recording)
            if players.counts["typed"]:
                sys.exit(f"{players.counts['typed']} lines had to be typed, so the recording is not the whole game.")
            ended = ended and plays_back(evening, options.recording, Path(scratch) / "game", options.quiet)
    sys.exit(not (met and ended))


if __name__ == "__main__":
    main()
