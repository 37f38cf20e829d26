"""What a step asks to have done outside the evening. `Session` does it."""

from dataclasses import dataclass, field, replace

from pydantic import JsonValue

from facilitator.advice.shapes import Kind, Unclear
from facilitator.core.history import Position
from facilitator.language.dialogue.meanings import Question
from facilitator.language.dialogue.movers import Voice
from facilitator.session.evening import Evening
from facilitator.session.privacy import Span
from facilitator.session.reply import Reply
from facilitator.session.storage.journal import Moved, Stepped
from facilitator.session.storage.transcript import Line
from facilitator.text import joined


@dataclass(frozen=True)
class Write:
    record: Moved | Stepped


@dataclass(frozen=True)
class Prefer:
    name: str
    value: JsonValue


@dataclass(frozen=True)
class Keep:
    line: Line
    with_audio: bool


@dataclass(frozen=True)
class Erase:
    lines: tuple[int, ...] = ()
    during: Span | None = None
    """Every line and move of this stretch, too."""
    counted: bool = False
    """The reply says how many lines went."""


@dataclass(frozen=True)
class DropAdvice:
    """All that is on its way, or has been made ahead."""


@dataclass(frozen=True)
class Ask:
    kind: Kind
    player: str | None = None
    focus: str | None = None


@dataclass(frozen=True)
class Reword:
    """A second opinion from the language model, which holds while this question is open at this position."""

    unclear: Unclear
    voice: Voice
    question: Question
    position: Position


@dataclass(frozen=True)
class LookAhead:
    narrated: bool


@dataclass(frozen=True)
class Enrol:
    """The utterance's sound is more of this player's voice."""

    player: str
    goes_on: bool
    """They have only paused, and what they read next must not be taken for the next player's voice."""


@dataclass(frozen=True)
class Attribute:
    """The line before this one was this player's."""

    player: str


@dataclass(frozen=True)
class RenameVoice:
    was: str
    player: str


@dataclass(frozen=True)
class ForgetVoices:
    players: tuple[str, ...] | None = None
    """None for all."""


@dataclass(frozen=True)
class Reissue:
    """A new link for this player's phone."""

    player: str


Effect = (
    Write
    | Prefer
    | Keep
    | Erase
    | DropAdvice
    | Ask
    | Reword
    | LookAhead
    | Enrol
    | Attribute
    | RenameVoice
    | ForgetVoices
    | Reissue
)
# An erasure must find all that the same line stores, and the adviser must be told only what is left.
_LAST = {Erase: 1, DropAdvice: 2, Ask: 3, Reword: 3, LookAhead: 3}


@dataclass(frozen=True)
class Result:
    """What a step comes to."""

    evening: Evening
    reply: Reply = field(default_factory=lambda: Reply("narration"))
    effects: tuple[Effect, ...] = ()

    def then(self, later: "Result") -> "Result":
        """With a second thing that the same line does, which began from this one's evening."""
        first, second = self.reply, later.reply
        quiet = first.outcome == "narration" or (first.outcome == "answered" and second.outcome != "narration")
        reply = replace(
            second if quiet else first,
            said=joined(first.said, second.said),
            unkept=first.unkept or second.unkept,
            echoes=first.echoes or second.echoes,
            erases=first.erases or second.erases,
            awaits_advice=(first.awaits_advice and not second.said) or (second.awaits_advice and not first.said),
            offer=first.offer or second.offer,
        )
        return Result(later.evening, reply, self.effects + later.effects)

    def doing(self, *effects: Effect) -> "Result":
        return replace(self, effects=self.effects + effects)

    def in_order(self) -> list[Effect]:
        return sorted(self.effects, key=lambda effect: _LAST.get(type(effect), 0))


def answered(evening: Evening, said: str, *effects: Effect) -> Result:
    return Result(evening, Reply("answered", said), effects)


def preferring(evening: Evening, name: str, value: JsonValue, said: str = "") -> Result:
    preferences = evening.preferences.changed(name, value)
    effects = (Prefer(name, value),) if preferences != evening.preferences else ()
    return Result(evening.but(preferences=preferences), Reply("answered" if said else "narration", said), effects)
