"""All that the package knows of one game."""

from dataclasses import dataclass, field
from typing import Any

from facilitator.advice.briefs import GameAdvice
from facilitator.core.game import Game
from facilitator.display.chronicle.chronicler import Chronicler
from facilitator.display.console.panels import plain
from facilitator.display.console.panels.panel import Panel
from facilitator.display.phones.sheet import PhoneSheet
from facilitator.display.scripting.sayings import Sayings
from facilitator.language.dialect import Dialect


@dataclass(frozen=True, kw_only=True)
class GameRecord:
    """No layer imports this. Each has a protocol for the fields that it reads, and is handed the records."""

    rules: Game[Any]
    dialect: Dialect
    advice: GameAdvice = field(default_factory=GameAdvice)
    panel: Panel = plain.lay_out
    phone: PhoneSheet
    chronicler: type[Chronicler]
    sayings: Sayings
