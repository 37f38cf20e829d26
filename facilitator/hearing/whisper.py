"""Whisper in three steps that share their work: encode the audio, transcribe it, and score other texts against it."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from facilitator.errors import FacilitatorError

Samples = NDArray[np.float32]

RATE = 16_000
FULL_WINDOW_S = 30.0
_FRAMES_PER_S = 100
_MAX_PROMPT_TOKENS = 96
# Whisper's decoder holds 448 tokens, and CTranslate2 gives the answer half of them at most.
MAX_TOKENS = 224
_MAX_THREADS = 4


@dataclass(frozen=True)
class Encoded:
    states: Any
    seconds: float
    """Of the audio, without the padding."""


@dataclass(frozen=True)
class Transcript:
    text: str
    tokens: tuple[int, ...]
    mean_log_probability: float
    no_speech_probability: float
    cut_short: bool
    """It ran into the cap on tokens."""


class Whisper:
    def __init__(self, folder: Path, device: str, threads: int = 0) -> None:
        from faster_whisper import WhisperModel
        from faster_whisper.tokenizer import Tokenizer

        loaded = WhisperModel(str(folder), device=device, compute_type="int8", cpu_threads=threads or _threads())
        self.device = device
        self._model = loaded.model
        self._features = loaded.feature_extractor
        self._tokenizer = Tokenizer(loaded.hf_tokenizer, loaded.model.is_multilingual, "transcribe", "en")
        # A GPU that lacks its libraries loads well and fails only here.
        self.transcribe(self.encode(np.zeros(RATE // 10, np.float32), 1.0), (), max_tokens=1)

    @classmethod
    def load(cls, folder: Path, note: Callable[[str], None], threads: int = 0) -> Self:
        import ctranslate2

        if ctranslate2.get_cuda_device_count():
            try:
                return cls(folder, "cuda", threads)
            except (RuntimeError, ValueError) as error:
                note(f"The GPU could not be used ({error}), so speech is recognised on the processor.")
        try:
            return cls(folder, "cpu", threads)
        except Exception as error:  # tokenizers raises a bare Exception for a damaged file.
            raise FacilitatorError(
                f"The speech model in {folder} could not be loaded ({error}). "
                "Delete that folder to have it fetched again, or choose another with --model."
            ) from error

    def tokens(self, text: str) -> list[int]:
        # Split so that "<|en|>" in a name is text and not one of Whisper's own marks.
        return [token for token in self._tokenizer.encode(" " + text.replace("<|", "< |"))]

    def prompt(self, text: str) -> tuple[int, ...]:
        return (self._tokenizer.sot_prev, *self.tokens(text)[:_MAX_PROMPT_TOKENS]) if text else ()

    def encode(self, audio: Samples, window_s: float) -> Encoded:
        import ctranslate2

        frames = 2 * round(window_s * _FRAMES_PER_S / 2)
        # Silence has the same features throughout, so a little is computed and the rest repeated.
        features = self._features(audio, padding=800)[:, :frames]
        features = np.pad(features, ((0, 0), (0, frames - features.shape[1])), mode="edge")
        batch = ctranslate2.StorageView.from_array(np.ascontiguousarray(features[None], np.float32))
        return Encoded(self._model.encode(batch, to_cpu=True), len(audio) / RATE)

    def transcribe(self, encoded: Encoded, prompt: Sequence[int], max_tokens: int) -> Transcript:
        start = [*prompt, *self._tokenizer.sot_sequence, self._tokenizer.no_timestamps]
        max_tokens = min(max_tokens, MAX_TOKENS)
        (result,) = self._model.generate(
            encoded.states,
            [start],
            beam_size=1,
            max_length=max(2 * max_tokens, len(start) + max_tokens),
            return_scores=True,
            return_no_speech_prob=True,
        )
        tokens = tuple(result.sequences_ids[0])
        text = self._tokenizer.decode(list(tokens)).strip()
        return Transcript(text, tokens, result.scores[0], result.no_speech_prob, len(tokens) >= max_tokens)


def _threads() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(usable, _MAX_THREADS)
