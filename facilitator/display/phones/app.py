"""What phones can ask for. It all runs on the server's own thread, but for `wake`."""

import asyncio
import base64
import contextlib
import hashlib
import logging
import re
from collections.abc import Awaitable, Callable
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from urllib.parse import parse_qs

from starlette.applications import Starlette
from starlette.background import BackgroundTask
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from facilitator.core.game import View
from facilitator.display.phones import limits
from facilitator.display.phones.pages import News, page
from facilitator.display.phones.seats import Seats
from facilitator.display.phones.sheet import PhonedGames, Submitted
from facilitator.display.story.pages import STYLE
from facilitator.errors import FacilitatorError
from facilitator.session.loop import Loop
from facilitator.session.reply import Reply

# The story is shown in a frame, which has the policy of the page around it.
_STORY_STYLE = base64.b64encode(hashlib.sha256(STYLE.encode()).digest()).decode()
HEADERS = [
    (
        "Content-Security-Policy",
        f"default-src 'none'; script-src 'self'; style-src 'self' 'sha256-{_STORY_STYLE}'; connect-src 'self'; "
        "img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    ("Cache-Control", "no-store"),
    ("Referrer-Policy", "no-referrer"),
    ("X-Content-Type-Options", "nosniff"),
]
_STATIC = Path(__file__).parent / "static"
_BEARER = re.compile(r"Bearer ([\w-]{1,64})\.([\w-]{32,64})", re.ASCII)
_NO_SEAT = "This link is wrong, taken or replaced. Ask the table for a new one."
_ENDED = "The evening has ended."
_HOLD_S = 20.0
_log = logging.getLogger(__name__)

Endpoint = Callable[[Request], Awaitable[Response]]


class App:
    def __init__(self, loop: Loop, games: PhonedGames, seats: Seats) -> None:
        self.news = News()
        self.closing = False
        self.story = ""
        """The page that goes to each phone with the closing message."""
        self.said_good_night: set[str] = set()
        self._loop, self._games, self._seats = loop, games, seats
        self._requests = limits.Rate(limits.REQUESTS_AT_ONCE, limits.REQUESTS_PER_S)
        self._moves = limits.Rate(limits.MOVES_AT_ONCE, limits.MOVES_PER_S)
        self._running: asyncio.AbstractEventLoop | None = None
        self._changed = asyncio.Event()
        styles = [game.phone.style for game in games.values() if game.phone.style]
        routes: list[tuple[str, str, Endpoint]] = [
            ("GET", "/", partial(_files, "html", [_STATIC / "index.html"])),
            ("GET", "/phone.css", partial(_files, "css", [_STATIC / "phone.css", *styles])),
            ("GET", "/phone.js", partial(_files, "javascript", [_STATIC / "phone.js"])),
            ("GET", "/seat", self._seat),
            ("POST", "/claim", self._claim),
            ("POST", "/move", self._move),
            ("POST", "/x-card", self._x_card),
        ]
        self.asgi = Starlette(
            routes=[Route(path, partial(self._guard, run), methods=[verb]) for verb, path, run in routes]
        )

    def wake(self) -> None:
        """Has every waiting phone look again. Any thread may call it."""
        if self._running:
            with contextlib.suppress(RuntimeError):  # The server has stopped.
                self._running.call_soon_threadsafe(self._ring)

    def _ring(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()

    async def _guard(self, endpoint: Endpoint, request: Request) -> Response:
        try:
            if not self._requests.allows(request.client.host if request.client else ""):
                raise HTTPException(429, "Too many requests. Wait a moment.")
            return await endpoint(request)
        except HTTPException as error:
            return _said(error.detail, error.status_code)
        except FacilitatorError as error:
            return _said(str(error), 400)
        except Exception:
            # The error's own words could hold anything, so the phone gets none of them.
            _log.exception("a phone's request failed")
            return _said("A fault of mine got in the way. Say the move aloud, or try again.", 500)

    def _holder(self, request: Request) -> tuple[str, View]:
        held = self._seats.held(*_credentials(request))
        view = held[1].view(held[0]) if held else None
        if not (held and view):
            raise HTTPException(403, _NO_SEAT)
        return held[0], view

    async def _seat(self, request: Request) -> Response:
        """Answers once the page differs from the one that the phone has, so a phone that slept needs no backlog."""
        if player := self._seats.invited(_credentials(request)[0]):
            return JSONResponse({"invited": player})
        self._running = asyncio.get_running_loop()
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(_HOLD_S):
                while not self.closing:
                    player, view = self._holder(request)
                    html = page(self._games[view.game].phone, view, player, self.news)
                    version = hashlib.sha256(html.encode()).hexdigest()[:16]
                    if version != request.query_params.get("after"):
                        return JSONResponse({"version": version, "html": html})
                    await self._changed.wait()
                return self._good_night(self._holder(request)[0])
        return JSONResponse({})

    def _good_night(self, player: str) -> Response:
        told = BackgroundTask(self.said_good_night.add, player)
        return JSONResponse({"said": _ENDED, "story": self.story}, 410, background=told)

    async def _claim(self, request: Request) -> Response:
        if not self._seats.claim(*_credentials(request)):
            raise HTTPException(403, _NO_SEAT)
        return JSONResponse({})

    async def _move(self, request: Request) -> Response:
        self._holder(request)
        form = await _form(request)
        # The seat may have been reissued or renamed while the form came in.
        player, view = self._holder(request)
        self._count_move(player)
        command = self._games[view.game].phone.moves.get(form.text("move"))
        if command is None:
            raise HTTPException(400, "A phone cannot make that move. Say it aloud.")
        return await _answer(self._loop.make([command(player, form)], quietly=True))

    async def _x_card(self, request: Request) -> Response:
        self._count_move(self._holder(request)[0])
        return await _answer(self._loop.x_card())

    def _count_move(self, player: str) -> None:
        if not self._moves.allows(player):
            raise HTTPException(429, "Too many moves. Wait a moment.")


async def _files(kind: str, paths: list[Path], request: Request) -> Response:
    return Response(b"".join(path.read_bytes() for path in paths), media_type=f"text/{kind}")


def _credentials(request: Request) -> tuple[str, str]:
    """The link and the phone's key. Unlike a cookie, a header is never sent for another site or another port."""
    if not (found := _BEARER.fullmatch(request.headers.get("authorization", ""))):
        raise HTTPException(403, _NO_SEAT)
    return found[1], found[2]


async def _form(request: Request) -> Submitted:
    too_large = HTTPException(413, f"A request has at most {limits.MAX_BODY_BYTES:,} bytes. Write less.")
    if int(request.headers.get("content-length", 0)) > limits.MAX_BODY_BYTES:
        raise too_large
    body = b""
    try:
        async with asyncio.timeout(limits.BODY_WITHIN_S):
            async for chunk in request.stream():
                body += chunk
                if len(body) > limits.MAX_BODY_BYTES:
                    raise too_large
    except (TimeoutError, ClientDisconnect):
        raise HTTPException(408, "The request did not arrive whole. Try again.") from None
    return Submitted(parse_qs(body.decode(errors="replace")))


async def _answer(coming: "Future[Reply | None]") -> Response:
    # Cancelling the loop's own future would break the loop when it comes to answer.
    reply = await asyncio.shield(asyncio.wrap_future(coming))
    if reply is None:
        raise HTTPException(410, _ENDED)
    return _said(reply.said or "Done.", 409 if reply.outcome == "refused" else 200)


def _said(text: str, status: int = 200) -> Response:
    return JSONResponse({"said": text}, status, {"Retry-After": "1"} if status == 429 else None)
