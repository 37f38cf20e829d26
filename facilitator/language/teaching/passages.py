"""Loads a game's passages and tips. docs/questions.md describes their format."""

import re
import tomllib
from collections.abc import Collection, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from facilitator.frozen import Frozen

ITSELF = Path(__file__).parent
"""The folder of the passages that every game shares."""
_TIPS, _SYNONYMS = "tips.toml", "synonyms.toml"
_TIPS_AT_ONCE = 2
_SENTENCE = re.compile(r"(?:(?<=[.!?])|(?<=[.!?]”))\s+(?=[A-Z“])")


class Passage(Frozen):
    """One answer. With nothing but `asks`, it stands for questions that have none."""

    name: str
    asks: str
    """Ways to ask for it, one a line."""
    says: str = ""
    steps: tuple[str, ...] = ()
    """At these steps of the guide, it is the likelier to be meant."""
    state: str = ""
    """The topic on which the core answers first."""
    request: str = ""
    """The request that answers in its place."""
    kind: str = ""
    """Of advice, for the request that asks for some."""

    @property
    def ways(self) -> list[str]:
        return self.asks.strip().splitlines()

    @property
    def answers(self) -> bool:
        return bool(self.says or self.state or self.request)


class Tip(Frozen):
    """Told once, after the first move that meets all of its conditions."""

    says: str
    steps: tuple[str, ...] = ()
    """The guide is then at one of these."""
    events: tuple[str, ...] = ()
    """The move had one of these."""
    after: str = ""
    """This tip has been told."""


class Course(Frozen):
    premise: str = ""
    tips: Mapping[str, Tip] = {}

    def due(self, step: str, events: Collection[str], told: Collection[str]) -> dict[str, str]:
        found = [
            (name, tip.says)
            for name, tip in self.tips.items()
            if name not in told
            and (not tip.steps or step in tip.steps)
            and (not tip.events or any(event in events for event in tip.events))
            and (not tip.after or tip.after in told)
        ]
        return dict(found[:_TIPS_AT_ONCE])


def sentences(text: str) -> list[str]:
    return _SENTENCE.split(text) if text else []


@cache
def passages(folder: Path) -> tuple[Passage, ...]:
    files = (_read(path) for path in sorted(folder.glob("*.toml")) if path.name not in (_TIPS, _SYNONYMS))
    return tuple(Passage(name=name, **entry) for file in files for name, entry in file.items())


@cache
def course(folder: Path) -> Course:
    return Course.model_validate(_read(folder / _TIPS))


def synonyms(folder: Path) -> dict[str, str]:
    """What players may call a thing, with what the passages call it."""
    return {other: term for term, others in _read(folder / _SYNONYMS).items() for other in others.split(", ")}


def _read(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text(encoding="utf-8")) if path.is_file() else {}
