"""Questions that a game's rules put to a player, as against those about what was said."""

from collections.abc import Sequence

from facilitator.core.game import Command
from facilitator.language.dialect import Objection
from facilitator.language.dialogue.meanings import Moves, Question
from facilitator.session.evening import Evening


def objection(evening: Evening, commands: Sequence[Command], agreed: frozenset[str] = frozenset()) -> Objection | None:
    """The first that comes from somebody who has not yet `agreed`."""
    if (view := evening.view) is None:
        return None
    found = (evening.games[view.game].dialect.objection(command, view) for command in commands)
    return next((each for each in found if each and each.player not in agreed), None)


def before(evening: Evening, moves: Moves) -> Question | None:
    if not (found := objection(evening, moves.commands, moves.attempt.consenting)):
        return None
    return Question(f"{found.why} {found.question} Yes or no.", "consent", moves.attempt, found.player)
