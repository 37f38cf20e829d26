"""Lanterns as one record, with its advice and how it is shown."""

from dataclasses import replace
from pathlib import Path

from rich.text import Text

from facilitator.advice.briefs import GameAdvice, Idea, Invent
from facilitator.display.chronicle.chronicler import Chronicler
from facilitator.display.chronicle.story import Member, Part, ToldScene, details
from facilitator.display.console.layout import Form, Need
from facilitator.display.console.panels.panel import Layout, name, seats
from facilitator.display.phones.sheet import PhoneSheet
from facilitator.games.record import GameRecord
from tests.games.lanterns.dialect import DIALECT
from tests.games.lanterns.rules import GAME, Drifted, Launched, MakeWish

OMENS = ("A heron lifts from the reeds.", "The flame burns green.", "A bell sounds downstream.")


def _omen(view, ask):
    return Invent(kind="omen", prompt="omen", heard=ask.heard, ideas=tuple(map(Idea, OMENS)))


def _panel(view, width):
    rows = [[name(view, player, width // 2), Text("~" * boat.distance + "*")] for player, boat in view.players.items()]
    return Layout(Text(f"Round {view.scene_number}"), [[Form(Need.COUNT, seats(["Boats", "Downstream"], rows))]])


class _Chronicler(Chronicler):
    def record(self, event, look):
        if isinstance(event, Launched):
            self.parts.append(Part("On the river", [ToldScene(1, "The lanterns")]))
        elif isinstance(event, Drifted):
            self.tell(f"The lantern of {self.name(event.player)} drifts {event.by}.")

    def finish(self, story, view):
        cast = [Member(boat.character, who, details(("Came", boat.distance))) for who, boat in view.players.items()]
        return replace(story, cast=cast, secrets_title="The wishes", secrets=details(*view.told.items()))


RECORD = GameRecord(
    rules=GAME,
    dialect=DIALECT,
    advice=GameAdvice(briefs={"omen": _omen}),
    panel=_panel,
    phone=PhoneSheet(
        template=Path(__file__).with_name("phone.html"),
        words={},
        moves={"make_wish": lambda player, form: MakeWish(player=player, distance=form.number("distance"))},
    ),
    chronicler=_Chronicler,
    sayings={"float_lantern": "I float a lantern", "make_wish": None},
)
