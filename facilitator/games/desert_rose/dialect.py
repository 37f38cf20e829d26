"""What fills the slots of The Desert Rose's phrases."""

from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from facilitator.games.desert_rose import reckoning
from facilitator.games.desert_rose.rules.chips import COLOURS
from facilitator.games.desert_rose.rules.commands import SetDrives, SetOrigin
from facilitator.games.desert_rose.rules.tokens import DRIVES, Tokens
from facilitator.games.desert_rose.rules.view import TableView
from facilitator.games.desert_rose.wording import WORDING
from facilitator.games.desert_rose.wording.examples import behind
from facilitator.language.dialect import Dialect, Said, Spellings
from facilitator.language.preparing import Key, TableKeys

_DRIVES = {drive.title(): drive for drive in DRIVES}
_COLOURS = {
    spelling + ending: colour
    for spelling, colour in ({colour: colour for colour in COLOURS} | {"gray": "grey"}).items()
    for ending in ("", "s", " chip", " chips", " one", " ones")
}


def _lists(view: TableView) -> Mapping[str, Spellings]:
    chips = {spelling: view.chips[colour] for spelling, colour in _COLOURS.items() if colour in view.chips}
    return {"drive": _DRIVES | chips, "drive_name": _DRIVES, "colour": _COLOURS}


def _heaps(counts: list[Any], drives: list[str], pile: Tokens) -> Tokens:
    heaps: Counter[str] = Counter()
    for count, drive in zip(counts, drives, strict=False):
        heaps[drive] += getattr(pile, drive) if count == "all" else int(count)
    return Tokens(**heaps)


def _fields(intent: Said, view: TableView, player: str | None) -> Mapping[str, Any]:
    pile = view.players[player].tokens if player and player in view.players else Tokens()
    counts, drives = intent.all("count"), intent.all("drive")
    if intent.get("over") and player and player in view.players and len(counts) == 1 and isinstance(counts[0], int):
        # "I raise you one" leads by one. A count that takes the lead by itself is taken as it is said.
        gap = behind(view, player)
        counts = [counts[0] + gap] if counts[0] <= gap and not intent.all("cards") else counts
    if intent.name == "ante" and not counts:
        counts = [view.ante]
    elif intent.name == "ante" and not drives and counts != [view.ante]:
        # The wrong number must be refused, not quietly put right.
        return {"tokens": pile.from_largest(counts[0]) + Tokens(peace=max(counts[0] - pile.total, 0))}
    return {
        "tokens": _heaps(counts, drives, pile),
        "choice": _heaps(intent.all("choice_count"), intent.all("choice_drive"), pile),
    }


def _drives(pair: tuple[str, str], player: str) -> list[SetDrives]:
    return [SetDrives(player=player, primary=pair[0].lower(), secondary=pair[1].lower())]


_SEAT_KEYS = {
    "drives": Key(tuple[str, str], _drives),
    "origin": Key(str, lambda text, player: [SetOrigin(player=player, text=text)]),
}

DIALECT = Dialect(
    called=("The Desert Rose", "Desert Rose"),
    pitch="rivals bid tokens and secret cards for one treasure, for two to six",
    phrases=Path(__file__).parent / "phrases",
    wording=WORDING,
    lists=_lists,
    terms=("Peace", "Control", "Empathy", "Hedonism", "ante", "bid"),
    table_keys=TableKeys(seat=_SEAT_KEYS),
    fields=_fields,
    sounds_meant=lambda intent, view: True,
    loosely=reckoning.loosely,
    reckon=reckoning.reckon,
    taken_for_granted=reckoning.taken_for_granted,
    setup_only=frozenset({"set_origin"}),
    open_ended=frozenset({"promise"}),
)
