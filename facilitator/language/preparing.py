"""The keys of a table file that stand for moves."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from facilitator.core.game import Command


@dataclass(frozen=True)
class Key:
    kind: Any
    """The type of its value."""
    commands: Callable[[Any, Any], Iterable[Command]]
    """(value, the seat's player or None) -> what it does."""


@dataclass(frozen=True)
class TableKeys:
    table: Mapping[str, Key] = field(default_factory=dict)
    seat: Mapping[str, Key] = field(default_factory=dict)
    house_rules: Mapping[str, Key] = field(default_factory=dict)
