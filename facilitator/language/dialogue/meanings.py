"""What an utterance can come to, and what of the talk so far bears on the next one."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from facilitator.core.game import Command, View
from facilitator.language.dialect import Dialect, SpokenGames
from facilitator.language.dialogue.movers import Voice
from facilitator.language.reading.expectation import WAKE_WORD
from facilitator.language.reading.phrasebook import agreed
from facilitator.language.reading.reader import Intent, Reading
from facilitator.utterance import Guess

QUESTION_LASTS_S, QUESTION_LASTS_LINES = 10.0, 3
# Nobody is told of an offer, so it takes longer to be noticed.
OFFER_LASTS_S, OFFER_LASTS_LINES = 45.0, 6
FRESH_S, FRESH_LINES = 15.0, 1


@dataclass(frozen=True)
class Attempt:
    """Moves as they were said, with what has been settled about them since."""

    reading: Reading
    voice: Voice
    heard: bool = False
    sure: bool = True
    wanted: bool = False
    """Somebody has said yes to it, or answered a question about it."""
    consenting: frozenset[str] = frozenset()
    replaces_last: bool = False
    left: tuple[str, ...] = ()
    """Parts of the line that sounded like more moves, and are not among these."""

    @property
    def caseless(self) -> bool:
        """Its capitals tell nothing."""
        return self.heard or self.reading.text.islower() or self.reading.text.isupper()

    @property
    def quoted(self) -> str:
        intents = self.reading.intents
        return agreed(self.reading.text[intents[0].span[0] : intents[-1].span[1]])


@dataclass(frozen=True)
class Talk:
    """Narration, or anything else that is not for the facilitator."""


@dataclass(frozen=True)
class Moves:
    commands: tuple[Command, ...]
    attempt: Attempt
    then: "Request | None" = None


@dataclass(frozen=True)
class Request:
    intent: Intent
    player: str | None = None
    """Whom it is about."""
    speaker: str | None = None
    otherwise: "Request | None" = None
    """For a question in the speaker's own words: the request that the reader took it for."""
    offer: "Offer | None" = None
    """For "can I …?": the move that it asks about."""


@dataclass(frozen=True)
class Offer:
    """A likely move, shown silently until somebody says "take that"."""

    commands: tuple[Command, ...]
    attempt: Attempt


@dataclass(frozen=True)
class Question:
    text: str
    kind: Literal["confirm", "who", "piece", "consent", "again", "behind"]
    attempt: Attempt | None = None
    about: str | None = None
    """The player who is guessed at, or whose yes is needed."""
    answer: str = ""
    """The template of an answer other than yes or no."""
    begun: str = ""
    """A command that was not understood, which the next words may finish."""


@dataclass(frozen=True)
class Remark:
    """Something to say that changes nothing and asks nothing."""

    text: str
    refusal: str | None = None
    """Its code, if it turns a move down."""


Meaning = Talk | Moves | Request | Offer | Question | Remark


@dataclass(frozen=True)
class When:
    line: int = 0
    at_s: float = 0.0

    def within(self, now: "When", lasts_s: float, lasts_lines: int) -> bool:
        return now.at_s - self.at_s <= lasts_s and now.line - self.line <= lasts_lines


@dataclass(frozen=True)
class Earlier:
    """The line before, if it was talk."""

    text: str
    speaker: str | None
    guesses: tuple[Guess, ...]
    when: When


@dataclass(frozen=True)
class Context:
    question: Question | None = None
    asked: When = field(default_factory=When)
    offer: Offer | None = None
    offered: When = field(default_factory=When)
    last: Attempt | None = None
    """The last moves that were made or refused, which "no, I said four" corrects."""
    last_made: bool = False
    moved: When = field(default_factory=When)
    earlier: Earlier | None = None
    strays: int = 0
    """How many moves the table has made, since the last that was taken, which the game was not ready for."""
    told_behind: bool = False

    def at(self, now: When) -> "Context":
        """Without what has lapsed."""
        return replace(
            self,
            question=self.question if self.asked.within(now, QUESTION_LASTS_S, QUESTION_LASTS_LINES) else None,
            offer=self.offer if self.offered.within(now, OFFER_LASTS_S, OFFER_LASTS_LINES) else None,
            earlier=self.earlier if self.earlier and self.earlier.when.within(now, OFFER_LASTS_S, 1) else None,
        )


@dataclass(frozen=True)
class Situation:
    """All that the language may know. It sees the game only as the whole table does."""

    view: View | None
    games: SpokenGames
    foresee: Callable[[Sequence[Command], bool], View | None]
    """(commands, in place of the last move) -> the table's view after them, or None if they would be refused."""
    context: Context = field(default_factory=Context)
    now: When = field(default_factory=When)
    sounds: Mapping[str, str] = field(default_factory=dict)
    wake_word: str = WAKE_WORD
    also_expected: frozenset[str] = frozenset()
    """Requests that need no wake word just now."""
    glosses: bool = True
    """The learned reader is asked. In a replay it is not, and a line has the gloss that was stored with it."""

    @property
    def dialect(self) -> Dialect | None:
        """Of the game being played."""
        return self.games[self.view.game].dialect if self.view else None

    @property
    def just_moved(self) -> bool:
        return self.context.last is not None and self.context.moved.within(self.now, FRESH_S, FRESH_LINES)
