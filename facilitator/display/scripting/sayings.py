"""One plain way to say each command, for moves whose own words are lost or would not work twice."""

from collections.abc import Callable, Mapping
from typing import Any, Protocol

from facilitator.language.dialect import Spoken

Fields = Mapping[str, Any]
"""A command as the journal stores it."""
Sayings = Mapping[str, str | Callable[[Fields], str] | None]
"""By a command's type: a template over its fields, or a function of them. None for a secret, which is never said."""


def _new_seat(move: Fields) -> str:
    if move["after"] and move["before"]:
        return f"I sit between {move['after']} and {move['before']}"
    return f"I sit after {move['after']}" if move["after"] else f"I sit before {move['before']}"


ANY_GAME: Sayings = {
    "sit": "{player} plays {character}",
    "rename": "my character is called {character}",
    "rename_player": "correct my name to {name}",
    "go_first": "I go first",
    "order_seats": lambda move: f"the order is {', '.join(move['order'])}",
    "move_seat": _new_seat,
    "swap_seats": lambda move: f"swap {' and '.join(['me', *move['of']][-2:])}",
    "begin": "begin",
    "set_tone": "the tone is {text}",
    "set_setting": "the setting is {text}",
    "add_fact": "new in the world: {text}",
    "step_away": "I step away",
    "come_back": "I am back",
    "leave": "I leave the game",
}


class Scripted(Spoken, Protocol):
    """A game, as far as a script needs it."""

    @property
    def sayings(self) -> Sayings: ...


ScriptedGames = Mapping[str, Scripted]


def sayings_in(games: ScriptedGames, game: str | None) -> Sayings:
    """For every command that can be made in that game, or before one is chosen."""
    return {
        "choose_game": lambda move: f"let's play {games[move['game']].dialect.called[0]}",
        **ANY_GAME,
        **(games[game].sayings if game else {}),
    }


def given(before: str, value: object, after: str = "") -> str:
    """The part of a saying that only an optional field calls for."""
    return f"{before}{value}{after}" if value else ""
