"""What the facilitator makes of one utterance."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from facilitator.advice.shapes import Advice
from facilitator.core.game import Event, View
from facilitator.session.storage.transcript import Outcome

RECORD_VERSION = 1


@dataclass(frozen=True)
class Reply:
    outcome: Outcome
    said: str = ""
    events: tuple[Event, ...] = ()
    """Public ones only."""
    refusal: str | None = None
    advice: Advice | None = None
    offer: str | None = None
    """A likely move, which "take that" makes."""
    speaker: str | None = None
    heard: str = ""
    view: View | None = None
    """The table's, after it."""
    refused: tuple[dict[str, Any], ...] = field(default=(), repr=False)
    unkept: bool = False
    """Neither the words nor the speaker are stored or shown."""
    awaits_advice: bool = False
    """Another reply will bring the advice."""
    private: bool = False
    """It is for the phone that asked, and not for the table."""
    echoes: bool = False
    """`said` repeats earlier words, so it is not stored, where erasing them would miss it."""
    tip: str = ""
    """The part of `said` that teaches. It is not stored, since it is no part of the evening's story."""
    erases: bool = False
    """Whatever still shows or is about to say earlier words must drop them."""

    @cached_property
    def record(self) -> dict[str, Any]:
        """As `--json` prints it."""
        advice = self.advice
        return {
            "version": RECORD_VERSION,
            "speaker": self.speaker,
            "heard": self.heard,
            "outcome": self.outcome,
            "said": self.said,
            "events": [event.model_dump(mode="json") for event in self.events],
            "refusal": self.refusal,
            "offer": self.offer,
            "suggestions": [option.text for option in advice.options] if advice else [],
            "advice_from": advice.source if advice else None,
            "fits": advice.fits if advice and advice.is_check else None,
            "state": self.view.model_dump(mode="json") if self.view else None,
        }
