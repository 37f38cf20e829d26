"""One thing that somebody said or typed, before anything is made of it."""

from typing import Literal

from facilitator.frozen import Frozen

SURE_LEAD = 0.24
"""The confidence from which a voice is taken for known."""


class Candidate(Frozen):
    """The whole utterance again, with the part that sounds like a phrase spelled as that phrase."""

    text: str
    score: float
    """How well the audio bears it out: 0 is as well as the free transcript, and less is worse."""


class Guess(Frozen):
    """A move or request that a line may hold."""

    move: str
    sentence: str
    """The same in a plain phrase. Empty where a slot could not be made out."""
    certainty: float
    words: str = ""
    """The speaker's own, if the move takes any."""
    cued: bool = True
    """The line has a word that goes with this move. Free words, or one number, could be anything without that."""
    invites: bool = False
    """It is put to somebody else, whose yes would make it."""
    declined: tuple[str, str] | None = None
    """The move and the sentence that their no would make."""


class Gloss(Frozen):
    """What the learned reader made of a line. It is stored, so that a replay needs no model."""

    guesses: tuple[Guess, ...] = ()
    """In the order in which they were said."""
    chances: dict[str, float] = {}  # noqa: RUF012 - pydantic copies defaults
    """Of each move and request, but for the least likely."""
    story: bool = True
    """It holds narration, and not only the table's own talk or a move."""


class Utterance(Frozen):
    text: str
    speaker: str | None = None
    doubtful: bool = False
    """Voices are enrolled and this one was not known for sure; `speaker` is then only the best guess, if any."""
    confidence: float | None = None
    """In the speaker, from 0 to 1, where a voice was compared."""
    source: Literal["typed", "heard"] = "typed"
    start_s: float | None = None
    """From the start of the audio that it came from."""
    end_s: float | None = None
    late: bool = False
    """Later speech was recognised before it, so the moment for a move in it may have passed."""
    candidates: tuple[Candidate, ...] = ()
    gloss: Gloss | None = None

    @property
    def main_speaker(self) -> str | None:
        """Who said most of it. That will do for talk, but not for a move, which may lie in somebody else's part."""
        return self.speaker if not self.doubtful or (self.confidence or 0) >= SURE_LEAD else None
