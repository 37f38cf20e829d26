"""Turns a Hugging Face Whisper folder into a CTranslate2 one with NumPy alone: the official converter needs PyTorch."""

import json
import shutil
from pathlib import Path
from typing import Any

import numpy as np

from facilitator.checkpoints import Tensors
from facilitator.errors import FacilitatorError
from facilitator.hearing.recognition.whisper.alignment import usable_heads

NEEDED = ("config.json", "tokenizer.json", "preprocessor_config.json")


def convert(source: Path, target: Path) -> None:
    """Writes 8-bit weights, which is how they are run, into an existing folder."""
    if missing := [name for name in NEEDED if not (source / name).is_file()]:
        raise FacilitatorError(f"The speech model in {source} lacks {', '.join(missing)}. Copy the whole model there.")
    try:
        spec = _spec(source)
        spec.validate()
    except (KeyError, ValueError, TypeError) as error:
        raise FacilitatorError(
            f"{source} does not hold a whole Whisper model ({error!r}). Fetch it again, or choose another with --model."
        ) from error
    spec.optimize(quantization="int8")
    spec.save(str(target))
    for name in ("tokenizer.json", "preprocessor_config.json"):
        shutil.copyfile(source / name, target / name)


def _spec(source: Path) -> Any:
    from ctranslate2.specs import WhisperSpec

    config = _json(source / "config.json")
    if config.get("model_type") != "whisper":
        raise ValueError(f"its type is {config.get('model_type')}")
    spec = WhisperSpec(
        config["encoder_layers"],
        config["encoder_attention_heads"],
        config["decoder_layers"],
        config["decoder_attention_heads"],
    )
    weights = Tensors(source)
    _fill_encoder(spec.encoder, weights)
    _fill_decoder(spec.decoder, weights)
    tokens = _tokens(source, config["vocab_size"])
    spec.register_vocabulary(tokens)
    generation = source / "generation_config.json"
    _configure(spec.config, config | (_json(generation) if generation.is_file() else {}))
    return spec


def _json(path: Path) -> dict[str, Any]:
    return dict(json.loads(path.read_text(encoding="utf-8")))


def _tokens(source: Path, size: int) -> list[str]:
    tokenizer = _json(source / "tokenizer.json")
    ids = tokenizer["model"]["vocab"] | {added["content"]: added["id"] for added in tokenizer["added_tokens"]}
    tokens = sorted(ids, key=ids.__getitem__)
    # Older tokenizers leave out the timestamps.
    return tokens + [f"<|{step * 0.02:.2f}|>" for step in range(size - len(tokens))]


def _configure(target: Any, config: dict[str, Any]) -> None:
    layers, heads = config["decoder_layers"], config["decoder_attention_heads"]
    target.suppress_ids = config.get("suppress_tokens") or []
    target.suppress_ids_begin = config.get("begin_suppress_tokens") or []
    target.lang_ids = sorted(config.get("lang_to_id", {}).values())
    target.alignment_heads = usable_heads(config.get("alignment_heads"), layers, heads)


def _fill_encoder(spec: Any, weights: Tensors) -> None:
    for name in ("conv1", "conv2"):
        _fill_linear(getattr(spec, name), weights, f"encoder.{name}")
    _fill_stack(spec, weights, "encoder")


def _fill_decoder(spec: Any, weights: Tensors) -> None:
    spec.embeddings.weight = weights["decoder.embed_tokens.weight"]
    spec.projection.weight = weights.get("proj_out.weight", spec.embeddings.weight)
    _fill_stack(spec, weights, "decoder")
    for index, layer in enumerate(spec.layer):
        at = f"decoder.layers.{index}.encoder_attn"
        _fill_norm(layer.attention.layer_norm, weights, f"{at}_layer_norm")
        _fill_linear(layer.attention.linear[0], weights, f"{at}.q_proj")
        _fill_linear(layer.attention.linear[1], weights, f"{at}.k_proj", f"{at}.v_proj")
        _fill_linear(layer.attention.linear[2], weights, f"{at}.out_proj")


def _fill_stack(spec: Any, weights: Tensors, stack: str) -> None:
    spec.position_encodings.encodings = weights[f"{stack}.embed_positions.weight"]
    _fill_norm(spec.layer_norm, weights, f"{stack}.layer_norm")
    for index, layer in enumerate(spec.layer):
        at = f"{stack}.layers.{index}"
        _fill_norm(layer.self_attention.layer_norm, weights, f"{at}.self_attn_layer_norm")
        _fill_linear(layer.self_attention.linear[0], weights, *(f"{at}.self_attn.{part}_proj" for part in "qkv"))
        _fill_linear(layer.self_attention.linear[1], weights, f"{at}.self_attn.out_proj")
        _fill_norm(layer.ffn.layer_norm, weights, f"{at}.final_layer_norm")
        _fill_linear(layer.ffn.linear_0, weights, f"{at}.fc1")
        _fill_linear(layer.ffn.linear_1, weights, f"{at}.fc2")


def _fill_linear(spec: Any, weights: Tensors, *names: str) -> None:
    """Several layers that read the same input are fused into one. Whisper's keys have no bias."""
    parts = [weights[f"{name}.weight"] for name in names]
    spec.weight = np.concatenate(parts)
    spec.bias = np.concatenate(
        [weights.get(f"{name}.bias", np.zeros(len(part), np.float32)) for name, part in zip(names, parts, strict=True)]
    )


def _fill_norm(spec: Any, weights: Tensors, name: str) -> None:
    spec.gamma, spec.beta = weights[f"{name}.weight"], weights[f"{name}.bias"]
