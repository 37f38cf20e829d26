"""Whether words may be kept. It depends only on when they were spoken, by the session's clock."""

import math
from dataclasses import dataclass, replace
from typing import Literal

Reason = Literal["off_record", "on_break"]
REASONS: tuple[Reason, ...] = ("off_record", "on_break")


@dataclass(frozen=True, order=True)
class Span:
    """A stretch of the session's clock. A typed line takes no time."""

    start_s: float
    end_s: float

    def meets(self, other: "Span") -> bool:
        return self.start_s < other.end_s and other.start_s < self.end_s


@dataclass(frozen=True, order=True)
class _Switch:
    at_s: float
    on: bool
    reason: Reason


@dataclass(frozen=True)
class Privacy:
    switches: tuple[_Switch, ...] = ()
    """In the order in which they were spoken, which is not always that in which they were recognised."""
    erased: tuple[Span, ...] = ()
    """Speech from these that is recognised only afterwards is erased too."""

    def may_keep(self, spoken: Span) -> bool:
        """The one test for words, audio and speaker alike. What lies partly in a private stretch is not kept."""
        return not (self.is_erased(spoken) or any(self.was(reason, spoken) for reason in REASONS))

    def is_erased(self, spoken: Span) -> bool:
        return any(spoken.meets(each) for each in self.erased)

    def was(self, reason: Reason, spoken: Span) -> bool:
        return any(spoken.meets(each) for each in self.stretches(reason))

    def now(self, reason: Reason) -> bool:
        return any(each.end_s == math.inf for each in self.stretches(reason))

    @property
    def private(self) -> bool:
        return any(map(self.now, REASONS))

    def switched(self, reason: Reason, on: bool, at_s: float) -> "Privacy":
        return replace(self, switches=tuple(sorted((*self.switches, _Switch(at_s, on, reason)))))

    def erasing(self, span: Span) -> "Privacy":
        return replace(self, erased=(*self.erased, span))

    def stretches(self, reason: Reason) -> list[Span]:
        found: list[Span] = []
        since: float | None = None
        for switch in (each for each in self.switches if each.reason == reason):
            if switch.on and since is None:
                since = switch.at_s
            elif not switch.on and since is not None:
                found.append(Span(since, switch.at_s))
                since = None
        return found if since is None else [*found, Span(since, math.inf)]
