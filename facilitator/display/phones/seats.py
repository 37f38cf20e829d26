"""Which phone holds which seat, as seats come, go and change their names."""

import secrets
import threading
from collections.abc import Iterable
from dataclasses import dataclass, field

from facilitator.core.game import Event
from facilitator.core.history import Position
from facilitator.core.table import PlayerRenamed
from facilitator.errors import FacilitatorError
from facilitator.text import clean

_LINK_BYTES = 16


def _new_link() -> str:
    return secrets.token_urlsafe(_LINK_BYTES)


@dataclass(eq=False)
class _Seat:
    link: str = field(default_factory=_new_link)
    key: str | None = None
    """Made up by the phone that claimed it. The link, which the whole room saw, is no use without it."""


class Seats:
    """Safe for threads. It keeps the position that its names belong to, so that a name never meets another's seat."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._seats: dict[str, _Seat] = {}
        self._gone: set[str] = set()
        self._position = Position()
        self._before_renaming: list[tuple[Position, dict[str, _Seat]]] = []
        """An undo returns to the very same position, and so to who sat where in it."""

    def follow(self, position: Position, events: Iterable[Event] = ()) -> None:
        """A seat that goes takes its link with it. Only a renaming, or the undoing of one, hands a phone on."""
        if position is self._position:
            return
        view = position.view()
        names = (*view.players, *view.others) if view else ()
        renamings = [event for event in events if isinstance(event, PlayerRenamed)]
        with self._lock:
            seats = dict(self._seats)
            for earlier, then in self._before_renaming:
                if earlier is position:
                    seats = {name: seat for name, seat in then.items() if seat in self._seats.values()}
            if renamings:
                self._before_renaming.append((self._position, self._seats))
            for event in renamings:
                seats[event.player] = seats.pop(event.was, _Seat())
            self._seats = {name: seats.get(name) or _Seat() for name in names}
            self._gone = {name for name, seat in view.players.items() if seat.left} if view else set()
            self._position = position

    def unclaimed(self) -> dict[str, str]:
        """Each player's link."""
        with self._lock:
            return {name: seat.link for name, seat in self._seats.items() if not seat.key and name not in self._gone}

    def claimed(self) -> list[str]:
        with self._lock:
            return [name for name, seat in self._seats.items() if seat.key and name not in self._gone]

    def reissue(self, player: str) -> None:
        with self._lock:
            if player not in self._seats:
                raise FacilitatorError(f"{clean(player)} has no seat, and so no link. Take a seat first.")
            seat = self._seats[player]
            seat.link, seat.key = _new_link(), None

    def invited(self, link: str) -> str | None:
        """Whose seat the link is for, while it can still be claimed."""
        with self._lock:
            found = self._find(link)
            return found[0] if found and not found[1].key else None

    def claim(self, link: str, key: str) -> bool:
        """The same phone may ask twice, since an answer can be lost."""
        with self._lock:
            if not (found := self._find(link)):
                return False
            seat = found[1]
            seat.key = seat.key or key
            return _same(seat.key, key)

    def held(self, link: str, key: str) -> tuple[str, Position] | None:
        with self._lock:
            found = self._find(link)
            return (found[0], self._position) if found and found[1].key and _same(found[1].key, key) else None

    def _find(self, link: str) -> tuple[str, _Seat] | None:
        return next(((name, seat) for name, seat in self._seats.items() if _same(seat.link, link)), None)


def _same(secret: str, offered: str) -> bool:
    return secrets.compare_digest(secret.encode(), offered.encode())
