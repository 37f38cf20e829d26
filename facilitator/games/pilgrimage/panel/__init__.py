"""Pilgrimage on the console."""

from rich.text import Text

from facilitator.display.console import ink
from facilitator.display.console.layout import WIDE, Form, Need, Part
from facilitator.display.console.panels.panel import Layout, world
from facilitator.games.pilgrimage.panel.choices import choices
from facilitator.games.pilgrimage.panel.scene import scene_parts
from facilitator.games.pilgrimage.panel.setting_game import setting_game
from facilitator.games.pilgrimage.panel.sheets import sheets
from facilitator.games.pilgrimage.panel.trees import trees
from facilitator.games.pilgrimage.rules.pieces import HouseRules
from facilitator.games.pilgrimage.rules.view import PilgrimageView
from facilitator.games.pilgrimage.wording.names import HOUSE_RULES
from facilitator.text import listed

_MOST_COINS_DRAWN = 20
_CALLS = {
    "seats": "Set up", "setting": "Set up", "setting_card": "Card", "thread": "Thread", "age_and_rose": "Choose",
    "vote": "Vote", "compass": "Spin", "word": "Word", "threshold": "Play", "call": "Call", "answer": "Help?",
    "coin_roll": "Roll", "good_trait": "Trait", "bad_trait": "Trait", "threads": "Words", "stranded": "Choose",
    "steps": "Climb?", "last_steps": "Climb", "final": "The door", "waiting": "Waiting",
}  # fmt: skip


def lay_out(view: PilgrimageView, width: int) -> Layout:
    at_hand = [*scene_parts(view, width), *choices(view), *setting_game(view)]
    parts = [sheets(view, width), trees(view, width), world(view), _agreed(view)]
    return Layout(_headline(view, width), parts, at_hand, _CALLS)


def _headline(view: PilgrimageView, width: int) -> Text:
    master = view.game_master and f"Game Master: {view.game_master}{' (away)' * view.game_master_away}"
    if view.phase == "setup":
        return ink.joined(["Set-up", master])
    plate = ink.line((f"Plate {view.plate} of {view.cap}", ink.STRONG))
    if width >= WIDE or view.cap <= _MOST_COINS_DRAWN:
        plate = ink.line(plate, " ", "●" * view.plate, ("○" * (view.cap - view.plate), ink.FAINT))
    return ink.joined(["The end" if view.over else f"Scene {view.scene_number}", "Finale" * view.finale, plate, master])


def _agreed(view: PilgrimageView) -> Part:
    """Where this table differs from the book."""
    book = dict(HouseRules())
    changes = [HOUSE_RULES[rule] for rule in view.house_rules if rule[1] != book[rule[0]]]
    changes += [f"no Rose of {listed(view.struck_roses, 'or')}"] if view.struck_roses else []
    changes += [f"a Rose of {rose}" for rose in view.new_roses]
    need = Need.DETAIL if view.phase == "setup" else Need.SPARE
    return [Form(need, ink.inset(ink.labelled(("House rules", ink.joined(changes)))))] if changes else []
