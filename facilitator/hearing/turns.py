"""From pieces of speech to utterances: when to recognise, and how long to wait."""

import math
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Generic

from facilitator.hearing.audio.segmenter import Piece, Segmenter
from facilitator.hearing.drafts import SHORTEST_PATIENCE_S, Draft, Drafter, Read, joined
from facilitator.hearing.events import Heard, Pending, Resumed
from facilitator.language.grammar.automaton import prepare

MOVE_S = 6.0
"""Longer speech is likely to be narration."""
_LONG_S = 12.0
_LONGEST_S = 20.0
BEHIND_S = 2.0
_USUAL_PATIENCE_S = 0.9
_GLANCES_APART_S = 1.0
_GLANCES_BACK_S = 3.5


@dataclass(frozen=True)
class Moment:
    """How far the sound has got, past the last piece."""

    now_s: float
    quiet_until_s: float
    talking: bool
    new_voice: bool = False

    @staticmethod
    def of(segmenter: Segmenter) -> "Moment":
        return Moment(segmenter.now_s, segmenter.quiet_until_s, segmenter.talking, segmenter.new_voice)

    @staticmethod
    def end(segmenter: Segmenter) -> "Moment":
        return Moment(segmenter.now_s, math.inf, talking=False)


_Events = list[Pending[Read] | Resumed | Heard[Read]]


