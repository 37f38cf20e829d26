"""What a game must be able to put into words. All of it is given the table's view, and so holds no secret."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from facilitator.core.game import Refusal
from facilitator.frozen import Frozen


class Guide(Frozen):
    """What the table does next, for people who have read no rulebook."""

    step: str
    """A name for this kind of step, by which the console knows that the table has done it before."""
    who: tuple[str, ...]
    """The players who are awaited; empty when anyone may speak."""
    task: str
    """One short sentence: 'Eric: frame the next scene.'"""
    why: str
    """One or two more, for the first times: what happens now in the story, and why it matters."""
    why_needed: bool = False
    """The `why` is no explanation that can be spared: it is what to read out, or what is being agreed to."""
    say: tuple[str, ...]
    """Legal things to say right now, without the wake word, the one that moves the game on first."""
    also: tuple[str, ...] = ()
    """Rarer things that can be said, for "what can I say?"."""


class StateQuestion(Frozen):
    """A question that the state answers: 'how many points has Tad?'."""

    topic: str
    player: str | None = None


class Fields(dict[str, Any]):
    """For filling a sentence: a refusal's facts, and whatever else it asks for, derived from them and the view."""

    def __init__(
        self, facts: Mapping[str, Any], view: Any, derived: Mapping[str, Callable[[Any, Any], object]]
    ) -> None:
        super().__init__(facts)
        self._view, self._derived = view, derived

    def __missing__(self, field: str) -> object:
        return self._derived[field](self, self._view)


@dataclass(frozen=True)
class Wording:
    """The callables take the game's own kind of view, and of event."""

    title: str
    author: str
    announce: Callable[[Any, Any], str]
    """(public event, view after the utterance) -> a short sentence or two, or '' for nothing worth saying."""
    refuse: Callable[[Refusal, Any], str]
    """Says which rule stands in the way, and what can be done instead."""
    guide: Callable[[Any], Guide]
    status: Callable[[Any], str]
    answers: Mapping[str, Callable[[Any, str | None], str]]
    """By a question's topic: (view, the player asked about or None) -> the answer."""
    secrets: Callable[[Any], tuple[str, ...]]
    """The one exception: given a seat's view, its secrets as lines for a peek. Empty where it has none."""
    passage: str
    """What a player reads aloud to have their voice learnt: about sixty words, with those of the game's moves.

    A voice is known best in the words that it was learnt from.
    """
