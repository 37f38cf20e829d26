"""What a game gives the console, and the pieces that all games share."""

from dataclasses import dataclass

from rich.console import Group, RenderableType
from rich.text import Text

from facilitator.display.console import ink
from facilitator.display.console.layout import Form, Need, Part
from facilitator.rules.game import View

_LATEST_FACTS = 3


@dataclass(frozen=True)
class Layout:
    headline: Text
    """Follows the game's title, in the top row."""
    parts: list[Part]


def name(view: View, player: str, cells: int, character: bool = True) -> Text:
    """With a mark on whoever has the turn. The character is the first thing to be cut."""
    seat = view.players[player]
    text = ink.line(
        f"{ink.AWAITED} " if player == view.turn else "  ",
        (player, ink.FAINT if seat.away or seat.left else ink.STRONG),
        f" as {seat.character}" if character else "",
    )
    text.truncate(cells, overflow="ellipsis")
    return text


def absence(view: View, player: str) -> str:
    seat = view.players[player]
    return "left" if seat.left else "away" if seat.away else ""


def world(view: View) -> Part:
    """The tone, the setting and the facts. They matter most while they are being agreed."""
    told = [(label, text) for label, text in (("Tone", view.tone), ("Setting", view.setting)) if text]
    if not (told or view.facts):
        return []

    def listing(facts: tuple[str, ...]) -> RenderableType:
        lines = [*told, *([("Facts", " · ".join(facts))] if facts else [])]
        return Group(ink.heading("The world"), ink.inset(ink.labelled(*((at, ink.prose(text)) for at, text in lines))))

    need = Need.DETAIL if view.phase == "setup" else Need.LUXURY
    return [Form(need, listing(view.facts[-_LATEST_FACTS:])), Form(Need.SPARE, listing(view.facts))]
