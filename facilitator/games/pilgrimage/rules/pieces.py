"""The things on the table, which the state, the events and the view all share."""

from typing import Annotated, Literal

from facilitator.core.texts import QuotedText, marked
from facilitator.frozen import Frozen
from facilitator.games.pilgrimage.rules.lists import ROSES

Status = Literal["pilgrim", "enlightened", "passed", "redeemed"]
# A rose that a player made up can be won, lost and laid, so once its name is erased it needs another.
_NO_NAME = "No Name"
NewRoseName = Annotated[str, marked(own=True, stock=ROSES, stand_in=_NO_NAME)]
RoseName = Annotated[str, marked(own=False, stock=ROSES, stand_in=_NO_NAME)]


class Trait(Frozen):
    number: int
    """The same on every sheet that holds a copy."""
    name: QuotedText
    """Empty from when it is erased until its holder names it again."""
    positive: bool


class Rose(Frozen):
    """An Enlightened Being's extra rose has neither name nor age."""

    name: RoseName | None = None
    age: str | None = None


class Thread(Frozen):
    direction: str
    word: str
    fate: Literal["open", "won", "lost", "yielded"] = "open"
    """Yielded: turned into a coin by a redemption."""
    scene: int | None = None
    """The memory that it led to."""


class Memory(Frozen):
    scene: int
    player: str
    character: str
    age: str
    rose: RoseName
    direction: str
    word: str
    won: bool
    parent: int | None = None
    """The scene whose thread led here."""
    place: QuotedText | None = None
    stakes: QuotedText | None = None
    threads: tuple[Thread, ...] = ()


class Lead(Frozen):
    """An open thread, with the scene that it leaves from."""

    parent: int
    direction: str
    word: str


class Tree(Frozen):
    """One character's thread, and that of any who have joined it."""

    player: str
    character: str
    memories: tuple[Memory, ...]
    """In the order played; the first is the root."""
    leads: tuple[Lead, ...] = ()
    """Its open threads, oldest first."""


class Call(Frozen):
    """A plate coin spent in this scene."""

    helper: str | None = None
    answer: Literal["help", "refuse"] | None = None


class Proposal(Frozen):
    rose: str
    ayes: tuple[str, ...] = ()
    noes: tuple[str, ...] = ()


class HouseRules(Frozen):
    ages_in_order: bool = False
    any_thread: bool = False
    rebirth: bool = True


class Card(Frozen):
    player: str
    rank: int
    items: tuple[QuotedText, ...]


class Showing(Frozen):
    """One element of the setting game, once its cards are face up."""

    element: str
    cards: tuple[Card, ...]
    winners: tuple[str, ...]
    items: tuple[QuotedText, ...]
    """Those that are in the setting."""
    vetoed: tuple[QuotedText, ...] = ()