class Turns(Generic[Read]):
    """Joins pieces into utterances. It has no thread and no clock but the sound's, so both drivers decide alike."""

    def __init__(self, listener: Drafter[Read], live: bool, origin_s: Callable[[float], float] = lambda _: 0.0) -> None:
        """`origin_s` gives the expectation's `origin_s` for a time in the sound."""
        self._origin_s = origin_s
        self._listener = listener
        self._live = live
        self.waiting: deque[Piece] = deque()
        self._open: list[Piece] = []
        self._drafts: dict[int, Draft[Read]] = {}  # By how many of the open pieces they cover.
        self._shown = self._prepared = False
        self._put_off: deque[list[Piece]] = deque()
        self._latest_s = self._glanced_s = 0.0
        self._glimpsed = 0  # How many of the open pieces held a move at the last glance at running talk.

    @property
    def idle(self) -> bool:
        return not (self._open or self.waiting)

    @property
    def unreported(self) -> list[Piece]:
        return [*(piece for pieces in self._put_off for piece in pieces), *self._open, *self.waiting]

    def behind_s(self, now_s: float) -> float:
        if self._put_off:
            return now_s - self._put_off[0][-1].end_s
        return now_s - self.waiting[0].end_s if self.waiting else 0.0

    def step(self, moment: Moment) -> _Events[Read] | None:
        """Does the next thing, with one recognition at most. None means that it must wait for more sound."""
        if not self._open:
            return self._begin(moment)
        following = self.waiting[0] if self.waiting else None
        pause_s = (following.noticed_s if following else moment.quiet_until_s) - self._open[-1].end_s
        resumed = following is not None or moment.talking
        draft = self._drafts.get(len(self._open))
        taken_over = following.new_voice if following else moment.new_voice
        if self._open[-1].cut or taken_over or pause_s >= (draft.patience_s if draft else math.inf):
            return self._close(len(self._open), moment)
        if not draft:
            if pause_s >= _USUAL_PATIENCE_S and self._can_wait(self._open, moment):
                return self._close(len(self._open), moment)
            if pause_s >= SHORTEST_PATIENCE_S or (self._live and not resumed and _length_s(self._open) <= MOVE_S):
                return self._draft()
        if resumed:
            return self._glance(moment) if self._may_glance() else self._go_on(following, moment)
        if draft and draft.reading and not self._shown:
            self._shown = True
            return [Pending(draft.utterance, draft.reading)]
        if self._live and draft and draft.unclear and pause_s >= SHORTEST_PATIENCE_S:
            # The wait for silence is time to spare.
            self._drafts[len(self._open)] = replace(draft, final=True)
            self._drafts[len(self._open)] = self._listener.reconsidered(draft, self._open, self._origin(self._open))
            self._shown = False
            return []
        return None

    def _begin(self, moment: Moment) -> _Events[Read] | None:
        if self.waiting:
            self._prepared = False
            self._open.append(self.waiting.popleft())
            return []
        if self._put_off:
            return self._report(self._put_off.popleft(), None)
        if self._live and moment.talking and not self._prepared:
            # There is nothing else to do until the speaker pauses.
            self._prepared = True
            prepare(self._listener.expectation.grammar)
            return []
        return None

    def _draft(self) -> _Events[Read]:
        # If the recogniser fails, the speech is closed as wordless instead of being tried for ever.
        self._drafts[len(self._open)] = Draft()
        self._drafts[len(self._open)] = self._recognise(self._open)
        return []

    def _may_glance(self) -> bool:
        """With no voices known, only the words can tell where a move lies in running talk."""
        listener, since_s = self._listener, max(self._glanced_s, self._open[0].start_s)
        due = not self.waiting and self._open[-1].end_s - since_s >= _GLANCES_APART_S
        return due and not (listener.voices and listener.voices.names) and bool(listener.expectation.grammar.phrases)

    def _glance(self, moment: Moment) -> _Events[Read]:
        """A move is shown when it is first found, and made when it has outlasted more talk."""
        self._glanced_s, count = self._open[-1].end_s, len(self._open)
        latest = [piece for piece in self._open if self._glanced_s - piece.end_s < _GLANCES_BACK_S]
        if count not in self._drafts:
            # The latest words are quick to recognise, but only the whole can show that they were meant.
            if len(latest) < count and not (self._glimpsed or self._recognise(latest).move):
                return []
            self._draft()
        draft, before, shown = self._drafts[count], self._glimpsed, self._shown
        gap = self._open[before].start_s > self._open[before - 1].end_s
        if before and self._drafts[before].outlasts(draft, gap):
            return self._close(before, moment)
        self._glimpsed, self._shown = count if draft.move else 0, False
        if draft.move and draft.reading:
            return [Pending(draft.utterance, draft.reading)]
        return [Resumed()] if before or shown else []

    def _go_on(self, following: Piece | None, moment: Moment) -> _Events[Read] | None:
        if self._shown:
            self._shown = False
            return [Resumed()]
        if not following:
            return None
        voices = self._listener.voices
        if voices and not following.runs_on and voices.differ(joined(self._open), following.audio):
            return self._close(len(self._open), moment)
        self._open.append(self.waiting.popleft())
        return self._close(self._sentence_end(), moment) if self._too_long() else []

    def _too_long(self) -> bool:
        """Whisper does better on more words, but each long pause has them all recognised again."""
        pauses = sum(after.noticed_s - before.end_s >= SHORTEST_PATIENCE_S for before, after in pairwise(self._open))
        return _length_s(self._open) > (_LONG_S if pauses > 2 else _LONGEST_S)

    def _sentence_end(self) -> int:
        """Where to close off long narration: at the longest pause that leaves little to recognise again."""
        last = self._open[-1]
        pauses = [
            (after.start_s - before.end_s, count)
            for count, (before, after) in enumerate(pairwise(self._open), 1)
            if after is last or last.end_s - after.start_s <= MOVE_S + 2
        ]
        return max(pauses)[1]

    def _can_wait(self, pieces: list[Piece], moment: Moment) -> bool:
        """It is narration, and newer speech is queueing behind it."""
        late = moment.now_s - pieces[-1].end_s > BEHIND_S
        return self._live and late and bool(self.waiting) and self._may_be_overtaken(pieces)

    def _may_be_overtaken(self, pieces: list[Piece]) -> bool:
        return _length_s(pieces) > MOVE_S and not self._listener.expectation.in_order

    def _close(self, count: int, moment: Moment) -> _Events[Read]:
        pieces, self._open = self._open[:count], self._open[count:]
        draft = self._drafts.get(count)
        self._drafts.clear()
        withdrawn: _Events[Read] = [Resumed()] if self._glimpsed else []
        self._shown, self._glimpsed = False, 0
        if not draft and (self._can_wait(pieces, moment) or (self._put_off and self._may_be_overtaken(pieces))):
            self._put_off.append(pieces)
            return withdrawn
        return self._report(pieces, draft) or withdrawn

    def _report(self, pieces: list[Piece], draft: Draft[Read] | None) -> _Events[Read]:
        draft = draft or self._recognise(pieces)
        if draft.unclear:
            draft = self._listener.reconsidered(draft, pieces, self._origin(pieces))
        if draft.reading is None:
            return []
        self._latest_s = max(self._latest_s, pieces[0].start_s)
        return [Heard(draft.utterance, draft.reading, joined(pieces))]

    def _recognise(self, pieces: list[Piece]) -> Draft[Read]:
        return self._listener.draft(pieces, self._origin(pieces), late=pieces[0].start_s < self._latest_s)

    def _origin(self, pieces: list[Piece]) -> float:
        return self._origin_s(pieces[0].start_s)


def _length_s(pieces: list[Piece]) -> float:
    return pieces[-1].end_s - pieces[0].start_s
