"""Lanterns in words."""

from pathlib import Path

from facilitator.language import table
from facilitator.language.dialect import Dialect
from facilitator.language.preparing import TableKeys
from facilitator.language.wording import Guide, Wording
from tests.games.lanterns.rules import FEWEST, Drifted, Launched, Wished

_ANNOUNCEMENTS = {
    Launched: "The lanterns are lit.",
    Wished: "{player} has made a wish.",
    Drifted: "{player}'s lantern drifts {by}.",
}
_REFUSALS = {
    "not_your_turn": "Wait for your turn.",
    "launched": "The lanterns are lit already.",
    "too_few": "It takes two.",
    "no_such_wish": "Take a seat, and wish for 4 to 24.",
    "no_seat": "There is no seat for that.",
}


def _guide(view):
    if view.over:
        return Guide(step="over", who=(), task="The wishes are told.", why="", say=())
    if view.turn:
        task, why = f"{view.turn}: float a lantern.", "Tell whom it is for."
        return Guide(step="float", who=(view.turn,), task=task, why=why, say=("I float a lantern",))
    say = ("begin",) if len(view.players) >= FEWEST else ("… plays …",)
    return Guide(step="seats", who=(), task="Gather at the river.", why="Wish on your phone.", say=say)


def _distances(view, player=None):
    boats = (f"{name} is at {boat.distance}." for name, boat in view.players.items() if player in (None, name))
    return " ".join(boats) or "Nobody is at the river."


WORDING = Wording(
    title="Lanterns",
    author="Nobody",
    announce=lambda event, view: table.announce(event) or _ANNOUNCEMENTS[type(event)].format(**dict(event)),
    refuse=lambda refusal, view: table.refuse(refusal) or _REFUSALS[refusal.code],
    guide=_guide,
    status=_distances,
    answers={"distance": _distances},
    secrets=lambda view: (f"Your wish: {view.wish}",) if view.wish else (),
    passage="I float a lantern, and I wish that it may drift one, two, three, four, five or six.",
)

DIALECT = Dialect(
    called=("Lanterns",),
    pitch="lights drift down a river, for two to four",
    phrases=Path(__file__).parent / "phrases",
    wording=WORDING,
    lists=lambda view: {},
    terms=("lantern",),
    table_keys=TableKeys(),
    fields=lambda intent, view, player: {},
    sounds_meant=lambda intent, view: True,
)
