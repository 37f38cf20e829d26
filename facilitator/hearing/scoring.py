"""How well the audio bears out other texts than its transcript, whatever their spelling, case and punctuation."""

import re
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from facilitator.grammar.sound import sound
from facilitator.grammar.words import spoken
from facilitator.hearing.decoder import Floats
from facilitator.hearing.whisper import MAX_TOKENS, Transcript, Whisper, log_softmax

# The commonest tokens and the transcript's runners-up hold nearly all the probability, at a thirtieth of the cost.
_COMMON_TOKENS = 1000
# A change shows in the next few tokens, and hardly after.
_TOKENS_AFTER_CHANGE = 3
_LIKELY = 1e-3
# Not all: where Whisper is sure of a full stop, there may well be no further word.
_PUNCTUATION_FORGIVEN = 0.9
_UNEXPECTED_MARK = 0.05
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

    def _tokens(self, text: str) -> tuple[int, ...]:
        return tuple(token for word in text.split() for token in self._whisper.tokens(f" {word}"))[: MAX_TOKENS + 64]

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
            float(scores.sum() - self._own_scores[: len(self._own) - spare].sum())
            for scores, spare in zip(self._token_scores(runs), spared, strict=True)
        ]

    def openings(self, pairs: Sequence[tuple[str, str]]) -> list[float]:
        """For (some text, a word): the log probability that the word's first token is next. Cheap for scored texts."""
        befores = list(dict.fromkeys(before for before, _ in pairs))
        paths = self._transcript.tree.grow([self._tokens(before) for before in befores], self._transcript.start)
        nodes = {before: (self._transcript.start, *path)[-1] for before, path in zip(befores, paths, strict=True)}
        wanted = [(nodes[before], (*self._tokens(word), self._whisper.end)[0]) for before, word in pairs]
        return [float(score) for score in self._next(wanted)]

    def _token_scores(self, runs: Sequence[tuple[int, ...]]) -> list[Floats]:
        start = self._transcript.start
        paths = self._transcript.tree.grow([run[:-1] for run in runs], start)
        wanted = [pair for run, path in zip(runs, paths, strict=True) for pair in zip([start, *path], run, strict=True)]
        return np.split(self._next(wanted), np.cumsum([len(run) for run in runs])[:-1])

    def _next(self, wanted: Sequence[tuple[int, int]]) -> Floats:
        """For (node, token): the log probability that this token, or one that sounds the same, is the next spoken."""
        nodes, rows = np.unique([node for node, _ in wanted], return_inverse=True)
        targets = np.array([token for _, token in wanted])
        tokens = np.union1d(self._usual, targets)
        chances = np.exp(log_softmax(self._transcript.tree.logits(nodes.tolist(), tokens)))
        unspoken = chances[:, np.searchsorted(tokens, self._marks)].sum(axis=1)
        likely = np.union1d(np.flatnonzero(chances.max(axis=0) > _LIKELY), np.searchsorted(tokens, targets))
        sounds = np.array([self._sound(token) for token in tokens[likely].tolist()])
        target_sounds = sounds[np.searchsorted(tokens[likely], targets)]
        alike = (chances[:, likely][rows] * (target_sounds[:, None] == sounds)).sum(axis=1)
        scores = np.log(np.maximum(alike, 1e-12) / (1 - _PUNCTUATION_FORGIVEN * unspoken[rows]))
        # A mark that Whisper does not expect costs a little: were it free, a text could stop short behind one.
        pauses = np.log(np.minimum(1, (unspoken + chances[:, -1])[rows] + _UNEXPECTED_MARK))
        return np.where(target_sounds == "", pauses, scores).astype(np.float32)

    def _sound(self, token: int) -> str:
        return "$" if token == self._whisper.end else _sound_of(self._whisper.text(token))


@lru_cache(maxsize=8192)
def _sound_of(piece: str) -> str:
    """Empty for punctuation."""
    if not re.search(r"[\w\ufffd]", piece):
        return ""
    return "".join(map(sound, spoken(piece))) or piece
