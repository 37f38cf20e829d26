"""Set-up, the table's own choices, and people coming and going."""

from facilitator.core import table
from facilitator.core.chance import Chance
from facilitator.core.game import Refusal
from facilitator.core.seating import reseat
from facilitator.games.pilgrimage.rules import checks, commands, events, lists, queries
from facilitator.games.pilgrimage.rules.handlers import Events, Handlers, Refused, fail, one_of, require
from facilitator.games.pilgrimage.rules.state import State

RULES = Handlers()


@RULES.on
def sit(state: State, command: table.Sit, chance: Chance) -> Events:
    if command.player is None:
        fail("name_needed")
    player = checks.free_name(state, command.player, command.player)
    character = checks.free_name(state, command.character, player)
    if player in queries.seated(state):
        require(not state.begun, "already_seated", player=player)
        return [table.Renamed(player=player, character=character, was=state.sheets[player].character)]
    require(len(queries.seated(state)) < lists.MAX_PLAYERS, "table_full", limit=lists.MAX_PLAYERS)
    seated = table.Seated(player=player, character=character)
    if not state.begun:
        return [seated]
    require(state.current.player != player if state.scene else True, "scene_under_way")
    direction = events.DirectionTaken(player=player, direction=queries.free_directions(state)[0])
    return [seated, direction, events.WealthRolled(player=player, wealth=chance.die())]


@RULES.on
def rename(state: State, command: table.Rename, chance: Chance) -> Events:
    player = one_of(queries.seated(state), command.player, "not_seated")
    character = checks.free_name(state, command.character, player)
    return [table.Renamed(player=player, character=character, was=state.sheets[player].character)]


@RULES.on
def rename_player(state: State, command: table.RenamePlayer, chance: Chance) -> Events:
    player = one_of(queries.people(state) + queries.absent(state), command.player, "not_seated")
    return [table.PlayerRenamed(player=checks.free_name(state, command.name, player), was=player)]


@RULES.on
def go_first(state: State, command: table.GoFirst, chance: Chance) -> Events:
    return [table.FirstChosen(player=one_of(queries.seated(state), command.player, "not_seated"))]


@RULES.on
def change_seats(state: State, command: table.OrderSeats | table.MoveSeat | table.SwapSeats, chance: Chance) -> Events:
    outcome = reseat(command, queries.seated(state), state.first)
    if isinstance(outcome, Refusal):
        raise Refused(outcome)
    return outcome


@RULES.on
def be_game_master(state: State, command: commands.BeGameMaster, chance: Chance) -> Events:
    if command.player is None:
        fail("name_needed")
    player = checks.free_name(state, command.player, command.player)
    if state.begun:
        require(state.game_master is None, "game_master_chosen", player=state.game_master)
        require(player not in state.sheets, "already_seated", player=player)
    return [events.GameMasterChosen(player=player)]


def _newcomer(state: State, player: str | None) -> str:
    require(queries.newcomers(state) or not state.begun, "already_begun")
    if player in queries.seated(state):
        require(player in queries.newcomers(state), "already_begun")
    require(queries.between_scenes(state), "scene_under_way")
    return one_of(queries.newcomers(state), player, "not_seated")


@RULES.on
def take_direction(state: State, command: commands.TakeDirection, chance: Chance) -> Events:
    player = _newcomer(state, command.player)
    direction = checks.direction_named(command.direction)
    holder = queries.holders(state).get(direction, player)
    require(holder == player, "direction_taken", direction=direction, player=holder)
    return [events.DirectionTaken(player=player, direction=direction)]


@RULES.on
def set_wealth(state: State, command: commands.SetWealth, chance: Chance) -> Events:
    player = _newcomer(state, command.player)
    require(command.wealth in lists.FACES, "wealth_not_a_face", wealth=command.wealth)
    return [events.WealthSet(player=player, wealth=command.wealth)]


@RULES.on
def roll_wealth(state: State, command: commands.RollWealth, chance: Chance) -> Events:
    require(state.sheets and command.player in (None, *state.sheets), "not_seated", player=command.player)
    rolls = _wealth_rolls(state, command.player, chance)
    require(rolls, "wealth_known")
    return [*rolls]


