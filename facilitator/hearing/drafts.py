"""What some pieces of speech would come to if they were the whole utterance: the words, the speaker and the meaning."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Generic, Protocol, TypeVar, runtime_checkable

import numpy as np

from facilitator.hearing.audio.segmenter import Piece
from facilitator.hearing.audio.sound import Audio
from facilitator.hearing.speakers.voiceprint import Panel
from facilitator.hearing.speakers.voices import Match, Voices
from facilitator.language.grammar.phrases import Grammar
from facilitator.language.grammar.words import ends_sentence, split, spoken
from facilitator.utterance import Candidate, Utterance

SHORTEST_PATIENCE_S = 0.5
"""A shorter pause never ends one speaker's utterance, so there is no need to recognise it to find out."""
_SECOND_THOUGHTS = frozenset({"no", "not", "wait", "sorry", "actually", "cancel", "stop", "kidding", "if", "unless"})


class _Recognition(Protocol):
    @property
    def text(self) -> str: ...
    @property
    def candidates(self) -> tuple[Candidate, ...]: ...


class Recognises(Protocol):
    def recognise(self, audio: Audio, grammar: Grammar) -> _Recognition: ...


@runtime_checkable
class Reconsiders(Protocol):
    def reconsider(self, audio: Audio, grammar: Grammar) -> _Recognition | None:
        """With a better model, if there is one to hand."""


class _Reading(Protocol):
    @property
    def patience_s(self) -> float:
        """The silence that must follow the utterance before it is final."""

    @property
    def unclear(self) -> bool:
        """Better hearing might change what it comes to."""

    @property
    def move(self) -> object:
        """For a whole move or request that no free words end: a value that is equal for the same one. Else None."""


Read = TypeVar("Read", bound=_Reading, covariant=True)


class Expectation(Protocol[Read]):
    """A frozen value that says what may be said at one moment, and what it would come to."""

    @property
    def grammar(self) -> Grammar: ...

    @property
    def in_order(self) -> bool:
        """No utterance may overtake another, however far behind recognition is."""

    @property
    def awaited(self) -> str | None:
        """The player whose move the game needs next, if there is just one."""

    def read(self, utterance: Utterance, origin_s: float) -> Read:
        """`origin_s` is when the utterance's audio began: by `time.monotonic` at a live table, and otherwise 0."""


@dataclass(frozen=True)
class Draft(Generic[Read]):
    utterance: Utterance = field(default_factory=lambda: Utterance(text=""))
    reading: Read | None = None
    """None for speech with no words in it."""
    final: bool = False
    """No better model is left to ask."""

    @cached_property
    def patience_s(self) -> float:
        return max(SHORTEST_PATIENCE_S, self.reading.patience_s if self.reading else 0)

    @property
    def unclear(self) -> bool:
        return not self.final and self.reading is not None and self.reading.unclear

    @property
    def move(self) -> object:
        return self.reading and self.reading.move

    def outlasts(self, longer: "Draft[Read]", gap: bool) -> bool:
        """Its move is still there when more speech is heard with it, or a `gap` and a new sentence follow it."""
        if longer.move or not gap:
            return longer.move == self.move
        ending, words = spoken(self.utterance.text)[-2:], split(longer.utterance.text)
        keys = tuple(word.key for word in words)
        # Whisper can leave a short sentence out when another voice follows it.
        ends = [at for at in range(len(keys)) if keys[: at + 1][-2:] == ending]
        goes_on = any(at == len(keys) - 1 or not ends_sentence(words, at) for at in ends)
        return bool(keys) and not goes_on and _SECOND_THOUGHTS.isdisjoint(keys[ends[-1] :][:4] if ends else keys)


class Drafter(Generic[Read]):
    def __init__(self, recogniser: Recognises, expectation: Expectation[Read], voices: Voices | None = None) -> None:
        self.recogniser = recogniser
        self.expectation = expectation
        self.voices = voices

    def expect(self, expectation: Expectation[Read]) -> None:
        """From any thread. It holds from the next recognition on."""
        self.expectation = expectation

    def panel(self) -> Panel | None:
        """The voices that are known just now."""
        return self.voices.panel if self.voices else None

    def draft(self, pieces: list[Piece], origin_s: float, late: bool) -> Draft[Read]:
        recognition = self.recogniser.recognise(joined(pieces), self.expectation.grammar)
        if not recognition.text:
            return Draft()
        match = self._speaker(pieces)
        utterance = Utterance(
            text=recognition.text,
            candidates=recognition.candidates,
            source="heard",
            start_s=round(pieces[0].start_s, 3),
            end_s=round(pieces[-1].end_s, 3),
            speaker=match.name if match else None,
            confidence=match.confidence if match else None,
            doubtful=bool(match and not match.sure),
            late=late,
        )
        return Draft(utterance, self.expectation.read(utterance, origin_s))

    def reconsidered(self, draft: Draft[Read], pieces: list[Piece], origin_s: float) -> Draft[Read]:
        recogniser, expectation = self.recogniser, self.expectation
        better = isinstance(recogniser, Reconsiders) and recogniser.reconsider(joined(pieces), expectation.grammar)
        if not (better and better.text):
            return replace(draft, final=True)
        utterance = draft.utterance.but(text=better.text, candidates=better.candidates)
        return Draft(utterance, expectation.read(utterance, origin_s), final=True)

    def _speaker(self, pieces: list[Piece]) -> Match | None:
        if not (self.voices and self.voices.names):
            return None
        own = [replace(each, audio=each.audio[each.shared[0] : len(each.audio) - each.shared[1]]) for each in pieces]
        return self.voices.identify(joined(own), [each.audio for each in own], self.expectation.awaited)


def joined(pieces: list[Piece]) -> Audio:
    return np.concatenate([pieces[0].audio, *(part for piece in pieces[1:] for part in (piece.bridge, piece.audio))])
