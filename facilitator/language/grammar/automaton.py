"""A grammar as states that say which word may come next, built only as far as speech leads into it."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from facilitator.language.grammar.phrases import Choices, FreeText, Grammar, Phrase
from facilitator.language.grammar.syntax import Either, Literal, Mark, Node, Repeat, Rule, Series, Slot
from facilitator.language.grammar.words import split

# A phrase that takes this mark has no subject of its own, and leans on the wake word or on the phrase before.
_LEANS = "subject"
# Beyond this, free text is not counted word by word; the exact parser has the last say.
_COUNTED = 8
# An evening's talk would lead ever further into the grammar, so it is begun afresh at this size.
_MAX_STATES = 6000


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

    __slots__ = ("next_steps", "rest", "step")

    def __init__(self, step: _Step, rest: "_Rest | None") -> None:
        self.step = step
        self.rest = rest
        self.next_steps: dict[bool, list[_Next]] = {}


_Next = tuple[Term | _Among | _Free | _End, _Rest]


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

    def add(self, step: Term | _Among | _Free | _End, rest: _Rest) -> None:
        if isinstance(step, Term):
            self.terms.setdefault(step.key, step)
            self.after_term.setdefault(step.key, []).append(rest)
        elif isinstance(step, _Among):
            self.terms.update(step.terms)
            self.among.append((step, rest))
        elif isinstance(step, _Free):
            self.free.append((step, rest))
        elif step.last:
            self.ends_last |= {step.intent}
        else:
            self.ends |= {step.intent}


class Automaton:
    def __init__(self, rules: Mapping[str, Node], lists: Mapping[str, Choices | FreeText]) -> None:
        self._rules = rules
        self._lists = lists
        self._rests: dict[tuple[object, _Rest | None], _Rest] = {}
        self._states: dict[tuple[frozenset[_Rest], bool], State] = {}
        self._starts: dict[tuple[tuple[Phrase, ...], bool, bool, bool], State] = {}

    @property
    def size(self) -> int:
        return len(self._states)

    def start(self, phrases: tuple[Phrase, ...], awake: bool, alone: bool, leaning: bool) -> State:
        """Where phrases begin: all of them once `awake`, and with `alone` the short answers too."""
        if (key := (phrases, awake, alone, leaning)) not in self._starts:
            wanted = (p for p in phrases if (awake or p.expected) and (alone or not p.alone))
            self._starts[key] = self._state(map(self._whole, wanted), leaning)
        return self._starts[key]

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
        firsts = list(rests)
        name = (frozenset(firsts), leaning)
        if name not in self._states:
            state = State()
            for step, rest in dict.fromkeys(step for first in firsts for step in self._next_steps(first, leaning)):
                state.add(step, rest)
            self._states[name] = state
        return self._states[name]

    def _next_steps(self, first: _Rest, leaning: bool) -> list[_Next]:
        """What can come first in it, of the steps that take a word or end the phrase."""
        if (found := first.next_steps.get(leaning)) is None:
            found, waiting, seen = [], [first], set()
            while waiting:
                if (here := waiting.pop()) not in seen:
                    seen.add(here)
                    if isinstance(here.step, Term | _Among | _Free | _End):
                        found.append((here.step, here.rest or here))
                    waiting += self._unfolded(here.step, here.rest, leaning) if here.rest else ()
            first.next_steps[leaning] = found
        return found

    def _unfolded(self, step: _Step, rest: _Rest, leaning: bool) -> list[_Rest]:
        if isinstance(step, Literal):
            return [self._series(terms(step.written), rest)]
        if isinstance(step, Either):
            return [self._then(option, rest) for option in reversed(step.options)]
        if isinstance(step, Series):
            return [self._series(step.parts, rest)]
        if isinstance(step, Rule):
            return [self._then(self._rules[step.name], rest)]
        if isinstance(step, Mark):
            return [rest] if leaning or step.field != _LEANS else []
        if isinstance(step, Repeat):
            return [self._then(step.part, self._then(_again(step), rest))]
        if isinstance(step, Slot):
            source = self._lists[step.source]
            return [self._then(_tree(source) if isinstance(source, Choices) else _Free(source, 0), rest)]
        return [rest] if isinstance(step, _Among) and step.whole else []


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
    """Each move changes which phrases are expected, but seldom their rules or lists, so the states are kept."""
    parts = tuple(grammar.rules.items()), tuple(grammar.lists.items())
    if _automaton(*parts).size > _MAX_STATES:
        _automaton.cache_clear()
    return _automaton(*parts)


def prepare(grammar: Grammar) -> None:
    """Builds the states within a word of the start, which are the largest, before anybody waits for them."""
    machine = automaton(grammar)
    for awake, alone, leaning in product((True, False), repeat=3):
        start = machine.start(grammar.phrases, awake, alone, leaning)
        for key in start.terms:
            machine.after(start, key)
        for closes_sentence in (True, False):
            machine.after_free_word(start, "", closes_sentence)


@lru_cache(maxsize=2)
def _automaton(rules: tuple[tuple[str, Node], ...], lists: tuple[tuple[str, Choices | FreeText], ...]) -> Automaton:
    return Automaton(dict(rules), dict(lists))
