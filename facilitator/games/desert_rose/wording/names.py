"""The words for tokens, cards, Motives and acts."""

from collections.abc import Iterable, Mapping, Sequence

from facilitator.games.desert_rose.rules.cards import ANY_FOUR, NOTHING, WORTH, HeldCard, tokens_on
from facilitator.games.desert_rose.rules.scene import ACT_NAMES, EPILOGUE
from facilitator.games.desert_rose.rules.tokens import Tokens
from facilitator.language.grammar.words import SMALL_NUMBERS
from facilitator.text import counted, listed

_NUMERALS = ("", "I", "II", "III", "IV")

_CARDS = {
    NOTHING: "worth nothing",
    ANY_FOUR: "any 4 tokens",
    "sets": "+2 for each set of all four Drives in a bid",
    "one-kind": "+1 a token for a bid of one Drive only",
    "singles": "+2 for each Drive with just one token in a bid",
}

_CALLED = {
    NOTHING: "a blank card",
    ANY_FOUR: "the any four card",
    "sets": "the sets card",
    "one-kind": "the one kind card",
    "singles": "the singles card",
}
_BACKS = {"payout": "payout card", "act3": "Act III card"}

MOTIVE_MEANINGS = {
    "love": "The one you love has asked for the Rose. What becomes of you both once they have it?",
    "loyalty": "You serve someone, or are in their debt, and will be richly paid for the Rose.",
    "protect the rose": "Your old order once guarded the Rose. You would die to bring it back to them.",
    "destroy the rose": "The Rose corrupts whatever is near it, and you mean to end it.",
    "supernatural powers": "There is something you cannot do without, and only the Rose's power can give it.",
    "rivalry": "Another character has been your rival all your life. They must not get there first.",
}

DRIVE_MEANINGS = {
    "peace": "avoiding upheaval, by stealth, delay or stubbornness",
    "control": "taking charge",
    "empathy": "caring for someone",
    "hedonism": "seeking pleasure or attention",
}


def number(count: int) -> str:
    """As it is spoken."""
    return SMALL_NUMBERS[count] if 0 <= count < len(SMALL_NUMBERS) else str(count)


def tokens(heap: Tokens) -> str:
    """'2 Peace and 1 Control'."""
    return listed(f"{count} {drive.title()}" for drive, count in heap.held().items()) or "no tokens"


def spoken(heap: Tokens) -> str:
    """'two Peace and one Control'."""
    return " and ".join(f"{number(count)} {drive.title()}" for drive, count in heap.held().items())


def drives(some: Iterable[str], last: str = "or") -> str:
    return listed((drive.title() for drive in some), last)


def chips(colours: Mapping[str, str]) -> str:
    return listed(f"{colour} is {drive.title()}" for colour, drive in colours.items())


def card(face: str) -> str:
    if face in _CARDS:
        return _CARDS[face]
    if face in WORTH:
        return tokens(WORTH[face])
    effect, _, drive = face.partition("-")
    return f"{drive.title()} counts {'double' if effect == 'double' else 'for nothing'}"


def printed_card(face: str) -> str:
    """As it is spoken: 'a card of two Peace', 'the double Control card'."""
    effect, _, drive = face.partition("-")
    if face in _CALLED or drive:
        return _CALLED.get(face, f"the {effect} {drive.title()} card")
    heaps = sorted(tokens_on(face).held().items(), key=lambda pair: -pair[1])
    return f"a card of {' and '.join(f'{number(count)} {drive.title()}' for drive, count in heaps) or 'that kind'}"


def hand(held: Sequence[HeldCard]) -> str:
    """Of printed cards: '2 payout cards and 1 Act III card'."""
    backs = [card.back for card in held]
    if "either" in backs or not backs:
        return counted(len(backs), "card") if backs else "no cards"
    return listed(counted(backs.count(back), called) for back, called in _BACKS.items() if back in backs)


def cards(numbers: Iterable[int]) -> str:
    """'card 2', 'cards 1 and 3'."""
    some = list(numbers)
    return f"{'card' if len(some) == 1 else 'cards'} {listed(some)}" if some else "no cards"


def motive(name: str) -> str:
    return name.title().replace(" The ", " the ")


def act(count: int) -> str:
    """'Act II, The Masquerade'."""
    if count == 0:
        return "Set-up"
    return "The epilogue" if count == EPILOGUE else f"Act {_NUMERALS[count]}, {ACT_NAMES[count]}"
