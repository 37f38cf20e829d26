"""Turns a published Llama-style model into a CTranslate2 one a layer at a time, which bounds the memory."""

import json
import shutil
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from facilitator.advice.local import smoothing
from facilitator.checkpoints import Tensors

NEEDED = ("config.json", "tokenizer.json")
TURN_START, TURN_END = "<|im_start|>", "<|im_end|>"
_OF_A_LAYER = (
    "input_layernorm",
    "post_attention_layernorm",
    *(f"self_attn.{part}_proj" for part in "qkvo"),
    *(f"mlp.{part}_proj" for part in ("gate", "up", "down")),
)


def convert(source: Path, target: Path) -> None:
    """Writes 8-bit weights into an existing folder. A model of another kind, or a damaged one, is a ValueError."""
    try:
        spec = _spec(source)
    except (KeyError, TypeError) as error:
        raise ValueError(f"it lacks {error}") from error
    spec.save(str(target))
    shutil.copyfile(source / "tokenizer.json", target / "tokenizer.json")


def _spec(source: Path) -> Any:
    from ctranslate2.specs import Activation, TransformerDecoderModelSpec
    from tokenizers import Tokenizer

    config, tokenizer = (json.loads((source / name).read_bytes()) for name in NEEDED)
    ids = tokenizer["model"]["vocab"] | {added["content"]: added["id"] for added in tokenizer["added_tokens"]}
    if config["model_type"] != "llama" or config.get("rope_scaling") or TURN_START not in ids:
        raise ValueError("it is not built like SmolLM2")
    heads, shared = config["num_attention_heads"], config["num_key_value_heads"]
    spec = TransformerDecoderModelSpec.from_config(
        config["num_hidden_layers"],
        heads,
        activation=Activation.SWISH,
        ffn_glu=True,
        rms_norm=True,
        rotary_dim=0,
        rotary_interleave=False,
        rotary_base=config["rope_theta"],
        num_heads_kv=None if shared == heads else shared,
    )
    sample = Tokenizer.from_file(str(source / "tokenizer.json")).encode(smoothing.SAMPLE).ids
    _fill(spec.decoder, Tensors(source), sample, config)
    tokens = sorted(ids, key=ids.__getitem__)
    spec.register_vocabulary(tokens + [f"<unused {place}>" for place in range(len(tokens), config["vocab_size"])])
    spec.config.bos_token, spec.config.eos_token, spec.config.unk_token = TURN_START, TURN_END, tokens[0]
    spec.config.layer_norm_epsilon = config["rms_norm_eps"]
    spec.validate()
    return spec


def _fill(decoder: Any, weights: Tensors, sample: list[int], config: dict[str, Any]) -> None:
    decoder.scale_embeddings = False
    embeddings = weights["embed_tokens.weight"]
    states = embeddings[sample]
    _round(decoder.embeddings, embeddings)
    del embeddings
    for index, spec in enumerate(decoder.layer):
        layer = {name: weights[f"layers.{index}.{name}.weight"] for name in _OF_A_LAYER}
        states = smoothing.smooth(layer, states, config)
        attention, ffn = spec.self_attention, spec.ffn
        attention.layer_norm.gamma, ffn.layer_norm.gamma = layer["input_layernorm"], layer["post_attention_layernorm"]
        _round(attention.linear[0], np.concatenate([layer[f"self_attn.{part}_proj"] for part in "qkv"]))
        _round(attention.linear[1], layer["self_attn.o_proj"])
        _round(ffn.linear_0, layer["mlp.gate_proj"])
        _round(ffn.linear_0_noact, layer["mlp.up_proj"])
        _round(ffn.linear_1, layer["mlp.down_proj"])
        del layer
    projection = weights["lm_head.weight" if "lm_head.weight" in weights else "embed_tokens.weight"]
    decoder.layer_norm.gamma = weights["norm.weight"]
    smoothing.smooth_end(decoder.layer_norm.gamma, projection, states, config)
    _round(decoder.projection, projection)


def _round(spec: Any, matrix: NDArray[np.float32]) -> None:
    """To 8 bits, with a scale for each row. The matrix is used up."""
    spec.weight_scale = 127 / np.maximum(np.maximum(matrix.max(axis=1), -matrix.min(axis=1)), np.float32(1e-12))
    matrix *= spec.weight_scale[:, None]
    spec.weight = np.rint(matrix, out=matrix).astype(np.int8)
