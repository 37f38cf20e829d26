"""Whisper: faster-whisper encodes the audio, and the decoder transcribes it and is kept for scoring other texts."""

import json
import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from facilitator import memory
from facilitator.errors import FacilitatorError
from facilitator.hearing.audio.sound import RATE
from facilitator.hearing.recognition.whisper.decoder import Decoder, Floats, TokenTree
from facilitator.hearing.recognition.whisper.weights import Weights

FULL_WINDOW_S = 30.0
MAX_TOKENS = 224
# The decoder has 448 places, for the prompt and a text that may be somewhat longer than the transcript.
_PLACES = 448
SPARE_TOKENS = 64
_MAX_THREADS = 4
_SMALL = (".json", ".txt")
_HOP, _FRAME = 160, 400
# At each step, this many of the likeliest tokens are remembered as what else might have been said.
_RUNNERS_UP = 48
_FRAME_S = 0.02
# The pause that ends a stretch of speech is shorter.
_UNHEARD_S = 0.55
_WORTH_ADDING = -1.3
# Starting over shows as this many tokens that lie this much before the last ones.
_SEEN, _BACK_S = 4, 0.8


@dataclass(frozen=True)
class Transcript:
    text: str
    mean_log_probability: float
    no_speech_probability: float
    cut_short: bool
    """It ran into the cap on tokens, or into a loop."""
    reluctance: float
    """Where Whisper was made to go on, since speech was left: the log of how much likelier it found the end."""
    encoded: Floats
    seconds: float
    room: int
    """How many tokens of another text can be scored."""
    tree: TokenTree
    start: int
    """The node that any text for this audio follows."""
    runners_up: NDArray[np.intp]
    began_again: bool = False
    """Whisper went on to repeat itself, which the text leaves out."""
    is_edited: bool = False
    """The text is not what Whisper wrote in this one pass."""


@dataclass
class _Run:
    tokens: list[int]
    nodes: list[int]
    """The one that it follows, and then each token's."""
    scores: list[float]
    others: list[NDArray[np.intp]]
    ended: bool
    reluctance: float


