"""Works out what loose auction talk comes to: "all in", "match it", "raise you one", "my card"."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from facilitator.games.desert_rose.rules.cards import ANY_FOUR_WORTH
from facilitator.games.desert_rose.rules.tokens import DRIVES
from facilitator.games.desert_rose.rules.view import PlayerView, TableView
from facilitator.games.desert_rose.wording import names
from facilitator.games.desert_rose.wording.examples import behind
from facilitator.language.dialect import Reckoned, Slots, Spellings

_ALL, _EACH, _ANY_CARD, _ACT_CARD = "all", "each", "any", "act3"
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
# Such a move is asked about, or offered.
_UNCLEAR = 0.42
_LOOSE: dict[str, dict[str, Any]] = {
    "drive": dict.fromkeys(("each", "every", "each Drive", "every colour"), _EACH),
    "number": dict.fromkeys(("all", "every", "rest", "last", "remaining"), _ALL),
    "card": dict.fromkeys(("card", "cards", "payout"), _ANY_CARD)
    | dict.fromkeys(("Act Three card", "Act Three", "Festival card"), _ACT_CARD)
    | {word: number for number, word in enumerate(_ORDINALS, 1)},
}
_Heap = tuple[Any, str | None]
"""A count and a Drive, either of which may not have been said."""


def loosely(view: TableView) -> Mapping[str, Spellings]:
    return _LOOSE


def reckon(label: str, slots: Slots, view: TableView, player: str | None) -> Reckoned | None:
    move, _, manner = label.partition(" ")
    named = [(slot, value.title() if slot in ("drive", "primary", "secondary") else value) for slot, value in slots]
    if move == "name_chips":
        colours, drives = ([value for slot, value in named if slot == name] for name in ("colour", "drive"))
        pairs = [("chips", f"{colour} is {drive}") for colour, drive in zip(colours, drives, strict=False)]
        # Once they are named, "red is blue" would pass for a pairing.
        return Reckoned(label, pairs, float(len(colours) == len(drives) and not view.chips))
    if move not in ("ante", "bid", "give", "cash", "show"):
        return Reckoned(label, named)
    seat = view.players.get(player or "")
    heaps, cards = _heaps(slots), [value for slot, value in slots if slot == "card"]
    people = [each for each in named if each[0] in ("player", "other")]
    if view.printed and move != "ante" and (cards or manner == "all_cards" or move in ("cash", "show")):
        return _with_printed_cards(move, people, heaps)
    if manner in ("all_in", "all_cards") and seat:
        heaps += [(_ALL, drive) for drive in seat.tokens.held() if manner == "all_in" and not any(d for _, d in heaps)]
        heaps = [(_ALL if manner == "all_in" else count, drive) for count, drive in heaps if drive]
        cards = (
            [card.number for card in seat.held] if manner == "all_cards" or (cards and not _numbered(cards)) else cards
        )
    certainty = 1.0
    if manner in ("match", "over", "total") and seat and player:
        heaps, certainty = _against_the_lead(manner, heaps, seat, behind(view, player))
    if move == "bid" and seat and len(seat.tokens.held()) == 1:
        heaps = [(count, drive or next(iter(seat.tokens.held()))) for count, drive in heaps]
    played, tokens = _cards(cards, seat, move), _tokens(heaps, seat, view.ante if move == "ante" else None)
    offering = [("offering", each) for each in (*played, *(tokens if move != "cash" else ()))]
    chosen = move == "cash" and played and sum(count or 1 for count, _ in heaps if count != _ALL) == ANY_FOUR_WORTH
    choice = [("choice", each) for each in tokens if chosen]
    if move == "bid" and cards and not played:
        offering.append(("offering", "a card"))
    return Reckoned(move, [*people, *offering, *choice], certainty)


def _with_printed_cards(move: str, people: Slots, heaps: list[_Heap]) -> Reckoned:
    """The slots do not tell the tokens on a card from those beside it. Where it could be either, the table is asked."""
    if move == "give":
        offering = [("offering", each) for each in (*_tokens(heaps, None, None), "a card")]
        return Reckoned(move, [*people, *offering], _UNCLEAR if heaps else 1.0)
    if move != "bid" and heaps and all(isinstance(count, int) and drive for count, drive in heaps):
        return Reckoned(move, [*people, ("offering", f"a card of {' and '.join(_tokens(heaps, None, None))}")])
    return Reckoned(move, people)


def _numbered(cards: list[Any]) -> list[int]:
    return [card for card in cards if isinstance(card, int)]


def _heaps(slots: Slots) -> list[_Heap]:
    """Mostly a count comes before its Drive; "Control, three of them" has it behind."""
    said = [(slot, value) for slot, value in slots if slot in ("number", "drive")]
    if len(said) > 1 and said[0][0] == "drive" and said[-1][0] == "number":
        said.reverse()
    heaps: list[_Heap] = []
    for slot, value in said:
        if heaps and heaps[-1][1] is None:
            # Of "all four" the number is exact, and of "three, two Peace and one Control" the first is the total.
            heaps[-1] = (heaps[-1][0], value) if slot == "drive" else (value, None)
        else:
            heaps.append((None, value) if slot == "drive" else (value, None))
    # Of "Control, then: two Control" the first adds no token.
    counted = {drive for count, drive in heaps if count}
    heaps = [(count, drive) for count, drive in heaps if count or drive not in counted]
    named = [(count, each) for count, drive in heaps if drive for each in (DRIVES if drive == _EACH else (drive,))]
    return [*named] or heaps


def _against_the_lead(manner: str, heaps: list[_Heap], seat: PlayerView, gap: int) -> tuple[list[_Heap], float]:
    count, drive = heaps[0] if heaps else (None, None)
    if len(heaps) > 1 or count == _ALL:
        return heaps, 1.0 if manner == "match" else _UNCLEAR
    if manner == "match":
        return [(count or gap, drive)], 1.0
    if manner == "total":
        return [(count and max(count - seat.bid, 1), drive)], _UNCLEAR if seat.bid else 1.0
    # "I raise you three" against a lead of one may be three in all, or four; and "I see your two" raises by none.
    return [(gap + (count or 1), drive)], _UNCLEAR if gap and (count or 0) >= max(gap, 2) else 1.0


def _tokens(heaps: list[_Heap], seat: PlayerView | None, ante: int | None) -> list[str]:
    counts: Counter[str] = Counter()
    for count, drive in heaps:
        if drive is None:
            return [names.number(count)] if isinstance(count, int) else []
        pile = getattr(seat.tokens, drive) if seat else 0
        counts[drive] += pile if count == _ALL else count or (ante if ante and len(heaps) == 1 else 1)
    return [f"{names.number(counts[drive])} {drive.title()}" for drive in counts]


def _cards(cards: list[Any], seat: PlayerView | None, move: str) -> list[str]:
    """A card that is not named by its number is known only if the player holds just one such."""
    numbers = _numbered(cards)
    if cards and not numbers and seat:
        backs = {_ACT_CARD} if _ACT_CARD in cards else {"payout"} if move == "cash" else {"payout", _ACT_CARD}
        fitting = [card.number for card in seat.held if card.back in backs]
        numbers = fitting if len(fitting) == 1 else []
    return [f"card {names.number(number)}" for number in dict.fromkeys(numbers)]


def taken_for_granted(view: TableView, move: str, player: str | None) -> tuple[str, str] | None:
    if view.phase == "setup":
        return "begin", "begin"
    if view.phase == "outcome" and move == "frame":
        return "end_scene", "end the scene"
    if view.phase == "framing" and move != "frame":
        return "frame", f"{view.framer} frames a scene"
    if view.phase == "antes" and move == "bid":
        return ("ante", f"{player} antes") if player in view.could_join else ("start_bidding", "start the bidding")
    return None