def _wealth_rolls(state: State, only: str | None, chance: Chance) -> list[events.WealthRolled]:
    return [
        events.WealthRolled(player=player, wealth=chance.die())
        for player, sheet in state.sheets.items()
        if sheet.wealth is None and only in (None, player)
    ]


@RULES.on
def tell_birth(state: State, command: commands.TellBirth, chance: Chance) -> Events:
    player = one_of(queries.seated(state), command.player, "not_seated")
    return [events.BirthTold(player=player, character=state.sheets[player].character, text=checks.text(command.text))]


@RULES.on
def begin(state: State, command: table.Begin, chance: Chance) -> Events:
    require(queries.enough_players(state), "too_few_players")
    lacking = [player for player, sheet in state.sheets.items() if sheet.direction is None]
    pairs = zip(lacking, queries.free_directions(state), strict=False)
    directions = [events.DirectionTaken(player=player, direction=direction) for player, direction in pairs]
    rolls = _wealth_rolls(state, None, chance)
    stopped = [events.SettingGameEnded()] if state.setting_game and state.setting_game.running else []
    plate = state.plate + sum(roll.wealth for roll in rolls)
    return [*stopped, *directions, *rolls, events.Began(first=state.first or next(iter(state.sheets)), plate=plate)]


@RULES.on
def note(state: State, command: table.SetTone | table.SetSetting | table.AddFact, chance: Chance) -> Events:
    outcome = table.note(command)
    if isinstance(outcome, Refusal):
        raise Refused(outcome)
    return outcome


@RULES.on
def set_house_rule(state: State, command: commands.SetHouseRule, chance: Chance) -> Events:
    rule = lists.find(command.rule, lists.HOUSE_RULES) or fail("house_rule_unknown", rule=command.rule)
    return [events.HouseRuleSet(rule=rule, on=command.on)]


@RULES.on
def set_roses_needed(state: State, command: commands.SetRosesNeeded, chance: Chance) -> Events:
    require(not state.finale, "finale_called")
    require(1 <= command.roses <= len(lists.AGES), "roses_out_of_range", limit=len(lists.AGES))
    return [events.RosesNeededSet(roses=command.roses)]


@RULES.on
def go_to_finale(state: State, command: commands.GoToFinale, chance: Chance) -> Events:
    require(not state.finale, "finale_called")
    return [events.FinaleCalled()]


@RULES.on
def strike_rose(state: State, command: commands.StrikeRose, chance: Chance) -> Events:
    scene = state.scene if state.scene and state.scene.stage == "scene" else None
    proposed = (scene.proposal.rose,) if scene and scene.proposal else ()
    rose = lists.find(command.rose, queries.all_roses(state) + proposed) or fail("rose_unlisted", rose=command.rose)
    require(rose not in state.struck, "rose_struck", rose=rose)
    dropped = [events.RoseDropped(player=scene.player, rose=rose)] if scene and rose in (scene.rose, *proposed) else []
    return [events.RoseStruck(rose=rose), *dropped]


@RULES.on
def restore_rose(state: State, command: commands.RestoreRose, chance: Chance) -> Events:
    rose = lists.find(command.rose, state.struck) or fail("rose_not_struck", rose=command.rose)
    return [events.RoseRestored(rose=rose)]


@RULES.on
def step_away(state: State, command: table.StepAway, chance: Chance) -> Events:
    require(command.player not in queries.absent(state), "player_away", player=command.player)
    return [table.SteppedAway(player=one_of(queries.people(state), command.player, "not_seated"))]


@RULES.on
def come_back(state: State, command: table.ComeBack, chance: Chance) -> Events:
    return [table.CameBack(player=one_of(queries.absent(state), command.player, "not_away"))]


@RULES.on
def leave(state: State, command: table.Leave, chance: Chance) -> Events:
    return [table.Left(player=one_of(queries.people(state) + queries.absent(state), command.player, "not_seated"))]
