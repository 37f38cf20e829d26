"""Sentences for the events and refusals that every game shares."""

from facilitator.core import table
from facilitator.core.game import Event, Refusal

_ANNOUNCEMENTS: dict[type[Event], str] = {
    table.Seated: "{player} plays {character}.",
    table.Renamed: "{player}'s character is {character}, not {was}.",
    table.PlayerRenamed: "The name is {player}, not {was}.",
    table.FirstChosen: "{player} goes first.",
    table.ToneSet: "The tone: “{text}”.",
    table.SettingSet: "The setting: “{text}”.",
    table.FactAdded: "New in the world: “{text}”.",
    table.SteppedAway: "{player} has stepped away; play goes on until “{player} is back”.",
    table.CameBack: "{player} is back.",
    table.Left: "{player} has left the game.",
}

_REFUSALS = {
    "name_empty": "A name needs at least one letter. Say it again, or spell it.",
    "name_too_long": "A name has at most {limit} characters. Give a shorter one.",
    "name_taken": "“{name}” already means {player} at this table. Give another name.",
    "text_empty": "There were no words to record. Say it again with the words after it.",
    "text_too_long": "At most {limit} characters can be recorded at once. Say it more briefly, or in parts.",
}


def announce(event: Event) -> str | None:
    template = _ANNOUNCEMENTS.get(type(event))
    return template and template.format(**dict(event))


def refuse(refusal: Refusal) -> str | None:
    template = _REFUSALS.get(refusal.code)
    return template and template.format(**refusal.facts)
