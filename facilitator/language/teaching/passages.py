"""Loads a game's passages and lessons. docs/questions.md describes their format."""

import re
import tomllib
from collections.abc import Collection, Mapping
from functools import cache
from pathlib import Path

from facilitator.frozen import Frozen

ITSELF = Path(__file__).parent
"""The folder of the passages that every game shares."""
_LESSONS = "lessons.toml"
_LESSONS_AT_ONCE = 2
_SENTENCE = re.compile(r"(?:(?<=[.!?])|(?<=[.!?]”))\s+(?=[A-Z“])")


class Passage(Frozen):
    """One answer. With nothing but `asks`, it stands for questions that have none."""

    name: str
    asks: str
    """Ways to ask for it, one a line."""
    says: str = ""
    state: str = ""
    """The topic on which the core answers first."""
    request: str = ""
    """The request that answers in its place."""

    @property
    def ways(self) -> list[str]:
        return self.asks.strip().splitlines()

    @property
    def answers(self) -> bool:
        return bool(self.says or self.state or self.request)


class Lesson(Frozen):
    """Told once, after the first move that meets all of its conditions."""

    says: str
    steps: tuple[str, ...] = ()
    """The guide is then at one of these."""
    events: tuple[str, ...] = ()
    """The move had one of these."""
    after: str = ""
    """This lesson has been told."""


class Course(Frozen):
    premise: str = ""
    lessons: Mapping[str, Lesson] = {}

    def due(self, step: str, events: Collection[str], told: Collection[str]) -> dict[str, str]:
        found = [
            (name, lesson.says)
            for name, lesson in self.lessons.items()
            if name not in told
            and (not lesson.steps or step in lesson.steps)
            and (not lesson.events or any(event in events for event in lesson.events))
            and (not lesson.after or lesson.after in told)
        ]
        return dict(found[:_LESSONS_AT_ONCE])


def sentences(text: str) -> list[str]:
    return _SENTENCE.split(text) if text else []


@cache
def passages(folder: Path) -> tuple[Passage, ...]:
    files = (_read(path) for path in sorted(folder.glob("*.toml")) if path.name != _LESSONS)
    return tuple(Passage(name=name, **entry) for file in files for name, entry in file.items())


@cache
def course(folder: Path) -> Course:
    path = folder / _LESSONS
    return Course.model_validate(_read(path) if path.is_file() else {})


def _read(path: Path) -> dict[str, dict[str, str]]:
    return tomllib.loads(path.read_text(encoding="utf-8"))
