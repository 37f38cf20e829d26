"""Plays many random games of each kind under the conformance checks, and prints what was played.

python -m bench.conformance --games 10000 [--game desert-rose --variant printed]
"""

import argparse
import itertools
import sys
import time
import traceback
from collections import Counter

from tests.games.conformance.bots import BOTS
from tests.games.conformance.playout import play

PROGRESS_EVERY = 500
FAILURES_SHOWN = 5


def run(bot, games, first_seed, variant):
    """Every seed is one game; the player counts take turns."""
    counts = Counter()
    started = time.process_time()
    for seed in itertools.count(first_seed):
        players = bot.player_counts[seed % len(bot.player_counts)]
        try:
            if not (played := play(bot, players, seed, variant)):
                continue
            counts.update(played)
        except Exception:
            counts["failed"] += 1
            if counts["failed"] <= FAILURES_SHOWN:
                traceback.print_exc()
        counts[f"players {players}"] += 1
        if (done := counts["games"] + counts["failed"]) >= games:
            break
        if done % PROGRESS_EVERY == 0:
            print(f"{bot.game.name}: {done:,} played, {counts['failed']} failed", file=sys.stderr, flush=True)
    return counts, time.process_time() - started


def report(bot, counts, cpu_s):
    def kinds(prefix):
        return {key.removeprefix(prefix): count for key, count in sorted(counts.items()) if key.startswith(prefix)}

    commands = kinds("command ")
    print(f"{bot.game.name}: {counts['games']:,} games passed, {counts['failed']} failed, in {cpu_s:.0f} s of CPU")
    print("  games by players: " + ", ".join(f"{players}: {count:,}" for players, count in kinds("players ").items()))
    print(f"  {counts['moves']:,} moves, of {len(commands)} of the {len(bot.game.commands)} kinds")
    print(f"  {sum(kinds('event ').values()):,} events, of {len(kinds('event '))} kinds")
    print(f"  {counts['refused']:,} commands refused, for {len(kinds('refusal '))} reasons")
    print(f"  {counts['seat views']:,} seats' views checked for secrets", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--games", type=int, default=1000, help="of each kind (default: %(default)s)")
    parser.add_argument("--game", choices=BOTS, help="only this one")
    parser.add_argument("--variant", choices=("printed", "dealt"), help="of --game desert-rose: its cards")
    parser.add_argument("--first-seed", type=int, default=0)
    arguments = parser.parse_args()
    if arguments.variant and not (arguments.game and BOTS[arguments.game].variant):
        parser.error("--variant needs a --game that has variants")
    failed = 0
    for name in [arguments.game] if arguments.game else BOTS:
        counts, cpu_s = run(BOTS[name], arguments.games, arguments.first_seed, arguments.variant)
        report(BOTS[name], counts, cpu_s)
        failed += counts["failed"]
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
