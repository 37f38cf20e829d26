"""Finds the phrases that a transcript sounds like.

A beam search walks the transcript's sounds and the grammar together. A word of a phrase costs the sounds in which it
differs from its stretch, and a word that is left as talk costs a share of its length, so a phrase wins just where it
explains the sounds better than chance would.
"""

import math
import re
import threading
from collections.abc import Iterator
from functools import lru_cache
from operator import itemgetter
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist

from facilitator.language.grammar.automaton import State, Term, automaton
from facilitator.language.grammar.landmarks import Landmarks
from facilitator.language.grammar.phrases import Grammar
from facilitator.language.grammar.rewrite import DROPPED, Rewrite, Sounds, Step
from facilitator.language.grammar.sound import MARKS_PER_SOUND, marks, sound
from facilitator.language.grammar.words import JOINS

# Costs, in sounds. The first two are for each sound that is left as it was transcribed.
_TALK = 0.38
_TALK_WHEN_AWAKE = 0.62
# Free text fits anything, so it must save next to nothing: else a long sentence would pay for any opening.
_FREE_TEXT_SAVES = 0.02
_FREE_TEXT_WHEN_AWAKE = 0.08
_UNEXPECTED_PHRASE = 1.0
_PHRASE = 0.7
_WORD = 0.05
_RUNS_ON = 1.5
_SPLIT_WORD = 0.2
_DROPPED_HESITATION = 0.2
_HESITATIONS = frozenset({"uh", "um", "er", "erm", "ah", "hmm", "mm", "uhm"})
_CORRECTIONS = frozenset({"no", "know", "sorry", "wait", "actually"})
_GOES_ON = JOINS | {"to", "as", "by", "while", "with", "for", "because", "since", "please", "now", "too", "if"}

# A short answer may have this many other words on either side.
_BESIDE_ALONE = 2

_BEAM = 3.5
_BRANCHES = 60
_PATHS_PER_STATE = 3
_LONGEST_WORD = 14
_WORDINGS = 2
_MARGIN = 3.5
_LONG_SHOT = 1.5
_BEHIND_TALK = 3.0


class _Path(NamedTuple):
    cost: float
    state: State | None
    """None between phrases."""
    awake: bool
    said: int
    """A hash of its words."""
    meant: int
    """And of those that bear on its meaning."""
    phrases: int
    step: Step | None
    previous: Any


def nearest(grammar: Grammar, text: str, count: int = 12) -> list[Rewrite]:
    """Nearest first, and none for plain talk. The transcript itself is among them where it holds a phrase."""
    found: list[tuple[float, Rewrite]] = []
    for reading in _readings(text):
        heard = Sounds(reading)
        if heard.words:
            found += _Search(grammar, heard, count).run()
    found.sort(key=itemgetter(0))
    distinct: dict[str, Rewrite] = {}
    for cost, rewrite in found:
        if cost <= found[0][0] + _MARGIN and len(distinct) < count:
            distinct.setdefault(rewrite.text, rewrite)
    return list(distinct.values())


def _readings(text: str) -> list[str]:
    """Digits that were written together may have been said apart: "56" for "five, six"."""
    apart = re.sub(r"\b\d\d\b", lambda number: ", ".join(number.group()), text)
    return [text] if apart == text else [text, apart]


@lru_cache(maxsize=4096)
def _options(state: State) -> tuple[list[Term], NDArray[np.intp]]:
    return list(state.terms.values()), np.array([_number(key) for key in state.terms], np.intp)


_NUMBERS: dict[str, int] = {}
_MARKS: list[str] = []
_NUMBERING = threading.Lock()


def _number(key: str) -> int:
    """Grammars come and go with every move, but their words hardly change."""
    with _NUMBERING:
        if key not in _NUMBERS:
            _NUMBERS[key] = len(_MARKS)
            _MARKS.append(marks(sound(key)))
        return _NUMBERS[key]


