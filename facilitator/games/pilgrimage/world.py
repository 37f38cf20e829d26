"""The setting, taken apart again for reading: the view has it as one text."""

from facilitator.games.pilgrimage.rules.view import PilgrimageView


def setting_of(view: PilgrimageView) -> list[tuple[str, str]]:
    """What was said of it, and then each element of the setting game, with their labels."""
    shown = view.setting_game.shown if view.setting_game else ()
    elements = [(each.element, ", ".join(each.items)) for each in shown if each.items]
    said = (view.setting or "").removesuffix("; ".join(map(": ".join, elements))).removesuffix("; ")
    return [*([("Setting", said)] if said else []), *elements]
