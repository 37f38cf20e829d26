"""Things that can be said, filled in from the table's view so that they are legal as they stand."""

from itertools import permutations

from facilitator.core.awaiting import allows
from facilitator.games.desert_rose.rules.cards import ACT_THREE_CARDS, WORTH, could_be
from facilitator.games.desert_rose.rules.state import MAX_WITH_OWN_PRIMARY
from facilitator.games.desert_rose.rules.tokens import DRIVES
from facilitator.games.desert_rose.rules.view import TableView
from facilitator.games.desert_rose.wording import names
from facilitator.language.wording import Hint, Subject, addressed, unaddressed
from facilitator.text import fold

_STAKES = ("getting to the shrine first", "slipping past the guards", "winning the priest's trust")
_NEWCOMERS = (
    ("Ana", "Zahra"),
    ("Ben", "Corvin"),
    ("Cleo", "Miriam"),
    ("Dev", "Tariq"),
    ("Elsa", "Odile"),
    ("Finn", "Basil"),
)

TONE = unaddressed("the tone is swashbuckling and a little sad")
BEGIN = unaddressed("begin", "let's begin")
FRAME = unaddressed("I frame a scene", "I'll frame the next scene")
PASS = unaddressed("I pass my scene", "I'll skip my turn")
NO_CONFLICT = unaddressed("no conflict", "there's no conflict")
START_BIDDING = unaddressed("start the bidding", "let's start the bidding")
DROP_OUT = unaddressed("I drop out", "I'm dropping out")
SETTLE_TIE = unaddressed("settle the tie", "let's settle the tie")
ANOTHER_CONFLICT = unaddressed("another conflict", "let's have another conflict")
END_SCENE = unaddressed("end the scene", "let's end the scene")
NEXT_ACT = unaddressed("next act", "on to the next act")
TO_THE_FINALE = addressed("go to the finale", "let's skip to the finale")


def seat(view: TableView) -> Hint:
    taken = {fold(word) for name, player in view.players.items() for word in (name, player.character)}
    free = (pair for pair in _NEWCOMERS if not taken.intersection(map(fold, pair)))
    name, character = next(free, _NEWCOMERS[0])
    return unaddressed(f"{name} plays {character}", f"{name} is playing {character}")


def free_drives(view: TableView, name: str) -> str:
    """'Peace and Control': a pair that nobody else has, with a primary of its own if one is left."""
    others = [player for other, player in view.players.items() if other != name and player.primary and not player.left]
    pairs = {(player.primary, player.secondary) for player in others}
    primaries = {player.primary for player in others} if len(others) < MAX_WITH_OWN_PRIMARY else set()
    pair = next(pair for pair in permutations(DRIVES, 2) if pair not in pairs and pair[0] not in primaries)
    return names.drives(pair, "and")


def drives(view: TableView, name: str) -> Hint:
    pair = free_drives(view, name)
    return unaddressed(f"{name}'s drives are {pair}", f"{name} is driven by {pair}")


def origin(name: str) -> Hint:
    return unaddressed(f"{name}'s origin is a caravan guide", f"{name}'s background is guiding caravans")


def first(name: str) -> Hint:
    return unaddressed(f"{name} goes first", f"{name} will go first")


def order(view: TableView) -> Hint:
    return unaddressed(f"the order is {', '.join(reversed(list(view.players)))}")


def other_cards(view: TableView) -> Hint:
    return unaddressed("you deal the cards" if view.printed else "we're using the printed cards")


def chips(view: TableView) -> Hint | None:
    return None if view.chips else unaddressed("white is Peace, red is Control, blue is Empathy, green is Hedonism")


def motives(view: TableView, name: str) -> list[Hint]:
    """The ways in which this player can still choose a Motive."""
    ways = {
        "take_motive": unaddressed("I take Motive three", "I'll take Motive three"),
        "list_motives": unaddressed("let me choose my Motive", "I'd like to choose my Motive"),
        "keep_motive": unaddressed(f"{name} has chosen a Motive"),
    }
    return [hint for move, hint in ways.items() if allows(view, move, name)]


def tells(name: str) -> Hint:
    return unaddressed(f"{name}'s Motive was Loyalty")


def draws(view: TableView) -> list[Hint]:
    """The answers to "Is it the Rose?"."""
    missed = [unaddressed("it is not the Rose", "it's not the Rose")] if view.prizes_left > 1 else []
    return [*missed, unaddressed("it is the Rose", "it's the Rose")]


