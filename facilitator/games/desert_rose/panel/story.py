"""The story so far: the acts, past scenes, promises, cards that were shown, and how it ends."""

from collections.abc import Sequence

from rich.console import Group, RenderableType
from rich.text import Text

from facilitator.display.console import ink
from facilitator.display.console.layout import Form, Need, Part
from facilitator.display.console.panels.panel import name, name_cells, seats
from facilitator.games.desert_rose.rules.scene import EPILOGUE, Scene
from facilitator.games.desert_rose.rules.view import TableView
from facilitator.games.desert_rose.wording import names
from facilitator.text import listed


def acts(view: TableView) -> Part:
    if not view.act:
        return []

    def stage(act: int) -> ink.Piece:
        if act == view.act and not view.over:
            return f"{ink.AWAITED} {names.act(act)}"
        return (f"✓ {names.act(act)}", "") if act <= view.act else (names.act(act), ink.FAINT)

    return [Form(Need.LUXURY, ink.inset(ink.Flow(map(stage, range(1, EPILOGUE + 1)), "  →  ")))]


def endings(view: TableView, width: int) -> Part:
    if view.act < EPILOGUE:
        return []

    def drawn(whole: bool) -> RenderableType:
        rows = []
        for player, seat in view.players.items():
            fate = "✿ has the Rose" if player == view.rose else "" if seat.alive else "† dead"
            motive = names.motive(view.revealed[player]) if player in view.revealed else ("secret", ink.FAINT)
            told = ("not told", ink.FAINT) if seat.epilogue is None else seat.epilogue or "told"
            ending = (ink.prose if whole else ink.line)(ink.joined([(fate, ink.STRONG), told]))
            rows.append([name(view, player, name_cells(width)), ink.line(motive), ending])
        return seats(("Endings", "Motive", "Epilogue"), rows)

    return [Form(Need.COUNT, drawn(False)), Form(Need.DETAIL, drawn(True))]


def shown_cards(view: TableView) -> Part:
    shown = [
        f"{player}'s card {card.number}: {names.card(card.shown)}"
        for player, seat in view.players.items()
        for card in seat.held
        if card.shown
    ]
    return [Form(Need.COMFORT, ink.inset(ink.labelled(("Shown", ink.Flow(shown, " · ")))))] if shown else []


def used_cards(view: TableView) -> Part:
    """The discard pile of a table with printed cards, the latest first."""
    if not view.cards_used or view.act >= EPILOGUE:
        return []
    used = [names.card(face) for face in reversed(view.cards_used)]
    return [Form(Need.SPARE, ink.inset(ink.labelled(("Used", ink.Flow(used, " · ", 2, more="…")))))]


def promises(view: TableView) -> Part:
    lines = [
        ink.prose((f"{each.player}{f' to {each.to}' if each.to else ''}: ", ink.STRONG), each.text)
        for each in view.promises
    ]
    return _latest("Promises", lines, Need.COMFORT, (1, 3))


def past_scenes(view: TableView) -> Part:
    return _latest(
        "Scenes so far", [_past(each) for scene in view.scenes for each in scene.conflicts], Need.SPARE, (2, 4, 8)
    )


def _past(scene: Scene) -> Text:
    teller = scene.winner or scene.framer
    losers = [player for player in scene.entrants if player != teller]
    result = f" beat {listed(losers)}" if scene.winner and losers else " was unopposed" * scene.unopposed
    stakes = scene.stakes.get(teller) or scene.text
    deaths = f" († {listed(scene.deaths)})" if scene.deaths else ""
    return ink.line(
        (f"{scene.number:>2}  ", ink.FAINT), (teller, ink.STRONG), result, deaths, f": {stakes}" if stakes else ""
    )


def _latest(title: str, lines: Sequence[Text], need: Need, counts: tuple[int, ...]) -> Part:
    def form(need: Need, count: int) -> Form:
        return Form(need, Group(ink.heading(title), ink.inset(Group(*lines[-count:]))))

    return [*(form(need, count) for count in counts if count < len(lines)), form(need, len(lines))] if lines else []
