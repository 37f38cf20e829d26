"""Each player's Drives, tokens and cards."""

from itertools import groupby

from rich.console import Group, RenderableType
from rich.text import Text

from facilitator.display.console import ink
from facilitator.display.console.layout import WIDE, Form, Need, Part
from facilitator.display.console.panels.panel import absence, name, name_cells, seats, tag
from facilitator.games.desert_rose.rules.scene import FINALE
from facilitator.games.desert_rose.rules.tokens import DRIVES, Tokens
from facilitator.games.desert_rose.rules.view import PlayerView, TableView
from facilitator.games.desert_rose.wording import names

COLOURS = dict(zip(DRIVES, (ink.ACCENT, ink.BAD, ink.GOOD, ink.ASKING), strict=True))
_MOST_DRAWN = 9


def heap(tokens: Tokens) -> Text:
    """'2 Peace, 1 Control'."""
    return ink.joined(((f"{count} {drive.title()}", COLOURS[drive]) for drive, count in tokens.held().items()), ", ")


def piles(view: TableView, width: int) -> Part:
    if not view.players:
        return []
    if view.phase == "setup":
        brief = ink.Flow(name(view, player, name_cells(width)) for player in view.players)
        return [Form(Need.COUNT, ink.inset(brief)), Form(Need.CHOICE, _seated(view, width))]
    if view.act > FINALE:
        return []
    brief = ink.Flow(_brief(view, player) for player in view.players)
    return [Form(Need.COUNT, ink.inset(brief)), Form(Need.GUIDANCE, _rows(view, width))]


def chips(view: TableView) -> Part:
    """The key to the piles, for a table that has named its colours."""
    if not view.chips or view.act > FINALE:
        return []
    pairs = ((f"{colour} is {drive.title()}", COLOURS[drive]) for colour, drive in view.chips.items())
    return [Form(Need.CHOICE, ink.inset(ink.prose(("Chips: ", ink.FAINT), ink.joined(pairs))))]


def _brief(view: TableView, player: str) -> Text:
    seat = view.players[player]
    counts = ((f" {count}{drive[0].upper()}", COLOURS[drive]) for drive, count in seat.tokens.held().items())
    notes = _standing(view, player)
    cards = f" ▮{seat.cards}" if seat.cards else ""
    return ink.line(tag(view, player), *counts, cards, " " if notes else "", notes)


def _seated(view: TableView, width: int) -> RenderableType:
    rows = [
        [
            name(view, player, name_cells(width)),
            _drives(seat),
            ink.line(ink.joined([absence(view, player), "goes first" * (player == view.first), seat.origin])),
        ]
        for player, seat in view.players.items()
    ]
    return seats(("Players", "Drives", "Origin"), rows)


def _drives(seat: PlayerView) -> Text:
    if not (seat.primary and seat.secondary):
        return ink.line(("to be chosen", ink.FAINT))
    return ink.joined(((drive.title(), COLOURS[drive]) for drive in (seat.primary, seat.secondary)), ", ")


def _rows(view: TableView, width: int) -> RenderableType:
    wide = width >= WIDE
    rows = [
        [
            name(view, player, name_cells(width)),
            *(_pile(seat, drive, wide) for drive in DRIVES),
            ink.line(
                ink.joined(
                    [
                        _standing(view, player),
                        _printed(seat) if view.printed else _cards(seat),
                        _drives(seat) if wide else None,
                    ]
                )
            ),
        ]
        for player, seat in view.players.items()
    ]
    drives = ((drive.title(), f"not dim {COLOURS[drive]}") for drive in DRIVES)
    return seats(("Piles", *drives, "Cards · Drives" if wide else "Cards"), rows)


def _pile(seat: PlayerView, drive: str, drawn: bool) -> Text:
    count = seat.tokens.held().get(drive, 0)
    pile = ink.line((f"{count:>2}", f"{ink.STRONG} {COLOURS[drive]}") if count else (" ·", ink.FAINT))
    tokens = "●" * count if count <= _MOST_DRAWN else "●" * (_MOST_DRAWN - 1) + "+"
    return ink.line(pile, " ", (tokens.ljust(_MOST_DRAWN), COLOURS[drive])) if drawn else pile


def _cards(seat: PlayerView) -> Text:
    """By the numbers that they are called by. Everyone saw which deck each came from."""
    runs = []
    for (back, _), held in groupby(enumerate(seat.held), lambda each: (each[1].back, each[1].number - each[0])):
        first, *others = (card.number for _, card in held)
        runs.append(f"[{first}{f'–{others[-1]}' if others else ''}{'★' * (back == 'act3')}]")
    return Text(" ".join(runs))


def _printed(seat: PlayerView) -> Text:
    stars = sum(card.back == "act3" for card in seat.held)
    return ink.joined([f"▮{seat.cards - stars}" if seat.cards > stars else None, f"★{stars}" if stars else None], " ")


def _standing(view: TableView, player: str) -> Text:
    return ink.joined(
        [
            ("✿ Rose", f"{ink.STRONG} {ink.ASKING}") if player == view.rose else None,
            None if view.players[player].alive else ("† dead", ink.STRONG),
            (absence(view, player), ink.STRONG),
        ],
        " ",
    )


def drive_meanings(view: TableView) -> Part:
    """A reminder of how to narrate a bid."""
    if view.phase not in ("antes", "bidding"):
        return []
    meanings = (ink.prose((drive.title(), COLOURS[drive]), f": {names.DRIVE_MEANINGS[drive]}") for drive in DRIVES)
    return [Form(Need.SPARE, Group(ink.heading("The Drives"), ink.inset(ink.Flow(meanings))))]
