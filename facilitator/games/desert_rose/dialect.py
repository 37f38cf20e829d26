"""What fills the slots of The Desert Rose's phrases."""

from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from facilitator.core.awaiting import allows
from facilitator.games.desert_rose import faces, reckoning
from facilitator.games.desert_rose.rules.cards import MOTIVES
from facilitator.games.desert_rose.rules.chips import COLOURS
from facilitator.games.desert_rose.rules.commands import ChooseCards, NameChips, SetDrives, SetOrigin
from facilitator.games.desert_rose.rules.tokens import DRIVES, Tokens
from facilitator.games.desert_rose.rules.view import TableView
from facilitator.games.desert_rose.wording import WORDING, names
from facilitator.games.desert_rose.wording.examples import behind
from facilitator.language.dialect import Dialect, FollowUp, Said, Spellings
from facilitator.language.preparing import Key, TableKeys

_DRIVES = {drive.title(): drive for drive in DRIVES}
_COLOURS = {
    spelling + ending: colour
    for spelling, colour in ({colour: colour for colour in COLOURS} | {"gray": "grey"}).items()
    for ending in ("", "s", " chip", " chips", " one", " ones")
}
_MOTIVES = {names.motive(motive): motive for motive in MOTIVES} | {
    "protecting the Rose": "protect the rose",
    "destroying the Rose": "destroy the rose",
    "supernatural power": "supernatural powers",
    "supernatural": "supernatural powers",
}
_UNTAUGHT = ("take_motive", "tell_motive")
_CARD = {"card": "card", "cards": "card"}


def _lists(view: TableView) -> Mapping[str, Spellings]:
    chips = {spelling: view.chips[colour] for spelling, colour in _COLOURS.items() if colour in view.chips}
    places = {names.number(place): place for place in range(1, len(MOTIVES) + 1)}
    return {
        "drive": _DRIVES | chips,
        "drive_name": _DRIVES,
        "colour": _COLOURS,
        "motive": _MOTIVES,
        # An empty list switches off the phrases that use it.
        "told_motive": _MOTIVES if allows(view, "tell_motive") else {},
        "motive_number": places if allows(view, "take_motive") else {},
        "printed_card": _CARD if view.printed else {},
        "dealt_card": {} if view.printed else {"card": "card"},
    }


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
        counts = [counts[0] + gap] if counts[0] <= gap and not (intent.all("cards") or intent.all("on")) else counts
    if intent.name == "ante" and not counts:
        counts = [view.ante]
    elif intent.name == "ante" and not drives and counts != [view.ante]:
        # The wrong number must be refused, not quietly put right.
        return {"tokens": pile.from_largest(counts[0]) + Tokens(peace=max(counts[0] - pile.total, 0))}
    return {
        "tokens": _heaps(counts, drives, pile),
        "choice": _heaps(intent.all("choice_count"), intent.all("choice_drive"), pile),
        **(faces.fields(intent, view, player) if intent.all("on") or intent.all("unseen") else {}),
    }


def _untaught(intent: Said, view: TableView) -> bool:
    return intent.name in _UNTAUGHT or (view.printed and bool(intent.all("on") or intent.all("unseen")))


def _follow_up(view: TableView) -> FollowUp | None:
    return FollowUp(view.drawing, "report_draw", "I drew an Act Three card", "draw_untold") if view.drawing else None


def _chips(chips: dict[str, str], _: None) -> list[NameChips]:
    return [NameChips(colours=tuple(map(str.lower, chips)), drives=tuple(map(str.lower, chips.values())))]


def _drives(pair: tuple[str, str], player: str) -> list[SetDrives]:
    return [SetDrives(player=player, primary=pair[0].lower(), secondary=pair[1].lower())]


_TABLE_KEYS = {
    "printed_cards": Key(bool, lambda printed, _: [ChooseCards(printed=printed)]),
    "chips": Key(dict[str, str], _chips),
}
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
    table_keys=TableKeys(table=_TABLE_KEYS, seat=_SEAT_KEYS),
    fields=_fields,
    sounds_meant=lambda intent, view: True,
    loosely=reckoning.loosely,
    reckon=reckoning.reckon,
    taken_for_granted=reckoning.taken_for_granted,
    untaught=_untaught,
    follow_up=_follow_up,
    setup_only=frozenset({"set_origin"}),
    open_ended=frozenset({"promise"}),
)
