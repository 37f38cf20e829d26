"""All that a console needs to draw one moment. Only `peek` can hold a secret."""

from dataclasses import dataclass, field
from typing import Literal

from facilitator.advice.shapes import Advice, Usage
from facilitator.core.game import View
from facilitator.language.wording import Guide
from facilitator.session.reply import Reply
from facilitator.session.storage.transcript import Line


@dataclass(frozen=True)
class Ears:
    state: Literal["typing", "starting", "listening", "speaking", "trouble", "ended"] = "typing"
    """'typing' when there is no microphone, and 'speaking' while the facilitator talks and does not listen."""
    note: str = ""
    """The microphone's name, or what is wrong."""
    behind_s: float = 0.0


@dataclass(frozen=True)
class Peek:
    player: str
    lines: tuple[str, ...]
    """Empty for the first seconds, while the others look away."""
    seconds_left: int
    """Until the lines show or, once they do, until they hide."""


@dataclass(frozen=True)
class Screen:
    view: View | None
    guide: Guide
    familiar: bool
    """The table has done this step before, so its `why` can be left out."""
    wake_word: str
    title: str = ""
    last: Reply | None = None
    """The last reply that said something."""
    lines: tuple[Line, ...] = ()
    """The end of the transcript."""
    pending: str = ""
    """What is being said, not yet final."""
    pending_move: bool = False
    question: str = ""
    offer: str = ""
    advice: Advice | None = None
    """The options that can be taken."""
    doubt: Advice | None = None
    """A quiet check's note."""
    thinking: bool = False
    usage: Usage = field(default_factory=Usage)
    off_record: bool = False
    on_break: bool = False
    keeps_audio: bool = False
    ears: Ears = field(default_factory=Ears)
    peek: Peek | None = None
    notes: tuple[str, ...] = ()
    """Passing notices that answer no utterance."""
    show_phones: bool = False
    story_folder: str = ""
    """Once the game is over: where its story will be."""
    ended: bool = False
