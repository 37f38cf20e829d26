"""What follows by itself after any move: a scene closes, the turn passes, the game ends.

It looks at the state and never at the move, so that nobody's coming or going can leave the table stuck.
"""

from facilitator.games.pilgrimage.rules import (
    checks,
    coins,
    events,
    framing,
    lists,
    paths,
    queries,
    rolling,
    setting_game,
)
from facilitator.games.pilgrimage.rules.handlers import Events
from facilitator.games.pilgrimage.rules.state import Sheet, State


def follows(state: State) -> Events:
    """The next events that are due; none when the game waits for a move."""
    if not state.begun:
        return setting_game.showdown(state)
    if state.over:
        return []
    if due := _changes_of_standing(state) or (state.scene and _in_scene(state)):
        return due
    if state.scene is None and not any(sheet.on_the_path for sheet in state.sheets.values()):
        return [_ending(state)]
    return [] if state.scene else _next_turn(state)


def _changes_of_standing(state: State) -> Events:
    # A rolled scene is finished by the table first, and nobody is turned back from the steps.
    scene = state.scene
    busy = scene.player if scene and (scene.faces or (scene.stage == "final" and state.active.present)) else None
    for player, sheet in state.sheets.items():
        if player == busy:
            continue
        if sheet.left and sheet.on_the_path:
            return paths.redemption(state, player)
        if sheet.left and sheet.coins:
            return paths.empty_purse(state, player)
        if sheet.status == "enlightened" and not queries.ready(state, sheet):
            return [events.FellBack(player=player, character=sheet.character)]
    return []


def _in_scene(state: State) -> Events:
    scene = state.current
    if scene.faces and not queries.seated(state):
        return [_ending(state)]
    if scene.stage == "aftermath":
        if scene.trait is None or queries.directions_to_name(state):
            return []
        return [*coins.recall_coins(state), events.SceneEnded(player=scene.player, scene=state.scenes_played + 1)]
    if scene.stage != "rescue" and not (_takes_turns(state, state.active) or _climbing(state)):
        unused = checks.to_plate(state, queries.live_coins(scene), "unused")
        return [events.TurnSetAside(player=scene.player, begun=scene.begun), *unused]
    if not scene.begun:
        misplaced = queries.ready(state, state.active) != (scene.stage == "steps")
        return [_turn(state, scene.player)] if misplaced else []
    if scene.direction and (antagonist := queries.antagonist(state, scene.direction, scene.parent)) != scene.antagonist:
        return [events.AntagonistChanged(antagonist=antagonist)]
    if scene.stage == "rescue" and not queries.live_coins(scene):
        return rolling.outcome(state, won=False)
    return coins.release_coins(state) or framing.count_votes(state)


def _climbing(state: State) -> bool:
    return state.current.stage == "final" and state.active.present


def _takes_turns(state: State, sheet: Sheet) -> bool:
    if not sheet.present or sheet.status != "enlightened":
        return sheet.present and sheet.status == "pilgrim"
    return state.finale or all(other.status != "pilgrim" for other in state.sheets.values())


def _next_turn(state: State) -> Events:
    order = list(state.sheets)
    renewed: Events = []
    for player in order[state.next_seat :] + order[: state.next_seat]:
        sheet = state.sheets[player]
        if _takes_turns(state, sheet):
            return [*renewed, _turn(state, player)]
        if sheet.status == "enlightened" and sheet.dice_to_lend < lists.ENLIGHTENED_DICE:
            renewed.append(events.DiceRenewed(player=player, dice=lists.ENLIGHTENED_DICE))
    return []


def _turn(state: State, player: str) -> events.TurnBegan:
    sheet = state.sheets[player]
    return events.TurnBegan(
        player=player,
        character=sheet.character,
        scene=state.scenes_played + 1,
        at_steps=queries.ready(state, sheet),
        stranded=queries.stranded(state, sheet),
    )


def _ending(state: State) -> events.PilgrimageEnded:
    sheets = state.sheets.values()
    return events.PilgrimageEnded(
        passed=tuple(sheet.character for sheet in sheets if sheet.status == "passed"),
        redeemed=tuple(sheet.character for sheet in sheets if sheet.status != "passed"),
    )
