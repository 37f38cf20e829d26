"""Deciding set-up, and players' comings and goings."""

from facilitator.core import seating, table
from facilitator.core.chance import Chance
from facilitator.core.game import Event, Refusal, refuse
from facilitator.games.desert_rose.rules import commands as cmd
from facilitator.games.desert_rose.rules import events as ev
from facilitator.games.desert_rose.rules import motives
from facilitator.games.desert_rose.rules.cards import PAYOUT_CARDS
from facilitator.games.desert_rose.rules.flow import begin_act
from facilitator.games.desert_rose.rules.scene import FINALE
from facilitator.games.desert_rose.rules.state import MAX_PLAYERS, MAX_WITH_OWN_PRIMARY, MIN_PLAYERS, Decision, State
from facilitator.games.desert_rose.rules.tokens import DRIVES, Tokens


def sit(state: State, name: str, command: table.Sit, chance: Chance) -> Decision:
    if name in state.players:
        if state.players[name].left:
            return refuse("has_left", player=name)
        if state.phase != "setup":
            return refuse("already_seated", player=name)
        return rename(state, name, command, chance)
    if len(state.seated) == MAX_PLAYERS:
        return refuse("table_full", limit=MAX_PLAYERS)
    if state.act >= FINALE:
        return refuse("too_late_to_sit")
    refusal = _check_name(state, name, name) or _check_name(state, command.character, name)
    return refusal or [table.Seated(player=name, character=command.character)]


def rename(state: State, name: str, command: table.Rename | table.Sit, chance: Chance) -> Decision:
    renamed = table.Renamed(player=name, character=command.character, was=state.players[name].character)
    return _check_name(state, command.character, name) or [renamed]


def rename_player(state: State, name: str, command: table.RenamePlayer, chance: Chance) -> Decision:
    if state.phase != "setup":
        return refuse("already_begun")
    return _check_name(state, command.name, name) or [table.PlayerRenamed(player=command.name, was=name)]


def go_first(state: State, name: str, command: table.GoFirst, chance: Chance) -> Decision:
    return [table.FirstChosen(player=name)] if state.phase == "setup" else refuse("already_begun")


def reseat(state: State, command: seating.Reseating, chance: Chance) -> Decision:
    return seating.reseat(command, state.seated, state.first) if state.phase == "setup" else refuse("already_begun")


def set_origin(state: State, name: str, command: cmd.SetOrigin, chance: Chance) -> Decision:
    return table.check_text(command.text) or [ev.OriginSet(player=name, text=command.text)]


def set_drives(state: State, name: str, command: cmd.SetDrives, chance: Chance) -> Decision:
    player = state.players[name]
    if state.phase != "setup" and player.playing:
        return refuse("drives_fixed", player=name)
    if refusal := check_drives(state, name, command.primary, command.secondary):
        return refusal
    events: list[Event] = [ev.DrivesSet(player=name, primary=command.primary, secondary=command.secondary)]
    if state.phase == "setup":
        return events
    joined = ev.JoinedLate(player=name, tokens=_starting_tokens(command.primary, command.secondary))
    return [*events, joined, *motives.deal(state, [name], chance)]


def check_drives(state: State, name: str, primary: str, secondary: str) -> Refusal | None:
    if primary not in DRIVES or secondary not in DRIVES:
        return refuse("no_such_drive")
    if primary == secondary:
        return refuse("same_drive", player=name, drive=primary)
    others = {other: state.players[other] for other in state.playing if other != name}
    # During set-up more may yet sit down, so a shared primary waits for `begin`.
    must_differ = state.phase != "setup" and len(others) < MAX_WITH_OWN_PRIMARY
    for other, player in others.items():
        if (player.primary, player.secondary) == (primary, secondary):
            return refuse("drives_taken", player=name, other=other)
        if must_differ and player.primary == primary != state.players[name].primary:
            return refuse("primary_taken", player=name, other=other)
    return None


def begin(state: State, command: table.Begin, chance: Chance) -> Decision:
    if refusal := check_begin(state):
        return refusal
    tokens = {name: _starting_tokens(player.primary, player.secondary) for name, player in state.players.items()}
    return [
        ev.DecksLaid(payout_cards=len(PAYOUT_CARDS))
        if state.printed
        else ev.Shuffled(payouts=chance.shuffled(PAYOUT_CARDS)),
        *motives.deal(state, list(state.players), chance),
        ev.Began(first=state.first or state.seated[0], tokens=tokens),
        *begin_act(state, 1, chance),
    ]


def check_begin(state: State) -> Refusal | None:
    if state.phase != "setup":
        return refuse("already_begun")
    if len(state.players) < MIN_PLAYERS:
        return refuse("too_few_players", least=MIN_PLAYERS)
    if lacking := [name for name, player in state.players.items() if not player.primary]:
        return refuse("drives_missing", players=lacking)
    if sharing := state.sharing_primary():
        return refuse("primary_shared", players=list(sharing))
    return None


def step_away(state: State, name: str, command: table.StepAway, chance: Chance) -> Decision:
    return refuse("is_away", player=name) if state.players[name].away else [table.SteppedAway(player=name)]


def come_back(state: State, name: str, command: table.ComeBack, chance: Chance) -> Decision:
    player = state.players[name]
    if not (player.away or player.left):
        return refuse("not_away", player=name)
    if player.left and len(state.seated) == MAX_PLAYERS:
        return refuse("table_full", limit=MAX_PLAYERS)
    return [table.CameBack(player=name)]


def leave(state: State, name: str, command: table.Leave, chance: Chance) -> Decision:
    return [table.Left(player=name)]


def _check_name(state: State, name: str, owner: str) -> Refusal | None:
    return table.check_name(name, owner, {other: player.character for other, player in state.players.items()})


def _starting_tokens(primary: str, secondary: str) -> Tokens:
    return Tokens(**dict.fromkeys(DRIVES, 1) | {primary: 5, secondary: 3})
