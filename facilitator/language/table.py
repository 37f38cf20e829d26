"""Sentences for the events and refusals that every game shares."""

from collections.abc import Iterable
from typing import Any

from facilitator.core import table
from facilitator.core.game import Event, Refusal
from facilitator.text import listed

_ANNOUNCEMENTS: dict[type[Event], str] = {
    table.Seated: "{player} plays {character}.",
    table.Renamed: "{player}'s character is {character}, not {was}.",
    table.PlayerRenamed: "The name is {player}, not {was}.",
    table.FirstChosen: "{player} goes first.",
    table.SeatsChanged: "Clockwise, the seats are {order}. {first} goes first.",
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
    "too_few_seats": "An order takes at least two seats. Say who plays whom first.",
    "seat_named_twice": "{player} was named twice, and has one seat. Say it again with each name once.",
    "seats_missing": "That leaves out {players}. Say “the order is”, and then everybody, clockwise.",
    "not_neighbours": "{one} and {other} do not sit side by side. Say “the order is”, and then everybody, clockwise.",
    "text_empty": "There were no words to record. Say it again with the words after it.",
    "text_too_long": "At most {limit} characters can be recorded at once. Say it more briefly, or in parts.",
}


def announce(event: Event) -> str | None:
    template = _ANNOUNCEMENTS.get(type(event))
    return template and _filled(template, event)


def refuse(refusal: Refusal) -> str | None:
    template = _REFUSALS.get(refusal.code)
    return template and _filled(template, refusal.facts.items())


def _filled(template: str, fields: Iterable[tuple[str, Any]]) -> str:
    return template.format_map(
        {name: listed(each) if isinstance(each, tuple | list) else each for name, each in fields}
    )
