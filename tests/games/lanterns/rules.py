"""Lanterns, a game made up for the tests.

In turn, each player floats a lantern and rolls for how far it drifts. Each may wish, in secret, for a distance.
After four rounds the wishes are told.
"""

from typing import Literal

from facilitator.core import table
from facilitator.core.awaiting import awaits, if_any
from facilitator.core.game import Command, Event, Game, Seat, View, by_type, refuse
from facilitator.frozen import Frozen

ROUNDS, FEWEST, MOST = 4, 2, 4
DISTANCES = range(ROUNDS, 6 * ROUNDS + 1)


class FloatLantern(Command):
    type: Literal["float_lantern"] = "float_lantern"
    personal = True


class MakeWish(Command):
    type: Literal["make_wish"] = "make_wish"
    distance: int
    private = True


class Launched(Event):
    type: Literal["launched"] = "launched"


class Drifted(Event):
    type: Literal["drifted"] = "drifted"
    player: str
    by: int
    reveals = True


class Wished(Event):
    type: Literal["wished"] = "wished"
    player: str
    distance: int | None

    def public(self):
        return self.but(distance=None)


class Boat(Seat):
    distance: int = 0
    has_wished: bool = False


class River(Frozen):
    boats: dict[str, Boat]
    wishes: dict[str, int]
    floated: int | None = None
    """None until the game begins."""

    @property
    def over(self):
        return self.floated == ROUNDS * len(self.boats)

    @property
    def turn(self):
        return None if self.floated is None or self.over else list(self.boats)[self.floated % len(self.boats)]

    def with_boat(self, player, boat):
        return self.but(boats={**self.boats, player: boat})


class RiverView(View):
    players: dict[str, Boat]
    wish: int | None = None
    """The seat's own."""
    told: dict[str, int]
    """Every wish, once the game is over."""


def decide(river, command, chance):
    if isinstance(command, FloatLantern):
        if river.turn is None or command.player not in (None, river.turn):
            return refuse("not_your_turn")
        return [Drifted(player=river.turn, by=chance.die())]
    if river.floated is not None:
        return refuse("launched")
    if isinstance(command, table.Begin):
        return [Launched()] if len(river.boats) >= FEWEST else refuse("too_few")
    if isinstance(command, MakeWish):
        if command.player not in river.boats or command.distance not in DISTANCES:
            return refuse("no_such_wish")
        return [Wished(player=command.player, distance=command.distance)]
    if not command.player or command.player in river.boats or len(river.boats) == MOST:
        return refuse("no_seat")
    characters = {player: boat.character for player, boat in river.boats.items()}
    seated = table.Seated(player=command.player, character=command.character)
    return table.check_name(command.character, command.player, characters) or [seated]


def evolve(river, event):
    if isinstance(event, table.Seated):
        return river.with_boat(event.player, Boat(seat=len(river.boats) + 1, character=event.character))
    if isinstance(event, Launched):
        return river.but(floated=0)
    boat = river.boats[event.player]
    if isinstance(event, Wished):
        wishes = {**river.wishes, event.player: event.distance}
        return river.with_boat(event.player, boat.but(has_wished=True)).but(wishes=wishes)
    return river.with_boat(event.player, boat.but(distance=boat.distance + event.by)).but(floated=river.floated + 1)


def awaited(river):
    if river.floated is not None:
        return if_any("float_lantern", filter(None, [river.turn]), needed=True)
    enough = len(river.boats) >= FEWEST
    sit = [awaits("sit", needed=not enough)] * (len(river.boats) < MOST)
    return (*sit, *[awaits("begin", needed=True)] * enough, *if_any("make_wish", river.boats))


def view(river, player):
    return RiverView(
        game="lanterns",
        phase="setup" if river.floated is None else "over" if river.over else "floating",
        awaited=awaited(river),
        over=river.over,
        players=river.boats,
        turn=river.turn,
        scene_number=0 if river.floated is None else min(river.floated // len(river.boats) + 1, ROUNDS),
        wish=river.wishes.get(player),
        told=river.wishes if river.over else {},
    )


GAME = Game(
    name="lanterns",
    start=River(boats={}, wishes={}),
    commands=by_type(table.Sit, table.Begin, FloatLantern, MakeWish),
    events=by_type(table.Seated, Launched, Drifted, Wished),
    decide=decide,
    evolve=evolve,
    awaited=awaited,
    view=view,
)
