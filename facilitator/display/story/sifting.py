"""Tells story from table talk with the whole evening in view, where the reader had one line at a time."""

import math
import re
from typing import Literal

from facilitator.advice.reading import stems, words
from facilitator.display.chronicle.chronicler import ChronicledGames
from facilitator.display.chronicle.gather import Said
from facilitator.display.story.prose import QUOTED, THIRD_PERSON, narrates, prose, tells_of_a_character
from facilitator.language.glossing import network
from facilitator.language.glossing.features import OTHER, SELF, line_of
from facilitator.session.storage.journal import Moved
from facilitator.session.storage.store import Store
from facilitator.text import straight_quotes

# What each sign adds to the reader's log odds that a line is story. They were set on the bench's evenings.
_OUT_OF_PLAY, _CALLS_A_PLAYER, _OF_THE_GAME, _LOOKS_BACK, _ASKS = -5, -4, -2, -2.5, -1.5
_OF_SOMEBODY, _GOES_ON, _ANSWERS_STORY = 1.5, 3, 2.5
# Banter is short.
_FULL_LINE_WORDS, _PER_MISSING_WORD = 10, -0.4
_ENOUGH = 0.5
# Words beside a move are mostly story, and score low for being few.
_STAYS_BESIDE_A_MOVE, _FOUND_BESIDE_A_MOVE = -2.5, 1.0
_NEARLY_A_MOVE = 0.5
_READERS_BAR = -0.4
"""The log odds from which the reader marks a line as story."""

_ANY_GAMES_WORDS = "game rules roll dice token chip card"
_I_DID = re.compile(r"\bI (was|did|didn't|had|went|\w+[^\We]ed)\b")

_Kind = Literal["story", "move", "table"]


class Sieve:
    """To be given every line of a session, in order."""

    def __init__(self, store: Store, games: ChronicledGames) -> None:
        view = store.history.position.view()
        self._cast = {player: seat.character for player, seat in view.players.items()} if view else {}
        self._characters = stems(" ".join(self._cast.values())) - stems(" ".join(self._cast))
        players = [name for name in (*self._cast, *(view.others if view else ())) if self._cast.get(name) != name]
        names = "|".join(map(re.escape, players)) or "(?!)"
        self._calling = re.compile(rf"(?:^|[,.!?] )(?:{names})(?:[,.!?]|$)")
        self._dialect = games[view.game].dialect if view else None
        self._terms = stems(" ".join((_ANY_GAMES_WORDS, *(self._dialect.terms if self._dialect else ()))))
        moved = [record.line for record in store.records if isinstance(record, Moved)]
        self._last_in_play = max(moved) if view and view.over else math.inf
        self._wake_word = store.preferences.wake_word
        self._before: tuple[_Kind, str | None] = "table", None

    def kept(self, said: Said) -> str:
        """Empty for the table's own talk, and for a line that is only a move."""
        line, text = said.line, prose(said, self._wake_word)
        text = text if text and self._is_story(said, text) else ""
        self._before = "move" if said.commands else "story" if text else "table", line.speaker
        return text

    def _is_story(self, said: Said, text: str) -> bool:
        line = said.line
        marked = narrates(said) or tells_of_a_character(said, self._characters)
        if line.own_words is None or not (self._dialect and line.utterance.gloss):
            return marked
        if line.outcome != "narration":
            return self._is_story_beside_a_move(said, text, marked)
        needed = _ENOUGH - self._signs(said, text)
        # Where the signs agree with the reader's mark, its odds need not be worked out again.
        if line.story == (needed <= _READERS_BAR) or not line.is_talk:
            return line.story
        return self._reads_as_story(said, said.words, needed, otherwise=marked)

    def _is_story_beside_a_move(self, said: Said, text: str, marked: bool) -> bool:
        """The move's words sway the reader, so it is asked again without them."""
        in_play = said.line.scene_number > 0
        if marked:
            needed = _STAYS_BESIDE_A_MOVE if in_play else _ENOUGH
            return (in_play and self._is_of_somebody(text)) or self._reads_as_story(said, text, needed)
        unaddressed = said.words == said.line.words
        return (
            in_play
            and said.stands
            and unaddressed
            and self._reads_as_story(said, text, _FOUND_BESIDE_A_MOVE, otherwise=False)
        )

    def _signs(self, said: Said, text: str) -> float:
        line, (before, speaker) = said.line, self._before
        unquoted = QUOTED.sub("", straight_quotes(text))
        goes_on = before != "table" and speaker is not None and speaker == line.speaker
        gloss = line.utterance.gloss
        missed_move = gloss and any(guess.certainty >= _NEARLY_A_MOVE for guess in gloss.guesses)
        signs = (
            (_OUT_OF_PLAY, not line.scene_number or line.id > self._last_in_play),
            (_CALLS_A_PLAYER, self._calling.search(unquoted)),
            (_OF_THE_GAME, stems(unquoted) & self._terms and not missed_move),
            (_LOOKS_BACK, _I_DID.search(unquoted)),
            (_ASKS, "?" in unquoted),
            (_OF_SOMEBODY, self._is_of_somebody(text) or QUOTED.search(text)),
            (_GOES_ON, goes_on),
            (_ANSWERS_STORY, before == "story" and not goes_on),
        )
        missing = max(_FULL_LINE_WORDS - len(words(text)), 0)
        return sum(worth for worth, shown in signs if shown) + _PER_MISSING_WORD * missing

    def _is_of_somebody(self, text: str) -> bool:
        return bool(stems(text) & self._characters or THIRD_PERSON & {word.split("'")[0] for word in words(text)})

    def _reads_as_story(self, said: Said, text: str, log_odds: float, otherwise: bool = True) -> bool:
        """`otherwise` is for a machine that does not have the reader's model."""
        if not (reader := self._dialect and network.load(self._dialect.sentences)):
            return otherwise
        own = tuple(name for seat in self._cast.items() if seat[0] == said.line.speaker for name in seat)
        others = tuple(name for seat in self._cast.items() for name in seat if name not in own)
        line = line_of(text, reader.card.lists | {SELF: own, OTHER: others})
        return reader.scores(line).chances[network.STORY] >= 1 / (1 + math.exp(-log_odds)) if line.words else otherwise
