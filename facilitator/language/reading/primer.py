"""What the table is likely to say next, for Whisper to read before it listens a second time."""

from dataclasses import replace

from facilitator.core.game import View
from facilitator.language.dialect import SpokenGames, ways_to_choose
from facilitator.language.grammar.phrases import Grammar
from facilitator.language.reading import phrasebook

_EXAMPLES = 6
_OPTIONS = 24


def primed(grammar: Grammar, view: View | None, games: SpokenGames) -> Grammar:
    """The examples are those that the console shows."""
    if view is None:
        return replace(grammar, examples=ways_to_choose(games))
    dialect = games[view.game].dialect
    guide = dialect.wording.guide(view)
    manual = [example for about in phrasebook.load(games, view.game).about.values() for example in about["examples"]]
    # The name in an example of sitting down would be taken for a newcomer's own.
    sayings = (saying for saying in (*guide.say, *guide.also) if " plays " not in saying)
    examples = [example for saying in sayings for example in _whole(saying, manual)]
    listed = (values for move in view.awaited if move.needed for values in move.options.values())
    options = dict.fromkeys(value for values in listed for value in values if isinstance(value, str))
    familiar = next((dialect.familiar[move.move] for move in view.awaited if move.move in dialect.familiar), ())
    return replace(grammar, examples=tuple(examples[:_EXAMPLES]), options=tuple(options)[:_OPTIONS], familiar=familiar)


def _whole(saying: str, manual: list[str]) -> list[str]:
    """For "the tone is …", the manual's examples that begin so."""
    opening, gap, _ = saying.partition("…")
    return [example for example in manual if opening and example.startswith(opening)] if gap else [saying]
