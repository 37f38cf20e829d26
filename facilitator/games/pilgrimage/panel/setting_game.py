"""The setting game: whose cards are down, which are left, and what has gone into the world."""

from rich.console import Group
from rich.text import Text

from facilitator.display.console import ink
from facilitator.display.console.layout import Form, Need, Part
from facilitator.games.pilgrimage.rules.lists import ELEMENTS
from facilitator.games.pilgrimage.rules.pieces import Showing
from facilitator.games.pilgrimage.rules.view import PilgrimageView, SettingGameView

_NAME_CELLS = 12


def setting_game(view: PilgrimageView) -> list[Part]:
    game = view.setting_game
    if game is None or view.phase != "setup":
        return []
    return [_hands(game), _shown(game.shown[-1]) if game.shown else []]


def _hands(game: SettingGameView) -> Part:
    if game.element is None:
        return []
    title = ink.heading(f"The setting game: {game.element}, {ELEMENTS.index(game.element) + 1} of {len(ELEMENTS)}")

    def hand(person: str, ranks: bool) -> Text:
        left = f"has {' '.join(map(str, game.ranks[person]))}" if ranks else "to play"
        state = ("✓ card down", ink.GOOD) if person in game.down else (left, "")
        return ink.line((ink.short(person, _NAME_CELLS), ink.STRONG), " ", state)

    return [
        Form(need, Group(title, ink.inset(ink.Flow(hand(person, ranks) for person in game.ranks))))
        for need, ranks in ((Need.COUNT, False), (Need.CHOICE, True))
    ]


def _shown(showing: Showing) -> Part:
    """The last element's cards, from which its winner may still admit more, and anyone may veto."""

    def wish(item: str) -> ink.Piece:
        if item in showing.vetoed:
            return f"✗ {item}", ink.BAD
        return (f"✓ {item}", ink.GOOD) if item in showing.items else f"○ {item}"

    cards = sorted(showing.cards, key=lambda card: -card.rank)
    title = ink.heading(showing.element, ("  ✓ in the world  ○ may be admitted  ✗ vetoed", "not bold dim"))
    rows = [
        ((f"{card.rank} {ink.short(card.player, _NAME_CELLS)}", ink.STRONG), ink.Flow(map(wish, card.items), "  "))
        for card in cards
    ]
    together = ink.Flow((wish(item) for card in cards for item in card.items), "  ", most_rows=2, more="…")
    return [
        Form(Need.CHOICE, Group(title, ink.inset(together))),
        Form(Need.DETAIL, Group(title, ink.inset(ink.labelled(*rows)))),
    ]
