"""The table's choices about the evening, as against the game."""

from collections.abc import Mapping

from facilitator.frozen import Frozen
from facilitator.language.reading.expectation import WAKE_WORD


class Preferences(Frozen):
    wake_word: str = WAKE_WORD
    sounds: Mapping[str, str] = {}
    """How a name may be heard, with the name."""
    ruled_out: tuple[str, ...] = ()
    quiet_checks: bool = False
    off_record: bool = False
    on_break: bool = False
    teaching: bool = True

    def changed(self, name: str, value: object) -> "Preferences":
        return Preferences.model_validate({**dict(self), name: value})
