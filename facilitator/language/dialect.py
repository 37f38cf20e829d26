"""What the language needs from each game."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from facilitator.language.preparing import TableKeys
from facilitator.language.reading.reader import Intent
from facilitator.language.wording import Wording

Spellings = Mapping[str, Any]


@dataclass(frozen=True)
class Dialect:
    """The callables take the game's own kind of table view."""

    called: tuple[str, ...]
    """The names by which a table asks for the game."""
    pitch: str
    """A few words for a table that is choosing."""
    phrases: Path
    wording: Wording
    lists: Callable[[Any], Mapping[str, Spellings]]
    """What can fill the slots of its phrases now: by list, each spelling with its value."""
    terms: tuple[str, ...]
    """Words of the game that a transcriber would not expect."""
    table_keys: TableKeys
    fields: Callable[[Intent, Any, str | None], Mapping[str, Any]]
    """(intent, view, who moves) -> the command's fields that are more than a copy of a slot."""
    sounds_meant: Callable[[Intent, Any], bool]
    """With no wake word, whether free words make it sound like a move, rather than talk that starts the same."""
    familiar: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """By move, the words that its free text is usually made of."""
