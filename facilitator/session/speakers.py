"""Whose each line is: learning from voices that are certain, and putting a name right."""

import contextlib
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from facilitator.errors import FacilitatorError
from facilitator.session.effects import Result
from facilitator.session.reply import Reply
from facilitator.session.storage.lines_file import NotStored
from facilitator.session.storage.store import Store
from facilitator.session.storage.transcript import Line

if TYPE_CHECKING:
    from facilitator.hearing.audio.sound import Audio
    from facilitator.hearing.speakers.voices import Voices


@dataclass(frozen=True)
class Latest:
    """The last line that was kept whole. It is learnt from only when the next shows that nobody objects."""

    line: Line
    audio: "Audio | None"

    def teach(self, store: Store, voices: "Voices | None") -> None:
        line = _stored(store, self.line.id)
        if voices and line and line.speaker and self.audio is not None:
            # The prints that are on the disk will do.
            with contextlib.suppress(FacilitatorError):
                voices.learn(line.speaker, self.audio, vouched=line.speaker != self.line.speaker)


def attributed(store: Store, player: str, result: Result) -> Result:
    """For “that was Mei”, about the line before."""
    line = _stored(store, result.evening.line - 1)
    said = f"The last line was {player}'s." if line else "The last line was not kept, so it has no name to put right."
    try:
        if line:
            store.rewrite([each.but(speaker=player) if each is line else each for each in store.entries])
    except NotStored as error:
        said = f"The name on the last line was not changed. {error}"
    return result.then(replace(result, reply=Reply("answered", said), effects=()))


def _stored(store: Store, number: int) -> Line | None:
    earlier = (each for each in reversed(store.entries) if isinstance(each, Line) and each.id <= number)
    return line if (line := next(earlier, None)) and line.id == number else None
