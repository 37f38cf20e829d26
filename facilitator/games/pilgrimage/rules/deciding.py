"""From a command to its events: its own rule first, then all that follows."""

from functools import reduce

from facilitator.core import table
from facilitator.core.chance import Chance
from facilitator.core.game import Command, Refusal
from facilitator.games.pilgrimage.rules import (
    aftermath,
    coins,
    commands,
    corrections,
    flow,
    framing,
    paths,
    queries,
    rolling,
    seating,
    setting_game,
)
from facilitator.games.pilgrimage.rules.effects import evolve
from facilitator.games.pilgrimage.rules.handlers import Events, Refused, require
from facilitator.games.pilgrimage.rules.state import State
from facilitator.text import fold

_TOPICS = (seating, setting_game, framing, coins, rolling, aftermath, paths, corrections)
_RULES = {kind: rule for topic in _TOPICS for kind, rule in topic.RULES.items()}
_OF_THE_SEATS = (table.RenamePlayer, table.GoFirst, table.OrderSeats, table.MoveSeat, table.SwapSeats)
_SET_UP_ONLY = {*setting_game.RULES, *_OF_THE_SEATS, table.Begin, commands.RollWealth}
_ANY_TIME = set(seating.RULES) - _SET_UP_ONLY - {commands.GoToFinale}
_NEW_PEOPLE = (table.Sit, commands.BeGameMaster)
_FOR_THE_ABSENT = (table.Leave, commands.CorrectCoins)
_HANDING_OVER = (commands.CallHelper, commands.SpendCoin, commands.GiveCoin)


def decide(state: State, command: Command, chance: Chance) -> Events | Refusal:
    try:
        command = _with_known_player(state, command)
        _check_moment(state, command)
        due: Events = _RULES[type(command)](state, command, chance)
    except Refused as refused:
        return refused.refusal
    happened: Events = []
    while due:
        happened += due
        state = reduce(evolve, due, state)
        due = flow.follows(state)
    return happened


def _with_known_player(state: State, command: Command) -> Command:
    player = command.player and queries.named(state, command.player)
    if not player or player == command.player:
        return command
    if isinstance(command, _NEW_PEOPLE) and fold(player) != fold(command.player or ""):
        # A newcomer who has a character's name must not be taken for that character's player.
        return command
    return command.but(player=player)


def _check_moment(state: State, command: Command) -> None:
    kind = type(command)
    require(not state.over, "game_over")
    if kind not in _ANY_TIME:
        require(state.begun != (kind in _SET_UP_ONLY), "already_begun" if state.begun else "not_begun")
    finishing = isinstance(command, _HANDING_OVER) and state.scene and state.scene.player == command.player
    if command.personal and not finishing and not isinstance(command, _FOR_THE_ABSENT):
        require(command.player not in queries.absent(state), "player_away", player=command.player)
        sheet = state.sheets.get(command.player or "")
        require(not (sheet and sheet.left), "player_left", player=command.player)
