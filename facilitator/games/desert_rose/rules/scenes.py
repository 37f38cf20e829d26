"""Deciding how scenes and acts open and close."""

from facilitator.core.chance import Chance
from facilitator.core.game import Refusal, refuse
from facilitator.core.table import check_text
from facilitator.games.desert_rose.rules import commands as cmd
from facilitator.games.desert_rose.rules import events as ev
from facilitator.games.desert_rose.rules.flow import begin_act, game_ended, prize, returned_antes
from facilitator.games.desert_rose.rules.scene import EPILOGUE, FESTIVAL, FINALE
from facilitator.games.desert_rose.rules.state import Decision, State


def frame(state: State, name: str, command: cmd.Frame, chance: Chance) -> Decision:
    if refusal := _check_turn(state, name) or _check_optional_text(command.text):
        return refusal
    if not state.can_frame(name):
        return refuse("cannot_frame", player=name)
    return [ev.Framed(player=name, scene=state.scene_number, act=state.act, text=command.text.strip())]


def pass_scene(state: State, name: str, command: cmd.PassScene, chance: Chance) -> Decision:
    if state.act in (FESTIVAL, FINALE):
        return refuse("no_passing")
    return _check_turn(state, name) or [ev.Passed(player=name)]


def set_stakes(state: State, name: str, command: cmd.SetStakes, chance: Chance) -> Decision:
    if refusal := check_text(command.text):
        return refusal
    stakes = ev.StakesSet(player=name, text=command.text)
    if state.phase == "framing" and name == state.framer:
        # Whoever states stakes on their own turn is framing.
        framed = frame(state, name, cmd.Frame(), chance)
        return framed if isinstance(framed, Refusal) else [*framed, stakes]
    if refusal := check_open(state, name):
        return refusal
    return [stakes] if may_state_stakes(state, name) else refuse("not_in_conflict", player=name)


def may_state_stakes(state: State, name: str) -> bool:
    """Stakes may come before the ante, and may be bargained down during the bidding."""
    if entrant := state.current.entrants.get(name):
        return not entrant.dropped
    return state.phase == "antes" and state.act != FINALE


def no_conflict(state: State, command: cmd.NoConflict | cmd.EndScene, chance: Chance) -> Decision:
    if refusal := check_open(state):
        return refusal
    if state.phase == "bidding":
        return refuse("bidding_under_way")
    if state.act == FINALE:
        return refuse("finale_unsettled")
    scene = state.current
    if scene.opponents:
        return refuse("opposed", players=list(scene.opponents))
    if scene.earlier:
        # Or a framer in Act III could draw again and again for the Rose.
        return [*returned_antes(state), ev.ConflictDropped()]
    unopposed = ev.Unopposed(player=scene.framer, stakes=scene.stakes.get(scene.framer))
    return [unopposed, *returned_antes(state), *prize(state, scene.framer, payouts=0)]


def end_scene(state: State, command: cmd.EndScene, chance: Chance) -> Decision:
    if state.drawing:
        return refuse("draw_untold", player=state.drawing)
    before = [] if state.phase == "outcome" else no_conflict(state, command, chance)
    if isinstance(before, Refusal):
        return before
    if before and isinstance(before[-1], ev.DrawAsked):
        return [*before[:-1], before[-1].but(ends_scene=True)]
    return [*before, ev.SceneEnded(scene=state.current.number)]


def another_conflict(state: State, command: cmd.AnotherConflict, chance: Chance) -> Decision:
    if refusal := check_another_conflict(state):
        return refusal
    return [ev.ConflictOpened(player=state.current.framer, conflict=len(state.current.conflicts) + 1)]


def check_another_conflict(state: State) -> Refusal | None:
    if state.act == FINALE:
        return refuse("one_last_conflict")
    if state.phase != "outcome":
        return check_open(state) or refuse("conflict_unsettled")
    if state.drawing:
        return refuse("draw_untold", player=state.drawing)
    if state.rose:
        return refuse("rose_is_drawn")
    if state.current.unopposed:
        return refuse("was_unopposed")
    framer = state.current.framer
    if not (state.players[framer].present and state.players[framer].alive):
        return refuse("framer_is_out", player=framer)
    if not state.can_frame(framer):
        return refuse("framer_lacks_ante", player=framer)
    others = (player for name, player in state.players.items() if name != framer and player.present and player.alive)
    able = any(each.tokens.total >= state.ante or any(card.back != "act3" for card in each.hand) for each in others)
    return None if able else refuse("nobody_to_oppose", player=framer)


def next_act(state: State, command: cmd.NextAct, chance: Chance) -> Decision:
    if state.act == EPILOGUE:
        return [game_ended(state)]
    if state.act == FESTIVAL and not state.rose:
        return refuse("rose_not_found")
    if state.act == FINALE and state.phase != "outcome":
        return refuse("finale_unsettled")
    return refuse("scene_under_way") if state.scene else begin_act(state, state.act + 1, chance)


def go_to_finale(state: State, command: cmd.GoToFinale, chance: Chance) -> Decision:
    if state.act >= FINALE:
        return refuse("finale_reached")
    return refuse("scene_under_way") if state.scene else begin_act(state, FINALE, chance)


def tell_epilogue(state: State, name: str, command: cmd.TellEpilogue, chance: Chance) -> Decision:
    if state.phase != "epilogue":
        return refuse("not_epilogue")
    return _check_optional_text(command.text) or [ev.EpilogueTold(player=name, text=command.text.strip())]


def check_open(state: State, name: str | None = None) -> Refusal | None:
    """A scene is under way and unsettled, and this player, if one is named, is alive to take part."""
    if state.phase == "epilogue":
        return refuse("in_epilogue")
    if name and not state.players[name].alive:
        return refuse("is_dead", player=name)
    if state.phase == "framing":
        return refuse("no_scene")
    return refuse("conflict_settled") if state.phase == "outcome" else None


def _check_turn(state: State, name: str) -> Refusal | None:
    if state.phase == "epilogue":
        return refuse("in_epilogue")
    if not state.players[name].alive:
        return refuse("is_dead", player=name)
    if state.scene:
        return refuse("scene_under_way")
    return None if name == state.framer else refuse("not_your_scene", player=name)


def _check_optional_text(text: str) -> Refusal | None:
    return check_text(text) if text.strip() else None
