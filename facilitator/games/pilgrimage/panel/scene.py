"""The scene under way: a memory, or the steps of the Palace."""

from rich.console import Group, RenderableType
from rich.text import Text

from facilitator.display.console import ink
from facilitator.display.console.layout import WIDE, Form, Need, Part
from facilitator.games.pilgrimage.panel import compass, dice
from facilitator.games.pilgrimage.rules.lists import NEW_THREADS
from facilitator.games.pilgrimage.rules.view import Pilgrim, PilgrimageView, SceneView
from facilitator.games.pilgrimage.wording import names

_MARGINS = 4


def scene_parts(view: PilgrimageView, width: int) -> list[Part]:
    if view.scene is None or view.active is None:
        placed = view.phase == "setup" and any(bearing.holder for bearing in view.directions.values())
        return [[Form(Need.LUXURY, ink.inset(compass.compass(view)))]] if placed else []
    pilgrim = view.players[view.active]
    if view.phase in ("steps", "final"):
        return [_palace(view.scene, pilgrim)]
    if view.phase == "stranded":
        return [[Form(Need.COUNT, ink.heading(f"{pilgrim.character} has no open thread"))]]
    return _memory(view, view.scene, pilgrim, width)


def _memory(view: PilgrimageView, scene: SceneView, pilgrim: Pilgrim, width: int) -> list[Part]:
    against = f" · {view.antagonist} is the antagonist" if view.antagonist else ""
    title = ink.heading(f"{pilgrim.character} remembers", against)
    frame, roll, pool = _frame(scene), dice.outlook(view, scene), dice.sources(scene)
    told = [("Memory", frame), ("Place", scene.place), ("Stakes", scene.stakes), ("Dice", ink.joined([roll, pool]))]
    told += [("Trait", scene.trait), ("Threads", _threads(scene))]
    fields = ink.labelled(*((label, ink.prose(text)) for label, text in told if text))
    brief = [ink.line(text) for text in (frame, ink.joined([roll, pool])) if text]
    forms = [
        Form(Need.COUNT, Group(title, ink.inset(Group(*brief)))),
        Form(Need.DETAIL, Group(title, ink.inset(fields))),
    ]
    rose = (compass.compass(view), compass.WIDTH)
    room = width - compass.WIDTH - _MARGINS
    if width >= WIDE:
        faces = dice.drawn(view, scene, room // 2)
        band = ink.beside(rose, (fields, None), *([(faces, len(faces.split()[0]))] if faces else []))
        return [[*forms, Form(Need.DETAIL, Group(title, ink.inset(band)))]]
    faces = dice.drawn(view, scene, room)
    return [forms, [Form(Need.LUXURY, ink.inset(ink.beside(rose, (faces or Text(), None))))]]


def _frame(scene: SceneView) -> Text:
    def known(value: str | None, wanted: str) -> ink.Piece:
        return (value, ink.STRONG) if value else (f"{wanted}?", ink.FAINT)

    rose = f"Rose of {scene.rose}" if scene.rose else None
    if scene.proposal:
        votes = f"{len(scene.proposal.ayes)} for, {len(scene.proposal.noes)} against"
        rose = f"Rose of {scene.proposal.rose}? ({votes})"
    theme = ink.line(f"{scene.direction}: ", known(scene.word, "word")) if scene.direction else None
    start = known(None, "compass" if scene.first else "thread")
    return ink.joined([known(scene.age, "age"), known(rose, "rose"), theme or start])


def _threads(scene: SceneView) -> Text | None:
    if not scene.threads:
        return None
    left = NEW_THREADS - len(scene.threads)
    named = (f"{direction}: {word}" for direction, word in scene.threads.items())
    return ink.joined([*named, (f"{left} to name", ink.FAINT) if left else None])


def _palace(scene: SceneView, pilgrim: Pilgrim) -> Part:
    title = ink.heading(f"{pilgrim.character} at the Palace at the End of Time")
    laid = [*scene.laid, *[""] * max(pilgrim.roses - len(scene.laid), 0)]
    held = [rose.name or names.rose(None) for rose in pilgrim.captured if rose.name not in scene.laid]
    traits = (*pilgrim.positive, *pilgrim.negative)
    told: list[tuple[ink.Piece, RenderableType]] = [
        ("Steps", ink.Flow((_step(number, rose) for number, rose in enumerate(laid, 1)), "  ")),
        *([("In hand", ink.joined(held))] if held and len(scene.laid) < pilgrim.roses else []),
    ]
    lessons = ink.Flow((f"✓ {trait}", ink.GOOD) if trait in scene.lessons else f"○ {trait}" for trait in traits)
    forms = [Form(Need.COUNT, Group(title, ink.inset(ink.labelled(*told))))]
    if traits:
        forms.append(Form(Need.CHOICE, Group(title, ink.inset(ink.labelled(*told, ("Lessons", lessons))))))
    return forms


def _step(number: int, rose: str) -> Text:
    return ink.line(f"{number} ", (f"✿ {rose}", f"{ink.STRONG} {ink.ASKING}") if rose else ("____", ink.FAINT))
