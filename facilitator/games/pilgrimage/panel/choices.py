"""The lists that would otherwise be looked up in the book, each while somebody is choosing from it."""

from collections.abc import Iterable, Sequence

from rich.console import RenderableType

from facilitator.display.console import ink
from facilitator.display.console.layout import Form, Need, Part
from facilitator.games.pilgrimage.rules.lists import NEW_THREADS
from facilitator.games.pilgrimage.rules.view import PilgrimageView, SceneView
from facilitator.games.pilgrimage.wording import names

Listing = tuple[str, Sequence[ink.Piece]]


def choices(view: PilgrimageView) -> list[Part]:
    listings = [each for each in _listings(view, view.scene) if each[1]] if view.scene else []
    if not listings:
        return []

    def drawn(most_rows: int | None) -> RenderableType:
        flows = (((label, ink.ACCENT), ink.Flow(items, " · ", most_rows, more="…")) for label, items in listings)
        return ink.inset(ink.labelled(*flows))

    # The threads' three lists of words would push out the guide.
    need = Need.DETAIL if view.phase == "aftermath" else Need.CHOICE
    return [[Form(Need.CHOICE, drawn(1)), Form(need, drawn(2)), Form(need, drawn(None))]]


def _listings(view: PilgrimageView, scene: SceneView) -> Iterable[Listing]:
    if view.phase == "aftermath" and scene.trait:
        for move in view.awaited:
            if move.move == "name_thread" and move.needed:
                yield move.options["direction"][0], move.options["word"]
    if view.phase != "scene" or view.active is None or scene.proposal:
        return
    pilgrim = view.players[view.active]
    if "thread" in scene.missing:
        # The guide names a few itself.
        many = len(pilgrim.leads) > NEW_THREADS
        yield "Threads", [f"{lead.direction}: {lead.word}" for lead in pilgrim.leads if many]
    elif {"age", "rose"} & set(scene.missing):
        yield "Ages", names.options(view, "choose_age", "age") if "age" in scene.missing else ()
        yield "Roses", names.options(view, "seek_rose", "rose") if "rose" in scene.missing else ()
    elif "word" in scene.missing:
        yield "Words", names.options(view, "choose_word", "word")
    elif not scene.missing:
        settled = (*scene.pool.positive, *scene.pool.negative, *scene.ruled)
        good = [(f"+{trait}", ink.GOOD) for trait in pilgrim.positive if trait not in settled]
        bad = [(f"−{trait}", ink.BAD) for trait in pilgrim.negative if trait not in settled]
        yield "Could use", [*good, *bad]
