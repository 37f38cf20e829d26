"""A grammar: phrases, and the rules and lists that they draw on."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from facilitator.language.grammar.syntax import Node
from facilitator.language.grammar.words import spoken


@dataclass(frozen=True, slots=True)
class Choice:
    written: str
    words: tuple[str, ...]
    value: Any


class Choices:
    """The values that a slot can take, each under one or more spellings."""

    def __init__(self, spellings: Mapping[str, Any] | Iterable[str]) -> None:
        pairs = spellings.items() if isinstance(spellings, Mapping) else ((text, text) for text in spellings)
        self.all = tuple(Choice(written, words, value) for written, value in pairs if (words := spoken(written)))
        self.by_first_word: dict[str, list[Choice]] = {}
        for choice in self.all:
            self.by_first_word.setdefault(choice.words[0], []).append(choice)


@dataclass(frozen=True)
class FreeText:
    """A slot that takes the speaker's own words."""

    max_words: int
    whole_sentences: bool = False
    """It takes one or more whole sentences, rather than a part of one."""
    starts_with: frozenset[str] = frozenset()
    """If any are given, its first word is one of these."""
    stops_before: frozenset[str] = frozenset()
    """Words that, after a pause, start something else: 'Fast Runner, because he got away'."""


@dataclass(frozen=True, eq=False)
class Phrase:
    intent: str
    node: Node
    expected: bool = True
    """It counts with no wake word. Other phrases are looked for only after one."""
    alone: bool = False
    """It counts only as the whole of what was said, fillers aside: a short answer such as "yes" or "the second"."""
    closing: bool = False
    """It counts only as the last thing said: a move that breaks off."""


@dataclass(frozen=True, eq=False)
class Grammar:
    phrases: tuple[Phrase, ...]
    rules: Mapping[str, Node] = field(default_factory=dict)
    lists: Mapping[str, Choices | FreeText] = field(default_factory=dict)
    wake_word: str = ""
    vocabulary: tuple[str, ...] = ()
    """Names and odd terms that a transcriber should expect. Never whole commands: Whisper echoes its prompt."""
    examples: tuple[str, ...] = ()
    """Commands that are likely now, likeliest first, for a second listening to speech that holds the wake word."""
    options: tuple[str, ...] = ()
    """What those commands choose among."""
    familiar: tuple[str, ...] = ()
    """The words that a short free text is usually made of just now."""
    question: str = ""
    """What has just been asked, if the answer is to be one of `answers`, or a row of them."""
    answers: tuple[str, ...] = ()
    lately: str = ""
    """The talk just before, for a transcriber to go on from."""
    awake: bool = False
    """The wake word came a moment ago, so every phrase is looked for."""
