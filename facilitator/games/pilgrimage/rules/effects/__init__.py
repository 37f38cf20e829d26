"""What each event does to the state. No rule is checked here, so that an old journal always opens."""

from facilitator.core.game import Event
from facilitator.games.pilgrimage.rules.effects import journeys, scenes, seats
from facilitator.games.pilgrimage.rules.state import State

_EFFECTS = {**seats.EFFECTS, **scenes.EFFECTS, **journeys.EFFECTS}


def evolve(state: State, event: Event) -> State:
    evolved: State = _EFFECTS[type(event)](state, event)
    return evolved
