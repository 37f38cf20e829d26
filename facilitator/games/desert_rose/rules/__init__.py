"""The Desert Rose, by Mark A. Robertson. docs/rules/desert-rose.md gives the rules and our rulings."""

from facilitator.core.game import Game
from facilitator.games.desert_rose.rules.awaiting import awaited
from facilitator.games.desert_rose.rules.commands import COMMANDS
from facilitator.games.desert_rose.rules.deciding import decide
from facilitator.games.desert_rose.rules.effects import evolve
from facilitator.games.desert_rose.rules.events import EVENTS
from facilitator.games.desert_rose.rules.state import State
from facilitator.games.desert_rose.rules.viewing import view_for

GAME = Game(
    name="desert-rose",
    start=State(),
    commands=COMMANDS,
    events=EVENTS,
    decide=decide,
    evolve=evolve,
    awaited=awaited,
    view=view_for,
)
