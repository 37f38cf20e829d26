"""Sessions at the moments that the golden games mark with `# @ NAME`."""

import json
import signal
import subprocess
import sys
import threading
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path

from facilitator.games import GAMES
from facilitator.session.session import Session
from facilitator.session.storage.store import Store

ROOT = Path(__file__).parent.parent
SCRIPTS = ROOT / "fixtures" / "games"
GOLDEN = sorted(SCRIPTS.glob("*.txt"))
SEED = 1
COMMAND = [sys.executable, "-m", "facilitator"]


def lines(game, until=None):
    text = (SCRIPTS / f"{game}.txt").read_text(encoding="utf-8")
    if until:
        text = text[: text.index(f"# @ {until}\n")]
    return [line for line in text.splitlines() if line and not line.startswith("#")]


@cache
def _playing(game):
    """A session, and its records after each line so far. All the moments of a game share one playing of it."""
    return Session(Store.in_memory(GAMES, SEED), mute=True), [()]


def _records(game, moment):
    (session, after), wanted = _playing(game), lines(game, moment)
    for line in wanted[len(after) - 1 :]:
        session.say(line)
        after.append(tuple(session.store.records))
    return after[len(wanted)]


def table(moment=None, folder=None, **options):
    """`moment` is 'game' for its end, 'game/mark', or None for a table that has chosen no game."""
    store = Store.open(GAMES, folder, SEED) if folder else Store.in_memory(GAMES, SEED)
    if moment:
        game, _, mark = moment.partition("/")
        for record in _records(game, mark):
            # With no time, as from a table file, so that the evening's clock starts at nothing.
            store.record(record.but(at_s=None) if record.kind == "move" else record)
    return Session(store, **options)


def say(session, *said):
    """The last reply. 'F,' stands for the wake word."""
    return [session.say(line.replace("F, ", "Facilitator, ")) for line in said][-1]


def stored_text(folder):
    return "".join(path.read_text(encoding="utf-8") for path in folder.glob("*.jsonl*"))


def run(*arguments, stdin="", **options):
    command = [*COMMAND, *map(str, arguments)]
    return subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8", timeout=300, **options)


@contextmanager
def started(*arguments):
    """The running command, with a pipe on each stream. A watchdog kills it, so that no read waits for ever."""
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    # A shell's background job inherits a SIGINT that is ignored.
    interruptible = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    command = [*COMMAND, *map(str, arguments)]
    with subprocess.Popen(command, encoding="utf-8", preexec_fn=interruptible, **pipes) as process:
        watchdog = threading.Timer(180, process.kill)
        watchdog.start()
        try:
            yield process
        finally:
            watchdog.cancel()
            process.kill()


def records(result):
    assert result.returncode == 0, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]
