"""Latency, start and memory. They count only while nothing else runs."""

import os
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

import numpy as np

from bench.hearing.rows import ROWS
from bench.hearing.stock import Stock
from bench.hearing.table import Table, typed
from bench.rates import sampled
from bench.synthesis import RATE, silence
from facilitator.hearing.audio.recording import keep_flac, read_audio
from facilitator.hearing.audio.sources import Paced
from facilitator.hearing.events import Ended, Heard, Pending
from facilitator.hearing.listener import Listener
from facilitator.hearing.live import LiveListener
from facilitator.hearing.recognition.recogniser import Recogniser
from facilitator.hearing.recognition.whisper import models
from facilitator.language.dialogue.patience import USUAL_S
from facilitator.utterance import Utterance
from tests.tables import COMMAND

CLIPS = 48
STARTS = 5
_STOCK = """
import sys, faster_whisper
model = faster_whisper.WhisperModel(sys.argv[1], device="cpu", compute_type="int8")
if sys.argv[2:]:
    list(model.transcribe(sys.argv[2], language="en")[0])
"""


def latency(options):
    moves = [trial for trial in ROWS["commands"].trials(options.data, options.tuning) if typed(trial.case).commands]
    ours, stock = Recogniser.load(options.model), Stock(options.model)
    shown, made, baseline = [], [], []
    for trial in sampled(moves, options.sample or CLIPS):
        audio, end_s = trial.audio(options.data, tail_s=1.6)
        pending_s, committed_s, speech = _live(ours, trial.case, audio, end_s)
        shown.append(pending_s)
        said = Utterance(text=trial.case.said, speaker=trial.case.speaker)
        # A weighty move, or one with free text, is made to wait longer.
        made += [committed_s] if Table(trial.case.situation).patience(said) == USUAL_S else []
        baseline.append(_stock(stock, trial.case, speech))
    (median, high), (base, base_high) = (np.percentile(each, [50, 95]) for each in (shown, baseline))
    yield (
        "End of speech to the move shown as pending",
        "median ≤ 0.4 x the baseline, 95th percentile ≤ 0.5 x",
        median <= 0.4 * base and high <= 0.5 * base_high,
        f"median {median:.2f} s ({median / base:.2f} x), 95th percentile {high:.2f} s ({high / base_high:.2f} x), "
        f"of {len(shown)}",
        f"median {base:.2f} s, 95th percentile {base_high:.2f} s",
    )
    yield (
        "End of speech to an ordinary move committed",
        "median ≤ 0.75 x the baseline",
        np.median(made) <= 0.75 * base,
        f"median {np.median(made):.2f} s ({np.median(made) / base:.2f} x), of {len(made)}",
    )


def _live(recogniser, case, audio, end_s):
    """Seconds from the speaker's last sound to the last pending line and to its commit, and the sound itself."""
    table, source, ended = Table(case.situation), Paced([audio]), threading.Event()
    times, speech = {}, []

    def on_event(event):
        if isinstance(event, Heard):
            table.take(event.reading)
            listener.expect(table.expectation(case.speaker))
            speech.append(event.audio)
        elif isinstance(event, Ended):
            ended.set()
        times[type(event)] = time.monotonic()

    listener = Listener(recogniser, table.expectation(case.speaker))
    with LiveListener(listener, source, on_event):
        ended.wait()
    committed = times.get(Heard, times[Ended]) - source.began - end_s
    pending = times.get(Pending, -np.inf) - source.began - end_s
    # Where recognition outlasted the wait, the move was first shown when it was made.
    return pending if pending > 0 else committed, committed, speech[-1] if speech else audio


def _stock(stock, case, speech):
    """Generous to the baseline: its silence is counted from the speaker's last sound, and not from the echo's."""
    table, began = Table(case.situation), time.monotonic()
    table.type(case.speaker, stock.recognise(speech, None).text)
    return stock.patience_s + time.monotonic() - began


def start(options):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        keep_flac(silence(0.1), folder / "short.flac")
        keep_flac(_a_few_minutes(options), folder / "long.flac")
        play = [*COMMAND, "play", "--model", options.model, "--session"]
        stock = [sys.executable, "-c", _STOCK, models.fetch(options.model)]
        ours_s = np.median([_run(*play, folder / str(n), "--audio", folder / "short.flac")[0] for n in range(STARTS)])
        stock_s = np.median([_run(*stock)[0] for _ in range(STARTS)])
        ours_mb = _run(*play, folder / "long", "--audio", folder / "long.flac")[1]
        stock_mb = _run(*stock, folder / "long.flac")[1]
    told = f"{ours_s:.2f} s for the whole of `play --audio` on a tenth of a second; median of {STARTS}"
    yield "Start to listening", "≤ 3 s", ours_s <= 3, told, f"{stock_s:.2f} s to load"
    yield "Peak memory", "≤ 700 MB", ours_mb <= 700, f"{ours_mb:.0f} MB for `play --audio`", f"{stock_mb:.0f} MB"


def _a_few_minutes(options):
    """Commands, and the longest of the read clips."""
    commands = ROWS["commands"].trials(options.data, options.tuning)[:160:8]
    clips = sorted((options.data / "read-speech").glob("*/*.flac"), key=lambda path: path.stat().st_size)[-3:]
    parts = [*(trial.audio(options.data)[0] for trial in commands), *map(read_audio, clips)]
    return np.concatenate([np.pad(part, (0, RATE // 2)) for part in parts])


def _run(*command):
    """Seconds, and the peak of resident memory in MB."""
    # A child starts with its parent's peak, so a small go-between does the measuring.
    measure = (
        "import resource, subprocess, sys, time; began = time.monotonic();"
        "subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL);"
        "print(time.monotonic() - began, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    told = subprocess.run([sys.executable, "-c", measure, *map(os.fspath, command)], check=True, stdout=subprocess.PIPE)
    seconds, peak = map(float, told.stdout.split())
    return seconds, peak * (1 if sys.platform == "darwin" else 1024) / 1e6
