"""Pilgrimage, by Bryan Hansel."""

from facilitator.core.game import Game
from facilitator.games.pilgrimage.rules import viewing
from facilitator.games.pilgrimage.rules.awaiting import awaited
from facilitator.games.pilgrimage.rules.commands import COMMANDS
from facilitator.games.pilgrimage.rules.deciding import decide
from facilitator.games.pilgrimage.rules.effects import evolve
from facilitator.games.pilgrimage.rules.events import EVENTS
from facilitator.games.pilgrimage.rules.state import State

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
