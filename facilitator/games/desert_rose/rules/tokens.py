"""The four Drives, and heaps of their tokens."""

from collections.abc import Iterable
from operator import add, sub

from facilitator.frozen import Frozen

DRIVES = ("peace", "control", "empathy", "hedonism")


class Tokens(Frozen):
    peace: int = 0
    control: int = 0
    empathy: int = 0
    hedonism: int = 0

    @classmethod
    def of(cls, counts: Iterable[int]) -> "Tokens":
        """From four counts in the order of DRIVES."""
        peace, control, empathy, hedonism = counts
        return cls(peace=peace, control=control, empathy=empathy, hedonism=hedonism)

    @property
    def counts(self) -> tuple[int, int, int, int]:
        return self.peace, self.control, self.empathy, self.hedonism

    @property
    def total(self) -> int:
        return self.peace + self.control + self.empathy + self.hedonism

    def held(self) -> dict[str, int]:
        """The Drives of which there are any, with their counts."""
        return {drive: count for drive, count in zip(DRIVES, self.counts, strict=True) if count}

    def most(self) -> tuple[str, ...]:
        """The Drive of which there are the most, with its equals. Empty for an empty heap."""
        top = max(self.counts)
        return tuple(drive for drive, count in self.held().items() if count == top)

    def covers(self, other: "Tokens") -> bool:
        return all(mine >= theirs for mine, theirs in zip(self.counts, other.counts, strict=True))

    def from_largest(self, count: int) -> "Tokens":
        """Up to `count` of these, taken one by one from the largest pile; ties go in the order of DRIVES."""
        rest = list(self.counts)
        for _ in range(min(count, self.total)):
            rest[rest.index(max(rest))] -= 1
        return Tokens.of(map(sub, self.counts, rest))

    def __add__(self, other: "Tokens") -> "Tokens":
        return Tokens.of(map(add, self.counts, other.counts))

    def __sub__(self, other: "Tokens") -> "Tokens":
        return Tokens.of(map(sub, self.counts, other.counts))


NO_TOKENS = Tokens()
