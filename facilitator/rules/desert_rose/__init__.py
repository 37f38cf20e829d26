"""The Desert Rose, by Mark A. Robertson. docs/rules/desert-rose.md gives the rules and our rulings."""

from facilitator.rules.desert_rose.awaiting import awaited
from facilitator.rules.desert_rose.commands import COMMANDS
from facilitator.rules.desert_rose.deciding import decide
from facilitator.rules.desert_rose.effects import evolve
from facilitator.rules.desert_rose.events import EVENTS
from facilitator.rules.desert_rose.state import State
from facilitator.rules.desert_rose.viewing import view_for
from facilitator.rules.game import Game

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
