"""A game's trained network: how likely each label is for a line, and which words fill its slots."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from facilitator import minilm
from facilitator.frozen import Frozen
from facilitator.language.glossing.features import Line
from facilitator.minilm import Vectors

WEIGHTS, CARD = "weights.onnx", "weights.json"
STORY = "story"
"""The label of a line that holds narration."""


class Card(Frozen):
    """What the weights' rows and columns stand for."""

    fingerprint: str
    """Of the sentences that they were made from."""
    labels: tuple[str, ...]
    """A move or request, and perhaps a word for its manner."""
    slots: tuple[str, ...]
    """The first is for a word that fills none."""
    lists: dict[str, tuple[str, ...]]
    slot_lists: dict[str, str]
    """The list that each slot is filled from. The others take people, or free words."""
    alike: tuple[tuple[str, ...], ...]
    """Labels that the same words can have."""
    borrowed: dict[str, tuple[int, str, int, int]]
    """The arrays that are MiniLM's own, and are not shipped: each one's place in its file, type and shape."""


@dataclass(frozen=True)
class Scores:
    line: Line
    chances: dict[str, float]
    slots: dict[str, Vectors]
    """By label: for each word, the log of each slot's chance."""
    places: dict[str, float]
    """By label: whereabouts in the line it is, in words."""


class Network:
    def __init__(self, folder: Path, encoder: minilm.MiniLM) -> None:
        self.card = Card.model_validate_json((folder / CARD).read_bytes())
        self.encoder = encoder
        # As inputs they are read where they lie. As weights, each game's network would make two copies of them.
        self._borrowed = {
            name: np.ndarray((rows, columns), kind, encoder.mapped, offset)
            for name, (offset, kind, rows, columns) in self.card.borrowed.items()
        }
        self._session = minilm.one_thread(folder / WEIGHTS)

    def scores(self, line: Line) -> Scores:
        ids, starts, features = line.tokens(self.encoder.tokenizer)
        inputs = {"ids": np.array([ids], np.int64), "features": features[None], **self._borrowed}
        odds, slots, places = self._session.run(None, inputs)
        slots = slots[:, starts]
        chances = np.exp(-np.logaddexp(0, -odds)).tolist()
        chances, slots, places = (dict(zip(self.card.labels, each, strict=True)) for each in (chances, slots, places))
        return Scores(line, chances, slots, places)


def load(folder: Path) -> Network | None:
    """None for a game that has no weights, and until MiniLM has been fetched."""
    encoder = minilm.load() if (folder / WEIGHTS).is_file() else None
    return _loaded(folder, encoder) if encoder else None


_loaded = cache(Network)
