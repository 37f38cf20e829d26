"""The Desert Rose on the console."""

from rich.text import Text

from facilitator.display.console import ink
from facilitator.display.console.layout import WIDE
from facilitator.display.console.panels.panel import Layout, world
from facilitator.games.desert_rose.panel.conflict import conflict
from facilitator.games.desert_rose.panel.piles import chips, drive_meanings, piles
from facilitator.games.desert_rose.panel.story import acts, endings, past_scenes, promises, shown_cards, used_cards
from facilitator.games.desert_rose.rules.scene import FESTIVAL
from facilitator.games.desert_rose.rules.view import TableView
from facilitator.games.desert_rose.wording import names
from facilitator.text import counted


def lay_out(view: TableView, width: int) -> Layout:
    # Act IV's first bid is open from the start, but the scene is its framer's to set.
    view = view.but(turn=view.framer) if view.phase == "antes" else view
    parts = [
        acts(view) if width >= WIDE else [],
        *conflict(view, width),
        endings(view, width),
        piles(view, width),
        chips(view),
        drive_meanings(view),
        shown_cards(view),
        used_cards(view),
        promises(view),
        world(view),
        past_scenes(view),
    ]
    return Layout(_headline(view, width), parts)


def _headline(view: TableView, width: int) -> Text:
    if view.over:
        return ink.joined(["The end"])
    searching = view.act == FESTIVAL and not view.rose and width >= WIDE
    return ink.joined(
        [
            (names.act(view.act), ink.STRONG),
            f"Scene {view.scene_number}" if view.scene_number and view.phase != "epilogue" else None,
            "Printed cards" if view.printed and (width >= WIDE or not view.act) else None,
            f"Ante {view.ante}" if view.ante else None,
            f"The Rose is one of {counted(view.prizes_left, 'card')}" if searching else None,
        ]
    )
