"""Builds a command from a phrase's slots."""

from functools import cache
from typing import Any, get_origin

from facilitator.core import table
from facilitator.core.game import Command, View, by_type
from facilitator.core.history import ChooseGame
from facilitator.language.dialect import SpokenGames
from facilitator.language.grammar.exact import OwnWords
from facilitator.language.reading import names, phrasebook
from facilitator.language.reading.reader import Intent
from facilitator.text import fold

_ANY_GAME = by_type(ChooseGame, *table.COMMANDS)
# Free words that go on a sheet, and so are written as names are.
_TITLED = frozenset({"player", "character", "name"})


def kind_of(name: str, view: View | None, games: SpokenGames) -> type[Command] | None:
    """None for a request, which is no move."""
    return _ANY_GAME.get(name) or (games[view.game].rules.commands.get(name) if view else None)


def belongs(intent: Intent, view: View | None, games: SpokenGames) -> bool:
    """It was read by the phrases of the game before, which the same breath may have changed."""
    return (intent.name, intent.saying.template) in _templates(phrasebook.load(games, view.game if view else None))


@cache
def _templates(book: phrasebook.Phrasebook) -> frozenset[tuple[str, str]]:
    return frozenset((saying.intent, saying.template) for saying in book.sayings)


def build(
    intent: Intent, kind: type[Command], player: str | None, view: View | None, games: SpokenGames, caseless: bool
) -> Command:
    """`caseless` says that the capitals of the line tell nothing."""
    own = {name for name, value in intent.fills if isinstance(value, OwnWords)}
    dialect = games[view.game].dialect if view else None
    special = dialect.fields(intent, view, player) if dialect else {}
    titled = _TITLED | dialect.titled if dialect else _TITLED
    fields: dict[str, Any] = {}
    for name, field in kind.model_fields.items():
        values = [player] if name == "player" else intent.all(name)
        if name in special:
            fields[name] = special[name]
        elif values and get_origin(field.annotation) is tuple:
            fields[name] = tuple(values)
        elif values and name in own and name in titled and not (name == "player" and _is_known(player, view)):
            spelled = names.from_letters(str(values[-1]))
            fields[name] = names.titled(spelled) if caseless else spelled
        elif values:
            fields[name] = str(values[-1]) if isinstance(values[-1], str) else values[-1]
    return kind(**fields)


def _is_known(player: str | None, view: View | None) -> bool:
    return view is not None and player in (*view.players, *view.others)


def respelling(intent: Intent, view: View | None) -> Command | None:
    """The renaming that 'Cherak is spelled …' asks for."""
    known, spelled = intent.get("known"), names.titled(names.from_letters(str(intent.get("letters"))))
    player = names.seated_as(known, view)
    if view is None or player is None:
        return None
    if player not in view.players or fold(known) not in fold(view.players[player].character):
        return table.RenamePlayer(player=player, name=spelled)
    return table.Rename(player=player, character=view.players[player].character.replace(known, spelled))
