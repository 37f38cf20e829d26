"""The attention heads that follow the speech. A distilled model's list can be its teacher's, with layers it lacks."""

import json
import struct
from collections.abc import Sequence
from pathlib import Path

from facilitator.hearing.recognition.whisper.decoder_graphs import HEAD_WIDTH, layer_count
from facilitator.hearing.recognition.whisper.weights import Weights


def usable_heads(named: Sequence[Sequence[int]] | None, layers: int, heads: int) -> list[list[int]]:
    """A list with any that do not exist is about another model. Whisper's own default is the later half of all."""
    if named and all(0 <= layer < layers and 0 <= head < heads for layer, head in named):
        return [list(each) for each in named]
    return [[layer, head] for layer in range(layers // 2, layers) for head in range(heads)]


def mended_config(folder: Path) -> str | None:
    """For a CTranslate2 model whose list is wrong. None too if it is damaged, which loading it will explain."""
    try:
        config, weights = json.loads((folder / "config.json").read_bytes()), Weights(folder / "model.bin")
        named, width = config.get("alignment_heads"), len(weights.floats("decoder/layer_norm/gamma"))
        usable = usable_heads(named, layer_count(weights), width // HEAD_WIDTH)
    except (ValueError, LookupError, TypeError, AttributeError, OSError, struct.error):
        return None
    return None if usable == named else json.dumps(config | {"alignment_heads": usable})
