"""A chronicle before it is put on a page. Every string in it is plain text."""

from dataclasses import dataclass, field
from datetime import date
from typing import Literal

Details = list[tuple[str, str]]
"""Labels with their values."""
Fate = Literal["won", "lost", "open", "yielded"]


@dataclass(frozen=True, slots=True)
class Beat:
    kind: Literal["narration", "move", "won", "lost"]
    text: str
    speaker: str | None = None
    dice: tuple[tuple[int, bool], ...] = ()
    """Each face, and whether it is a success."""
    character: str | None = None
    """The speaker's, if this is that character's part."""
    gist: str = ""
    """What it adds to a scene's mechanics, when those are told in one line."""
    quoted: tuple[str, str] | None = None
    """A player's own words in the move, after a label."""


@dataclass
class ToldScene:
    number: int | None = None
    """None for what is told outside any scene."""
    title: str = ""
    details: Details = field(default_factory=list)
    beats: list[Beat] = field(default_factory=list)
    premise: Details = field(default_factory=list)
    """Those of its details that belong to the fiction."""


@dataclass
class Part:
    title: str
    scenes: list[ToldScene] = field(default_factory=list)


@dataclass(frozen=True)
class Member:
    character: str
    player: str
    details: Details


@dataclass(frozen=True)
class Node:
    """One row of an outline. Rows come depth first, so a node's parent is the last one that is less deep."""

    depth: int
    fate: Fate
    label: str
    note: str = ""


@dataclass(frozen=True)
class Outline:
    title: str
    nodes: list[Node]


@dataclass(frozen=True)
class Outlines:
    """Branching courses of play, each drawn as a vine."""

    title: str
    called: str
    """What one of them is, for a reader who cannot see the drawing."""
    key: dict[Fate, str]
    """What each mark means."""
    each: list[Outline]


@dataclass(frozen=True)
class Point:
    label: str
    band: str
    """Neighbouring points of one band are shaded together."""
    values: dict[str, int]
    """By series. One that has not yet begun is left out."""


@dataclass(frozen=True)
class Chart:
    title: str
    caption: str
    points: list[Point]

    @property
    def series(self) -> list[str]:
        return list(dict.fromkeys(name for point in self.points for name in point.values))


@dataclass(frozen=True)
class Story:
    title: str
    author: str
    played: date
    over: bool = False
    name: str = ""
    """A title for this evening's story, where `title` is the game's."""
    world: Details = field(default_factory=list)
    facts: tuple[str, ...] = ()
    cast: list[Member] = field(default_factory=list)
    parts: list[Part] = field(default_factory=list)
    outlines: Outlines | None = None
    charts: list[Chart] = field(default_factory=list)
    secrets_title: str = ""
    secrets: Details = field(default_factory=list)
    """Empty until the game is over."""


def details(*pairs: tuple[str, object]) -> Details:
    """Those that have a value."""
    return [(label, str(value)) for label, value in pairs if value]
