"""Each pilgrim's sheet, from a few cells to a row with every trait."""

from rich.console import RenderableType
from rich.text import Text

from facilitator.display.console import ink
from facilitator.display.console.layout import WIDE, Form, Need, Part
from facilitator.display.console.panels.panel import absence, name, name_cells, seats, tag
from facilitator.games.pilgrimage.panel.compass import POINTS
from facilitator.games.pilgrimage.rules.view import Pilgrim, PilgrimageView
from facilitator.games.pilgrimage.wording import names
from facilitator.text import counted

_STATUS = {"pilgrim": "", "enlightened": "Enlightened", "passed": "passed", "redeemed": "redeemed"}


def sheets(view: PilgrimageView, width: int) -> Part:
    if not view.players:
        return []
    if view.phase == "setup":
        brief = ink.Flow(name(view, player, name_cells(width)) for player in view.players)
        return [Form(Need.COUNT, ink.inset(brief)), Form(Need.DETAIL, _seated(view, width))]
    return [
        Form(Need.COUNT, ink.inset(ink.Flow(_brief(view, player) for player in view.players))),
        Form(Need.DETAIL, _rows(view, width, whole=False)),
        Form(Need.LUXURY, _rows(view, width, whole=True)),
    ]


def _brief(view: PilgrimageView, player: str) -> Text:
    pilgrim = view.players[player]
    standing = absence(view, player) or _STATUS[pilgrim.status]
    return ink.line(
        tag(view, player),
        (f" ✿{pilgrim.roses}", ink.ASKING),
        f" ●{pilgrim.coins}" if pilgrim.coins else "",
        f" ○{pilgrim.open_threads}" if view.phase == "stranded" else "",
        (f" {standing}" if standing else "", ink.FAINT),
    )


def _seated(view: PilgrimageView, width: int) -> RenderableType:
    rows = [
        [
            name(view, player, name_cells(width)),
            ink.line(pilgrim.direction or ("to be dealt", ink.FAINT)),
            ink.line(str(pilgrim.wealth) if pilgrim.wealth else ("to be rolled", ink.FAINT)),
            ink.line(ink.joined([absence(view, player), "goes first" * (player == view.first), pilgrim.birth])),
        ]
        for player, pilgrim in view.players.items()
    ]
    return seats(("Pilgrims", "Direction", "Wealth", "Born"), rows)


def _rows(view: PilgrimageView, width: int, whole: bool) -> RenderableType:
    rows = [
        [
            name(view, player, name_cells(width)),
            ink.line(POINTS.get(pilgrim.direction or "", "")),
            _roses(view, pilgrim, width),
            ink.line(f"●{pilgrim.coins}" if pilgrim.coins else ("0", ink.FAINT)),
            (ink.prose if whole else ink.line)(_traits(view, player)),
        ]
        for player, pilgrim in view.players.items()
    ]
    return seats(("Pilgrims", "At", "Roses", "Coins", "Traits"), rows)


def _roses(view: PilgrimageView, pilgrim: Pilgrim, width: int) -> Text:
    count = f"{pilgrim.roses}/{view.roses_needed}"
    if width < WIDE:
        return ink.line(("✿", ink.ASKING), count)
    return ink.line(count, (" ✿" * pilgrim.roses, ink.ASKING), (" ·" * (view.roses_needed - pilgrim.roses), ink.FAINT))


def _traits(view: PilgrimageView, player: str) -> Text:
    pilgrim = view.players[player]
    lends = f", {names.dice(pilgrim.dice_to_lend)} to lend" if pilgrim.status == "enlightened" else ""
    return ink.joined(
        [
            (absence(view, player), ink.STRONG),
            (_STATUS[pilgrim.status] + lends, ink.STRONG),
            (counted(pilgrim.open_threads, "open thread"), ink.STRONG) if view.phase == "stranded" else None,
            *((f"+{trait}", ink.GOOD) for trait in pilgrim.positive),
            *((f"−{trait}", ink.BAD) for trait in pilgrim.negative),
        ],
        ", ",
    )
