"""What a game gives the conformance suite: `BOT`, in tests/games/<game>/bot.py."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from facilitator.core.game import Game
from facilitator.language.wording import Wording


@dataclass(frozen=True)
class Bot:
    game: Game
    wording: Wording
    player_counts: Sequence[int]
    choose: Callable
    """(table's view, random.Random, how many players to seat) -> a command built from `view.awaited`.

    It plays from the empty table to the end. The suite fails if the command is refused or is not awaited.
    """
    wild: Callable
    """(table's view, random.Random) -> any well-formed command, legal or not. If accepted, it must be awaited."""
    check: Callable
    """(state before, events, state after, table's view after) -> None. Asserts the game's own accounts."""
    disguise: Callable | None = None
    """For a game with secrets: (state, random.Random) -> the state with every secret changed."""
    own: Callable | None = None
    """With `disguise`: (state, player) -> the fields, by name, that this seat's view adds to the table's."""
    variant: Callable | None = None
    """For a game that can be played in several ways: (table's view, once play has begun) -> the name of this one."""
