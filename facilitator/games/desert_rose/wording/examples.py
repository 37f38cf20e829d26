"""Things that can be said, filled in from the table's view so that they are legal as they stand.

A move that several could make names its player: with no voices known, "I" would only bring a question.
"""

from itertools import permutations

from facilitator.core.awaiting import allows
from facilitator.games.desert_rose.rules.state import MAX_WITH_OWN_PRIMARY
from facilitator.games.desert_rose.rules.tokens import DRIVES
from facilitator.games.desert_rose.rules.view import TableView
from facilitator.games.desert_rose.wording import names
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


def seat(view: TableView) -> str:
    taken = {fold(word) for name, player in view.players.items() for word in (name, player.character)}
    free = (pair for pair in _NEWCOMERS if not taken.intersection(map(fold, pair)))
    return " plays ".join(next(free, _NEWCOMERS[0]))


def free_drives(view: TableView, name: str) -> str:
    """'Peace and Control': a pair that nobody else has, with a primary of its own if one is left."""
    others = [player for other, player in view.players.items() if other != name and player.primary and not player.left]
    pairs = {(player.primary, player.secondary) for player in others}
    primaries = {player.primary for player in others} if len(others) < MAX_WITH_OWN_PRIMARY else set()
    pair = next(pair for pair in permutations(DRIVES, 2) if pair not in pairs and pair[0] not in primaries)
    return names.drives(pair, "and")


def drives(view: TableView, name: str) -> str:
    return f"{name}'s drives are {free_drives(view, name)}"


def stakes(view: TableView, name: str) -> str:
    return f"{name}'s stakes are {_STAKES[(view.scene_number + view.players[name].seat) % len(_STAKES)]}"


def ante(view: TableView, name: str) -> str:
    return f"I ante {names.spoken(view.players[name].tokens.from_largest(view.ante))}".strip()


def bid(view: TableView, name: str) -> str | None:
    """Enough to take the lead, as far as the piles go. Failing tokens, a card."""
    player = view.players[name]
    if not allows(view, "bid", name):
        return None
    if not player.tokens.total:
        card = min(player.held, key=lambda card: card.back != "payout")
        return f"I bid card {names.number(card.number)}"
    return f"I bid {names.spoken(player.tokens.from_largest(behind(view, name) + 1))}"


def behind(view: TableView, name: str) -> int:
    return max(player.bid for player in view.players.values()) - view.players[name].bid


def cash(view: TableView, name: str) -> str | None:
    numbers = [card.number for card in view.players[name].held if card.back == "payout"]
    return f"{name} cashes card {names.number(numbers[0])}" if numbers else None


def asides(view: TableView, name: str) -> list[str]:
    """What a player in the game may do at any time."""
    player = view.players[name]
    if not allows(view, "promise", name):
        return []
    other = next(
        (other for other, seat in view.players.items() if other != name and seat.primary and not seat.left), ""
    )
    unpaid = view.ante if view.framer == name and allows(view, "ante", name) else 0
    spare = player.tokens - player.tokens.from_largest(unpaid)
    card = f"card {names.number(player.held[0].number)}" if player.held else ""
    sayings = (
        cash(view, name),
        card and f"I show {card}",
        other and spare.total and f"I give {names.spoken(spare.from_largest(1))} to {other}",
        other and card and f"I give {card} to {other}",
        other and f"I promise {other} half of the pot",
        "I step away",
    )
    return [saying for saying in sayings if isinstance(saying, str) and saying]
