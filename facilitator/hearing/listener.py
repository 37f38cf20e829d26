"""From sound to utterances."""

from collections.abc import Iterable, Iterator

from facilitator.errors import FacilitatorError
from facilitator.hearing.audio.segmenter import Segmenter
from facilitator.hearing.audio.sound import RATE, Audio
from facilitator.hearing.drafts import Drafter, Read
from facilitator.hearing.events import Heard
from facilitator.hearing.speakers.changes import Changes
from facilitator.hearing.turns import Moment, Turns

_BLOCK = RATE // 8
"""A recording is taken as a microphone gives it, so that a voice learnt early in it is known later."""


class Listener(Drafter[Read]):
    def segmenter(self) -> Segmenter:
        return Segmenter(Changes(self.panel))

    def hear(self, blocks: Iterable[Audio]) -> Iterator[Heard[Read]]:
        """The utterances of a recording. Nothing is recognised until the one before has been taken."""
        segmenter, turns = self.segmenter(), Turns(self, live=False)
        fault = None
        try:
            for block in blocks:
                for start in range(0, len(block), _BLOCK):
                    turns.waiting.extend(segmenter.feed(block[start : start + _BLOCK]))
                    yield from _heard(turns, Moment.of(segmenter))
        except FacilitatorError as error:
            fault = error  # The last words of a cut-off recording still count.
        turns.waiting.extend(segmenter.finish())
        yield from _heard(turns, Moment.end(segmenter))
        if fault:
            raise fault


def _heard(turns: Turns[Read], moment: Moment) -> Iterator[Heard[Read]]:
    while (events := turns.step(moment)) is not None:
        yield from (event for event in events if isinstance(event, Heard))
