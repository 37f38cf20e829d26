"""Serves the phones from a thread of this process."""

import socket
import threading
import time
from typing import Self

import uvicorn
from rich.console import RenderableType

from facilitator.display.phones import limits
from facilitator.display.phones.address import home_address
from facilitator.display.phones.app import HEADERS, App
from facilitator.display.phones.codes import Codes
from facilitator.display.phones.pages import News
from facilitator.display.phones.seats import Seats
from facilitator.display.phones.sheet import PhonedGames
from facilitator.errors import FacilitatorError
from facilitator.session.loop import Loop
from facilitator.session.reply import Reply
from facilitator.session.screen import Screen

_EVERYWHERE = ("0.0.0.0", "")
_NO_NETWORK = "This machine is on no network. Join the phones' Wi-Fi or a hotspot."
_STOPS_WITHIN_S = 2
# A phone that is awake asks again within this time, even after a request that failed.
_ASKS_WITHIN_S = 2.5
_POLL_S = 0.02


class Phones:
    """No port is open outside its `with` block."""

    def __init__(self, loop: Loop, games: PhonedGames, host: str = "0.0.0.0", port: int = 0) -> None:
        self._loop, self._host, self._port = loop, host, port
        self._seats = Seats()
        self._app = App(loop, games, self._seats)
        self._server = uvicorn.Server(
            uvicorn.Config(
                self._app.asgi,
                headers=HEADERS,
                http="h11",
                ws="none",
                lifespan="off",
                proxy_headers=False,
                server_header=False,
                limit_concurrency=limits.MAX_CONNECTIONS,
                timeout_graceful_shutdown=_STOPS_WITHIN_S,
                # Its logs would write over the console, and tell who tapped the X card.
                log_config=None,
                log_level="critical",
                access_log=False,
            )
        )

    def __enter__(self) -> Self:
        self._socket = _listen(self._host, self._port)
        self._port = self._socket.getsockname()[1]
        self._loop.on_reply.append(self._replied)
        self._loop.on_screen.append(self._drawn)
        self._drawn(self._loop.screen)
        self._thread = threading.Thread(target=self._server.run, args=([self._socket],), name="phones", daemon=True)
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._loop.on_reply.remove(self._replied)
        self._loop.on_screen.remove(self._drawn)
        if not self._app.closing:
            self.say_good_night()
        self._server.should_exit = True
        self._thread.join(2 * _STOPS_WITHIN_S)
        self._socket.close()

    def say_good_night(self, story: str = "", within_s: float = _ASKS_WITHIN_S) -> list[str]:
        """Waits until every phone has the closing message, and the story's page. Returns whose phones have not."""
        self._app.story, self._app.closing = story, True
        self._app.wake()
        until = time.monotonic() + within_s
        while True:
            untold = [player for player in self._seats.claimed() if player not in self._app.said_good_night]
            if not untold or time.monotonic() >= until:
                return untold
            time.sleep(_POLL_S)

    def links(self) -> dict[str, str]:
        """For the seats that nobody has claimed. The secret comes after the #, which link previews do not send."""
        host = self._address() or "127.0.0.1"
        origin = f"http://{f'[{host}]' if ':' in host else host}:{self._port}"
        return {player: f"{origin}/#{link}" for player, link in self._seats.unclaimed().items()}

    def panel(self) -> RenderableType:
        return Codes(self.links(), self._seats.claimed()) if self._address() else _NO_NETWORK

    def reissue(self, player: str) -> None:
        """Gives the seat a new link, and cuts off the phone that had it."""
        self._seats.reissue(player)
        self._app.wake()

    def _address(self) -> str | None:
        return home_address() if self._host in _EVERYWHERE else self._host

    def _replied(self, reply: Reply) -> None:
        self._seats.follow(self._loop.position, reply.events)

    def _drawn(self, screen: Screen) -> None:
        self._seats.follow(self._loop.position)
        self._app.news = News(screen.guide.task, screen.guide.who, screen.last.said if screen.last else "")
        self._app.wake()


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, OverflowError) as error:
        raise FacilitatorError(
            f"The phones cannot be served on port {port} of {host}: {error}. "
            "Choose another port, or 0 for any that is free."
        ) from error
