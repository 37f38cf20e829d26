"""From pieces of speech to utterances: when to recognise, how long to wait, and who spoke."""

import math
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Generic, Protocol, TypeVar

import numpy as np

from facilitator.errors import FacilitatorError
from facilitator.hearing.audio.segmenter import Piece, Segmenter
from facilitator.hearing.audio.sound import Audio
from facilitator.hearing.events import Heard, Pending, Resumed
from facilitator.hearing.speakers.voices import Match, Voices
from facilitator.language.grammar.automaton import prepare
from facilitator.language.grammar.phrases import Grammar
from facilitator.utterance import Candidate, Utterance

SHORTEST_PATIENCE_S = 0.5
"""A shorter pause never ends one speaker's utterance, so there is no need to recognise it to find out."""
MOVE_S = 6.0
"""Longer speech is likely to be narration."""
_LONG_S = 12.0
_LONGEST_S = 20.0
BEHIND_S = 2.0
_USUAL_PATIENCE_S = 0.9


class _Recognition(Protocol):
    @property
    def text(self) -> str: ...
    @property
    def candidates(self) -> tuple[Candidate, ...]: ...


class Recognises(Protocol):
    def recognise(self, audio: Audio, grammar: Grammar) -> _Recognition: ...


class _Reading(Protocol):
    @property
    def patience_s(self) -> float:
        """The silence that must follow the utterance before it is final."""


Read = TypeVar("Read", bound=_Reading, covariant=True)


class Expectation(Protocol[Read]):
    """A frozen value that says what may be said at one moment, and what it would come to."""

    @property
    def grammar(self) -> Grammar: ...

    @property
    def in_order(self) -> bool:
        """No utterance may overtake another, however far behind recognition is."""

    def read(self, utterance: Utterance, origin_s: float) -> Read:
        """`origin_s` is when the utterance's audio began: by `time.monotonic` at a live table, and otherwise 0."""


class Listener(Generic[Read]):
    def __init__(self, recogniser: Recognises, expectation: Expectation[Read], voices: Voices | None = None) -> None:
        self.recogniser = recogniser
        self.expectation = expectation
        self.voices = voices

    def expect(self, expectation: Expectation[Read]) -> None:
        """From any thread. It holds from the next recognition on."""
        self.expectation = expectation

    def hear(self, blocks: Iterable[Audio]) -> Iterator[Heard[Read]]:
        """The utterances of a recording. Nothing is recognised until the one before has been taken."""
        segmenter, turns = Segmenter(), Turns(self, live=False)
        fault = None
        try:
            for block in blocks:
                turns.waiting.extend(segmenter.feed(block))
                yield from _heard(turns, Moment.of(segmenter))
        except FacilitatorError as error:
            fault = error  # The last words of a cut-off recording still count.
        turns.waiting.extend(segmenter.finish())
        yield from _heard(turns, Moment.end(segmenter))
        if fault:
            raise fault


@dataclass(frozen=True)
class Moment:
    """How far the sound has got, past the last piece."""

    now_s: float
    quiet_until_s: float
    talking: bool

    @staticmethod
    def of(segmenter: Segmenter) -> "Moment":
        return Moment(segmenter.now_s, segmenter.quiet_until_s, segmenter.talking)

    @staticmethod
    def end(segmenter: Segmenter) -> "Moment":
        return Moment(segmenter.now_s, math.inf, talking=False)


def _heard(turns: "Turns[Read]", moment: Moment) -> Iterator[Heard[Read]]:
    while (events := turns.step(moment)) is not None:
        yield from (event for event in events if isinstance(event, Heard))


@dataclass(frozen=True)
class _Draft(Generic[Read]):
    utterance: Utterance
    reading: Read | None = None
    """None for speech with no words in it."""

    @cached_property
    def patience_s(self) -> float:
        return max(SHORTEST_PATIENCE_S, self.reading.patience_s if self.reading else 0)


_Events = list[Pending[Read] | Resumed | Heard[Read]]


class Turns(Generic[Read]):
    """Joins pieces into utterances. It has no thread and no clock but the sound's, so both drivers decide alike."""

    def __init__(
        self, listener: Listener[Read], live: bool, origin_s: Callable[[float], float] = lambda _: 0.0
    ) -> None:
        """`origin_s` gives the expectation's `origin_s` for a time in the sound."""
        self._origin_s = origin_s
        self._listener = listener
        self._live = live
        self.waiting: deque[Piece] = deque()
        self._open: list[Piece] = []
        self._drafts: dict[int, _Draft[Read]] = {}  # By how many of the open pieces they cover.
        self._shown = self._prepared = False
        self._put_off: deque[list[Piece]] = deque()
        self._latest_s = 0.0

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
        if self._open[-1].cut or pause_s >= (draft.patience_s if draft else math.inf):
            return self._close(len(self._open), moment)
        if not draft:
            if pause_s >= _USUAL_PATIENCE_S and self._can_wait(self._open, moment):
                return self._close(len(self._open), moment)
            if pause_s >= SHORTEST_PATIENCE_S or (self._live and not resumed and _length_s(self._open) <= MOVE_S):
                return self._draft()
        if resumed:
            return self._go_on(following, moment)
        if draft and draft.reading and not self._shown:
            self._shown = True
            return [Pending(draft.utterance, draft.reading)]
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
        self._drafts[len(self._open)] = _Draft(Utterance(text=""))
        self._drafts[len(self._open)] = self._recognise(self._open)
        return []

    def _go_on(self, following: Piece | None, moment: Moment) -> _Events[Read] | None:
        if self._shown:
            self._shown = False
            return [Resumed()]
        if not following:
            return None
        voices = self._listener.voices
        if voices and voices.differ(_joined(self._open), following.audio):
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
        self._shown = False
        if not draft and (self._can_wait(pieces, moment) or (self._put_off and self._may_be_overtaken(pieces))):
            self._put_off.append(pieces)
            return []
        return self._report(pieces, draft)

    def _report(self, pieces: list[Piece], draft: _Draft[Read] | None) -> _Events[Read]:
        draft = draft or self._recognise(pieces)
        if draft.reading is None:
            return []
        self._latest_s = max(self._latest_s, pieces[0].start_s)
        return [Heard(draft.utterance, draft.reading, _joined(pieces))]

    def _recognise(self, pieces: list[Piece]) -> _Draft[Read]:
        recognition = self._listener.recogniser.recognise(_joined(pieces), self._listener.expectation.grammar)
        if not recognition.text:
            return _Draft(Utterance(text=""))
        match = self._speaker(pieces)
        utterance = Utterance(
            text=recognition.text,
            candidates=recognition.candidates,
            source="heard",
            start_s=round(pieces[0].start_s, 3),
            end_s=round(pieces[-1].end_s, 3),
            speaker=match.name if match else None,
            confidence=match.confidence if match else None,
            doubtful=bool(match and not match.sure),
            late=pieces[0].start_s < self._latest_s,
        )
        return _Draft(utterance, self._listener.expectation.read(utterance, self._origin_s(pieces[0].start_s)))

    def _speaker(self, pieces: list[Piece]) -> Match | None:
        voices = self._listener.voices
        if not (voices and voices.names):
            return None
        return voices.identify(_joined(pieces), [piece.audio for piece in pieces])


def _length_s(pieces: list[Piece]) -> float:
    return pieces[-1].end_s - pieces[0].start_s


def _joined(pieces: list[Piece]) -> Audio:
    return np.concatenate([pieces[0].audio, *(part for piece in pieces[1:] for part in (piece.bridge, piece.audio))])
