"""Pilgrimage, by Bryan Hansel."""

from facilitator.rules.game import Game
from facilitator.rules.pilgrimage import viewing
from facilitator.rules.pilgrimage.awaiting import awaited
from facilitator.rules.pilgrimage.commands import COMMANDS
from facilitator.rules.pilgrimage.deciding import decide
from facilitator.rules.pilgrimage.effects import evolve
from facilitator.rules.pilgrimage.events import EVENTS
from facilitator.rules.pilgrimage.state import State

GAME = Game(
    name="pilgrimage",
    start=State.model_construct(),
    commands=COMMANDS,
    events=EVENTS,
    decide=decide,
    evolve=evolve,
    awaited=awaited,
    view=viewing.view,
)
