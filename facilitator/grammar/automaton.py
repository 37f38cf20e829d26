"""A grammar as states that say which word may come next, built only as far as speech leads into it."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from facilitator.grammar.phrases import Choices, FreeText, Grammar, Phrase
from facilitator.grammar.syntax import Either, Literal, Mark, Node, Repeat, Rule, Series, Slot
from facilitator.grammar.words import split


class Term(NamedTuple):
    """One word of a phrase."""

    key: str
    written: str


@dataclass(frozen=True, slots=True)
class _Free:
    """Free text that has this many more words to spare."""

    spare: int
    whole_sentences: bool


@dataclass(frozen=True, slots=True)
class _End:
    alone: bool


_Step = Node | Term | _Free | _End
# Beyond this, free text is not counted word by word; the exact parser has the last say.
_COUNTED = 8


class _Rest:
    """What remains of a phrase: one step, and then the rest."""

    __slots__ = ("rest", "step")

    def __init__(self, step: _Step, rest: "_Rest | None") -> None:
        self.step = step
        self.rest = rest


class State:
    def __init__(self) -> None:
        self.terms: dict[str, Term] = {}
        """The words that may come next, by key."""
        self.ends = False
        """A phrase may end here."""
        self.ends_alone = False
        """One that counts only as the whole utterance may."""
        self.after_term: dict[str, list[_Rest]] = {}
        self.free: list[_Rest] = []
        self.following: dict[str | bool, State] = {}


class Automaton:
    def __init__(self, grammar: Grammar) -> None:
        self._grammar = grammar
        self._rests: dict[tuple[object, _Rest | None], _Rest] = {}
        self._states: dict[frozenset[_Rest], State] = {}
        self._starts: dict[tuple[bool, bool], State] = {}

    def start(self, awake: bool, alone: bool) -> State:
        """Where phrases begin: all of them once `awake`, and with `alone` the short answers too."""
        if (awake, alone) not in self._starts:
            phrases = (p for p in self._grammar.phrases if (awake or p.expected) and (alone or not p.alone))
            self._starts[awake, alone] = self._state(map(self._whole, phrases))
        return self._starts[awake, alone]

    def after(self, state: State, key: str) -> State:
        if key not in state.following:
            state.following[key] = self._state(state.after_term.get(key, ()))
        return state.following[key]

    def after_free_word(self, state: State, closes_sentence: bool) -> State:
        if closes_sentence not in state.following:
            rests = []
            for here in state.free:
                free = here.step
                assert isinstance(free, _Free) and here.rest
                if closes_sentence or not free.whole_sentences:
                    rests.append(here.rest)
                if free.spare > 1:
                    spare = free.spare if free.spare > _COUNTED else free.spare - 1
                    rests.append(self._then(_Free(spare, free.whole_sentences), here.rest))
            state.following[closes_sentence] = self._state(rests)
        return state.following[closes_sentence]

    def _whole(self, phrase: Phrase) -> _Rest:
        return self._then(phrase.node, self._then(_End(phrase.alone), None))

    def _then(self, step: _Step, rest: _Rest | None) -> _Rest:
        """The same remainder is always the same object, so that states can be told apart by identity."""
        if (found := self._rests.get((step, rest))) is None:
            found = self._rests[step, rest] = _Rest(step, rest)
        return found

    def _series(self, steps: Iterable[_Step], rest: _Rest) -> _Rest:
        for step in reversed(tuple(steps)):
            rest = self._then(step, rest)
        return rest

    def _state(self, rests: Iterable[_Rest]) -> State:
        waiting = list(rests)
        name = frozenset(waiting)
        if name not in self._states:
            state = self._states[name] = State()
            seen = set()
            waiting.reverse()
            while waiting:
                if (here := waiting.pop()) not in seen:
                    seen.add(here)
                    waiting += self._open(here, state)
        return self._states[name]

    def _open(self, here: _Rest, state: State) -> list[_Rest]:
        """Notes a step that takes a word in the state, or else gives what the step unfolds into."""
        step, rest = here.step, here.rest
        if rest is None:
            assert isinstance(step, _End)
            state.ends, state.ends_alone = state.ends or not step.alone, state.ends_alone or step.alone
        elif isinstance(step, Term):
            state.terms.setdefault(step.key, step)
            state.after_term.setdefault(step.key, []).append(rest)
        elif isinstance(step, Literal):
            return [self._series(terms(step.written), rest)]
        elif isinstance(step, Either):
            return [self._then(option, rest) for option in reversed(step.options)]
        elif isinstance(step, Series):
            return [self._series(step.parts, rest)]
        elif isinstance(step, Rule):
            return [self._then(self._grammar.rules[step.name], rest)]
        elif isinstance(step, Mark):
            return [rest]
        elif isinstance(step, Repeat):
            return [self._then(step.part, self._then(_again(step), rest))]
        elif isinstance(step, Slot):
            source = self._grammar.lists[step.source]
            if isinstance(source, Choices):
                return [self._series(terms(choice.written), rest) for choice in source.all]
            return [self._then(_Free(source.max_words, source.whole_sentences), rest)]
        else:
            state.free.append(here)
        return []


@lru_cache(maxsize=1024)
def _again(repeat: Repeat) -> Either:
    return Either((repeat, Series(())))


@lru_cache(maxsize=8192)
def terms(written: str) -> tuple[Term, ...]:
    """Words that were written as one ("I'm", "21") are written apart."""
    words = split(written)
    starts = [word.start for word in words]
    return tuple(
        Term(word.key, written[word.start : word.end] if starts.count(word.start) == 1 else _apart(word.key))
        for word in words
    )


def _apart(key: str) -> str:
    return "I" if key == "i" else key


def automaton(grammar: Grammar) -> Automaton:
    """A grammar is made anew for each utterance, mostly of the same parts, and its states are worth keeping."""
    return _automaton(grammar.phrases, tuple(grammar.rules.items()), tuple(grammar.lists.items()))


@lru_cache(maxsize=4)
def _automaton(
    phrases: tuple[Phrase, ...], rules: tuple[tuple[str, Node], ...], lists: tuple[tuple[str, Choices | FreeText], ...]
) -> Automaton:
    return Automaton(Grammar(phrases, dict(rules), dict(lists)))
