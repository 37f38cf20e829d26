"""The commands and events that mean the same in every game, and the checks that go with them."""

from collections.abc import Mapping
from typing import Literal

from facilitator.core.game import Command, Event, Refusal, refuse
from facilitator.core.texts import OwnText
from facilitator.text import fold

MAX_NAME_CHARS = 40
MAX_TEXT_CHARS = 500


class Sit(Command):
    """Takes the next seat clockwise. Once the game has begun, joins late."""

    type: Literal["sit"] = "sit"
    character: str


class Rename(Command):
    """Corrects a character's name."""

    type: Literal["rename"] = "rename"
    character: str


class RenamePlayer(Command):
    """Corrects a player's own name, during set-up."""

    type: Literal["rename_player"] = "rename_player"
    name: str


class GoFirst(Command):
    type: Literal["go_first"] = "go_first"


class OrderSeats(Command):
    """During set-up, names everybody clockwise."""

    type: Literal["order_seats"] = "order_seats"
    order: tuple[str, ...]


class MoveSeat(Command):
    """During set-up. With both neighbours named, the player sits between them."""

    type: Literal["move_seat"] = "move_seat"
    after: str | None = None
    before: str | None = None


class SwapSeats(Command):
    type: Literal["swap_seats"] = "swap_seats"
    of: tuple[str, ...]
    """Two players, or the one with whom `player` swaps."""


class Begin(Command):
    type: Literal["begin"] = "begin"


class SetTone(Command):
    type: Literal["set_tone"] = "set_tone"
    text: OwnText


class SetSetting(Command):
    type: Literal["set_setting"] = "set_setting"
    text: OwnText


class AddFact(Command):
    type: Literal["add_fact"] = "add_fact"
    text: OwnText


class StepAway(Command):
    type: Literal["step_away"] = "step_away"


class ComeBack(Command):
    type: Literal["come_back"] = "come_back"


class Leave(Command):
    type: Literal["leave"] = "leave"
    personal = True


COMMANDS = (
    *(Sit, Rename, RenamePlayer, GoFirst, OrderSeats, MoveSeat, SwapSeats, Begin),
    *(SetTone, SetSetting, AddFact, StepAway, ComeBack, Leave),
)


class Seated(Event):
    type: Literal["seated"] = "seated"
    player: str
    character: str


class Renamed(Event):
    type: Literal["renamed"] = "renamed"
    player: str
    character: str
    was: str


class PlayerRenamed(Event):
    type: Literal["player_renamed"] = "player_renamed"
    player: str
    was: str


class FirstChosen(Event):
    type: Literal["first_chosen"] = "first_chosen"
    player: str


class SeatsChanged(Event):
    type: Literal["seats_changed"] = "seats_changed"
    order: tuple[str, ...]
    first: str
    """Who would start, as things now stand."""


class ToneSet(Event):
    type: Literal["tone_set"] = "tone_set"
    text: OwnText


class SettingSet(Event):
    type: Literal["setting_set"] = "setting_set"
    text: OwnText


class FactAdded(Event):
    type: Literal["fact_added"] = "fact_added"
    text: OwnText


class SteppedAway(Event):
    type: Literal["stepped_away"] = "stepped_away"
    player: str


class CameBack(Event):
    type: Literal["came_back"] = "came_back"
    player: str


class Left(Event):
    type: Literal["left"] = "left"
    player: str


EVENTS = (
    *(Seated, Renamed, PlayerRenamed, FirstChosen, SeatsChanged),
    *(ToneSet, SettingSet, FactAdded, SteppedAway, CameBack, Left),
)


def check_name(name: str, player: str | None, characters: Mapping[str, str]) -> Refusal | None:
    """A name may be given to `player` or their character if it points at nobody else in `characters`."""
    if not fold(name):
        return refuse("name_empty")
    if len(name) > MAX_NAME_CHARS:
        return refuse("name_too_long", limit=MAX_NAME_CHARS)
    for other, character in characters.items():
        if other != player and fold(name) in (fold(other), fold(character)):
            return refuse("name_taken", name=name, player=other)
    return None


def check_text(text: str) -> Refusal | None:
    if not text.strip():
        return refuse("text_empty")
    return refuse("text_too_long", limit=MAX_TEXT_CHARS) if len(text) > MAX_TEXT_CHARS else None


def note(command: SetTone | SetSetting | AddFact) -> list[Event] | Refusal:
    """Decides the commands that only record words."""
    if refusal := check_text(command.text):
        return refusal
    if isinstance(command, SetTone):
        return [ToneSet(text=command.text)]
    return [SettingSet(text=command.text) if isinstance(command, SetSetting) else FactAdded(text=command.text)]
