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
from bench.hearing.table import Table
from bench.rates import rate, sampled
from bench.synthesis import RATE, silence, speak
from facilitator.hearing.audio.recording import keep_flac, read_audio
from facilitator.hearing.audio.sources import Paced
from facilitator.hearing.events import Ended, Heard, Pending
from facilitator.hearing.listener import Listener
from facilitator.hearing.live import LiveListener
from facilitator.hearing.recognition.recogniser import Recogniser
from facilitator.hearing.recognition.whisper import models
from facilitator.language.dialogue.meanings import Moves
from tests.tables import COMMAND

CLIPS = 48
STARTS = 5
_STOCK_PROGRAM = """
import sys, faster_whisper
model = faster_whisper.WhisperModel(sys.argv[1], device="cpu", compute_type="int8")
if sys.argv[2:]:
    list(model.transcribe(sys.argv[2], language="en")[0])
"""
_STOCK = (sys.executable, "-c", _STOCK_PROGRAM)


def latency(options):
    """Each move alone, and then between two sentences."""
    ours, stock = Recogniser.load(options.model), Stock(options.stock)
    alone, amid, baseline = [], [], []
    for trial in sampled(ROWS["turns"].trials(options.data, options.tuning), options.sample or CLIPS):
        voices, (audio, end_s) = trial.voices(ours, options.data), trial.audio(options.data, alone=True)
        alone.append(_shown_s(ours, voices, trial.case, audio, end_s))
        baseline.append(_stock(stock, trial.case, audio[: round((end_s + stock.patience_s) * RATE)]))
        amid.append(_shown_s(ours, voices, trial.case, *trial.audio(options.data)))
    base, base_high = np.percentile(baseline, [50, 95])
    (median, high), amid_median = np.nanpercentile(alone, [50, 95]), np.nanmedian(amid)
    yield (
        "End of a move to its being shown, alone",
        "median ≤ 0.3 x the baseline, 95th percentile ≤ 0.5 x",
        median <= 0.3 * base and high <= 0.5 * base_high,
        f"median {median:.2f} s ({median / base:.2f} x), 95th percentile {high:.2f} s ({high / base_high:.2f} x); "
        f"shown {rate(np.isfinite(alone).sum(), len(alone))}",
        f"median {base:.2f} s, 95th percentile {base_high:.2f} s",
    )
    yield (
        "The same with talk straight after it",
        "median ≤ 1 x the baseline for the move alone",
        amid_median <= base,
        f"median {amid_median:.2f} s ({amid_median / base:.2f} x); shown {rate(np.isfinite(amid).sum(), len(amid))}",
    )


def _shown_s(recogniser, voices, case, audio, end_s):
    """Seconds from the speaker's last sound until a move is pending or made; NaN if none ever is."""
    table, source, ended, times = Table(case.situation), Paced([audio]), threading.Event(), []

    def on_event(event):
        if isinstance(event, Pending | Heard) and isinstance(event.reading.understood.meaning, Moves):
            times.append(time.monotonic() - source.began - end_s)
        if isinstance(event, Heard):
            table.take(event.reading)
            listener.expect(table.expectation())
        elif isinstance(event, Ended):
            ended.set()

    listener = Listener(recogniser, table.expectation(), voices)
    with LiveListener(listener, source, on_event):
        ended.wait()
    return next((each for each in times if each > 0), np.nan)


def _stock(stock, case, speech):
    """Generous to the baseline: its silence is counted from the speaker's last sound, and not from the echo's."""
    table, began = Table(case.situation), time.monotonic()
    table.type(case.speaker, stock.recognise(speech, None).text)
    return stock.patience_s + time.monotonic() - began


def start(options):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        keep_flac(silence(0.1), folder / "short.flac")
        play = [*COMMAND, "play", "--model", models.fetch(options.model), "--audio", folder / "short.flac", "--session"]
        ours_s = np.median([_run(*play, folder / str(count))[0] for count in range(STARTS)])
        stock_s = np.median([_run(*_STOCK, models.fetch(options.stock))[0] for _ in range(STARTS)])
    told = f"{ours_s:.2f} s for the whole of `play --audio` on a tenth of a second, with the fast model alone"
    yield f"Start to listening, the median of {STARTS}", "≤ 3 s", ours_s <= 3, told, f"{stock_s:.2f} s to load"


def memory(options):
    """Of `play --audio`, on a command that needs the learned reader and on the longest of the read clips."""
    longest = max((options.data / "read-speech").glob("*/*.flac"), key=lambda path: path.stat().st_size)
    parts = [speak("Facilitator, we would like a game of Pilgrimage tonight."), read_audio(longest)]
    with tempfile.TemporaryDirectory() as name:
        keep_flac(np.concatenate([np.pad(part, RATE) for part in parts]), path := Path(name) / "long.flac")
        stock = f"{_run(*_STOCK, models.fetch(options.stock), path)[1]:.0f} MB"
        for model, most_mb in ((options.model, 1100), ("base", 650)):
            used_mb = _run(*COMMAND, "play", "--model", model, "--audio", path, "--session", Path(name) / str(most_mb))[
                1
            ]
            yield f"Peak memory with {model}", f"≤ {most_mb} MB", used_mb <= most_mb, f"{used_mb:.0f} MB", stock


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
