"""An expectation for a listener with no session behind it."""

from collections.abc import Callable
from dataclasses import dataclass
from types import SimpleNamespace

from facilitator.language.grammar.phrases import Grammar


@dataclass(frozen=True)
class Fixed:
    grammar: Grammar
    patience: Callable
    in_order: bool = False
    awaited: str | None = None

    def read(self, utterance, origin_s):
        return SimpleNamespace(patience_s=self.patience(utterance), origin_s=origin_s, unclear=False, move=None)
