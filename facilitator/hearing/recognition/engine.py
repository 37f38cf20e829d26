"""What recognition needs of a speech model. Scores are natural logs of probabilities."""

from collections.abc import Sequence
from typing import Protocol

from facilitator.hearing.audio.sound import Audio
from facilitator.language.grammar.phrases import Grammar


class Judge(Protocol):
    """Weighs other texts than the transcript against the same audio."""

    @property
    def certainty(self) -> float:
        """The score of the transcript itself."""

    @property
    def least_sure(self) -> float:
        """The score of its least likely part."""

    def scores(self, texts: Sequence[str]) -> list[float]:
        """How much likelier each is than the transcript."""

    def chance_of_opening(self, text: str) -> float:
        """That the speech begins so."""

    def openings(self, pairs: Sequence[tuple[str, str]]) -> list[float]:
        """For (a text, a piece with any space before it): that the piece comes next. An empty piece is a pause."""

    def phrases(self, grammar: Grammar, addressed: str) -> list[str]:
        """The whole phrases that fit best. `addressed` is the text up to the wake word, if that was found."""


class Take(Protocol):
    """One listening to a stretch of speech."""

    @property
    def text(self) -> str: ...

    @property
    def may_be_noise(self) -> bool: ...

    @property
    def loops(self) -> bool:
        """It wrote the same over and over, and was stopped."""

    def judge(self) -> Judge: ...

    def primed(self, grammar: Grammar) -> "Take | None":
        """The same speech again, expecting the grammar's likely commands. None if that gives nothing usable."""

    def polished(self) -> str:
        """The best text that more time can find, for narration, which nobody waits for."""


class Engine(Protocol):
    def listen(self, audio: Audio, grammar: Grammar) -> Take | None:
        """For up to 30 seconds, expecting the grammar's vocabulary. None for noise."""

    def listen_for_answer(self, audio: Audio, grammar: Grammar) -> tuple[Take, Take] | None:
        """Expecting one of the grammar's answers, and then as usual. None for noise."""
