"""Runs Whisper's decoder over a tree of texts for one stretch of audio, so that no shared token is computed twice."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from facilitator.hearing.recognition.whisper import decoder_graphs
from facilitator.hearing.recognition.whisper.weights import Weights

Floats = NDArray[np.float32]
Tokens = NDArray[np.intp]

ROOT = -1


class Decoder:
    def __init__(self, weights: Weights, heads: Sequence[Sequence[int]], threads: int) -> None:
        self.audio = decoder_graphs.audio_graph(weights, threads)
        self.text = decoder_graphs.text_graph(weights, heads, threads)
        self.vocabulary = decoder_graphs.vocabulary_graph(weights, threads)
        self.product = decoder_graphs.product_graph(weights, threads)
        self.positions = weights.floats("decoder/position_encodings/encodings")
        # Whisper reads and writes tokens with the same matrix.
        self._table, self._steps = weights.rounded("decoder/embeddings/weight")

    def rows(self, tokens: Sequence[int] | Tokens) -> Floats:
        at = np.asarray(tokens, np.intp)
        rows: Floats = self._table[at].astype(np.float32) * self._steps[at, None]
        return rows


class TokenTree:
    """A node is a token that follows its parent, and is known by its number."""

    def __init__(self, decoder: Decoder, encoded: Floats) -> None:
        self._decoder = decoder
        audio = decoder.audio.run(None, {"states": encoded})
        self._audio = {f"audio{index}": value for index, value in enumerate(audio)}
        self._past = [np.zeros((len(audio[0]), 0, decoder_graphs.HEAD_WIDTH), np.float32)] * len(audio)
        self._children: dict[tuple[int, int], int] = {}
        self._lines: dict[int, list[int]] = {ROOT: []}
        self._states: list[Floats] = []
        self._gazes: list[Floats] = []

    def grow(self, branches: Iterable[Sequence[int]], parent: int = ROOT) -> list[list[int]]:
        """Adds what is new in these runs of tokens, all in one pass, and gives each token's node."""
        known = len(self._states)
        new: list[int] = []
        paths = []
        for branch in branches:
            node, path = parent, []
            for token in branch:
                if (node, token) not in self._children:
                    child = self._children[node, token] = known + len(new)
                    self._lines[child] = [*self._lines[node], child]
                    new.append(token)
                node = self._children[node, token]
                path.append(node)
            paths.append(path)
        if new:
            self._compute(new, [self._lines[known + index] for index in range(len(new))])
        return paths

    def _compute(self, tokens: list[int], lines: list[list[int]]) -> None:
        mask = np.full((len(tokens), len(self._states) + len(tokens)), -1e9, np.float32)
        for row, line in zip(mask, lines, strict=True):
            row[line] = 0
        placed = self._decoder.rows(tokens) + self._decoder.positions[[len(line) - 1 for line in lines]]
        past = {f"past{index}": value for index, value in enumerate(self._past)}
        states, gazes, *self._past = self._decoder.text.run(None, {"tokens": placed, "mask": mask} | past | self._audio)
        self._states.extend(states)
        self._gazes.extend(gazes)

    def gaze(self, node: int) -> Floats:
        """For each of the encoder's frames, how much it is listened to for the token that follows this node."""
        return self._gazes[node]

    def all_logits(self, nodes: Sequence[int]) -> Floats:
        """For every token that could follow: a row for each node."""
        states = np.stack([self._states[node] for node in nodes])
        logits: Floats = self._decoder.vocabulary.run(None, {"states": states})[0]
        return logits

    def logits(self, nodes: Sequence[int], tokens: Tokens) -> Floats:
        """For these tokens alone: a row for each node."""
        states = np.stack([self._states[node] for node in nodes])
        logits: Floats = self._decoder.product.run(None, {"states": states, "rows": self._decoder.rows(tokens)})[0]
        return logits
