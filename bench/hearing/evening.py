"""Unbroken conversation through the real loop, at real-time pace: whether it keeps up, and what that costs."""

import time
from contextlib import closing

import numpy as np

from bench.hearing import meetings
from bench.hearing.cases import situation
from bench.hearing.stock import Stock
from bench.hearing.table import SEED
from bench.synthesis import RATE
from facilitator.cli.live import Live
from facilitator.cli.settings import Settings
from facilitator.games import GAMES
from facilitator.hearing.audio.sources import Paced
from facilitator.hearing.recognition.reserve import STEPPED_DOWN
from facilitator.hearing.turns import BEHIND_S
from facilitator.session.session import Session
from facilitator.session.storage.store import Store


def unbroken(options):
    """The meetings over and over, with nobody enrolled, which is the most work."""
    once = np.concatenate([meetings.recorded(options.data, names)[0] for names in meetings.HELD_OUT])
    audio = np.resize(once, round(60 * options.minutes * RATE))
    began = time.process_time()
    behind, stepped_down = _played(audio, options.model)
    ours_s, stock = time.process_time() - began, Stock("small.en")
    began = time.process_time()
    stock.recognise(audio[: len(once)], None)
    stock_s = (time.process_time() - began) * max(1, len(audio) / len(once))
    early, late = (max(half) for half in np.array_split(behind, 2))
    yield (
        f"{options.minutes:g} minutes of unbroken conversation",
        "the backlog does not grow; processor time ≤ 1.25 x stock small.en's",
        late <= max(early, BEHIND_S) and ours_s <= 1.25 * stock_s,
        f"at most {early:.0f} s behind in the first half and {late:.0f} s in the second; {ours_s:.0f} s of processor "
        f"time ({ours_s / stock_s:.2f} x); it {'stepped' if stepped_down else 'did not step'} down",
        f"{stock_s:.0f} s, from one pass over the meetings",
    )


def _played(audio, model):
    """How many seconds behind it was in each second, and whether it stepped down."""
    behind, notes = np.zeros(len(audio) // RATE + 1), set()
    with closing(Session(Store.in_memory(GAMES, SEED))) as session:
        for speaker, line in situation("d-bid-1"):
            session.say(f"{speaker}: {line}")
        live, source = Live(session, Settings(model=model, plain=True, tones=False), as_json=False), Paced([audio])

        def watch(screen):
            notes.update(screen.notes)
            if screen.ears.behind_s:
                at = min(int(time.monotonic() - source.began), len(behind) - 1)
                behind[at] = max(behind[at], screen.ears.behind_s)
            if screen.ears.state in ("ended", "trouble") and not screen.ended:
                live.loop.end()

        live.loop.on_screen.append(watch)
        with live.loop:
            live.run(source, "the meetings")
        if live.loop.screen.ears.state == "trouble":
            raise SystemExit(live.loop.screen.ears.note)
    return behind, STEPPED_DOWN in notes
