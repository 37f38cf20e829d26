"""A transcript with some of its words replaced by those of phrases, and the rivals that differ from it by a word."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise, takewhile
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from facilitator.language.grammar.automaton import Automaton, State, Term
from facilitator.language.grammar.sound import MARKS_PER_SOUND, apart, marks, sound
from facilitator.language.grammar.words import SMALL_NUMBERS, ends_sentence, split

# Hundreds of words can open a phrase, so only those that sound near are tried.
_FURTHEST = 1.4
CONTRACTED = {("i", "will"): "'ll", ("i", "am"): "'m", ("i", "would"): "'d", ("i", "have"): "'ve"}


class Sounds:
    """A transcript as one run of sounds. A place is a number of sounds from its start."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.words = split(text)
        each = [sound(word.key) for word in self.words]
        self.all = "".join(each)
        self.edges = [0, *accumulate(map(len, each))]
        """The place where each word begins, and then the end."""
        self.word_at = {place: index for index, place in enumerate(self.edges)}

    def distance(self, key: str, start: int, end: int) -> float:
        """About how many sounds differ between a word and this stretch."""
        return Levenshtein.distance(marks(sound(key)) if key else "", marks(self.all[start:end])) / MARKS_PER_SOUND

    def closes_sentence(self, index: int) -> bool:
        return ends_sentence(self.words, index)


class Step(NamedTuple):
    start: int
    end: int
    term: Term | None
    """None for a word that is left as it was transcribed, and DROPPED for one that is left out."""
    state: State | None
    """Before it, within a phrase."""
    opens: bool = False
    """It is the first of its phrase."""
    pause: bool = False
    """It needs a comma before it, if the transcript has no mark there."""


DROPPED = Term("", "")


class Swap(NamedTuple):
    """One word changed, added or left out."""

    at: int
    steps: tuple[Step, ...]
    """What takes the place of that step."""
    before: str
    """The text up to the change."""
    word: str
    """The word that then comes first, with its space; empty at the end of the text."""
    further: float
    """How many more sounds then differ from the transcript."""


def _spaced(word: str) -> str:
    return word if word.startswith("'") else f" {word}"


