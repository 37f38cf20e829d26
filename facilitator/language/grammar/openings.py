"""What a template can start with, so that most phrases are ruled out by one look."""

from collections.abc import Mapping
from dataclasses import dataclass

from facilitator.language.grammar.syntax import Either, Literal, Mark, Node, Repeat, Rule, Slot


@dataclass(frozen=True)
class Openings:
    words: frozenset[str] = frozenset()
    lists: frozenset[str] = frozenset()
    can_be_empty: bool = False


def openings(node: Node, rules: Mapping[str, Node]) -> Openings:
    if isinstance(node, Literal):
        return Openings(words=frozenset(node.words[:1]), can_be_empty=not node.words)
    if isinstance(node, Slot):
        return Openings(lists=frozenset({node.source}))
    if isinstance(node, Mark):
        return Openings(can_be_empty=True)
    if isinstance(node, Repeat | Rule):
        return openings(node.part if isinstance(node, Repeat) else rules[node.name], rules)
    if isinstance(node, Either):
        found = [openings(option, rules) for option in node.options]
        return _joined(found, any(each.can_be_empty for each in found))
    found = []
    for part in node.parts:
        found.append(openings(part, rules))
        if not found[-1].can_be_empty:
            return _joined(found, False)
    return _joined(found, True)


def _joined(found: list[Openings], can_be_empty: bool) -> Openings:
    return Openings(
        frozenset().union(*(each.words for each in found)),
        frozenset().union(*(each.lists for each in found)),
        can_be_empty,
    )
