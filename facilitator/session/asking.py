"""Questions that a game's rules put to a player, as against those about what was said."""

from collections.abc import Sequence

from facilitator.core.game import Command
from facilitator.language.dialect import FollowUp, Objection
from facilitator.language.dialogue.meanings import Attempt, Context, Moves, Question
from facilitator.language.dialogue.movers import Voice
from facilitator.language.reading.expectation import grammar_for
from facilitator.language.reading.plainly import read_plain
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


def after(evening: Evening, earlier: Evening, refusal: str | None) -> Question | None:
    """The question that a move has brought, or that its refusal has put again."""
    asked = _follow_up(evening)
    return standing(evening) if asked and (asked != _follow_up(earlier) or refusal == asked.refusal) else None


def standing(evening: Evening) -> Question | None:
    """What the game is waiting to be told, as a question to which a bare answer will do."""
    if (asked := _follow_up(evening)) is None:
        return None
    reading = read_plain(grammar_for(evening.view, evening.games), [(asked.move, asked.sentence)], addressed=True)
    assert reading is not None, asked
    saying = reading.intents[0].saying
    return Question(saying.ask, "piece", Attempt(reading, Voice(asked.player)), answer=saying.answer)


def on_resuming(evening: Evening) -> Context:
    """A sitting opens with nothing said, but what the game waits to be told can still be answered in a word."""
    question = standing(evening)
    return Context(question, asked=evening.now) if question else Context()


def _follow_up(evening: Evening) -> FollowUp | None:
    return evening.games[evening.view.game].dialect.follow_up(evening.view) if evening.view else None
