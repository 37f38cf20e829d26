"""Cuts a stream of sound into pieces of speech, at every short pause and at every change of voice."""

from dataclasses import dataclass, replace
from typing import Protocol

import numpy as np

from facilitator.hearing.audio.activity import Activity, Voicing
from facilitator.hearing.audio.sound import FRAME, FRAME_S, Audio, frames_in

_PRE_ROLL = frames_in(0.35)
_PAUSE = frames_in(0.2)
_PAUSE_IN_NOISE = frames_in(0.42)
"""Noise hides the soft end of a word, so the pause must be longer to be sure of it."""
_AFTERTHOUGHT = frames_in(0.8)
_LOOK_BACK = frames_in(1.9)
_COMMA = frames_in(0.9)
_SYLLABLE = 3
_GOES_ON = 2
_BACKGROUND_DB = 8.0
_BRIDGE = frames_in(0.6)
_LONGEST = frames_in(15.0)
_CUT_WITHIN = frames_in(6.0)
_SHARED = frames_in(0.25)
"""Where two voices overlap, each one's piece has this much of the other's."""
_GAP, _GAP_DB = 3, 14.0
_GAPS_APART = (frames_in(1.2), frames_in(2.5))
_KEPT = _LOOK_BACK + _PRE_ROLL


@dataclass(frozen=True, eq=False)
class Piece:
    """Speech with no pause in it."""

    audio: Audio
    bridge: Audio
    """What lay between the last piece's audio and this one's, if that was short."""
    start_s: float
    end_s: float
    noticed_s: float
    """When it became clear that speech had begun."""
    cut: bool
    """It was ended for its length, and not by a pause."""
    new_voice: bool = False
    """The speech before it was somebody else's."""
    runs_on: bool = False
    """No pause came before it."""
    shared: tuple[int, int] = (0, 0)
    """How many samples at each end may hold another voice."""


@dataclass(frozen=True)
class Change:
    """Of voice."""

    ago: int
    """In frames."""
    overlaps: bool
    """There was no gap between the voices."""


class FollowsVoices(Protocol):
    @property
    def knows_voices(self) -> bool: ...

    def follow(self, frame: Audio, voiced: bool) -> Change | None: ...


@dataclass(frozen=True, slots=True)
class _Frame:
    audio: Audio
    voicing: Voicing
    level_db: float


