"""Looking at one's own secrets."""

from facilitator.core.game import View
from facilitator.language.dialogue.meanings import Request
from facilitator.session.effects import Reissue, Result, answered
from facilitator.session.evening import Evening
from facilitator.session.reply import Reply
from facilitator.text import joined


def peek(evening: Evening, request: Request, view: View) -> Result | str:
    seen = evening.game.position.view(request.player) if request.player in view.players else None
    if seen is None or not evening.games[view.game].dialect.wording.secrets(seen):
        return "There is nothing secret to look at."
    return show_to(evening, request.player)


def show_to(evening: Evening, player: str | None) -> Result:
    if not evening.can_peek:
        said = "Secrets show only on the live console or a phone, where they leave no trace. Resume there to peek."
        return answered(evening, said)
    return answered(evening.but(peeking=player), f"Everyone but {player}, look away.")


def hide(evening: Evening, request: Request) -> Result:
    return answered(evening.but(peeking=None, showing_phones=False), "Hidden.")


def secret_aloud(evening: Evening, request: Request, view: View) -> Result:
    said = joined(
        "That is a secret, so I have not kept it.", evening.games[view.game].dialect.wording.secret_aloud(view)
    )
    return Result(evening, Reply("answered", said, unkept=True))


def show_phones(evening: Evening, request: Request) -> Result | str:
    if not evening.has_phones:
        return "Phones are not on. End the evening, and resume with --phones."
    if request.intent.get("me") and not request.player:
        return "I do not know whose link you mean. Say it with the name: “give … a new link”."
    cut_off = f"{request.player}'s old link no longer works. " if request.player else ""
    how = "Scan your own code, then say “hide it”." if evening.can_peek else "Open your own link."
    result = answered(evening.but(showing_phones=True), f"{cut_off}{how}")
    return result.doing(Reissue(request.player)) if request.player else result
