"""A grammar as states that say which word may come next, built only as far as speech leads into it."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from facilitator.grammar.phrases import Choices, FreeText, Grammar, Phrase
from facilitator.grammar.syntax import Either, Literal, Mark, Node, Repeat, Rule, Series, Slot
from facilitator.grammar.words import split

# A phrase that takes this mark has no subject of its own, and leans on the wake word or on the phrase before.
_LEANS = "subject"
# Beyond this, free text is not counted word by word; the exact parser has the last say.
_COUNTED = 8


class Term(NamedTuple):
    """One word of a phrase."""

    key: str
    written: str
    listed: bool = False
    """It fills a slot, and so bears on the meaning."""


class _Among:
    """The choices of a list that begin with the same words."""

    def __init__(self) -> None:
        self.terms: dict[str, Term] = {}
        self.after: dict[str, _Among] = {}
        self.whole = False


class _Free(NamedTuple):
    source: FreeText
    taken: int


class _End(NamedTuple):
    intent: str
    last: bool


_Step = Node | Term | _Among | _Free | _End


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
        self.ends: frozenset[str] = frozenset()
        """The intents of the phrases that may end here."""
        self.ends_last: frozenset[str] = frozenset()
        """And of those that count only at the end of the utterance."""
        self.after_term: dict[str, list[_Rest]] = {}
        self.among: list[tuple[_Among, _Rest]] = []
        self.free: list[tuple[_Free, _Rest]] = []
        self.following: dict[str, State] = {}


class Automaton:
    def __init__(self, grammar: Grammar) -> None:
        self._grammar = grammar
        self._rests: dict[tuple[object, _Rest | None], _Rest] = {}
        self._states: dict[tuple[frozenset[_Rest], bool], State] = {}
        self._starts: dict[tuple[bool, bool, bool], State] = {}

    def start(self, awake: bool, alone: bool, leaning: bool) -> State:
        """Where phrases begin: all of them once `awake`, and with `alone` the short answers too."""
        if (awake, alone, leaning) not in self._starts:
            phrases = (p for p in self._grammar.phrases if (awake or p.expected) and (alone or not p.alone))
            self._starts[awake, alone, leaning] = self._state(map(self._whole, phrases), leaning)
        return self._starts[awake, alone, leaning]

    def after(self, state: State, key: str) -> State:
        if key not in state.following:
            further = ((among.after[key], rest) for among, rest in state.among if key in among.after)
            # Whichever choice was made, the same state follows it.
            chosen = (self._then(among, rest) if among.terms else rest for among, rest in further)
            state.following[key] = self._state([*state.after_term.get(key, ()), *chosen])
        return state.following[key]

    def after_free_word(self, state: State, key: str, closes_sentence: bool) -> State:
        rests = []
        for (source, taken), rest in state.free:
            if taken or not source.starts_with or key in source.starts_with:
                if closes_sentence or not source.whole_sentences:
                    rests.append(rest)
                if taken + 1 < source.max_words and (source.whole_sentences or not closes_sentence):
                    rests.append(self._then(_Free(source, taken + 1 if source.max_words <= _COUNTED else 1), rest))
        return self._state(rests)

    def _whole(self, phrase: Phrase) -> _Rest:
        return self._then(phrase.node, self._then(_End(phrase.intent, phrase.alone or phrase.closing), None))

    def _then(self, step: _Step, rest: _Rest | None) -> _Rest:
        """The same remainder is always the same object, so that states can be told apart by identity."""
        if (found := self._rests.get((step, rest))) is None:
            found = self._rests[step, rest] = _Rest(step, rest)
        return found

    def _series(self, steps: Sequence[_Step], rest: _Rest) -> _Rest:
        for step in reversed(steps):
            rest = self._then(step, rest)
        return rest

    def _state(self, rests: Iterable[_Rest], leaning: bool = True) -> State:
        waiting = list(rests)[::-1]
        name = (frozenset(waiting), leaning)
        if name not in self._states:
            state = State()
            seen = set()
            while waiting:
                if (here := waiting.pop()) not in seen:
                    seen.add(here)
                    waiting += self._open(here, state, leaning)
            self._states[name] = state
        return self._states[name]

    def _open(self, here: _Rest, state: State, leaning: bool) -> list[_Rest]:
        """Notes a step that takes a word in the state, or else gives what the step unfolds into."""
        step, rest = here.step, here.rest
        if rest is None:
            assert isinstance(step, _End)
            if step.last:
                state.ends_last |= {step.intent}
            else:
                state.ends |= {step.intent}
        elif isinstance(step, Literal):
            if not (words := terms(step.written)):
                return [rest]
            _offer(state, words[0], self._series(words[1:], rest))
        elif isinstance(step, Either):
            return [self._then(option, rest) for option in reversed(step.options)]
        elif isinstance(step, Series):
            return [self._series(step.parts, rest)]
        elif isinstance(step, Rule):
            return [self._then(self._grammar.rules[step.name], rest)]
        elif isinstance(step, Mark):
            return [rest] if leaning or step.field != _LEANS else []
        elif isinstance(step, Term):
            _offer(state, step, rest)
        elif isinstance(step, Repeat):
            return [self._then(step.part, self._then(_again(step), rest))]
        elif isinstance(step, Slot):
            source = self._grammar.lists[step.source]
            return [self._then(_tree(source) if isinstance(source, Choices) else _Free(source, 0), rest)]
        elif isinstance(step, _Among):
            state.terms.update(step.terms)
            state.among.append((step, rest))
            return [rest] if step.whole else []
        else:
            state.free.append((step, rest))
        return []


def _offer(state: State, term: Term, rest: _Rest) -> None:
    state.terms.setdefault(term.key, term)
    state.after_term.setdefault(term.key, []).append(rest)


@lru_cache(maxsize=256)
def _tree(choices: Choices) -> _Among:
    root = _Among()
    for choice in choices.all:
        among = root
        for term in terms(choice.written):
            among.terms.setdefault(term.key, term._replace(listed=True))
            among = among.after.setdefault(term.key, _Among())
        among.whole = True
    return root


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
