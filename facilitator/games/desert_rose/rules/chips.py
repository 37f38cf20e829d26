"""Which colour of chip stands for which Drive, at a table that plays with real ones."""

from facilitator.core.chance import Chance
from facilitator.core.game import refuse
from facilitator.games.desert_rose.rules import commands as cmd
from facilitator.games.desert_rose.rules import events as ev
from facilitator.games.desert_rose.rules.state import Decision, State
from facilitator.games.desert_rose.rules.tokens import DRIVES

COLOURS = (
    *("white", "red", "blue", "green", "black", "yellow", "orange"),
    *("purple", "pink", "brown", "grey", "gold", "silver", "clear"),
)


def name_chips(state: State, command: cmd.NameChips, chance: Chance) -> Decision:
    """Two colours may share a Drive if they are named together, since a set of chips can run short of one."""
    if not command.colours or len(command.colours) != len(command.drives):
        return refuse("chips_unpaired")
    named: dict[str, str] = {}
    for colour, drive in zip(command.colours, command.drives, strict=True):
        if colour not in COLOURS:
            return refuse("no_such_colour")
        if drive not in DRIVES:
            return refuse("no_such_drive")
        if named.setdefault(colour, drive) != drive:
            return refuse("colour_shared", colour=colour, drives=[named[colour], drive])
    kept = {colour: drive for colour, drive in state.chips.items() if drive not in named.values()}
    chips = kept | named
    return [ev.ChipsNamed(chips=dict(sorted(chips.items(), key=lambda pair: DRIVES.index(pair[1]))))]
