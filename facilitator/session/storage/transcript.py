"""The transcript's records: people's words, kept apart from the journal so that they can be erased."""

from typing import Annotated, Any, Literal

from pydantic import AwareDatetime, Field, JsonValue, TypeAdapter

from facilitator.advice.shapes import Advice
from facilitator.frozen import Frozen
from facilitator.utterance import Utterance

Outcome = Literal["acted", "refused", "asked", "answered", "narration"]


class Line(Frozen):
    kind: Literal["line"] = "line"
    id: int
    at: AwareDatetime
    start_s: float
    """On the session's own clock, which stands still between sittings."""
    end_s: float
    speaker: str | None
    """Only where it is known for sure. A line of talk may hold a few words of another's."""
    words: str
    """For reading. What was typed or heard, with its scored candidates, is in `utterance`."""
    outcome: Outcome
    story: bool = False
    """It holds story, and not only a move or the table's own talk."""
    own_words: bool | None = None
    """It holds a player's own words, and not only a move or a request. None in a line of format 1."""
    scene_number: int = 0
    said: str = ""
    refusal: str | None = None
    refused: tuple[dict[str, Any], ...] = ()
    """The commands that the rules turned down."""
    leans_on: int | None = None
    """The earlier line whose question, offer, suggestions or move it may have taken up."""
    preferred: dict[str, JsonValue] = {}  # noqa: RUF012 - pydantic copies defaults
    """A second copy of the preferences that it changed, for `recover`."""
    opens_sitting: bool = False
    audio: str | None = None
    """A file in the session's `audio` folder."""
    utterance: Utterance

    @property
    def is_talk(self) -> bool:
        """Story, or the table's own talk."""
        return self.story or (self.outcome == "narration" and self.own_words is not False)


class Advised(Frozen):
    kind: Literal["advice"] = "advice"
    line: int
    """The line that asked for it, or that it has a doubt about."""
    advice: Advice


Entry = Line | Advised
ENTRY: TypeAdapter[Entry] = TypeAdapter(Annotated[Entry, Field(discriminator="kind")])
