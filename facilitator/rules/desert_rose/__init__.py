"""The Desert Rose, by Mark A. Robertson. docs/rules/desert-rose.md gives the rules and our rulings."""

from facilitator.rules.desert_rose.awaited import awaited
from facilitator.rules.desert_rose.commands import COMMANDS
from facilitator.rules.desert_rose.decide import decide
from facilitator.rules.desert_rose.events import EVENTS
from facilitator.rules.desert_rose.evolve import evolve
from facilitator.rules.desert_rose.sight import view_for
from facilitator.rules.desert_rose.state import State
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
