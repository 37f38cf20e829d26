"""Deciding how Motives are picked, dealt and told."""

from facilitator.core.chance import Chance
from facilitator.core.game import Event, Refusal, refuse
from facilitator.games.desert_rose.rules import commands as cmd
from facilitator.games.desert_rose.rules import events as ev
from facilitator.games.desert_rose.rules.cards import MOTIVES
from facilitator.games.desert_rose.rules.scene import EPILOGUE, FINALE
from facilitator.games.desert_rose.rules.state import Decision, State


def pick(state: State, name: str, command: cmd.PickMotive, chance: Chance) -> Decision:
    """Two may pick the same one: to refuse the second would tell them the first's secret."""
    taken = ev.MotiveTaken(player=name, motive=command.motive, picked=True)
    return check_choosing(state, name) or _check_motive(command.motive) or [taken]


def list_in_secret(state: State, name: str, command: cmd.ListMotives, chance: Chance) -> Decision:
    """Each list is shuffled anew, so a number that was said before tells nothing of this one."""
    return check_choosing(state, name) or [ev.MotivesListed(player=name, motives=chance.shuffled(MOTIVES))]


def take(state: State, name: str, command: cmd.TakeMotive, chance: Chance) -> Decision:
    if refusal := check_choosing(state, name):
        return refusal
    if not (listed := state.players[name].listed):
        return refuse("motives_unlisted", player=name)
    if not 1 <= command.number <= len(listed):
        return refuse("no_such_number", limit=len(listed))
    return [ev.MotiveTaken(player=name, motive=listed[command.number - 1], picked=True)]


def keep(state: State, name: str, command: cmd.KeepMotive, chance: Chance) -> Decision:
    return check_choosing(state, name) or [ev.MotiveKept(player=name)]


def tell(state: State, name: str, command: cmd.TellMotive, chance: Chance) -> Decision:
    told = ev.MotiveTold(player=name, motive=command.motive)
    return check_telling(state, name) or _check_motive(command.motive) or [told]


def deal(state: State, names: list[str], chance: Chance) -> list[Event]:
    """From those that nobody still seated holds. All six are shuffled, so that picks do not shift later draws."""
    if state.printed:
        return []
    taken = {state.players[name].motive for name in state.seated}
    free = [motive for motive in chance.shuffled(MOTIVES) if motive not in taken]
    lacking = [name for name in names if not (state.players[name].motive or state.players[name].keeps_motive)]
    return [ev.MotiveTaken(player=name, motive=free.pop(), picked=False) for name in lacking]


def check_choosing(state: State, name: str) -> Refusal | None:
    if state.printed:
        return refuse("motives_are_printed")
    return refuse("motive_fixed", player=name) if state.phase != "setup" and state.players[name].playing else None


def check_telling(state: State, name: str) -> Refusal | None:
    if not (state.act == EPILOGUE or state.phase == "over" or (state.act == FINALE and state.phase == "outcome")):
        return refuse("motive_too_soon")
    if not state.players[name].playing:
        return refuse("needs_drives", player=name)
    return None if state.printed or state.players[name].keeps_motive else refuse("motive_known", player=name)


def _check_motive(motive: str) -> Refusal | None:
    return None if motive in MOTIVES else refuse("no_such_motive")