class _Search:
    def __init__(self, grammar: Grammar, heard: Sounds, count: int) -> None:
        self.heard = heard
        self.found = Landmarks(grammar, heard)
        self.automaton = automaton(grammar)
        self.phrases = grammar.phrases
        self.count = count
        awake = grammar.awake or self.found.last_word < len(heard.words)
        self.called_at = 0 if awake else self.found.called_at
        places = np.arange(len(heard.all) + 1)
        self.talk = _TALK * places + (_TALK_WHEN_AWAKE - _TALK) * np.maximum(0, places - self.called_at)
        """The cost of leaving all the sounds before a place as talk."""
        self.between = (0.0, 0)
        """The cost and the place of the latest best path between phrases."""
        self.paths: list[list[_Path]] = [[] for _ in range(len(heard.all) + 1)]
        self.cheapest = [math.inf] * len(self.paths)
        self.split_cost = np.array([0 if at in heard.word_at else _SPLIT_WORD for at in range(len(self.paths))])
        self.paths[0].append(_Path(0, None, awake, 0, 0, 0, None, None))

    def run(self) -> list[tuple[float, Rewrite]]:
        for place in range(len(self.paths) - 1):
            if self.paths[place]:
                self._leave(place)
        ended = [path for path in self._arrive(len(self.heard.all)) if path.state is None]
        as_talk = float(self.talk[-1])
        return [
            (path.cost - as_talk, self._rewrite(path))
            for path in ended
            if path.phrases and path.cost < as_talk + _LONG_SHOT
        ]

    def _rewrite(self, path: _Path) -> Rewrite:
        steps = []
        while path.step:
            steps.append(path.step)
            path = path.previous
        return Rewrite(self.heard, self.automaton, tuple(reversed(steps)))

    def _arrive(self, place: int) -> list[_Path]:
        """The best paths to this place, with those whose phrase may end here also as ended."""
        paths = self.paths[place]
        if (index := self.heard.word_at.get(place)) is not None:
            last = index >= self.found.last_word - _BESIDE_ALONE
            paths += [
                path._replace(state=None, meant=hash((path.meant, intents)))
                for path in paths
                if path.state and (intents := path.state.ends or (last and path.state.ends_last))
            ]
        paths.sort(key=itemgetter(0))
        kept: list[_Path] = []
        alike: dict[tuple[State | None, bool], dict[int, int]] = {}
        for path in paths:
            if path.state and path.cost > paths[0].cost + _BEAM:
                continue
            others = alike.setdefault((path.state, path.awake), {})
            room = self.count + 1 if path.state is None else _PATHS_PER_STATE
            near = path.cost <= paths[0].cost + _BEAM or len(others) < 2
            new = near and len(others) < room and path.said not in others
            if new and list(others.values()).count(path.meant) < _WORDINGS:
                others[path.said] = path.meant
                kept.append(path)
        return kept

    def _leave(self, place: int) -> None:
        paths = self._arrive(place)
        index = self.heard.word_at.get(place)
        within = [(path, path.state, path.cost) for path in paths if path.state]
        for rank, path in enumerate(path for path in paths if path.state is None):
            if not rank:
                self.between = (path.cost, place)
            self._wake(path, place)
            if index is not None:
                self._talk(path, index)
            if rank < _PATHS_PER_STATE or not path.phrases:
                within += [(path, start, path.cost + cost) for start, cost in self._starts(path, index)]
        # A word that left no sound in the transcript leads back to this same place, but only once.
        self.paths[place] = []
        self._match(place, within, shortest=0)
        unheard = [(path, path.state, path.cost) for path in self.paths[place] if path.state]
        self._match(place, unheard, shortest=1)
        if index is not None:
            for path, state, cost in within + unheard:
                if state.free:
                    key, closes = self.heard.words[index].key, self.heard.closes_sentence(index)
                    after = self.automaton.after_free_word(state, key, closes)
                    self._keep(
                        path._replace(cost=cost),
                        index,
                        state,
                        after,
                        _TALK - _FREE_TEXT_SAVES + _FREE_TEXT_WHEN_AWAKE * path.awake,
                    )
                if path.state:
                    self._drop(path, index)
                    self._correct(path, index)

    def _as_talk(self, place: int) -> float:
        return self.between[0] + float(self.talk[place] - self.talk[self.between[1]])

    def _starts(self, path: _Path, index: int | None) -> Iterator[tuple[State, float]]:
        """Phrases begin where a clause does, or straight after the wake word or another phrase."""
        last = path
        while last.step and not (last.step.term or last.step.state) and last.step.start in self.found.fillers:
            last = last.previous
        leaning = bool(last.step and (last.step.term or last.step.state))
        if not (
            leaning or index in self.found.clause_starts or (index and self.heard.edges[index] in self.found.joins)
        ):
            return
        alone = path.phrases <= path.awake and (index or 0) <= self.found.first_word + _BESIDE_ALONE
        leaning = leaning or (path.awake and not path.phrases)
        yield self.automaton.start(self.phrases, False, alone, leaning), _PHRASE
        if path.awake or leaning:
            yield (
                self.automaton.start(self.phrases, True, alone, leaning),
                _PHRASE + _UNEXPECTED_PHRASE / (1 + path.awake),
            )

    def _talk(self, path: _Path, index: int) -> None:
        after_phrase = bool(path.step and path.step.state)
        runs_on = after_phrase and not self.heard.words[index - 1].pause and self.heard.words[index].key not in _GOES_ON
        # Once the command has been given, narration is as likely as ever.
        rate = _TALK if path.phrases > path.awake or self.heard.edges[index] < self.called_at else _TALK_WHEN_AWAKE
        self._keep(path._replace(cost=path.cost + _RUNS_ON) if runs_on else path, index, None, None, rate)
        if path.step and path.step.term and path.step.term is not DROPPED and (runs_on or not after_phrase):
            self._drop(path, index)

    def _keep(self, path: _Path, index: int, state: State | None, after: State | None, rate: float) -> None:
        start, end = self.heard.edges[index : index + 2]
        step = Step(start, end, None, state, opens := bool(state and not path.state))
        said, meant = hash((path.said, self.heard.words[index].key)), hash((path.meant, bool(state), start))
        cost = path.cost + rate * (end - start)
        self.paths[end].append(_Path(cost, after, path.awake, said, meant, path.phrases + opens, step, path))

    def _drop(self, path: _Path, index: int) -> None:
        start, end = self.heard.edges[index : index + 2]
        hesitation = self.heard.words[index].key in _HESITATIONS
        cost = _DROPPED_HESITATION if hesitation else self.heard.distance("", start, end)
        step = Step(start, end, DROPPED, path.state)
        self.paths[end].append(path._replace(cost=path.cost + cost, step=step, previous=path))

    def _correct(self, path: _Path, index: int) -> None:
        """'Two, no, three points': the phrase goes on from where it stood a word or two ago."""
        key = self.heard.words[index].key
        if key not in _CORRECTIONS or index + 1 == len(self.heard.words):
            return
        start, end = self.heard.edges[index : index + 2]
        step, said, earlier = Step(start, end, None, None, pause=True), hash((path.said, key)), path
        for _ in range(2):
            if not (earlier.step and earlier.step.term and earlier.step.term.listed):
                break
            back = path._replace(
                cost=path.cost + _PHRASE, state=earlier.step.state, said=said, step=step, previous=path
            )
            self.paths[end].append(back)
            earlier = earlier.previous

    def _wake(self, path: _Path, place: int) -> None:
        for end, cost in self.found.wakes.get(place, ()):
            last = path
            for at, term in enumerate(self.found.wake):
                step = Step(end if at else place, end, term, None)
                said = hash((last.said, term.key))
                last = _Path(path.cost + cost, None, True, said, path.meant + 1, path.phrases + 1, step, last)
            self.paths[end].append(last)

    def _match(self, place: int, paths: list[tuple[_Path, State, float]], shortest: int) -> None:
        """Tries every word that may come next on every stretch from here, and follows the best."""
        options = [_options(state) for _, state, _ in paths]
        sizes = [len(numbers) for _, numbers in options]
        if not any(sizes):
            return
        ends = range(place + shortest, min(place + _LONGEST_WORD, len(self.heard.all)) + 1)
        numbers, rows = np.unique(np.concatenate([numbers for _, numbers in options]), return_inverse=True)
        stretches = [marks(self.heard.all[place:end]) for end in ends]
        distances = cdist([_MARKS[number] for number in numbers.tolist()], stretches, scorer=Levenshtein.distance)
        costs = distances / MARKS_PER_SOUND + (self.split_cost[ends.start : ends.stop] + _WORD)
        costs = costs[rows] + np.repeat([cost for _, _, cost in paths], sizes)[:, None]
        # Longer stretches cost more and explain more, so they are compared by what they save.
        ranks = (costs - (self.talk[ends.start : ends.stop] - self.talk[place])).ravel()
        # A short word saves little even when it is exact, and must not be crowded out by long near misses.
        urgency = ranks - _BEAM * (distances[rows] == 0).ravel()
        best = np.argpartition(urgency, _BRANCHES)[:_BRANCHES] if len(ranks) > _BRANCHES else np.arange(len(ranks))
        # Nothing is followed that is already far worse than leaving its stretch as talk would be.
        best = best[ranks[best] < min(ranks[best].min() + _BEAM, self._as_talk(place) + _BEHIND_TALK)]
        firsts = np.cumsum([0, *sizes])
        row, column = np.divmod(best, len(ends))
        owners = np.repeat(np.arange(len(sizes)), sizes)[row]
        chosen = zip(owners.tolist(), (row - firsts[owners]).tolist(), column.tolist(), strict=True)
        for (owner, option, length), cost in zip(chosen, costs.ravel()[best].tolist(), strict=True):
            # It would be dropped on arriving, and building its state is the costly part.
            if length + shortest and cost > self.cheapest[ends[length]] + _BEAM:
                continue
            self.cheapest[ends[length]] = min(cost, self.cheapest[ends[length]])
            path, state, _ = paths[owner]
            term, opens = options[owner][0][option], path.state is None
            resumes = not opens and path.step is not None and path.step.state is None
            step = Step(
                place, ends[length], term, state, opens or resumes, resumes or (opens and place in self.found.joins)
            )
            after = self.automaton.after(state, term.key)
            said = hash((path.said, term.key))
            meant = hash((path.meant, term.key)) if term.listed else path.meant
            self.paths[step.end].append(_Path(cost, after, path.awake, said, meant, path.phrases + opens, step, path))
