"""The transcript as plain text and as subtitles."""

import html
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import accumulate, groupby

from facilitator.session.storage.store import Store
from facilitator.session.storage.transcript import Line
from facilitator.text import clean

UNKNOWN = "unknown"
_READ_CHARS_PER_S, _SHORTEST_S = 15, 1.5
# The usual limits of a subtitle: seven seconds, and two rows of 42 letters.
_LONGEST_S, _MOST_CHARS = 7.0, 84
# SubRip has no escapes. A word joiner is invisible, and stops a tag, a line break or an arrow from being one.
_SRT_MARKUP = re.compile(r"[<\\]|--(?=>)|&(?=#?\w+;)")
# Players hide whatever stands in braces, joiner or none.
_SRT_BRACES = str.maketrans("{}", "｛｝")


@dataclass(frozen=True, slots=True)
class _Cue:
    start_s: float
    end_s: float
    speaker: str | None
    words: str

    @property
    def text(self) -> str:
        return _spoken(self.speaker, self.words)

    def times(self, point: str) -> str:
        start = round(self.start_s * 1000)
        end = max(round(self.end_s * 1000), start + 1)
        return " --> ".join(f"{_clock(ms // 1000)}{point}{ms % 1000:03}" for ms in (start, end))


def txt(store: Store) -> str:
    rows = []
    for line in _in_time_order(store):
        time = f"[{_clock(int(line.start_s))}]"
        rows.append(f"{time} {_spoken(line.speaker, line.words)}\n")
        if line.said:
            rows.append(f"{' ' * len(time)} > {clean(line.said)}\n")
    return "".join(rows)


def srt(store: Store) -> str:
    cues = ((cue.times(","), _SRT_MARKUP.sub("\\g<0>\u2060", cue.text.translate(_SRT_BRACES))) for cue in _cues(store))
    return "".join(f"{number}\n{times}\n{text}\n\n" for number, (times, text) in enumerate(cues, 1))


def vtt(store: Store) -> str:
    return "WEBVTT\n\n" + "".join(f"{cue.times('.')}\n{html.escape(cue.text, quote=False)}\n\n" for cue in _cues(store))


def _in_time_order(store: Store) -> list[Line]:
    # Long narration is recognised, and so stored, after the moves that followed it.
    return sorted((line for line in store.lines if line.words), key=lambda line: line.start_s)


def _spoken(speaker: str | None, words: str) -> str:
    return clean(f"{speaker or UNKNOWN}: {words}")


def _clock(seconds: int) -> str:
    return f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}"


def _cues(store: Store) -> Iterator[_Cue]:
    return (piece for whole in _of_lines(store) for piece in _pieces(whole))


def _pieces(cue: _Cue) -> Iterator[_Cue]:
    """A long one in parts. The words' own times are not stored, so each part's share goes by its length."""
    lasts_s, words = cue.end_s - cue.start_s, cue.words.split()
    if lasts_s <= _LONGEST_S or not words:
        yield replace(cue, end_s=min(cue.end_s, cue.start_s + _LONGEST_S))
        return
    ends = list(accumulate(len(word) + 1 for word in words))
    count = math.ceil(max(lasts_s / _LONGEST_S, ends[-1] / _MOST_CHARS))
    start_s = cue.start_s
    for _, group in groupby(zip(words, ends, strict=True), key=lambda each: (each[1] - 1) * count // ends[-1]):
        part = list(group)
        end_s = cue.start_s + lasts_s * part[-1][1] / ends[-1]
        yield _Cue(start_s, min(end_s, start_s + _LONGEST_S), cue.speaker, " ".join(word for word, _ in part))
        start_s = end_s


def _of_lines(store: Store) -> Iterator[_Cue]:
    typed: list[Line] = []
    for heard, run in groupby(_in_time_order(store), key=lambda line: line.end_s > line.start_s):
        lines = list(run)
        if heard:
            yield from _spread(typed, until_s=lines[0].start_s)
            yield from (_Cue(line.start_s, line.end_s, line.speaker, line.words) for line in lines)
        typed = [] if heard else lines
    yield from _spread(typed, until_s=None)


def _spread(typed: list[Line], until_s: float | None) -> list[_Cue]:
    """Typed lines take no time, so each gets enough to be read, short of pushing speech from its true place."""
    cues: list[_Cue] = []
    for line in typed:
        start_s = max(line.start_s, cues[-1].end_s if cues else 0)
        lasts_s = max(len(line.words) / _READ_CHARS_PER_S, _SHORTEST_S)
        cues.append(_Cue(start_s, start_s + lasts_s, line.speaker, line.words))
    if not cues or until_s is None or cues[-1].end_s <= until_s:
        return cues
    first_s = cues[0].start_s
    scale = (until_s - first_s) / (cues[-1].end_s - first_s)
    shift_s = first_s * (1 - scale)
    return [replace(cue, start_s=shift_s + cue.start_s * scale, end_s=shift_s + cue.end_s * scale) for cue in cues]
