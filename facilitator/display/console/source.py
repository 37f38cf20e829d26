"""What the console shows and types into: a live session's loop, or a replay."""

import re
from collections.abc import Callable
from typing import Protocol

from facilitator.session.screen import Screen

_SLASH = re.compile(r"^(?P<speaker>[^:：/]+[:：]\s*)?/\s*")


class ScreenSource(Protocol):
    @property
    def screen(self) -> Screen: ...

    @property
    def on_screen(self) -> list[Callable[[Screen], None]]:
        """Watchers, which may be called on any thread."""

    @property
    def loudness(self) -> float:
        """From 0 to 1."""

    def type(self, line: str) -> object: ...

    def hide(self) -> None: ...

    def end(self) -> None: ...


def addressed(typed: str, wake_word: str) -> str:
    """Spells out the slash that stands for the wake word, at the start or after a speaker's name."""
    return _SLASH.sub(lambda found: f"{found['speaker'] or ''}{wake_word}, ", typed.strip())
