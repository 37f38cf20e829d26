"""Finds who moves, hands the command to its rule, and adds whatever follows by itself."""

from collections.abc import Callable
from typing import Any

from facilitator.core import table
from facilitator.core.chance import Chance
from facilitator.core.game import Command, Event, Refusal, refuse
from facilitator.games.desert_rose.rules import chips, conflict, corrections, holdings, motives, printed, scenes, seats
from facilitator.games.desert_rose.rules import commands as cmd
from facilitator.games.desert_rose.rules.awaiting import awaited
from facilitator.games.desert_rose.rules.effects import evolve_all
from facilitator.games.desert_rose.rules.flow import next_step
from facilitator.games.desert_rose.rules.state import Decision, State

_TableRule = Callable[[State, Any, Chance], Decision]
_Rule = Callable[[State, str, Any, Chance], Decision]

# Anyone may say these, even one who has no seat.
_OF_THE_TABLE: dict[type[Command], _TableRule] = {
    table.Begin: seats.begin,
    table.OrderSeats: seats.reseat,
    table.MoveSeat: seats.reseat,
    table.SwapSeats: seats.reseat,
    table.SetTone: lambda state, command, chance: table.note(command),
    table.SetSetting: lambda state, command, chance: table.note(command),
    table.AddFact: lambda state, command, chance: table.note(command),
    cmd.NameChips: chips.name_chips,
    cmd.ChooseCards: printed.choose_cards,
}
_OF_THE_TABLE_IN_PLAY: dict[type[Command], _TableRule] = {
    cmd.StartBidding: conflict.start_bidding,
    cmd.NoConflict: scenes.no_conflict,
    cmd.SettleTie: conflict.settle_tie,
    cmd.ReportDraw: printed.report_draw,
    cmd.AnotherConflict: scenes.another_conflict,
    cmd.EndScene: scenes.end_scene,
    cmd.NextAct: scenes.next_act,
    cmd.GoToFinale: scenes.go_to_finale,
}
# These need a seat, and may be said for one who is away.
_OF_A_SEAT: dict[type[Command], _Rule] = {
    table.Rename: seats.rename,
    table.RenamePlayer: seats.rename_player,
    table.GoFirst: seats.go_first,
    table.StepAway: seats.step_away,
    table.ComeBack: seats.come_back,
    table.Leave: seats.leave,
    cmd.SetDrives: seats.set_drives,
    cmd.SetOrigin: seats.set_origin,
    cmd.PickMotive: motives.pick,
    cmd.ListMotives: motives.list_in_secret,
    cmd.TakeMotive: motives.take,
    cmd.KeepMotive: motives.keep,
    cmd.TellMotive: motives.tell,
}
_CORRECTIONS: dict[type[Command], _Rule] = {
    cmd.CorrectPile: corrections.correct_pile,
    cmd.CorrectDrives: corrections.correct_drives,
    cmd.CorrectStakes: corrections.correct_stakes,
    cmd.CorrectDeath: corrections.correct_death,
}
_OF_ONE_PRESENT: dict[type[Command], _Rule] = {
    cmd.Frame: scenes.frame,
    cmd.PassScene: scenes.pass_scene,
    cmd.SetStakes: scenes.set_stakes,
    cmd.TellEpilogue: scenes.tell_epilogue,
    cmd.Ante: conflict.ante,
    cmd.Bid: conflict.bid,
    cmd.DropOut: conflict.drop_out,
    cmd.DeclareDead: conflict.declare_dead,
    cmd.Cash: holdings.cash,
    cmd.Show: holdings.show,
    cmd.Give: holdings.give,
    cmd.Promise: holdings.promise,
}
_OF_A_PLAYER = _OF_A_SEAT | _CORRECTIONS | _OF_ONE_PRESENT


def decide(state: State, command: Command, chance: Chance) -> Decision:
    step = _decide_alone(state, command, chance)
    if isinstance(step, Refusal):
        return step
    events: list[Event] = []
    while step:
        events += step
        state = evolve_all(state, step)
        step = next_step(state, chance)
    return events


def _decide_alone(state: State, command: Command, chance: Chance) -> Decision:
    kind = type(command)
    if state.phase == "over" and kind is not cmd.TellMotive:
        return refuse("game_over")
    if kind in _OF_THE_TABLE:
        return _OF_THE_TABLE[kind](state, command, chance)
    if isinstance(command, table.Sit):
        return (
            refuse("who", players=[]) if command.player is None else seats.sit(state, command.player, command, chance)
        )
    if state.phase == "setup" and kind not in _OF_A_SEAT:
        return refuse("not_begun")
    if kind in _OF_THE_TABLE_IN_PLAY:
        return _OF_THE_TABLE_IN_PLAY[kind](state, command, chance)
    name = _mover(state, command) if command.player is None else command.player
    if isinstance(name, Refusal):
        return name
    return _check_mover(state, name, kind) or _OF_A_PLAYER[kind](state, name, command, chance)


def _mover(state: State, command: Command) -> str | Refusal:
    """The one player who could be meant. Where there is none, someone for whom the rule will say why."""
    if not state.seated:
        return refuse("nobody_seated")
    moves = [move for move in awaited(state) if move.move == command.type]
    moves = [move for move in moves if move.needed] or moves
    recipient = command.to if isinstance(command, cmd.Give | cmd.Promise) else None
    players = [name for name in state.players if name != recipient and any(name in move.players for move in moves)]
    if len(players) > 1:
        return refuse("who", players=players)
    return players[0] if players else state.turn() or state.seated[0]


def _check_mover(state: State, name: str, kind: type[Command]) -> Refusal | None:
    player = state.players.get(name)
    if player is None:
        return refuse("not_seated", player=name)
    if player.left and kind is not table.ComeBack:
        return refuse("has_left", player=name)
    if kind not in _OF_A_SEAT and not player.playing:
        return refuse("needs_drives", player=name)
    return refuse("is_away", player=name) if player.away and kind in _OF_ONE_PRESENT else None
