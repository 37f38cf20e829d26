"""How well the audio bears out other texts than its transcript, whatever their spelling, case and punctuation."""

import re
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from facilitator.hearing.recognition.whisper.decoder import Floats
from facilitator.hearing.recognition.whisper.model import Transcript, Whisper, log_softmax
from facilitator.language.grammar.sound import sound
from facilitator.language.grammar.words import spoken

# The commonest tokens and the transcript's runners-up hold nearly all the probability, at a thirtieth of the cost.
_COMMON_TOKENS = 1000
# A change shows in the next few tokens, and hardly after.
_TOKENS_AFTER_CHANGE = 3
_LIKELY = 1e-3
# Not all: where Whisper is sure of a full stop, there may well be no further word.
_PUNCTUATION_FORGIVEN = 0.9
_UNEXPECTED_COMMA, _UNEXPECTED_STOP = 0.05, 0.002
# Whisper is quick to end a text, so a short one would beat any that accounts for all the speech.
_PER_MISSING_SOUND = 0.6
_PUNCTUATION = ",.!?-:;…"


class Scorer:
    """For one stretch of audio."""

    def __init__(self, whisper: Whisper, transcript: Transcript) -> None:
        self._whisper = whisper
        self._transcript = transcript
        self._marks = [token for mark in (*_PUNCTUATION, "...") for token in whisper.tokens(mark)[:1]]
        self._usual = np.union1d(transcript.runners_up, [*range(_COMMON_TOKENS), *self._marks, whisper.end])
        self._own = (*self._tokens(transcript.text), whisper.end)
        (self._own_scores,) = self._token_scores([self._own])
        self.certainty = float(self._own_scores.sum())
        """The log probability of the transcript itself."""

    @property
    def least_sure(self) -> float:
        """The log probability of the transcript's least likely token, past the first."""
        return float(self._own_scores[1:].min())

    def _tokens(self, text: str) -> tuple[int, ...]:
        return tuple(token for word in text.split() for token in self._whisper.tokens(f" {word}"))[
            : self._transcript.room
        ]

    def scores(self, texts: Sequence[str]) -> list[float]:
        """The log of how much likelier each is than the transcript."""
        runs, spared = [], []
        for text in texts:
            tokens = (*self._tokens(text), self._whisper.end)
            pairs = zip(reversed(tokens), reversed(self._own), strict=False)
            shared = next((count for count, (a, b) in enumerate(pairs) if a != b), min(len(tokens), len(self._own)))
            spared.append(max(0, shared - _TOKENS_AFTER_CHANGE))
            runs.append(tokens[: len(tokens) - spared[-1]])
        return [
            float(scores.sum() - self._own_scores[: len(self._own) - spare].sum()) - self._shortfall(text)
            for text, scores, spare in zip(texts, self._token_scores(runs), spared, strict=True)
        ]

    def _shortfall(self, text: str) -> float:
        missing = max(0, _length(self._transcript.text) - _length(text))
        return _PER_MISSING_SOUND * missing + max(0, self._transcript.reluctance) * (missing > 2)

    def beginnings(self, texts: Sequence[str]) -> list[float]:
        """As `scores`, for texts that are to go on: no way of going on can score higher."""
        runs = [self._tokens(text) for text in texts]
        self._transcript.tree.grow(runs, self._transcript.start)
        return [float(scores.sum()) - self.certainty for scores in self._token_scores(runs)]

    def chance_of_opening(self, text: str) -> float:
        """The log probability that the speech begins so."""
        return self.beginnings([text])[0] + self.certainty

    def openings(self, pairs: Sequence[tuple[str, str]]) -> list[float]:
        """For (a text, a piece with any space before it): the log probability that the piece's first token is next.

        An empty piece is a pause. This is cheap for texts that have been scored.
        """
        befores = list(dict.fromkeys(before for before, _ in pairs))
        paths = self._transcript.tree.grow([self._tokens(before) for before in befores], self._transcript.start)
        nodes = {before: (self._transcript.start, *path)[-1] for before, path in zip(befores, paths, strict=True)}
        firsts = {piece: (*self._whisper.tokens(piece), self._marks[0])[0] for _, piece in pairs}
        return [float(score) for score in self._next([(nodes[before], firsts[piece]) for before, piece in pairs])]

    def _token_scores(self, runs: Sequence[tuple[int, ...]]) -> list[Floats]:
        start = self._transcript.start
        paths = self._transcript.tree.grow([run[:-1] for run in runs], start)
        wanted = [
            pair for run, path in zip(runs, paths, strict=True) for pair in zip([start, *path], run, strict=False)
        ]
        scores = self._next(wanted) if wanted else np.zeros(0, np.float32)
        return np.split(scores, np.cumsum([len(run) for run in runs])[:-1])

    def _next(self, wanted: Sequence[tuple[int, int]]) -> Floats:
        """For (node, token): the log probability that this token, or one that sounds the same, is the next spoken."""
        nodes, rows = np.unique([node for node, _ in wanted], return_inverse=True)
        targets = np.array([token for _, token in wanted])
        tokens = np.union1d(self._usual, targets)
        chances = np.exp(log_softmax(self._transcript.tree.logits(nodes.tolist(), tokens)))
        columns = np.searchsorted(tokens, targets)
        likely = np.union1d(np.flatnonzero(chances.max(axis=0) > _LIKELY), columns)
        sounds, groups = np.unique([self._sound(token) for token in tokens[likely].tolist()], return_inverse=True)
        by_sound = np.zeros((len(sounds), len(nodes)), np.float32)
        np.add.at(by_sound, groups, chances[:, likely].T)
        target_groups = groups[np.searchsorted(likely, columns)]
        unspoken = chances[:, np.searchsorted(tokens, self._marks)].sum(axis=1)[rows]
        words = np.maximum(by_sound[target_groups, rows], 1e-12) / (1 - _PUNCTUATION_FORGIVEN * unspoken)
        # A mark that Whisper does not expect costs a little: were it free, a text could stop short behind one.
        unexpected = np.where(targets == self._marks[0], _UNEXPECTED_COMMA, _UNEXPECTED_STOP)
        pauses = np.minimum(1, unspoken + chances[rows, -1] + unexpected)
        return np.asarray(np.log(np.where(sounds[target_groups] == "", pauses, words)), np.float32)

    def _sound(self, token: int) -> str:
        return "$" if token == self._whisper.end else _sound_of(self._whisper.text(token))


def _length(text: str) -> int:
    return sum(len(sound(key)) for key in spoken(text))


@lru_cache(maxsize=8192)
def _sound_of(piece: str) -> str:
    """Empty for punctuation."""
    if not re.search(r"[\w\ufffd]", piece):
        return ""
    return "".join(map(sound, spoken(piece))) or piece
