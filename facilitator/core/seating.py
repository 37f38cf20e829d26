"""Changing the order of the seats, which is the same in every game."""

from collections.abc import Sequence

from facilitator.core.awaiting import awaits
from facilitator.core.game import Awaited, Event, Refusal, refuse
from facilitator.core.table import MoveSeat, OrderSeats, SeatsChanged, SwapSeats

Reseating = OrderSeats | MoveSeat | SwapSeats


def reseatings(seats: tuple[str, ...]) -> tuple[Awaited, ...]:
    """For a game's `awaited`, during set-up."""
    return (awaits("order_seats"), awaits("move_seat", seats), awaits("swap_seats")) if len(seats) > 1 else ()


def reseat(command: Reseating, seats: tuple[str, ...], first: str | None) -> list[Event] | Refusal:
    """`first` is whoever has been named to start."""
    if len(seats) < 2:
        return refuse("too_few_seats")
    if isinstance(command, OrderSeats):
        order = _check_names(command.order, seats) or _whole(command.order, seats)
    elif isinstance(command, SwapSeats):
        order = _swapped(command, seats)
    elif command.player is None:
        return refuse("who", players=list(seats))
    else:
        neighbours = [name for name in (command.after, command.before) if name is not None]
        order = _check_names((command.player, *neighbours), seats) or _moved(command.player, command, seats)
    return order if isinstance(order, Refusal) else [SeatsChanged(order=tuple(order), first=first or order[0])]


def _check_names(names: Sequence[str], seats: Sequence[str]) -> Refusal | None:
    for at, name in enumerate(names):
        if name not in seats:
            return refuse("not_seated", player=name)
        if name in names[:at]:
            return refuse("seat_named_twice", player=name)
    return None


def _whole(named: Sequence[str], seats: Sequence[str]) -> list[str] | Refusal:
    """One player may go unnamed, since only the last seat is left for them."""
    rest = [name for name in seats if name not in named]
    return refuse("seats_missing", players=rest) if len(rest) > 1 else [*named, *rest]


def _swapped(command: SwapSeats, seats: Sequence[str]) -> list[str] | Refusal:
    pair = (command.player, *command.of) if command.player and len(command.of) == 1 else command.of
    if len(pair) != 2:
        return refuse("who", players=list(seats))
    other = dict(zip(pair, reversed(pair), strict=True))
    return _check_names(pair, seats) or [other.get(name, name) for name in seats]


def _moved(player: str, command: MoveSeat, seats: Sequence[str]) -> list[str] | Refusal:
    rest = [name for name in seats if name != player]
    if command.after and command.before:
        pairs = ((command.after, command.before), (command.before, command.after))
        gaps = [rest.index(one) + 1 for one, other in pairs if rest[rest.index(other) - 1] == one]
        if not gaps:
            return refuse("not_neighbours", one=command.after, other=command.before)
        at = gaps[0]
    elif neighbour := command.after or command.before:
        at = rest.index(neighbour) + bool(command.after)
    else:
        return refuse("seats_missing", players=rest)
    return [*rest[:at], player, *rest[at:]]
