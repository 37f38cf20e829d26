"""Deciding corrections: a slip found late is put right on the record, and nothing since is undone."""

from facilitator.core.chance import Chance
from facilitator.core.game import refuse
from facilitator.core.table import check_text
from facilitator.games.desert_rose.rules import commands as cmd
from facilitator.games.desert_rose.rules import events as ev
from facilitator.games.desert_rose.rules.seats import check_drives
from facilitator.games.desert_rose.rules.state import Decision, State
from facilitator.games.desert_rose.rules.tokens import DRIVES

MAX_PILE = 99


def correct_pile(state: State, name: str, command: cmd.CorrectPile, chance: Chance) -> Decision:
    if command.drive not in DRIVES:
        return refuse("no_such_drive")
    if not 0 <= command.count <= MAX_PILE:
        return refuse("pile_out_of_range", limit=MAX_PILE)
    was = getattr(state.players[name].tokens, command.drive)
    return [ev.PileCorrected(player=name, drive=command.drive, count=command.count, was=was)]


def correct_drives(state: State, name: str, command: cmd.CorrectDrives, chance: Chance) -> Decision:
    corrected = ev.DrivesCorrected(player=name, primary=command.primary, secondary=command.secondary)
    return check_drives(state, name, command.primary, command.secondary) or [corrected]


def correct_stakes(state: State, name: str, command: cmd.CorrectStakes, chance: Chance) -> Decision:
    latest = state.players[name].last_scene
    if not latest:
        return refuse("no_stakes_yet", player=name)
    if not 0 <= command.scene <= latest:
        return refuse("no_such_scene", player=name, latest=latest)
    corrected = ev.StakesCorrected(player=name, scene=command.scene or latest, text=command.text)
    return check_text(command.text) or [corrected]


def correct_death(state: State, name: str, command: cmd.CorrectDeath, chance: Chance) -> Decision:
    return refuse("not_dead", player=name) if state.players[name].alive else [ev.DeathCorrected(player=name)]
