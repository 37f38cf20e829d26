"""Cuts a stream of sound into pieces of speech, at every short pause."""

from dataclasses import dataclass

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


@dataclass(frozen=True, slots=True)
class _Frame:
    audio: Audio
    voicing: Voicing
    level_db: float


class Segmenter:
    """Its pieces depend on the sound alone, and not on the size of the blocks that it came in."""

    def __init__(self) -> None:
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
        if not self.talking:
            self._await_speech()
            return None
        if voicing:
            self._end = self._count
        if self._count - self._end >= (_PAUSE_IN_NOISE if self._activity.may_be_masked else _PAUSE):
            return self._close(self._count)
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

    def _cut(self) -> Piece:
        levels = [frame.level_db for frame in self._frames[-_CUT_WITHIN:]]
        # Averaged, so that a gap between words wins over the hush inside a "p" or a "t".
        at = self._count - _CUT_WITHIN + int(np.convolve(levels, np.ones(4), "valid").argmin()) + 1
        piece = self._close(at, cut=True)
        self._noticed = self._start = at
        return piece

    def _close(self, at: int, cut: bool = False) -> Piece:
        assert self._noticed is not None
        # Now that the speaker's loudness is known, what was far fainter before the onset was the background.
        peak_db = max(frame.level_db for frame in self._frames)
        while (
            self._start < self._noticed - 2
            and self._frames[self._start - self._first].level_db < peak_db - _BACKGROUND_DB
        ):
            self._start += 1
        begin, stop = max(0, self._start - _PRE_ROLL - self._first), at - self._first
        samples = np.concatenate([frame.audio for frame in self._frames[:stop]])
        piece = Piece(
            audio=samples[begin * FRAME :],
            bridge=samples[: begin * FRAME if self._joins_on and begin <= _BRIDGE else 0],
            start_s=self._start * FRAME_S,
            end_s=min(at, self._end) * FRAME_S,
            noticed_s=self._noticed * FRAME_S,
            cut=cut,
        )
        del self._frames[:stop]
        self._joins_on = True
        self._noticed = None
        return piece
