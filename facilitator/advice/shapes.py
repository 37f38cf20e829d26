"""What goes in and out of the adviser."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from pydantic import SecretStr

from facilitator.frozen import Frozen

Kind = str
"""'recap', 'genre' or one of a game's own. A request may also be for 'any': the advice says which kind that was."""


class Option(Frozen):
    text: str
    hook: str = ""
    """One line on why, or on where it might lead."""
    command: dict[str, Any] | None = None
    """The move that taking it makes. None for a mere prompt."""
    field: str | None = None
    """The field of `command` that holds `text`."""

    def changed(self, text: str) -> "Option":
        """The same move in the player's own words."""
        command = {**self.command, self.field: text} if self.command and self.field else self.command
        return self.but(text=text, hook="", command=command)


class Advice(Frozen):
    kind: Kind
    source: Literal["llm", "built-in"] = "built-in"
    options: tuple[Option, ...] = ()
    is_check: bool = False
    fits: bool | None = None
    """A check's verdict. None is unsure, or not a check."""
    note: str = ""
    """A check's reason, the recap itself, or why there is nothing to offer."""
    remedy: str = ""
    """A way to make the narration fit."""
    stand_in: str = ""
    """Why the built-in adviser answered for the language model, or did so by words alone."""
    scene_number: int = 0


class Narrated(Frozen):
    """One utterance of narration."""

    id: int
    speaker: str | None = None
    text: str
    scene_number: int = 0
    aside: bool = False
    """It sounds like the table's own talk. Only a check reads it: so does a line that breaks the genre."""


@dataclass(frozen=True)
class Unclear:
    """A line that was addressed to the facilitator, and not understood."""

    line: str
    speaker: str | None
    moves: tuple[str, ...]
    """A plain sentence for each move that is legal now."""


@dataclass(frozen=True)
class Remembered:
    """What the table remembers, oldest first.

    The sequences may be the session's own growing lists: a bounded tail is read, on the caller's thread.
    """

    narration: Sequence[Narrated] = ()
    announcements: Sequence[str] = ()
    offered: Sequence[str] = ()
    """The text of each option that has been shown."""
    ruled_out: Sequence[str] = ()
    """Topics that the table does not want."""
    other_names: Mapping[str, str] = field(default_factory=dict)
    """What players have also been called, each with the name that it stands for."""


class AdviserSettings(Frozen):
    llm: str | None = None
    """'local', 'openai', 'ollama' or a URL. None for the built-in adviser alone."""
    model: str | None = None
    """None for a default at OpenAI or for 'local', and elsewhere for the first chat model that the server lists."""
    key: SecretStr | None = None
    """For a server other than OpenAI's, which takes OPENAI_API_KEY."""
    deadline_s: float = 8.0
    prompts: Path | None = None
    """A folder whose files replace the shipped prompts of the same name."""

    @property
    def is_local(self) -> bool:
        """The program runs the model itself."""
        return (self.llm or "").strip().casefold() == "local"


class Usage(Frozen):
    host: str | None = None
    """None without a language model."""
    model: str | None = None
    leaves_machine: bool = False
    in_flight: bool = False
    requests: int = 0
    prompt_tokens: int = 0
    completion_tokens: int = 0


class Finding(Frozen):
    """One line of `doctor`."""

    name: str
    ok: bool
    detail: str
    public: str = ""
    """What a bug report may say of it: no name of a person, device, folder, host or model."""
