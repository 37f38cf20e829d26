"""Which lines "X card" and "forget the last two minutes" mean."""

from collections.abc import Sequence
from itertools import takewhile

from facilitator.session.storage.transcript import Entry, Line

# Speech is cut at every pause, so one piece of narration is a run of lines.
_PAUSE_S, _LONGEST_S = 2.5, 90.0


def latest_narration(entries: Sequence[Entry]) -> set[int]:
    lines = (entry for entry in reversed(entries) if isinstance(entry, Line))
    last = next((line for line in lines if line.story), None)
    if last is None:
        return set()
    run = [last]
    for line in lines:
        spoken = line.story and line.utterance.source == last.utterance.source == "heard"
        same_voice = None in (line.speaker, last.speaker) or line.speaker == last.speaker
        unbroken = run[-1].start_s - line.end_s <= _PAUSE_S and last.end_s - line.start_s <= _LONGEST_S
        if not (spoken and same_voice and unbroken):
            break
        run.append(line)
    return {line.id for line in run}


def since(entries: Sequence[Entry], start_s: float) -> set[int]:
    lines = (entry for entry in reversed(entries) if isinstance(entry, Line))
    # Narration that was recognised late lies a little out of order.
    recent = takewhile(lambda line: line.end_s >= start_s - _LONGEST_S, lines)
    return {line.id for line in recent if line.end_s >= start_s}
