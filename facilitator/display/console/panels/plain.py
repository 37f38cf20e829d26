"""The panel of a game that has none of its own: what every game's view holds."""

from facilitator.core.game import View
from facilitator.display.console import ink
from facilitator.display.console.layout import Form, Need
from facilitator.display.console.panels.panel import Layout, absence, name, world


def lay_out(view: View, width: int) -> Layout:
    seats = [ink.joined([name(view, player, width // 2), absence(view, player)]) for player in view.players]
    headline = ink.joined([f"Scene {view.scene_number}" if view.scene_number else "", view.phase])
    return Layout(headline, [[Form(Need.COUNT, ink.inset(ink.Flow([*seats, *view.others])))], world(view)])
