"""One thing that somebody said or typed, before anything is made of it."""

from typing import Literal

from facilitator.frozen import Frozen


class Candidate(Frozen):
    """The whole utterance again, with the part that sounds like a phrase spelled as that phrase."""

    text: str
    score: float
    """How well the audio bears it out: 0 is as well as the free transcript, and less is worse."""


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
