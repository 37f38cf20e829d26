"""`--llm local` beside recognition: the demo's scene at the pace of speech, without the model and then with it.

    python -m bench.advice.evening [ROUNDS]

After every fourth line somebody types a request for advice. It needs Linux, and counts only while nothing else runs.
"""

import contextlib
import itertools
import statistics
import sys
import threading
import time
from pathlib import Path

from bench.rates import rate, report
from facilitator.advice.local import files
from facilitator.advice.service import Adviser
from facilitator.advice.shapes import AdviserSettings
from facilitator.games import GAMES
from facilitator.hearing.audio.recording import read_audio
from facilitator.hearing.audio.sources import Paced
from facilitator.hearing.events import Ended, Heard
from facilitator.hearing.listener import Listener
from facilitator.hearing.live import LiveListener
from facilitator.hearing.recognition.recogniser import Recogniser
from facilitator.places import shipped
from facilitator.session.loop import Loop
from facilitator.session.session import Session
from facilitator.session.storage.store import Store
from facilitator.session.table_file import read_table

LINES_BETWEEN = 4


def scene(recogniser, adviser):
    """Seconds from the end of speech to each move, and the advice."""
    session, folder = Session(Store.in_memory(GAMES, seed=1), adviser), shipped("fixtures/demo")
    session.prepare(read_table(GAMES, folder / "table.toml", print))
    source, ended, moves, advice = Paced([read_audio(folder / "scene.ogg")]), threading.Event(), [], []
    lines, requests = itertools.count(1), itertools.cycle(("any ideas?", "genre check"))

    def hear(event):
        before = loop.position
        loop.hear(event)
        if isinstance(event, Heard):
            if loop.position is not before:
                moves.append(time.monotonic() - source.began - event.utterance.end_s)
            if next(lines) % LINES_BETWEEN == 0:
                loop.type(f"Facilitator, {next(requests)}")
        elif isinstance(event, Ended):
            ended.set()

    with Loop(session) as loop:
        listener = Listener(recogniser, loop.expectation)
        loop.on_expectation.append(listener.expect)
        loop.on_reply.append(lambda reply: advice.append(reply.advice) if reply.advice else None)
        with LiveListener(listener, source, hear):
            ended.wait()
        while loop.screen.thinking:
            time.sleep(0.1)
    return moves, advice


def _peak_gb(pid):
    status = Path(f"/proc/{pid}/status").read_text(encoding="utf-8")
    return int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e9


def main(rounds=3):
    files.fetch(files.DEFAULT, print)
    recogniser, moves, advice = Recogniser.load(), {None: [], "local": []}, []
    with contextlib.ExitStack() as stack:
        advisers = {llm: Adviser(GAMES, AdviserSettings(llm=llm)) for llm in moves}
        for _, (llm, adviser) in itertools.product(range(int(rounds)), advisers.items()):
            stack.callback(adviser.close)
            seconds, given = scene(recogniser, adviser)
            moves[llm] += seconds
            advice += given if llm else []
            if llm:
                # Or the next round would be answered from memory.
                adviser._server._answers.clear()
        table_gb, model_gb = _peak_gb("self"), _peak_gb(advisers["local"]._server._process.pid)
    own, late = sum(each.source == "llm" for each in advice), sum(bool(each.stand_in) for each in advice)
    answered = f"{rate(own, len(advice))}; {late} late, {len(advice) - own - late} with nothing for it to read"
    report("Requests answered by the model within the deadline", "≥ 80%", own >= 0.8 * len(advice), answered)
    ours, base = statistics.median(moves["local"]), statistics.median(moves[None])
    measured = f"median {ours:.2f} s ({ours / base:.2f} x), of {len(moves['local'])}"
    report("End of speech to the move", "≤ 1.2 x", ours <= 1.2 * base, measured, f"{base:.2f} s, of {len(moves[None])}")
    peak = table_gb + model_gb
    report("Peak memory of both processes", "≤ 3.5 GB", peak <= 3.5, f"{peak:.2f} GB, {model_gb:.2f} of it the model's")


if __name__ == "__main__":
    main(*sys.argv[1:])
