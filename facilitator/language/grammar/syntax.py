"""The template language of the phrase files.

    I (gain|score) [about] {number:count} <points>

`(a|b)` is a choice and `[a|b]` an optional one. `<name>` is a rule defined elsewhere. `{list:field}` is a slot that
fills `field` from a list of choices, or with free text; `{list}` is short for `{list:list}`. `{field=value}` sets a
field and matches nothing. `+` after any of these repeats it.
"""

import re
from dataclasses import dataclass
from functools import cache

from facilitator.language.grammar.words import spoken


@dataclass(frozen=True, eq=False, slots=True)
class Literal:
    written: str
    """As the template spells it, for writing a phrase out."""
    words: tuple[str, ...]


@dataclass(frozen=True, eq=False, slots=True)
class Series:
    parts: tuple["Node", ...]


@dataclass(frozen=True, eq=False, slots=True)
class Either:
    """An optional part is a choice between it and an empty series."""

    options: tuple["Node", ...]


@dataclass(frozen=True, eq=False, slots=True)
class Repeat:
    """Once or more."""

    part: "Node"


@dataclass(frozen=True, eq=False, slots=True)
class Rule:
    name: str


@dataclass(frozen=True, eq=False, slots=True)
class Slot:
    source: str
    field: str


@dataclass(frozen=True, eq=False, slots=True)
class Mark:
    field: str
    value: str


Node = Literal | Series | Either | Repeat | Rule | Slot | Mark

NOTHING = Series(())
_PIECE = re.compile(r"<\w+>|\{[^{}]+\}|[()\[\]|+]|[^\s()\[\]|+<>{}]+|\S")
_CLOSER = {"(": ")", "[": "]"}


@cache
def parse(template: str) -> Node:
    pieces = _PIECE.findall(template)[::-1]
    node = _either(pieces, template)
    if pieces:
        raise ValueError(f"unexpected {pieces[-1]!r} in the template {template!r}")
    return node


def _either(pieces: list[str], template: str) -> Node:
    options = [_series(pieces, template)]
    while pieces and pieces[-1] == "|":
        pieces.pop()
        options.append(_series(pieces, template))
    return options[0] if len(options) == 1 else Either(tuple(options))


def _series(pieces: list[str], template: str) -> Node:
    parts: list[Node] = []
    while pieces and pieces[-1] not in "|)]":
        piece = pieces.pop()
        if piece in _CLOSER:
            inner = _either(pieces, template)
            if not pieces or pieces.pop() != _CLOSER[piece]:
                raise ValueError(f"{piece!r} is not closed in the template {template!r}")
            parts.append(inner if piece == "(" else Either((inner, NOTHING)))
        elif piece == "+" and parts:
            parts[-1] = Repeat(parts[-1])
        else:
            parts.append(_leaf(piece, template))
    return parts[0] if len(parts) == 1 else Series(tuple(parts))


@cache
def _literal(piece: str) -> Literal:
    return Literal(piece, spoken(piece))


def _leaf(piece: str, template: str) -> Node:
    if piece in "<>{}+":
        raise ValueError(f"unexpected {piece!r} in the template {template!r}")
    if piece[0] == "<":
        return Rule(piece[1:-1])
    if piece[0] != "{":
        return _literal(piece)
    if "=" in piece:
        field, _, value = piece[1:-1].partition("=")
        return Mark(field, value)
    source, _, field = piece[1:-1].partition(":")
    return Slot(source, field or source)
