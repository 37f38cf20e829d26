"""What the language needs from each game."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Protocol

from facilitator.core.game import Command, Game
from facilitator.language.preparing import TableKeys
from facilitator.language.wording import Wording

Spellings = Mapping[str, Any]
Slots = list[tuple[str, Any]]
"""(slot, value), in the order in which they were said."""


@dataclass(frozen=True)
class Reckoned:
    """A label of the learned reader and its slots, once the game has worked out what they come to."""

    label: str
    slots: Slots
    certainty: float = 1.0


@dataclass(frozen=True)
class Objection:
    """A legal move that waits for another player's yes."""

    player: str
    why: str
    question: str


@dataclass(frozen=True)
class FollowUp:
    """A question that the game has put to a player. It is that of an `unfinished` phrase, which `sentence` fits."""

    player: str
    move: str
    sentence: str
    refusal: str
    """The code of the refusal that asks it again."""


class Said(Protocol):
    """A phrase that was read, as a game sees it."""

    @property
    def name(self) -> str: ...

    @property
    def free_text(self) -> str: ...

    @property
    def glossed(self) -> bool: ...

    def get(self, field: str, default: Any = None) -> Any: ...

    def all(self, field: str) -> list[Any]: ...


@dataclass(frozen=True)
class Dialect:
    """The callables take the game's own kind of table view."""

    called: tuple[str, ...]
    """The names by which a table asks for the game."""
    pitch: str
    """A few words for a table that is choosing."""
    phrases: Path
    """A folder. Its `everywhere.toml`, if any, is understood whichever game is played."""
    wording: Wording
    lists: Callable[[Any], Mapping[str, Spellings]]
    """What can fill the slots of its phrases now: by list, each spelling with its value."""
    terms: tuple[str, ...]
    """Words of the game that a transcriber would not expect."""
    table_keys: TableKeys
    fields: Callable[[Said, Any, str | None], Mapping[str, Any]]
    """(intent, view, who moves) -> the command's fields that are more than a copy of a slot."""
    sounds_meant: Callable[[Said, Any], bool]
    """With no wake word, whether free words make it sound like a move, rather than talk that starts the same."""
    familiar: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """By move, the words that its free text is usually made of."""
    titled: frozenset[str] = frozenset()
    """Fields whose free words go on a sheet, and so are written as names are."""
    seating: frozenset[str] = frozenset()
    """Its own moves that bring a new name to the table."""
    setup_only: frozenset[str] = frozenset()
    """Moves that are allowed at any time, but sound like narration, and so need the wake word once play has begun."""
    open_ended: frozenset[str] = frozenset()
    """Moves whose phrases fit so much talk that a wake word in the utterance before does not count for them."""
    loosely: Callable[[Any], Mapping[str, Spellings]] = lambda view: {}
    """By the learned reader's slots, ways to fill them that the phrases do not have."""
    reckon: Callable[[str, Slots, Any, str | None], Reckoned | None] = lambda label, slots, view, player: None
    """(label, slots, view, who moves) -> what they come to, where that is more than a copy."""
    taken_for_granted: Callable[[Any, str, str | None], tuple[str, str] | None] = lambda view, move, player: None
    """(view, a move made too soon, by whom) -> the next step towards it, as a move and its plain sentence."""
    objection: Callable[[Command, Any], Objection | None] = lambda command, view: None
    untaught: Callable[[Said, Any], bool] = lambda intent, view: False
    """Whether the learned reader has never met such a phrase, and would take it for another that it knows."""
    follow_up: Callable[[Any], FollowUp | None] = lambda view: None

    @property
    def sentences(self) -> Path:
        """The folder of its training sentences and weights. A game without one has its phrases alone."""
        return self.phrases.with_name("sentences")

    @property
    def teaching(self) -> Path:
        """The folder of its passages and tips. A game without one answers only about the facilitator."""
        return self.phrases.with_name("teaching")


class Spoken(Protocol):
    """A game, as far as the language needs it."""

    @property
    def rules(self) -> Game[Any]: ...

    @property
    def dialect(self) -> Dialect: ...


SpokenGames = Mapping[str, Spoken]
"""By name."""


def ways_to_choose(games: SpokenGames) -> tuple[str, ...]:
    return tuple(f"let's play {game.dialect.called[0]}" for game in games.values())