def back(name: str) -> Hint:
    return unaddressed(f"{name} is back")


def leaves(name: str) -> Hint:
    return addressed(f"{name} leaves the game", f"{name} has left the game")


def stakes(view: TableView, name: str) -> Hint:
    text = _STAKES[(view.scene_number + view.players[name].seat) % len(_STAKES)]
    return unaddressed(f"{name}'s stakes are {text}", f"{Subject.of(name, 'set_stakes', view).my} stakes are {text}")


def joins(name: str) -> Hint:
    return unaddressed(f"{name} antes", f"{name} is joining the conflict")


def ante(view: TableView, name: str) -> Hint:
    tokens = names.spoken(view.players[name].tokens.from_largest(view.ante))
    return unaddressed(f"I ante {tokens}".strip(), f"{Subject.of(name, 'ante', view).am} in for {tokens}")


def card(view: TableView, name: str, paying: bool = False) -> str:
    """What to call one of the player's cards, or one that may have tokens on it. Empty if they hold none such."""
    held = view.players[name].held
    if not view.printed:
        return next((f"card {names.number(each.number)}" for each in held if not paying or each.back == "payout"), "")
    faces = [face for face in could_be(held, view.cards_used) if not (paying and face in ACT_THREE_CARDS)]
    return names.printed_card(max(faces, key=lambda face: face in WORTH and WORTH[face].total == 2)) if faces else ""


def bid(view: TableView, name: str, with_card: bool = False) -> Hint | None:
    """Enough to take the lead, as far as the piles go. Failing tokens, a card."""
    player = view.players[name]
    if not allows(view, "bid", name):
        return None
    played = card(view, name) if with_card else ""
    if not player.tokens.total:
        has_bid = view.scene is not None and view.scene.entrants[name].bid.total > 0
        played = card(view, name, paying=True) or card(view, name, paying=not has_bid)
    tokens = names.spoken(player.tokens.from_largest(behind(view, name) + 1))
    offering = " and ".join(filter(None, (tokens, played)))
    return unaddressed(f"I bid {offering}", f"I'll put in {offering}") if offering else None


def behind(view: TableView, name: str) -> int:
    return max(player.bid for player in view.players.values()) - view.players[name].bid


def cash(view: TableView, name: str) -> Hint | None:
    cashed = card(view, name, paying=True)
    # A printed card is no secret once it is named, so anybody may speak of it.
    will = Subject.of(name, "cash", view).will if view.printed else "I'll"
    return unaddressed(f"{name} cashes {cashed}", f"{will} cash in {cashed}") if cashed else None


def dies(view: TableView, name: str) -> Hint:
    character = view.players[name].character
    return unaddressed(f"{character} dies", f"I'm declaring {character} dead")


def epilogue(view: TableView, name: str) -> Hint:
    my = Subject.of(name, "tell_epilogue", view).my
    return unaddressed(
        f"{name}'s epilogue is a long walk into the dunes", f"{my} epilogue is a long walk into the dunes"
    )


def asides(view: TableView, name: str) -> list[Hint]:
    """What a player in the game may do at any time. A secret card is for its holder to speak of, so those say "I"."""
    player = view.players[name]
    if not allows(view, "promise", name):
        return []
    other = next(
        (other for other, seat in view.players.items() if other != name and seat.primary and not seat.left), ""
    )
    unpaid = view.ante if view.framer == name and allows(view, "ante", name) else 0
    token = names.spoken((player.tokens - player.tokens.from_largest(unpaid)).from_largest(1))
    shown = card(view, name)
    given = shown and "a card" if view.printed else shown
    giver = Subject.of(name, "give", view)
    shows, gives = (Subject.of(name, move, view).will if view.printed else "I'll" for move in ("show", "give"))
    hints = (
        cash(view, name),
        shown and unaddressed(f"I show {shown}", f"{shows} show you {shown}"),
        other and token and unaddressed(f"I give {token} to {other}", f"{giver.will} give {other} {token}"),
        other and given and unaddressed(f"I give {given} to {other}", f"{gives} give {other} {given}"),
        other and addressed(f"I promise {other} half of the pot", f"{name} promises {other} half of the pot"),
        addressed("I step away", f"{name} is stepping away"),
    )
    return [hint for hint in hints if isinstance(hint, Hint)]
