"""What a game gives its players' phones."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

from facilitator.core.game import Command
from facilitator.errors import FacilitatorError

_MOST_DIGITS = 4


@dataclass(frozen=True)
class Submitted:
    """What a phone sent. It never says who moves."""

    fields: Mapping[str, list[str]]

    def text(self, name: str) -> str:
        return self.fields.get(name, [""])[-1]

    def numbers(self, name: str) -> tuple[int, ...]:
        values = self.fields.get(name, [])
        if not all(value.isascii() and value.isdigit() and len(value) <= _MOST_DIGITS for value in values):
            raise FacilitatorError(
                f"A number is a whole one, from 0 to {'9' * _MOST_DIGITS}. Put it right and try again."
            )
        return tuple(map(int, values))

    def number(self, name: str) -> int:
        return (self.numbers(name) or (0,))[-1]


@dataclass(frozen=True)
class PhoneSheet:
    template: Path
    """It is given `view`, the seat's own, with `player`, `can(move)` and the `words` below."""
    words: Mapping[str, Any]
    moves: Mapping[str, Callable[[str, Submitted], Command]]
    """All that a phone can do, by the command's type: (the seat's player, the form) -> the command."""
    style: Path | None = None
    """CSS of its own. A phone loads that of every game at once, since a table may change its mind."""


class Phoned(Protocol):
    """A game, as far as the phones need it."""

    @property
    def phone(self) -> PhoneSheet: ...


PhonedGames = Mapping[str, Phoned]
