"""What a game must be able to put into words. All of it is given the table's view, and so holds no secret."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from facilitator.core.game import Refusal, View
from facilitator.frozen import Frozen
from facilitator.text import capitalised


class Hint(Frozen):
    """Something to say, in two manners. Neither holds the wake word."""

    plain: str
    """In the manual's words: 'I go first'."""
    spoken: str
    """As a player would put it: 'I'll go first'."""
    needs_wake_word: bool


def unaddressed(plain: str, spoken: str = "") -> Hint:
    return Hint(plain=plain, spoken=spoken or plain, needs_wake_word=False)


def addressed(plain: str, spoken: str = "") -> Hint:
    return Hint(plain=plain, spoken=spoken or plain, needs_wake_word=True)


@dataclass(frozen=True)
class Subject:
    """The words with which a hint speaks of whoever moves."""

    name: str = "I"
    will: str = "I'll"
    am: str = "I'm"
    my: str = "my"

    @classmethod
    def of(cls, player: str, move: str, view: View) -> "Subject":
        """By name where several could make the move: with no voices known, "I" would only bring a question."""
        entries = [each for each in view.awaited if each.move == move]
        movers = {name for each in [each for each in entries if each.needed] or entries for name in each.players}
        return cls() if movers == {player} else cls.named(player)

    @classmethod
    def named(cls, player: str) -> "Subject":
        return cls(player, f"{player} will", f"{player} is", f"{player}'s")


class Guide(Frozen):
    """What the table does next, for people who have read no rulebook."""

    step: str
    """A name for this kind of step, by which the console knows that the table has done it before."""
    who: tuple[str, ...]
    """The players who are awaited; empty when anyone may speak. A hint that says "I" is for the first of them."""
    task: str
    """One short sentence: 'Eric: frame the next scene.'"""
    why: str
    """One or two more, for the first times: what happens now in the story, and why it matters."""
    why_needed: bool = False
    """The `why` is no explanation that can be spared: it is what to read out, or what is being agreed to."""
    say: tuple[str, ...]
    """Legal things to say right now, in the manual's words, the one that moves the game on first."""
    also: tuple[str, ...] = ()
    """Rarer things that can be said, for "what can I say?"."""
    hints: tuple[Hint, ...] = ()
    """How to show those sayings. One that has no hint is shown as it stands, after the wake word."""

    def hint(self, saying: str) -> Hint:
        return next((hint for hint in self.hints if hint.plain == saying), None) or addressed(saying)

    def shown(self, saying: str, wake_word: str) -> str:
        """All that a player has to say."""
        hint = self.hint(saying)
        return f"{wake_word}, {hint.spoken}" if hint.needs_wake_word else capitalised(hint.spoken)


def hinted(
    *, step: str, who: tuple[str, ...], task: str, why: str, say: Iterable[Hint], also: Iterable[Hint] = ()
) -> Guide:
    """A guide that offers each saying once."""
    first = {hint.plain: hint for hint in say}
    rest = {hint.plain: hint for hint in also if hint.plain not in first}
    hints = (*first.values(), *rest.values())
    return Guide(step=step, who=who, task=task, why=why, say=tuple(first), also=tuple(rest), hints=hints)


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
    secret_aloud: Callable[[Any], str] = lambda view: ""
    """What to do instead, for a player who has said a secret to the facilitator."""
    remark: Callable[[Any], str] = lambda view: ""
    """Of how things stand, where no one event tells it. It is said after the move that makes it so."""