@dataclass(frozen=True)
class Rewrite:
    heard: Sounds
    automaton: Automaton
    steps: tuple[Step, ...]

    @cached_property
    def distance(self) -> float:
        """About how many sounds differ from the transcript."""
        return apart(self.text, self.heard.text)

    @cached_property
    def is_plain(self) -> bool:
        """It ends with a whole phrase, and holds no free text."""
        last = self.steps[-1]
        free = any(step.state and not step.term for step in self.steps)
        return bool(last.state and not free and self._advance(last.state, last).ends)

    @cached_property
    def addressed(self) -> str:
        """The text up to the end of the wake word; empty with none."""
        wake = [at for at, step in enumerate(self.steps) if step.term and step.term.key and not step.state]
        return "".join(gap + word for gap, word in self._pieces[: wake[-1] + 1]) if wake else ""

    @cached_property
    def before_free_text(self) -> str:
        """The text without any free text that closes it."""
        free = len(list(takewhile(lambda step: step.state and not step.term, reversed(self.steps))))
        return "".join(gap + word for gap, word in self._pieces[: len(self.steps) - free])

    @cached_property
    def text(self) -> str:
        return "".join(gap + word for gap, word in self._pieces) + self.heard.text[self.heard.words[-1].end :]

    @cached_property
    def _pieces(self) -> list[tuple[str, str]]:
        """For each step, what comes before its word, and the word."""
        heard, pieces = self.heard, []
        kept = {heard.word_at[step.start] for step in self.steps if self._keeps(step)}
        # "I'm" is two words, and stays as it was written only if both do.
        broken = {word.start for index, word in enumerate(heard.words) if index not in kept}
        last_key, begun, changed = "", False, self._changed()
        for at, step in enumerate(self.steps):
            index = heard.word_at.get(step.start) if step.end > step.start else None
            gap = self._gap(index) if begun else heard.text[: heard.words[0].start]
            key = step.term.key if step.term else heard.words[heard.word_at[step.start]].key
            if at in changed and gap.strip() and not (key in SMALL_NUMBERS and last_key in SMALL_NUMBERS):
                gap = " "
            if step.pause and gap.strip() in ("", "-"):
                gap = ", "
            if step.term is DROPPED:
                pieces.append(("", ""))
                continue
            if index is not None and self._keeps(step) and heard.words[index].start not in broken:
                word = heard.words[index]
                repeated = index and heard.words[index - 1].start == word.start
                pieces.append(
                    ("", "") if repeated else (gap or self._space(key, begun), heard.text[word.start : word.end])
                )
            elif (short := CONTRACTED.get((last_key, key))) and step.end - step.start < len(sound(key)):
                pieces.append(("", short))
            else:
                written = step.term.written if step.term else "I" if key == "i" else key
                if not begun or re.search(r"[.!?]", gap):
                    written = written[0].upper() + written[1:]
                pieces.append(("" if key == "'s" else gap if " " in gap or not begun else " ", written))
            last_key, begun = key, True
        return pieces

    def _changed(self) -> set[int]:
        """The later steps of each phrase that was misheard, where the punctuation is likely to be misheard too."""
        phrases: list[list[int]] = []
        for at, step in enumerate(self.steps):
            if step.opens:
                phrases.append([])
            if step.state and step.term and phrases:
                phrases[-1].append(at)
        misheard = [phrase for phrase in phrases if not all(self._keeps(self.steps[at]) for at in phrase)]
        return {at for phrase in misheard for at in phrase if not self.steps[at].opens}

    @staticmethod
    def _space(key: str, begun: bool) -> str:
        return " " if begun and key != "'s" else ""

    def _keeps(self, step: Step) -> bool:
        index = self.heard.word_at.get(step.start)
        if index is None or step.end == step.start or self.heard.edges[index + 1] != step.end:
            return False
        return step.term is None or step.term.key == self.heard.words[index].key

    def _gap(self, index: int | None) -> str:
        words = self.heard.words
        return self.heard.text[words[index - 1].end : words[index].start] if index else " "

    def swaps(self) -> Iterator[Swap]:
        """Every change of one word that leaves its phrase well formed."""
        before = ""
        for at, (step, (gap, word)) in enumerate(zip(self.steps, self._pieces, strict=True)):
            if step.state and step.term and step.term is not DROPPED:
                yield from self._swaps_at(at, step, (before + gap).rstrip(), before + gap + word)
            before += gap + word

    def _swaps_at(self, at: int, step: Step, before: str, through: str) -> Iterator[Swap]:
        assert step.state and step.term
        heard, after = self.heard, self.automaton.after
        now = heard.distance(step.term.key, step.start, step.end)
        for key, term in step.state.terms.items():
            further = heard.distance(key, step.start, step.end) - now
            near = further <= _FURTHEST or not step.opens
            if near and key != step.term.key and self._finishes(after(step.state, key), at + 1):
                yield Swap(at, (step._replace(term=term),), before, _spaced(term.written), further)
        if not step.opens and self._finishes(step.state, at + 1):
            following = next((word for _, word in self._pieces[at + 1 :] if word), "")
            further = heard.distance("", step.start, step.end) - now
            yield Swap(at, (step._replace(term=DROPPED),), before, following and _spaced(following), further)
        state = after(step.state, step.term.key)
        for key, term in state.terms.items():
            if self._finishes(after(state, key), at + 1):
                added = Step(step.end, step.end, term, state)
                yield Swap(at, (step, added), through, _spaced(term.written), heard.distance(key, 0, 0))

    def _finishes(self, state: State, at: int) -> bool:
        """Whether the rest of the phrase, from this step on, follows from this state."""
        for step in self.steps[at:]:
            if step.opens or not step.state:
                break
            if not (state.terms or state.free):
                return False
            state = self._advance(state, step)
        return bool(state.ends or state.ends_last)

    def _advance(self, state: State, step: Step) -> State:
        if step.term is None:
            index = self.heard.word_at[step.start]
            return self.automaton.after_free_word(state, self.heard.words[index].key, self.heard.closes_sentence(index))
        return state if step.term is DROPPED else self.automaton.after(state, step.term.key)

    def without_each_phrase(self) -> Iterator["Rewrite"]:
        """Where there are several: with one of them left as it was transcribed, since it may be narration."""
        firsts = [at for at, step in enumerate(self.steps) if step.opens]
        for first in firsts if len(firsts) > 1 else ():
            later = (at for at, step in enumerate(self.steps) if at > first and (step.opens or not step.state))
            stop = next(later, len(self.steps))
            edges = [edge for edge in self.heard.edges if self.steps[first].start <= edge <= self.steps[stop - 1].end]
            if edges[:1] == [self.steps[first].start]:
                kept = (Step(start, end, None, None) for start, end in pairwise(edges))
                yield Rewrite(self.heard, self.automaton, (*self.steps[:first], *kept, *self.steps[stop:]))

    def swapped(self, swap: Swap) -> "Rewrite":
        steps = [*self.steps[: swap.at], *swap.steps, *self.steps[swap.at + 1 :]]
        for at in range(swap.at + 1, len(steps)):
            if steps[at].opens or not steps[at].state or not (state := steps[at - 1].state):
                break
            steps[at] = steps[at]._replace(state=self._advance(state, steps[at - 1]))
        return Rewrite(self.heard, self.automaton, tuple(steps))