class Whisper:
    def __init__(self, folder: Path, device: str, threads: int) -> None:
        config = json.loads((folder / "config.json").read_text(encoding="utf-8"))
        weights = Weights(folder / "model.bin")
        files: dict[str, object] = {path.name: path.read_bytes() for path in folder.iterdir() if path.suffix in _SMALL}
        # Each half takes about as long to load, and the table is waiting.
        with ThreadPoolExecutor(1) as beside:
            decoder = beside.submit(Decoder, weights, config["alignment_heads"], threads)
            from faster_whisper import WhisperModel
            from faster_whisper.tokenizer import Tokenizer

            files["model.bin"] = weights.without_decoder()
            loaded = WhisperModel(str(folder), device=device, compute_type="int8", cpu_threads=threads, files=files)
        self._decoder = decoder.result()
        del files
        memory.give_back()
        self.device, self.threads = device, threads
        self.give_way: Callable[[], None] = lambda: None
        """Called before each step of the work, so that it can be held up for something more urgent."""
        self._model = loaded.model
        self._filters = loaded.feature_extractor.mel_filters
        # A GPU that lacks its libraries loads well and fails only here.
        self.encode(np.zeros(RATE // 10, np.float32), 0.2)
        self._tokenizer = Tokenizer(loaded.hf_tokenizer, loaded.model.is_multilingual, "transcribe", "en")
        self.end: int = self._tokenizer.eot
        # The token between "previous text" and "no timestamps", under either of its names.
        self._no_speech: int = self._tokenizer.no_timestamps - 1
        unspoken = {*(config.get("suppress_ids") or ()), *self._tokenizer.non_speech_tokens}
        self._unspoken = np.array(sorted(token for token in unspoken if 0 <= token < self.end))
        self.tokens = lru_cache(maxsize=8192)(self._tokens)
        self.text = lru_cache(maxsize=8192)(self._text)

    @classmethod
    def load(cls, folder: Path, note: Callable[[str], None], threads: int = 0) -> Self:
        import ctranslate2

        threads = threads or _threads()
        if ctranslate2.get_cuda_device_count():
            try:
                return cls(folder, "cuda", threads)
            except Exception as error:  # If the fault is the model's, it comes again below.
                note(f"The GPU could not be used ({error}), so speech is recognised on the processor.")
        try:
            return cls(folder, "cpu", threads)
        except Exception as error:  # tokenizers raises a bare Exception for a damaged file.
            raise FacilitatorError(
                f"The speech model in {folder} could not be loaded ({error}). "
                "Delete that folder to have it fetched again, or choose another with --model."
            ) from error

    def _tokens(self, text: str) -> tuple[int, ...]:
        # "<|en|>" in a name must stay text, and not become one of Whisper's own marks.
        return tuple(self._tokenizer.encode(text.replace("<|", "< |")))

    def _text(self, token: int) -> str:
        return str(self._tokenizer.decode([token]))

    def encode(self, audio: Floats, window_s: float) -> Floats:
        from ctranslate2 import DataType, StorageView

        self.give_way()
        features = self._features(audio, 2 * round(window_s * RATE / _HOP / 2))
        states = self._model.encode(StorageView.from_array(features[None]), to_cpu=True)
        encoded: Floats = np.array(states.to(DataType.float32))[0]
        return encoded

    def _features(self, audio: Floats, frames: int) -> Floats:
        """As faster-whisper's, whose matrix product leaves threads spinning all through the encoder's turn."""
        padded = np.pad(np.pad(audio, (0, 2 * _FRAME)), (_FRAME // 2, 0), mode="reflect")
        windows = np.lib.stride_tricks.sliding_window_view(padded, _FRAME)[::_HOP][:frames]
        power = np.abs(np.fft.rfft(windows * np.hanning(_FRAME + 1)[:-1].astype(np.float32))) ** 2
        mel = np.log10(np.maximum(np.einsum("mf,tf->mt", self._filters, power), 1e-10))
        mel = np.pad(mel, ((0, 0), (0, frames - mel.shape[1])), constant_values=-10)
        return np.ascontiguousarray((np.maximum(mel, mel.max() - 8) + 4) / 4, np.float32)

    def transcribe(self, encoded: Floats, prompt: str, seconds: float) -> Transcript:
        """Greedily, in English. `seconds` is the length of the audio."""
        room = min(round(16 + 9 * seconds), MAX_TOKENS)
        fitting = min(_PLACES - room - SPARE_TOKENS - 8, MAX_TOKENS)
        before = (self._tokenizer.sot_prev, *self.tokens(f" {prompt}")[-fitting:]) if prompt else ()
        tree = TokenTree(self._decoder, encoded)
        (path,) = tree.grow([(*before, *self._tokenizer.sot_sequence, self._tokenizer.no_timestamps)])
        no_speech = float(np.exp(log_softmax(tree.all_logits([path[len(before)]]))[0, self._no_speech]))
        run = self._write(tree, path[-1], room)
        reluctance, repeats = 0.0, False
        if run.ended and _stopped_early(tree, run.nodes, seconds):
            more = self._write(tree, run.nodes[-1], room - len(run.tokens))
            repeats = _repeats(more.tokens, run.tokens)
            if np.mean(more.scores) > _WORTH_ADDING and not repeats:
                reluctance = more.reluctance
                run.tokens += more.tokens
                run.nodes += more.nodes[1:]
                run.scores += more.scores
                run.others += more.others
                run.ended = more.ended
        once = self._said_once(tree, run.tokens, run.nodes, seconds)
        text = self.written(run.tokens[:once])
        mean = float(np.mean(run.scores))
        return Transcript(
            text,
            mean,
            no_speech,
            not run.ended,
            reluctance,
            encoded,
            seconds,
            room + SPARE_TOKENS,
            tree,
            path[-1],
            np.unique(run.others),
            began_again=repeats or once < len(run.tokens),
        )

    def following(self, tree: TokenTree, nodes: list[int]) -> Floats:
        """For each node, the log probability of every token that can be spoken, and of the end."""
        self.give_way()
        logits = tree.all_logits(nodes)[:, : self.end + 1]
        logits[:, self._unspoken] = -np.inf
        return log_softmax(logits)

    def written(self, tokens: Sequence[int]) -> str:
        return str(self._tokenizer.decode(list(tokens))).strip()

    def _said_once(self, tree: TokenTree, tokens: list[int], nodes: list[int], seconds: float) -> int:
        """How many tokens come before Whisper starts over: it is then listening to what it has already written."""
        times = _times(tree, nodes, seconds)
        for at in range(_SEEN, len(tokens) - _SEEN + 1):
            closed = self.text(tokens[at - 1]).endswith((".", "?", "!"))
            if closed and np.median(times[at : at + _SEEN]) < np.median(times[at - _SEEN : at]) - _BACK_S:
                return at
        return len(tokens)

    def _write(self, tree: TokenTree, node: int, room: int) -> _Run:
        """At least one token."""
        run = _Run([], [node], [], [], ended=False, reluctance=0)
        while not run.ended and len(run.tokens) < room and not _loops(run.tokens):
            logits = self.following(tree, run.nodes[-1:])[0]
            if not run.tokens:
                ending, logits[self.end] = logits[self.end], -np.inf
                run.reluctance = float(ending - logits.max())
                logits = log_softmax(logits)
            likeliest = np.argpartition(logits, -_RUNNERS_UP)[-_RUNNERS_UP:]
            token = int(likeliest[logits[likeliest].argmax()])
            run.others.append(likeliest)
            run.scores.append(float(logits[token]))
            run.ended = token == self.end
            if not run.ended:
                run.tokens.append(token)
                run.nodes += tree.grow([(token,)], run.nodes[-1])[0]
        return run


def _times(tree: TokenTree, nodes: list[int], seconds: float) -> list[float]:
    """Where in the audio Whisper listens for the token after each of these."""
    frames = max(1, round(seconds / _FRAME_S))
    return [_FRAME_S * int(tree.gaze(node)[:frames].argmax()) for node in nodes]


def _stopped_early(tree: TokenTree, nodes: list[int], seconds: float) -> bool:
    """Whisper often takes a change of voice for the end. It then ends while looking at the next word."""
    *words, end = _times(tree, nodes[-4:], seconds)
    return seconds - max(*words, end) > (_UNHEARD_S if end >= max(words) - 0.1 else 2 * _UNHEARD_S)


def _repeats(more: list[int], tokens: list[int]) -> bool:
    """With nothing more to hear, Whisper says it all again, perhaps with another capital."""
    part = more[1:4] if len(more) > 2 else more
    return any(tokens[at : at + len(part)] == part for at in range(len(tokens)))


def log_softmax(logits: Floats) -> Floats:
    shifted = logits - logits.max(axis=-1, keepdims=True)
    result: Floats = shifted - np.log(np.exp(shifted).sum(axis=-1, keepdims=True))
    return result


def _loops(tokens: list[int]) -> bool:
    """The same run over and over, for longer than a dozen equal dice with their commas."""
    return any(
        len(tokens) >= (length := max(28, 3 * period)) and tokens[-length:-period] == tokens[period - length :]
        for period in range(1, 17)
    )


def _threads() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(usable, _MAX_THREADS)
