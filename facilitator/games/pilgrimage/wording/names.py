"""The small phrases from which Pilgrimage's sentences are built."""

from collections.abc import Iterable

from facilitator.core.game import Awaited
from facilitator.games.pilgrimage.rules import lists
from facilitator.games.pilgrimage.rules.pieces import Lead
from facilitator.games.pilgrimage.rules.queries import odds
from facilitator.games.pilgrimage.rules.view import PilgrimageView
from facilitator.text import counted, listed

HOUSE_RULES = {
    ("ages_in_order", True): "ages are played in order",
    ("ages_in_order", False): "ages are played in any order",
    ("any_thread", True): "any open thread may be followed",
    ("any_thread", False): "threads are followed from the latest memory that has any open",
    ("rebirth", True): "rebirth is allowed",
    ("rebirth", False): "there is no rebirth",
}
# Offered as examples before any of the darker ones.
_GENTLE_ROSES = ("Growth", "Doubt", "Love", "Humility", "Battle", "Life", "Kingdom", "Leading", "Power", "Vanity")
_NEVER_OFFERED = (*lists.ADULT_ROSES, "Suicide")


def dice(count: int) -> str:
    return counted(count, "die", "dice")


def coins(count: int) -> str:
    return "a coin" if count == 1 else f"{count} coins"


def percent(chance: float) -> str:
    # No number of dice is a certainty.
    return f"{min(chance, 0.999):.1%}"


def pool(count: int) -> str:
    return f"{dice(count)}, {percent(odds(count))} to win"


def rose(name: str | None) -> str:
    return f"the Rose of {name}" if name else "an extra rose"


def quoted(texts: Iterable[str], last: str = "and") -> str:
    return listed((f"“{text}”" for text in texts), last)


def threads(leads: Iterable[Lead], last: str = "and") -> str:
    return listed((f"{lead.direction} ({lead.word})" for lead in leads), last)


def move(view: PilgrimageView, name: str) -> Awaited | None:
    return next((each for each in view.awaited if each.move == name), None)


def options(view: PilgrimageView, name: str, field: str) -> tuple[str, ...]:
    found = move(view, name)
    return found.options.get(field, ()) if found else ()


def roses_to_offer(view: PilgrimageView) -> tuple[str, ...]:
    roses = options(view, "seek_rose", "rose")
    return tuple(
        dict.fromkeys(each for each in (*_GENTLE_ROSES, *roses) if each in roses and each not in _NEVER_OFFERED)
    )


def ways_on(view: PilgrimageView) -> str:
    """What the active player can do when no thread is open."""
    ways = []
    if hosts := options(view, "jump", "host"):
        ways.append(f"“I jump to {hosts[0]}'s thread” (half the plate)")
    invitation = move(view, "invite")
    if invitation and view.active in invitation.options["guest"]:
        ways.append(f"{listed(invitation.players, 'or')} can say “I invite {view.active}” (3 coins to the plate)")
    if view.house_rules.rebirth:
        ways.append("“I am reborn as …”")
    return "; ".join([*ways, f"{'or ' if ways else ''}“I seek redemption”."])
