"""Finds every way in which a phrase fits the words exactly."""

from dataclasses import dataclass
from typing import Any

from facilitator.language.grammar.phrases import Choices, FreeText, Grammar, Phrase
from facilitator.language.grammar.syntax import Either, Literal, Mark, Node, Repeat, Rule, Series, Slot
from facilitator.language.grammar.words import ends_sentence, split

Fills = tuple[tuple[str, Any], ...]
# Where it ends, the fields that it filled in order, and how many of its words were free text.
_Way = tuple[int, Fills, int]

MAX_REPEATS = 24
# Ambiguity multiplies under a repeat; past this many ways, the rest add nothing.
_MAX_WAYS = 200
_EDGES = ' ,.;:!?"“”–—…'


class OwnWords(str):
    """The value of a free-text slot, as against one from a list."""


@dataclass(frozen=True, slots=True)
class Match:
    phrase: Phrase
    start: int
    end: int
    fills: Fills
    free_words: int


class Matcher:
    """For one text. It remembers what fitted where, so that phrases share the work."""

    def __init__(self, grammar: Grammar, text: str) -> None:
        self.grammar = grammar
        self.text = text
        self.words = split(text)
        self.keys = tuple(word.key for word in self.words)
        self._known: dict[tuple[object, int], list[_Way]] = {}

    def at(self, start: int, phrases: tuple[Phrase, ...] | None = None) -> list[Match]:
        """The matches that begin at this word, in the order of the phrases."""
        return [
            Match(phrase, start, end, fills, free)
            for phrase in (self.grammar.phrases if phrases is None else phrases)
            for end, fills, free in self._ways(phrase.node, start)
            if end > start
        ]

    def ends(self, node: Node, start: int) -> list[int]:
        return [end for end, _, _ in self._ways(node, start)]

    def _ways(self, node: Node, at: int) -> list[_Way]:
        if isinstance(node, Literal):
            end = at + len(node.words)
            return [(end, (), 0)] if self.keys[at:end] == node.words else []
        if isinstance(node, Series):
            ways: list[_Way] = [(at, (), 0)]
            for part in node.parts:
                if not (ways := self._then(ways, part)):
                    break
            return ways
        if isinstance(node, Either):
            return [way for option in node.options for way in self._ways(option, at)]
        if isinstance(node, Mark):
            return [(at, ((node.field, node.value),), 0)]
        if isinstance(node, Repeat):
            return self._repeated(node.part, at)
        key = (node.name if isinstance(node, Rule) else (node.source, node.field), at)
        if key not in self._known:
            ways = self._ways(self.grammar.rules[node.name], at) if isinstance(node, Rule) else self._filled(node, at)
            self._known[key] = ways
        return self._known[key]

    def _then(self, ways: list[_Way], part: Node) -> list[_Way]:
        return [
            (end, fills + more, free + also) for at, fills, free in ways for end, more, also in self._ways(part, at)
        ][:_MAX_WAYS]

    def _repeated(self, part: Node, at: int) -> list[_Way]:
        found: list[_Way] = []
        ways: list[_Way] = [(at, (), 0)]
        for _ in range(MAX_REPEATS):
            if not (ways := self._then(ways, part)):
                break
            found = ways + found
        return found

    def _filled(self, slot: Slot, at: int) -> list[_Way]:
        source = self.grammar.lists[slot.source]
        if at >= len(self.keys):
            return []
        if isinstance(source, Choices):
            return [
                (at + len(choice.words), ((slot.field, choice.value),), 0)
                for choice in source.by_first_word.get(self.keys[at], ())
                if self.keys[at : at + len(choice.words)] == choice.words
            ]
        return [
            (end, ((slot.field, OwnWords(self.written(at, end))),), end - at) for end in self._free_ends(source, at)
        ]

    def _free_ends(self, source: FreeText, at: int) -> list[int]:
        count = len(self.words)
        if at and self.words[at - 1].start == self.words[at].start:
            return []
        if source.starts_with and self.keys[at] not in source.starts_with:
            return []
        ends = []
        for end in range(at + 1, min(at + source.max_words, count) + 1):
            closes = ends_sentence(self.words, end - 1)
            if closes or not (source.whole_sentences or self.words[end].start == self.words[end - 1].start):
                ends.append(end)
            if closes and not source.whole_sentences:
                break
            if end < count and self.words[end - 1].pause and self.keys[end] in source.stops_before:
                break
        return ends

    def written(self, start: int, end: int) -> str:
        """The speaker's own spelling of these words, with the symbols that cling to them."""
        left = self.words[start - 1].end if start else 0
        right = self.words[end].start if end < len(self.words) else len(self.text)
        first, last = self.words[start].start, self.words[end - 1].end
        before, after = self.text[left:first], self.text[last:right]
        before = before[before.find(" ") + 1 :] if start and " " in before else "" if start else before
        after = after[: after.rfind(" ")] if end < len(self.words) and " " in after else after
        found = (before + self.text[first:last] + after).strip(_EDGES)
        return found[1:-1].strip(_EDGES) if found[0] in "'‘" and found[-1] in "'’" else found
