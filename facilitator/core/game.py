"""What every game is made of."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

from facilitator.core.chance import Chance
from facilitator.frozen import Frozen


class Command(Frozen):
    """What somebody wants to do. Each kind fixes `type` to a `Literal`."""

    type: str
    player: str | None = None
    """Who moves. None for a move of the whole table, or where the rules can tell who is meant."""

    personal: ClassVar[bool] = False
    """It spends, gives up or shows something of the player's own, so a guess at who "I" is will not do."""
    private: ClassVar[bool] = False
    """Its fields are a secret of the player's, so it is never spoken or shown."""
    peeks: ClassVar[bool] = False
    """It is made so that the player can look at a secret, and a peek follows."""

    def uses_secret(self) -> bool:
        """Whether it touches the player's secret cards, so that another needs their yes to say it."""
        return False


class Event(Frozen):
    """What happened, with its outcome (faces, cards), so that `evolve` needs no chance and no rule check."""

    type: str

    reveals: ClassVar[bool] = False
    """The table learnt something that an undo cannot take back: dice faces, a card."""
    weighty: ClassVar[bool] = False
    """It shows a secret, or ends or leaves a conflict, so a spoken move waits longer for a "wait" or an "if"."""

    def public(self) -> "Event | None":
        """What the whole table may know of it. An event with a secret builds another event here."""
        return self


class Refusal(Frozen):
    """Why a command is against the rules. `facts` are public, and enough to say what can be done instead."""

    code: str
    facts: dict[str, Any] = {}  # noqa: RUF012 - pydantic copies defaults


class Awaited(Frozen):
    """One kind of move that can be made now, judged from public knowledge alone."""

    move: str
    """A command's `type`."""
    players: tuple[str, ...] = ()
    """Who can make it. Empty for a move of the whole table."""
    needed: bool = False
    """The game goes on by this move or one like it; the others are merely allowed."""
    options: dict[str, tuple[Any, ...]] = {}  # noqa: RUF012 - pydantic copies defaults
    """The legal values of the command's fields, for those that can be listed."""


class Seat(Frozen):
    """What is public of a player in any game."""

    seat: int
    character: str
    away: bool = False
    left: bool = False


class View(Frozen):
    """What one seat, or the whole table, may see. Dumped as JSON, the table's view is the public `state`."""

    game: str
    phase: str
    """'setup' until the game begins; the rest are the game's own."""
    awaited: tuple[Awaited, ...]
    over: bool
    players: Mapping[str, Seat]
    """By player name, clockwise."""
    others: tuple[str, ...] = ()
    """People at the table who have no character, such as a referee."""
    turn: str | None = None
    """Whose turn it is."""
    scene_number: int = 0
    """Of the scene under way or, between scenes, the next. 0 during set-up."""
    tone: str | None = None
    setting: str | None = None
    facts: tuple[str, ...] = ()
    """What has been recorded as true of the world."""


State = TypeVar("State", bound=Frozen)


@dataclass(frozen=True)
class Game(Generic[State]):
    name: str
    start: State
    commands: Mapping[str, type[Command]]
    events: Mapping[str, type[Event]]
    decide: Callable[[State, Command, Chance], Sequence[Event] | Refusal]
    evolve: Callable[[State, Event], State]
    awaited: Callable[[State], tuple[Awaited, ...]]
    view: Callable[[State, str | None], View]
    """For a player by name, or for the whole table with None."""


Typed = TypeVar("Typed", Command, Event)


def by_type(*kinds: type[Typed]) -> dict[str, type[Typed]]:
    return {kind.model_fields["type"].default: kind for kind in kinds}


def refuse(code: str, **facts: Any) -> Refusal:
    return Refusal(code=code, facts=facts)
