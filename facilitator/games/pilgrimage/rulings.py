"""The antagonist settles disputes over traits: whose change is a ruling, and whose must wait for their yes."""

from facilitator.core.game import Command
from facilitator.games.pilgrimage.rules.commands import LeaveOutTrait, UseTrait
from facilitator.games.pilgrimage.rules.view import PilgrimageView
from facilitator.language.dialect import Objection, Said
from facilitator.text import fold


def fields(intent: Said, view: PilgrimageView, player: str | None) -> dict[str, str | None]:
    """Anybody may weigh a trait, so all that is recorded of who did is whether it was the antagonist."""
    theirs = player == view.antagonist or intent.get("antagonist")
    return {"player": None, "ruled_by": view.antagonist if theirs else None}


def objection(command: Command, view: PilgrimageView) -> Objection | None:
    scene, antagonist = view.scene, view.antagonist
    if not (isinstance(command, UseTrait | LeaveOutTrait) and scene and antagonist and view.phase == "scene"):
        return None
    trait = next((each for each in scene.ruled if fold(each) == fold(command.trait)), None)
    is_in = trait in (*scene.pool.positive, *scene.pool.negative)
    if trait is None or command.ruled_by == antagonist or is_in == isinstance(command, UseTrait):
        return None
    was, change = ("in", "be left out") if is_in else ("out", "come in")
    return Objection(antagonist, f"“{trait}” was ruled {was}.", f"{antagonist}, may it {change} after all?")