class Segmenter:
    """Its pieces depend on the sound alone, and not on the size of the blocks that it came in."""

    def __init__(self, changes: FollowsVoices | None = None) -> None:
        """While `changes` knows no voices, running talk is cut at its slightest gaps, any of which may end a turn."""
        self._changes = changes
        self._new_voice = self._runs_on = False
        self._shared = 0
        self._activity = Activity()
        self._rest: Audio = np.zeros(0, np.float32)
        self._frames: list[_Frame] = []  # The latest ones that no piece has taken.
        self._joins_on = False  # They follow straight on from the last piece.
        self._count = 0
        self._noticed: int | None = None
        self._start = self._end = self._clear = 0

    @property
    def talking(self) -> bool:
        return self._noticed is not None

    @property
    def new_voice(self) -> bool:
        """The speech that is under way is not by whoever spoke the last piece."""
        return self.talking and self._new_voice

    @property
    def quiet_until_s(self) -> float:
        """When the speech that is under way was noticed; or, with none, the present."""
        return (self._count if self._noticed is None else self._noticed) * FRAME_S

    @property
    def now_s(self) -> float:
        return self._count * FRAME_S

    def feed(self, block: Audio) -> list[Piece]:
        return [piece for frame in self._framed(block) if (piece := self._take(frame))]

    def skip(self, block: Audio) -> list[Piece]:
        """Lets a block's time go by unheard."""
        pieces = self.finish()
        self._count += len(self._framed(block))
        return pieces

    def finish(self) -> list[Piece]:
        """The speech that was under way when the sound stopped."""
        pieces = [self._close(self._count)] if self.talking else []
        self._frames.clear()
        self._joins_on = False
        return pieces

    @property
    def _first(self) -> int:
        return self._count - len(self._frames)

    def _framed(self, block: Audio) -> Audio:
        samples = np.concatenate([self._rest, block], dtype=np.float32)
        whole = len(samples) - len(samples) % FRAME
        self._rest = samples[whole:]
        return samples[:whole].reshape(-1, FRAME)

    def _take(self, audio: Audio) -> Piece | None:
        voicing = self._activity.judge(audio)
        self._frames.append(_Frame(audio, voicing, self._activity.level_db))
        self._count += 1
        if voicing is Voicing.CLEAR:
            self._clear = self._count
        change = self._changes.follow(audio, bool(voicing)) if self._changes else None
        if change and (piece := self._change_voice(change)):
            return piece
        if not self.talking:
            self._await_speech()
            return None
        if voicing:
            self._end = self._count
        if self._count - self._end >= (_PAUSE_IN_NOISE if self._activity.may_be_masked else _PAUSE):
            return self._close(self._count)
        if self._changes and not self._changes.knows_voices and voicing and (piece := self._at_gap()):
            return piece
        return self._cut() if voicing and self._count - self._start >= _LONGEST else None

    def _await_speech(self) -> None:
        if self._begins() or self._goes_on():
            self._noticed = self._end = self._start = self._count
            # Faint words just before belong to it: in noise, often the wake word.
            for index in reversed(range(max(self._first, self._count - _LOOK_BACK), self._count)):
                reach = _COMMA if self._voiced(index + 1, _SYLLABLE) else _PRE_ROLL
                if self._voiced(index + 1, 1) and self._start - index <= reach:
                    self._start = index
        elif len(self._frames) > _KEPT:
            del self._frames[0]
            self._joins_on = False

    def _begins(self) -> bool:
        latest = [frame.voicing for frame in self._frames[-2:]]
        return len(latest) == 2 and all(latest) and Voicing.CLEAR in latest

    def _goes_on(self) -> bool:
        """The words after a comma are often softer than it takes to begin."""
        soon = self._joins_on and self._count - self._clear <= _AFTERTHOUGHT
        return soon and self._voiced(self._count, _GOES_ON)

    def _voiced(self, end: int, length: int) -> bool:
        stop = end - self._first
        return stop >= length and all(frame.voicing for frame in self._frames[stop - length : stop])

    def _change_voice(self, change: Change) -> Piece | None:
        at, piece = self._count - change.ago, None
        if self._noticed is not None and at > self._noticed + _SYLLABLE:
            piece = self._split(at, shared=_SHARED * change.overlaps)
            self._end = self._count
        self._new_voice = True
        return piece

    def _at_gap(self) -> Piece | None:
        length = self._count - self._start
        if length < _GAPS_APART[0] + 2 * _GAP or self._count - (self._noticed or 0) < _GAPS_APART[0]:
            return None
        levels = [frame.level_db for frame in self._frames[-_GAPS_APART[0] // 2 :]]
        before, gap, after = levels[: -2 * _GAP], levels[-2 * _GAP : -_GAP], levels[-_GAP:]
        if min(max(before), max(after)) - max(gap) >= _GAP_DB:
            piece = self._split(self._count - _GAP)
            return replace(piece, end_s=piece.end_s - _GAP * FRAME_S)
        return self._split(self._quietest(_GAPS_APART[0] // 2)) if length >= _GAPS_APART[1] else None

    def _cut(self) -> Piece:
        return replace(self._split(self._quietest(_CUT_WITHIN)), cut=True)

    def _quietest(self, within: int) -> int:
        levels = [frame.level_db for frame in self._frames[-within:]]
        # Averaged, so that a gap between words wins over the hush inside a "p" or a "t".
        return self._count - within + int(np.convolve(levels, np.ones(4), "valid").argmin()) + 1

    def _split(self, at: int, shared: int = 0) -> Piece:
        """Ends a piece in the middle of speech, which goes on as the next."""
        piece = self._close(at, shared)
        self._noticed = self._start = at
        self._runs_on = True
        return piece

    def _close(self, at: int, shared: int = 0) -> Piece:
        assert self._noticed is not None
        # Now that the speaker's loudness is known, what was far fainter before the onset was the background.
        peak_db = max(frame.level_db for frame in self._frames)
        while (
            self._start < self._noticed - 2
            and self._frames[self._start - self._first].level_db < peak_db - _BACKGROUND_DB
        ):
            self._start += 1
        begin, stop = max(0, self._start - _PRE_ROLL - self._first), at - self._first
        samples = np.concatenate([frame.audio for frame in self._frames[: stop + shared]])
        piece = Piece(
            audio=samples[begin * FRAME :],
            bridge=samples[: begin * FRAME if self._joins_on and begin <= _BRIDGE else 0],
            start_s=self._start * FRAME_S,
            end_s=min(at, self._end) * FRAME_S,
            noticed_s=self._noticed * FRAME_S,
            cut=False,
            new_voice=self._new_voice,
            runs_on=self._runs_on,
            shared=(2 * self._shared * FRAME, 2 * shared * FRAME),
        )
        self._shared = shared
        del self._frames[: max(0, stop - shared)]
        self._new_voice = self._runs_on = False
        self._joins_on = True
        self._noticed = None
        return piece
