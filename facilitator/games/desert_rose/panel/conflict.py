"""The scene under way: the stakes, the pot, and each bid with its value under the cards in play."""

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from facilitator.display.console import ink, letters
from facilitator.display.console.layout import WIDE, Form, Need, Part
from facilitator.display.console.panels.panel import name, tag
from facilitator.games.desert_rose.panel.piles import COLOURS, heap
from facilitator.games.desert_rose.rules.scene import Entrant, Scene
from facilitator.games.desert_rose.rules.view import TableView
from facilitator.games.desert_rose.wording import names
from facilitator.text import counted

_NAME_CELLS = 14
_MOST_DRAWN = 30
_FIGURE_CELLS = 11
_LEAST_COLUMNS = 4


def conflict(view: TableView, width: int) -> list[Part]:
    scene = view.scene
    if scene is None:
        return []
    pot = (f"  Pot {view.pot}", ink.STRONG) if view.pot else ""
    further = f", conflict {len(scene.earlier) + 1}" if scene.earlier else ""
    title = ink.heading(f"{ink.short(scene.framer, 2 * _NAME_CELLS)}'s scene{further}", pot)
    above: list[RenderableType] = [title, *_cards_in_play(scene)]
    told = [ink.inset(ink.prose(scene.text, style="italic"))] if scene.text else []
    players = list(dict.fromkeys((scene.framer, *scene.entrants, *scene.stakes)))
    brief = ink.Flow(_brief(view, scene, player) for player in players)
    large = width >= WIDE and view.phase in ("bidding", "outcome") and bool(scene.entrants)
    return [
        [
            Form(Need.COUNT, Group(*above, ink.inset(brief))),
            Form(Need.CHOICE, Group(*above, _bids(view, scene, players, width, whole=False))),
            Form(Need.COMFORT, Group(*above, *told, _bids(view, scene, players, width, whole=True))),
            *([Form(Need.COMFORT, Group(*above, *told, _scoreboard(view, scene, players)))] if large else []),
        ],
        _narration(view, scene),
    ]


def _cards_in_play(scene: Scene) -> list[RenderableType]:
    cards = ink.Flow(((f"★ {names.card(face)}", ink.STRONG) for face in scene.in_force), "  ")
    return [ink.inset(ink.labelled(("In play", cards)))] if scene.in_force else []


def _narration(view: TableView, scene: Scene) -> Part:
    if view.phase != "bidding" or not (scene.narrator and scene.narrate):
        return []
    drives = ink.joined(((drive.title(), COLOURS[drive]) for drive in scene.narrate), " or ")
    meaning = f": {names.DRIVE_MEANINGS[scene.narrate[0]]}" if len(scene.narrate) == 1 else ""
    return [Form(Need.COMFORT, ink.inset(ink.prose(f"{scene.narrator} tells that bid with ", drives, meaning)))]


def _brief(view: TableView, scene: Scene, player: str) -> Text:
    return ink.line(tag(view, player), " ", _worth(view, scene, player))


def _worth(view: TableView, scene: Scene, player: str) -> Text:
    entrant = scene.entrants.get(player, Entrant())
    if player == scene.winner or (scene.unopposed and player == scene.framer):
        return ink.line(("✓ unopposed" if scene.unopposed else "✓ wins", f"{ink.STRONG} {ink.GOOD}"))
    if player in scene.deaths:
        return ink.line(("† dies", ink.BAD))
    if entrant.dropped:
        return ink.line(("✗ out", ink.BAD))
    if view.phase != "bidding":
        return ink.line("in" if player in scene.entrants else ("frames" * (player == scene.framer), ink.FAINT))
    standing = (" leads", ink.GOOD) if player == scene.leader else (" tied", ink.ASKING) if view.tied else ""
    return ink.line((f"bid {entrant.value}", ink.STRONG), standing)


def _bids(view: TableView, scene: Scene, players: list[str], width: int, whole: bool) -> RenderableType:
    grid = Table.grid(padding=(0, 2), expand=True)
    grid.add_column(no_wrap=True)
    grid.add_column(no_wrap=True)
    grid.add_column(ratio=1, overflow="fold")
    for player in players:
        entrant = scene.entrants.get(player, Entrant())
        stakes = scene.stakes.get(player)
        about = ink.joined([_made_of(entrant, width >= WIDE), stakes and ink.prose(("Stakes: ", ink.FAINT), stakes)])
        who = name(view, player, _NAME_CELLS, character=False)
        grid.add_row(who, _worth(view, scene, player), about if whole else ink.line(about))
    return ink.inset(grid)


def _scoreboard(view: TableView, scene: Scene, players: list[str]) -> RenderableType:
    """Each bid's value in large figures, side by side."""

    def column(player: str) -> RenderableType:
        entrant = scene.entrants.get(player, Entrant())
        figure = letters.large(Text(str(entrant.value)), _FIGURE_CELLS) or Text(str(entrant.value))
        ahead = player == (scene.winner or scene.leader)
        figure.stylize(ink.FAINT if entrant.dropped else ink.GOOD if ahead else "")
        stakes = [ink.prose(("Stakes: ", ink.FAINT), scene.stakes[player])] if player in scene.stakes else []
        return Group(_brief(view, scene, player), figure, *filter(None, [_made_of(entrant, drawn=True)]), *stakes)

    columns = [*map(column, players), *[Text()] * (_LEAST_COLUMNS - len(players))]
    return ink.inset(ink.beside(*((each, None) for each in columns), gap=3))


def _made_of(entrant: Entrant, drawn: bool) -> Text:
    """Where the cards change what a bid is worth, the count of its tokens is given too."""
    bid = entrant.bid
    if not bid.total:
        return ink.prose(("Ante: ", ink.FAINT), heap(entrant.ante)) if entrant.ante.total else Text()
    tokens = [("●" * count, COLOURS[drive]) for drive, count in bid.held().items()]
    picture = ink.line(*tokens, " ") if drawn and bid.total <= _MOST_DRAWN else ""
    changed = f" ({counted(bid.total, 'token')}, worth {entrant.value})" if entrant.value != bid.total else ""
    return ink.prose(picture, heap(bid), "" if entrant.dropped else changed)
