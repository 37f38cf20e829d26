"""The Desert Rose on the console."""

from rich.text import Text

from facilitator.display.console import ink
from facilitator.display.console.layout import WIDE
from facilitator.display.console.panels.panel import Layout, world
from facilitator.games.desert_rose.panel.conflict import conflict
from facilitator.games.desert_rose.panel.piles import chips, drive_meanings, piles
from facilitator.games.desert_rose.panel.story import acts, endings, past_scenes, promises, shown_cards, used_cards
from facilitator.games.desert_rose.rules.scene import FESTIVAL, FINALE
from facilitator.games.desert_rose.rules.view import TableView
from facilitator.games.desert_rose.wording import names
from facilitator.text import counted

_CALLS = {
    "seats": "Set up", "drives": "Drives", "motive": "Motive", "begin": "Ready?", "waiting": "Waiting",
    "short_of_ante": "Short", "act_spent": "Next act", "stakes": "Stakes", "unopposed": "Unopposed", "oppose": "Ante?",
    "antes": "Stakes", "finale": "Finale", "bid": "Bid?", "tie": "Tie", "draw": "Draw", "outcome": "Tell it",
    "deadly_outcome": "Tell it", "epilogue": "Ending", "end": "Finish", "tell_motives": "Motive",
    **{f"frame_act_{act}": "Scene" for act in range(1, FINALE)},
}  # fmt: skip


def lay_out(view: TableView, width: int) -> Layout:
    # Act IV's first bid is open from the start, but the scene is its framer's to set.
    view = view.but(turn=view.framer) if view.phase == "antes" else view
    held, spending = piles(view, width), view.phase in ("antes", "bidding")
    at_hand = [*conflict(view, width), endings(view, width), held if spending else []]
    parts = [
        [] if spending else held,
        chips(view),
        drive_meanings(view),
        shown_cards(view),
        used_cards(view),
        promises(view),
        world(view),
        past_scenes(view),
        acts(view) if width >= WIDE else [],
    ]
    return Layout(_headline(view, width), parts, at_hand, _CALLS)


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
