"""Looking at one's own secrets."""

from typing import TYPE_CHECKING

from facilitator.core.game import View
from facilitator.language.dialogue.meanings import Request
from facilitator.session.reply import Reply
from facilitator.session.requests.registry import handles, in_a_game

if TYPE_CHECKING:
    from facilitator.session.session import Session


@in_a_game
def _peek(session: "Session", request: Request, view: View) -> str:
    seen = session.store.history.position.view(request.player) if request.player in view.players else None
    if seen is None or not session.store.games[view.game].dialect.wording.secrets(seen):
        return "There is nothing secret to look at."
    if not session.can_peek:
        return "Secrets show only on the live console or a phone, where they leave no trace. Resume there to peek."
    session.peeking = request.player
    return f"Everyone but {request.player}, look away."


@handles
def _hide(session: "Session", request: Request) -> str:
    session.hide()
    return "Hidden."


@handles
def _secret_aloud(session: "Session", request: Request) -> Reply:
    said = "That is a secret, so I have not kept it. Pick on your phone, or be dealt one; “let me peek” shows yours."
    return Reply("answered", said, unkept=True)


@handles
def _show_phones(session: "Session", request: Request) -> str:
    if session.reissue_link is None:
        return "Phones are not on. End the evening, and resume with --phones."
    if request.player:
        session.reissue_link(request.player)
    session.showing_phones = True
    cut_off = f"{request.player}'s old link no longer works. " if request.player else ""
    return f"{cut_off}Scan your own code, then say “hide it”."
