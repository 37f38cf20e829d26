"""Plays Lanterns for the conformance suite."""

from facilitator.core import table
from tests.games.conformance.protocol import Bot
from tests.games.lanterns.dialect import WORDING
from tests.games.lanterns.rules import DISTANCES, FEWEST, GAME, MOST, Drifted, FloatLantern, MakeWish

NAMES = ("Ann", "Bo", "Cy", "Di", "Ed")


def choose(view, rng, players):
    if view.turn:
        return FloatLantern(player=view.turn)
    if len(view.players) < players:
        return table.Sit(player=NAMES[len(view.players)], character=f"Boat {len(view.players)}")
    if rng.random() < 0.6:
        return MakeWish(player=rng.choice(list(view.players)), distance=rng.choice(DISTANCES))
    return table.Begin()


def wild(view, rng):
    player = rng.choice((None, *NAMES))
    sit = table.Sit(player=player, character=rng.choice(("", "Boat 0", "Reed")))
    return rng.choice(
        (sit, table.Begin(), FloatLantern(player=player), MakeWish(player=player, distance=rng.randrange(30)))
    )


def check(before, events, after, view):
    def total(river):
        return sum(boat.distance for boat in river.boats.values())

    assert total(after) - total(before) == sum(event.by for event in events if isinstance(event, Drifted))


def disguise(river, rng):
    return river if river.over else river.but(wishes={player: rng.choice(DISTANCES) for player in river.wishes})


BOT = Bot(
    game=GAME,
    wording=WORDING,
    player_counts=range(FEWEST, MOST + 1),
    choose=choose,
    wild=wild,
    check=check,
    disguise=disguise,
    own=lambda river, player: {"wish": river.wishes.get(player)},
)
