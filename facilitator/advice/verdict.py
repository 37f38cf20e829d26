"""A check's outcome, with how sure it is, so that two advisers' views can be added together."""

from dataclasses import dataclass

from facilitator.advice.shapes import Advice

CLEAR = 2.0
"""The doubt from which narration is said not to fit."""
SURE = 2 * CLEAR
"""The doubt that the local model is not asked about."""


@dataclass(frozen=True)
class Ruling:
    doubt: float
    """Roughly the log odds that it does not fit. Between 0 and CLEAR, the adviser is unsure."""
    reason: str
    remedy: str = ""

    def on(self, advice: Advice) -> Advice:
        if self.doubt < 0:
            return advice.but(fits=True, note=self.reason)
        return advice.but(fits=False if self.doubt >= CLEAR else None, note=self.reason, remedy=self.remedy)
