"""What each event does to the state. No rule is checked here, so that an old journal always opens."""

from facilitator.rules.game import Event
from facilitator.rules.pilgrimage.effects import journeys, scenes, seats
from facilitator.rules.pilgrimage.state import State

_EFFECTS = {**seats.EFFECTS, **scenes.EFFECTS, **journeys.EFFECTS}


def evolve(state: State, event: Event) -> State:
    evolved: State = _EFFECTS[type(event)](state, event)
    return evolved
