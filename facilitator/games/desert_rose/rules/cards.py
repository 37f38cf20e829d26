"""The Motives and both decks. A card's face is a short string: '2P1C', 'any4', 'double-peace'."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import combinations, permutations
from typing import Literal

from facilitator.frozen import Frozen
from facilitator.games.desert_rose.rules.tokens import DRIVES, NO_TOKENS, Tokens

MOTIVES = ("love", "loyalty", "protect the rose", "destroy the rose", "supernatural powers", "rivalry")

Back = Literal["payout", "act3", "either"]
"""The deck that a card was drawn from, which everyone saw. Only a printed card can be of 'either'."""

UNSEEN = "unseen"
"""The face of a printed card, until it is used."""
NOTHING = "nothing"
ANY_FOUR = "any4"
ANY_FOUR_WORTH = 4
ROSE = "rose"


class HeldCard(Frozen):
    """A card as the table sees it."""

    number: int
    back: Back
    shown: str | None = None
    """Its face, once that has been shown."""


class Card(Frozen):
    """A card as its holder sees it."""

    number: int
    back: Back
    face: str
    shown: bool = False

    def from_behind(self) -> HeldCard:
        return HeldCard(number=self.number, back=self.back, shown=self.face if self.shown else None)


def _face(tokens: dict[str, int]) -> str:
    return "".join(f"{count}{drive[0].upper()}" for drive, count in tokens.items())


def face_of(tokens: Tokens) -> str:
    """Of a card with these tokens on it, whether or not the deck has one."""
    return _face(dict(sorted(tokens.held().items(), key=lambda pair: -pair[1]))) or NOTHING


def tokens_on(face: str) -> Tokens:
    """The reverse of `face_of`."""
    counts = {letter: int(count) for count, letter in re.findall(r"(\d+)([A-Z])", face)}
    return Tokens.of(counts.get(drive[0].upper(), 0) for drive in DRIVES)


# The author's sheet prints one Peace twice, and one Control not at all.
_PRINTED: list[dict[str, int]] = [
    *({drive: 1} for drive in ("peace", "peace", "empathy", "hedonism")),
    *({drive: count} for count in (2, 3) for drive in DRIVES),
    *(dict.fromkeys(trio, 1) for trio in combinations(DRIVES, 3)),
    dict.fromkeys(DRIVES, 1),
    *({two: 2, one: 1} for two, one in permutations(DRIVES, 2)),
]
WORTH = {_face(tokens): Tokens(**tokens) for tokens in _PRINTED} | {NOTHING: NO_TOKENS}
"""Of every payout card but ANY_FOUR."""

PAYOUT_CARDS = (NOTHING, NOTHING, ANY_FOUR, *map(_face, _PRINTED))
ACT_THREE_CARDS = (
    *(f"{effect}-{drive}" for effect in ("double", "zero") for drive in DRIVES),
    "sets",
    "one-kind",
    "singles",
)
"""Those that are played in a bid: all but the Rose."""
COPIES = Counter((*PAYOUT_CARDS, *ACT_THREE_CARDS))


def back_of(face: str) -> Back:
    return "act3" if face in ACT_THREE_CARDS else "payout"


def could_be(held: Sequence[HeldCard], used: Sequence[str]) -> tuple[str, ...]:
    """The faces that a hand of printed cards may have."""
    backs = {card.back for card in held}
    return tuple(face for face in COPIES - Counter(used) if backs & {back_of(face), "either"})


def worth(face: str, choice: Tokens, primary: str) -> Tokens:
    """The tokens on a card. Whatever part of ANY_FOUR is not chosen comes in the holder's primary Drive."""
    if face == ANY_FOUR:
        return choice + Tokens(**{primary: ANY_FOUR_WORTH - choice.total})
    return WORTH.get(face, NO_TOKENS)


def bid_value(bid: Tokens, in_force: Sequence[str]) -> int:
    """What a whole bid counts under the Act III cards of its conflict, given in the order they were played."""
    if not in_force:
        return bid.total
    weights = dict.fromkeys(DRIVES, 1)
    for face in in_force:
        effect, _, drive = face.partition("-")
        if drive in weights:
            weights[drive] = 2 if effect == "double" else 0
    held = bid.held()
    value = sum(weights[drive] * count for drive, count in held.items())
    if "sets" in in_force:
        value += 2 * min(bid.counts)
    if "one-kind" in in_force and len(held) == 1:
        value += bid.total
    if "singles" in in_force:
        value += 2 * bid.counts.count(1)
    return value
