"""Dice and shuffles that depend only on the seed and on how many draws stand."""

import hashlib
from collections.abc import Sequence
from typing import TypeVar

Item = TypeVar("Item")


class Chance:
    """Each draw is a hash of its own number, so an undo and a second roll give the same dice on any Python."""

    def __init__(self, seed: int, draws: int = 0) -> None:
        self._seed = seed
        self.draws = draws

    def below(self, limit: int) -> int:
        digest = hashlib.sha256(f"{self._seed}:{self.draws}".encode()).digest()
        self.draws += 1
        return int.from_bytes(digest) % limit

    def die(self) -> int:
        return self.below(6) + 1

    def pick(self, items: Sequence[Item]) -> Item:
        return items[self.below(len(items))]

    def shuffled(self, items: Sequence[Item]) -> tuple[Item, ...]:
        rest = list(items)
        return tuple(rest.pop(self.below(len(rest))) for _ in items)
