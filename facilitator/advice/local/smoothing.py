"""Evens out what each matrix is given, so that rounding it to 8 bits loses less (SmoothQuant, Xiao et al., 2022).

A few channels of a token's state are far larger than the rest, and CTranslate2 rounds them all to one scale. A sample
text is run through each layer to find them. They are shrunk where they are made, and the matrix that reads them grows
to match, so that in floats the layer computes what it did before.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Layer = dict[str, Floats]
"""By the published names, such as 'mlp.up_proj'."""

SAMPLE = """<|im_start|>user
Setting: A harbour town, 1840.
"So I climb down to the boat, and Marta's already there. She won't look at me."
Does that fit? Answer yes or no.<|im_end|>
<|im_start|>assistant
Yes<|im_end|>
<|im_start|>user
Who is in it, and what is the narrator like?<|im_end|>
<|im_start|>assistant
{"a":"Two old friends meet again after the war, and one of them is proud but afraid."}<|im_end|>
"""


def smooth(layer: Layer, states: Floats, config: Mapping[str, Any]) -> Floats:
    """Changes the layer in place. Given the sample's states before it, gives those after it."""
    given = _normed(states, config) * layer["input_layernorm"]
    queries, keys, values = (given @ layer[f"self_attn.{part}_proj"].T for part in "qkv")
    mixed = _attended(queries, keys, values, config)
    states = states + mixed @ layer["self_attn.o_proj"].T
    layer["input_layernorm"] /= _shift(given, [layer[f"self_attn.{part}_proj"] for part in "qkv"])
    # Where heads share their values, one channel of those stands for several here.
    if config["num_key_value_heads"] == config["num_attention_heads"]:
        layer["self_attn.v_proj"] /= _shift(mixed, [layer["self_attn.o_proj"]])[:, None]

    given = _normed(states, config) * layer["post_attention_layernorm"]
    gate = given @ layer["mlp.gate_proj"].T
    wide = gate * (1 + np.tanh(gate / 2)) / 2 * (given @ layer["mlp.up_proj"].T)
    after: Floats = states + wide @ layer["mlp.down_proj"].T
    layer["post_attention_layernorm"] /= _shift(given, [layer["mlp.gate_proj"], layer["mlp.up_proj"]])
    layer["mlp.up_proj"] /= _shift(wide, [layer["mlp.down_proj"]])[:, None]
    return after


def smooth_end(gamma: Floats, projection: Floats, states: Floats, config: Mapping[str, Any]) -> None:
    """The same for the last norm, and the matrix that gives each token its logit."""
    gamma /= _shift(_normed(states, config) * gamma, [projection])


def _shift(given: Floats, matrices: list[Floats]) -> Floats:
    """Grows the matrices' columns, and gives what each channel must be divided by."""
    # The first token's state is unlike any other's, and has a scale of its own.
    sizes = np.abs(given[1:]).max(axis=0)
    # A short sample leaves many channels idle, which are not small in other texts.
    shift: Floats = np.sqrt(np.maximum(sizes / np.median(sizes), 1))
    for matrix in matrices:
        matrix *= shift
    return shift


def _normed(states: Floats, config: Mapping[str, Any]) -> Floats:
    normed: Floats = states / np.sqrt((states**2).mean(axis=-1, keepdims=True) + np.float32(config["rms_norm_eps"]))
    return normed


def _attended(queries: Floats, keys: Floats, values: Floats, config: Mapping[str, Any]) -> Floats:
    count, heads = len(queries), config["num_attention_heads"]
    width = queries.shape[1] // heads
    angles = np.outer(np.arange(count), config["rope_theta"] ** (-np.arange(0, width, 2) / width))

    def by_head(states: Floats) -> Any:
        split = states.reshape(count, -1, width).swapaxes(0, 1)
        return split.repeat(heads // len(split), axis=0)

    def turned(states: Floats) -> Any:
        first, second = np.split(by_head(states), 2, axis=-1)
        return (first + 1j * second) * np.exp(1j * angles)

    likeness = (turned(queries) @ turned(keys).conj().swapaxes(1, 2)).real / np.sqrt(width)
    likeness += np.triu(np.full((count, count), -np.inf), 1)
    shares = np.exp(likeness - likeness.max(axis=-1, keepdims=True))
    mixed = (shares / shares.sum(axis=-1, keepdims=True)) @ by_head(values)
    return np.asarray(mixed.swapaxes(0, 1).reshape(count, -1), np.float32)
