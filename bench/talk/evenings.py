"""A whole evening as turns to be said: from a table script, or from lines of `Name: natural line => plain form`."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import facilitator
from bench.talk import tables
from bench.talk.verdicts import loosely
from facilitator.text import fold

_MEANS = " => "


@dataclass(frozen=True)
class Turn:
    number: int
    """Of its line in the file."""
    speaker: str
    words: str
    plain: str | None
    """With the wake word. None if it is no move."""
    state: dict | None
    """After it."""
    is_meant: Callable[[str], bool]
    """Whether the facilitator's guess, in words, is this move."""


@dataclass(frozen=True)
class Evening:
    turns: list[Turn]
    natural: bool

    def same(self, state, other):
        """Speech has no case or punctuation, and natural talk has no sharp edge to its free text."""
        essence = loosely if self.natural else _folded
        return essence(state) == essence(other)


def read_evening(path):
    lines = enumerate(path.read_text(encoding="utf-8").splitlines(), 1)
    lines = [(number, *line.strip().split(": ", 1)) for number, line in lines if line.strip() and line[0] != "#"]
    if unnamed := [line[0] for line in lines if len(line) < 3]:
        raise SystemExit(f"{path}, line {unnamed[0]}: it must start with a speaker's name.")
    natural = any(_MEANS in words for _, _, words in lines)
    return Evening(list(_natural(lines, path) if natural else _scripted(lines)), natural)


def _scripted(lines):
    with facilitator.Session(seed=tables.SEED) as script:
        for number, speaker, words in lines:
            reply = script.say(f"{speaker}: {words}")
            plain = _addressed(words) if reply.outcome == "acted" else None
            yield Turn(number, speaker, words, plain, reply.state, partial(_is_quoted, words))


def _natural(lines, path):
    setup, state = (), None
    for number, speaker, text in lines:
        words, _, plain = text.partition(_MEANS)
        plain, before = _addressed(plain) if plain else None, setup
        if plain:
            setup += (f"{speaker}: {plain}",)
            try:
                with tables.at(setup) as script:
                    state = script.state
            except ValueError:
                raise SystemExit(f"{path}, line {number}: its plain form is not accepted.") from None
        yield Turn(number, speaker, words, plain, state, partial(_leads_to, before, speaker, state))


def _addressed(words):
    return words if words.startswith("Facilitator") else f"Facilitator, {words}"


def _is_quoted(words, guess):
    return fold(guess) in fold(words)


def _leads_to(setup, speaker, state, guess):
    with tables.at(setup) as session:
        return loosely(session.say(f"{speaker}: {_addressed(guess)}").state) == loosely(state)


def _folded(value):
    if isinstance(value, dict):
        return {key: _folded(each) for key, each in value.items()}
    if isinstance(value, list):
        return [_folded(each) for each in value]
    return fold(value) if isinstance(value, str) else value
