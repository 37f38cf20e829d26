"""All that the session knows at one moment, as a frozen value. Any thread may read one."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal, NamedTuple

from facilitator.advice.shapes import Advice, Kind
from facilitator.core.game import Command, Refusal, View
from facilitator.core.history import History, Move, Position
from facilitator.language.dialogue.meanings import Attempt, Context, Moves, Request, Situation, When
from facilitator.language.dialogue.understanding import Understanding
from facilitator.session.playable import PlayableGames
from facilitator.session.privacy import Privacy, Span
from facilitator.session.reply import Reply
from facilitator.session.storage.preferences import Preferences
from facilitator.session.storage.transcript import Advised
from facilitator.utterance import Utterance


@dataclass(frozen=True)
class Standing:
    """Where the game stands, with as much of its history as one utterance can reach."""

    seed: int
    position: Position
    previous: Position
    last: Move | None
    undone: Move | None
    """What a redo would make again."""
    draws_seen: int

    @classmethod
    def of(cls, history: History, seed: int) -> "Standing":
        last, undone = (moves[-1] if moves else None for moves in (history.moves, history.undone))
        return cls(seed, history.position, history.previous, last, undone, history.draws_seen)

    @cached_property
    def view(self) -> View | None:
        return self.position.view()

    def start(self, replaces_last: bool) -> Position:
        return self.previous if replaces_last else self.position

    def decide(self, commands: Sequence[Command], replaces_last: bool = False) -> Move | Refusal:
        return self.start(replaces_last).decide(commands, self.seed)

    def foresee(self, commands: Sequence[Command], replaces_last: bool) -> View | None:
        move = self.decide(commands, replaces_last)
        return None if isinstance(move, Refusal) else self.start(replaces_last).after(move).view()

    def after(self, move: Move, replaces_last: bool) -> "Standing":
        start = self.start(replaces_last)
        return Standing(self.seed, start.after(move), start, move, None, max(self.draws_seen, move.draws))


class Overtaken(NamedTuple):
    """The last spoken move, where the game stood after it, and the moves that phones have made since."""

    attempt: Attempt
    game: Standing
    since: tuple[tuple[Command, ...], ...]


class OwnLine(NamedTuple):
    """A line that held a player's own words, and so one that an X card can mean. The words are not here."""

    start_s: float
    id: int
    stored: bool = True
    runs_on: bool = False
    """It finishes the sentence of the line before, from which only a pause divides it."""


@dataclass(frozen=True)
class Card:
    """An X card that waits for speech from before it to be recognised."""

    at_s: float
    repeats_s: float | None = None
    """For a tap: the time of the tap before, while nothing is known to have been said between them."""


@dataclass(frozen=True)
class Doubt:
    """Requests for care that may have been the story's own words, until the table says which."""

    question: str
    asked: When
    spoken: Span
    requests: tuple[Request, ...]
    otherwise: Moves | None
    """What the line does if they were."""


@dataclass(frozen=True)
class Welcome:
    step: Literal["microphone", "consent", "tone"] | None = None
    voices: tuple[str, ...] | None = None
    """Whose voices are known. None where there is nothing to hear them with."""
    to_learn: tuple[str, ...] = ()


class Explained(NamedTuple):
    utterance: Utterance
    understood: Understanding
    reply: Reply


@dataclass(frozen=True)
class Evening:
    games: PlayableGames
    game: Standing
    preferences: Preferences = field(default_factory=Preferences)
    line: int = 0
    """The id of the latest utterance, tap or move from a phone."""
    spoken: Span = field(default=Span(0.0, 0.0))
    """When that was."""
    now_s: float = 0.0
    """The furthest that any of them has reached. Speech that is recognised late lies before it."""
    context: Context = field(default_factory=Context)
    overtaken: Overtaken | None = None
    welcome: Welcome = field(default_factory=Welcome)

    privacy: Privacy = field(default_factory=Privacy)
    own_lines: tuple[OwnLine, ...] = ()
    """In the order spoken."""
    open_sentence: tuple[str | None, float, float] | None = None
    """The speaker, start and end of narration that stopped in mid-sentence."""
    unheard_s: tuple[float, ...] = ()
    """When each stretch of speech began that is still to be recognised."""
    cards: tuple[Card, ...] = ()
    tapped_s: float | None = None
    """When a phone's X card was last tapped, if nothing has been said since."""
    doubt: Doubt | None = None

    shown: Advised | None = None
    """The latest suggestions."""
    asked_for: tuple[Kind, str | None, str | None] = ("any", None, None)
    """The kind, player and focus that "something else" asks for again."""
    model_asked: When | None = None
    """When a question was last put on the language model's word."""
    last_said: str = ""
    taught: frozenset[str] = frozenset()
    """The names of the tips that the table has been told."""
    tip: str = ""
    """The words of the latest."""
    explained: Explained | None = None
    """What "why?" is about."""

    glosses: bool = True
    """False in a replay, where each line has the gloss that was stored with it."""
    can_peek: bool = False
    """There is a console, on which a secret leaves no trace."""
    has_phones: bool = False
    keeps_audio: bool = False
    peeking: str | None = None
    showing_phones: bool = False
    ended: bool = False

    def but(self, **changes: Any) -> "Evening":
        return replace(self, **changes)

    @property
    def view(self) -> View | None:
        return self.game.view

    @property
    def now(self) -> When:
        return When(self.line, self.now_s)

    @property
    def on_offer(self) -> Advice | None:
        """The suggestions on the screen, for as long as their scene lasts."""
        current = self.shown and self.view and self.shown.advice.scene_number == self.view.scene_number
        return self.shown.advice if self.shown and current else None

    @property
    def correctable(self) -> Overtaken | None:
        """Where a correction means a move that is no longer the last."""
        return self.overtaken if self.overtaken and self.overtaken.attempt is self.context.last else None

    def foresee(self, commands: Sequence[Command], replaces_last: bool) -> View | None:
        game = self.correctable.game if replaces_last and self.correctable else self.game
        return game.foresee(commands, replaces_last)

    def without_echoes(self) -> "Evening":
        """Without anything that could repeat, or make a move of, what has been said so far."""
        return self.but(context=Context(), doubt=None, explained=None, last_said="", shown=None, open_sentence=None)

    def situation(self, at_s: float, also_expected: frozenset[str]) -> Situation:
        """For the next line."""
        now, prefer = When(self.line + 1, at_s), self.preferences
        return Situation(
            self.view,
            self.games,
            self.foresee,
            self.context.at(now),
            now,
            prefer.sounds,
            prefer.wake_word,
            also_expected,
            self.glosses,
        )
