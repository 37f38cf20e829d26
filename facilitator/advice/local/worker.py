"""The model's own process, so that all its threads can yield to recognition, and all that it has read can be dropped.

Each line of its input is a job in JSON, and gets a line in answer. An empty line cuts short the job under way.
"""

import json
import os
import queue
import signal
import sys
import threading
from pathlib import Path
from typing import Any

from facilitator import memory


def main(folder: str, niceness: str) -> None:
    # Ctrl-C is for the table's process, which then ends this one.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(int(niceness))
    # Only now, since threads that a library starts take the priority of that moment.
    from facilitator.advice.local.engine import Engine

    engine, stop = Engine(Path(folder)), threading.Event()
    jobs: queue.SimpleQueue[dict[str, Any]] = queue.SimpleQueue()

    def listen() -> None:
        for line in sys.stdin.buffer:
            if line.strip():
                stop.clear()
                jobs.put(json.loads(line))
            else:
                stop.set()
        # However the table's process ended, this one must not outlive it.
        os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    while True:
        job = jobs.get()
        if "most" in job:
            answer = engine.write(**job, stopped=stop.is_set)
        else:
            answer = engine.weigh(**job) if "words" in job else engine.sense(**job)
        print(json.dumps(answer), flush=True)
        memory.give_back()
