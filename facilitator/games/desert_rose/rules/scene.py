"""A scene and its conflicts. Everything here is public, so the state and the views share these models."""

from collections.abc import Sequence
from typing import Literal

from facilitator.frozen import Frozen
from facilitator.games.desert_rose.rules.tokens import NO_TOKENS, Tokens

Phase = Literal["setup", "framing", "antes", "bidding", "outcome", "epilogue", "over"]
"""'framing' is the time between scenes; 'outcome' lasts from a conflict's end to the scene's."""

MASQUERADE = 2
FESTIVAL = 3
FINALE = 4
EPILOGUE = 5
ACT_NAMES = ("", "The Pilgrimage Procession", "The Masquerade", "The Festival", "The Desert Rose", "Epilogue")
ANTES = (0, 1, 2, 3, 0, 0)
"""By act. A conflict's prize holds as many payout cards."""


class Entrant(Frozen):
    """One player's part in a conflict."""

    ante: Tokens = NO_TOKENS
    bid: Tokens = NO_TOKENS
    """The whole bid, with the tokens on its cards."""
    value: int = 0
    """What that counts under the cards in force."""
    dropped: bool = False


class Scene(Frozen):
    """From `stakes` to `deaths`, its fields are those of its latest conflict."""

    number: int
    act: int
    framer: str
    text: str = ""
    stakes: dict[str, str] = {}  # noqa: RUF012 - pydantic copies defaults
    entrants: dict[str, Entrant] = {}  # noqa: RUF012 - pydantic copies defaults
    """Those who have paid the ante; in Act IV, all the living."""
    in_force: tuple[str, ...] = ()
    """The faces of the Act III cards played, in order."""
    narrate: tuple[str, ...] = ()
    """The Drive, or equal Drives, in keeping with which the latest bid is narrated."""
    narrator: str | None = None
    """Who made that bid."""
    winner: str | None = None
    unopposed: bool = False
    deaths: tuple[str, ...] = ()
    earlier: tuple["Scene", ...] = ()
    """The scene as each conflict before that one left it."""

    @property
    def conflicts(self) -> tuple["Scene", ...]:
        return (*self.earlier, self.but(earlier=()))

    def with_conflicts(self, conflicts: Sequence["Scene"]) -> "Scene":
        return conflicts[-1].but(earlier=tuple(conflicts[:-1]))

    @property
    def still_in(self) -> tuple[str, ...]:
        """The framer counts before paying, too."""
        paid = tuple(name for name, entrant in self.entrants.items() if not entrant.dropped)
        return paid if self.framer in self.entrants else (self.framer, *paid)

    @property
    def opponents(self) -> tuple[str, ...]:
        return tuple(name for name in self.entrants if name != self.framer)

    @property
    def antes(self) -> Tokens:
        return sum((entrant.ante for entrant in self.entrants.values()), NO_TOKENS)

    @property
    def leader(self) -> str | None:
        """Who alone has the highest bid, of those still in."""
        values = {name: entrant.value for name, entrant in self.entrants.items() if not entrant.dropped}
        top = max(values.values(), default=0)
        leaders = [name for name, value in values.items() if value == top]
        return leaders[0] if len(leaders) == 1 else None


class NotedPromise(Frozen):
    player: str
    to: str | None
    text: str
    scene: int
