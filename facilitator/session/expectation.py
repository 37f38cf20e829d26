"""Reads an utterance against one moment of the evening. Hearing is handed this, and never the session."""

from dataclasses import dataclass, replace
from functools import cached_property

from facilitator.core.history import Move
from facilitator.language.dialogue import answers, clarity
from facilitator.language.dialogue.meanings import Moves, Situation
from facilitator.language.dialogue.patience import patience_s
from facilitator.language.dialogue.understanding import Understanding, grammar_of, understand
from facilitator.language.grammar.phrases import Grammar
from facilitator.language.reading.primer import primed
from facilitator.language.reading.reader import read
from facilitator.session import welcome
from facilitator.session.evening import Evening
from facilitator.session.privacy import Span
from facilitator.text import clean
from facilitator.utterance import Utterance

MAX_LINE_CHARS = 10_000


def situation(evening: Evening, at_s: float) -> Situation:
    return evening.situation(at_s, _needs_no_wake_word(evening))


def _needs_no_wake_word(evening: Evening) -> frozenset[str]:
    expected = set(welcome.expected(evening))
    expected |= {"take"} if evening.on_offer else set()
    expected |= {"hide"} if evening.peeking or evening.showing_phones else set()
    expected |= {"yes", "no"} if evening.doubt else set()
    expected |= {"on_record"} if evening.privacy.private else set()
    return frozenset(expected)


def _understood(utterance: Utterance, situation: Situation) -> Understanding:
    """The learned reader has no say in a line that holds a phrase which it was never taught."""
    understood, dialect = understand(utterance, situation), situation.dialect
    if not (dialect and understood.gloss and understood.gloss.guesses):
        return understood
    exact = read(grammar_of(situation), understood.words)
    if not (exact.complete and any(dialect.untaught(intent, situation.view) for intent in exact.intents)):
        return understood
    return understand(utterance.but(gloss=None), replace(situation, glosses=False))


@dataclass(frozen=True)
class Taken:
    """An utterance, when it was spoken, and what it was taken to mean."""

    utterance: Utterance
    spoken: Span
    understood: Understanding
    against: Evening

    @classmethod
    def of(cls, utterance: Utterance, spoken: Span, evening: Evening) -> "Taken":
        utterance = utterance.but(text=clean(utterance.text))
        # One that is too long will be refused, and reading it could take a long time.
        readable = utterance if len(utterance.text) <= MAX_LINE_CHARS else Utterance(text="")
        return cls(utterance, spoken, _understood(readable, situation(evening, spoken.start_s)), evening)

    def for_now(self, evening: Evening) -> "Taken":
        """It is read again only if something that it could turn on has moved meanwhile."""
        then = self.against
        same = then.line == evening.line and then.game.position is evening.game.position
        if same and then.context is evening.context and _needs_no_wake_word(then) == _needs_no_wake_word(evening):
            return self
        return Taken.of(self.utterance, self.spoken, evening)

    @cached_property
    def unclear(self) -> bool:
        now = situation(self.against, self.spoken.start_s)
        # A move that the rules refuse has often been misheard.
        unclear = clarity.is_unclear(self.understood, self.utterance, now) or self._is_refused
        return unclear and not self.against.welcome.to_learn

    @property
    def _is_refused(self) -> bool:
        return isinstance(self.understood.meaning, Moves) and self._move is None

    @cached_property
    def _move(self) -> Move | None:
        meaning = self.understood.meaning
        if not isinstance(meaning, Moves):
            return None
        move = self.against.game.decide(meaning.commands, meaning.attempt.replaces_last)
        return move if isinstance(move, Move) else None

    @property
    def move(self) -> object:
        return None if self.against.welcome.to_learn else clarity.whole_move(self.understood)

    @cached_property
    def patience_s(self) -> float:
        weighty = self._move is not None and any(event.weighty for event in self._move.events)
        return patience_s(self.understood, refused=self._is_refused, weighty=weighty)


@dataclass(frozen=True)
class Expectation:
    evening: Evening
    zero_s: float
    """Where on the session's clock hearing's own clock starts."""

    @cached_property
    def grammar(self) -> Grammar:
        now = situation(self.evening, self.evening.now_s)
        return answers.after_question(primed(grammar_of(now), now.view, now.games), now.context.question)

    @property
    def in_order(self) -> bool:
        """Speech that overtook a "back on the record" would be dropped as private."""
        return self.evening.privacy.private

    @property
    def awaited(self) -> str | None:
        view = self.evening.view
        players = {player for each in view.awaited if each.needed for player in each.players} if view else set()
        return players.pop() if len(players) == 1 else None

    def read(self, utterance: Utterance, origin_s: float = 0.0) -> Taken:
        start_s, end_s = (self.zero_s + origin_s + (each or 0.0) for each in (utterance.start_s, utterance.end_s))
        return Taken.of(utterance, Span(round(start_s, 3), round(end_s, 3)), self.evening)
