"""A small model knows more than it says. A probe reads its answer to one prompt from its state, as a weighted sum.

`python -m bench.advice.probes` fits them, and must be run again when one of those prompts changes.
"""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

FOLDER = Path(__file__).with_name("fitted")


class Probe(NamedTuple):
    weights: Sequence[float]
    bias: float

    def read(self, state: Sequence[float]) -> float:
        """About 1 for a breach, and 0 for a line that fits."""
        return float(np.dot(self.weights, state)) + self.bias


def fitted_to(model: str) -> dict[str, Probe]:
    """By the prompt's name. One model's probes mean nothing to another, which may have none."""
    path = FOLDER / f"{model}.json"
    kept = json.loads(path.read_bytes()) if path.is_file() else {}
    return {prompt: Probe(each["weights"], each["bias"]) for prompt, each in kept.items()}
