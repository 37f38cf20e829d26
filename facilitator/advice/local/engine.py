"""Runs the converted model with CTranslate2. On a processor it reads some twenty times as fast as it writes."""

import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from facilitator.advice.local.convert import TURN_END, TURN_START

Messages = Sequence[Mapping[str, str]]

_TOKENS_HELD = 1900
"""Each token that has been read takes 0.4 MB in the default model. CTranslate2 frees them only with the model."""
_RIVALS = 20
STRIDE = 16


class Engine:
    """A last message from the assistant is the start of the answer. All before the user's last is read only once."""

    def __init__(self, folder: Path) -> None:
        from tokenizers import Tokenizer

        self._folder = folder
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._generator: Any = None
        self._held: set[tuple[str, ...]] = set()

    def weigh(self, messages: Messages, words: Sequence[str]) -> dict[str, Any]:
        """The log probability that the answer goes on with each word, going by its first token."""
        result, read = self._run(messages, max_length=1, min_length=1, return_logits_vocab=True)
        odds = _log_softmax(result.logits[0][0])
        return {"odds": [float(odds[self._tokenizer.encode(word).ids[0]]) for word in words], "read": read}

    def sense(self, messages: Messages) -> dict[str, Any]:
        """What it makes of them. CTranslate2 keeps its last state to itself, but a sample of the logits holds it."""
        result, read = self._run(messages, max_length=1, min_length=1, return_logits_vocab=True)
        logits = np.array(result.logits[0][0], np.float64).ravel()[::STRIDE]
        return {"state": (logits - logits.mean()).round(3).tolist(), "read": read}

    def write(
        self, messages: Messages, most: int, until: str, temperature: float, seed: int, stopped: Callable[[], bool]
    ) -> dict[str, Any]:
        """Up to `most` tokens, or the first match of the pattern `until`."""
        import ctranslate2

        written: list[int] = []
        # The callback must not hold `self`: CTranslate2's thread drops it last, and cannot free its own model.
        decode = self._tokenizer.decode

        def is_done(step: Any) -> bool:
            written.append(step.token_id)
            return stopped() or bool(until and re.search(until, decode(written)))

        ctranslate2.set_random_seed(seed)
        sampling = {"sampling_topk": _RIVALS, "sampling_temperature": temperature} if temperature else {}
        _, read = self._run(messages, max_length=most, callback=is_done, **sampling)
        return {"text": decode(written), "read": read, "written": len(written)}

    def _run(self, messages: Messages, **options: Any) -> tuple[Any, int]:
        """With how many tokens had to be read."""
        import ctranslate2

        fixed, rest = (tuple(self._tokenizer.encode(part).tokens) for part in _parts(messages))
        # The model works on a copy of what it holds.
        needed = sum(map(len, self._held | {fixed})) + len(fixed) + len(rest) + options["max_length"]
        if self._generator is None or (needed > _TOKENS_HELD and self._held - {fixed, ()}):
            self._generator, self._held = None, set()
            self._generator = ctranslate2.Generator(str(self._folder), compute_type="int8")
        read = len(rest) + (0 if fixed in self._held else len(fixed))
        self._held.add(fixed)
        (result,) = self._generator.generate_batch(
            [list(rest)], static_prompt=list(fixed) or None, include_prompt_in_result=False, **options
        )
        return result, read


def _parts(messages: Messages) -> tuple[str, str]:
    """In ChatML: the fixed part, and the rest."""
    turns = [f"{TURN_START}{each['role']}\n{each['content']}{TURN_END}\n" for each in messages]
    if messages[-1]["role"] == "assistant":
        turns[-1] = turns[-1].removesuffix(f"{TURN_END}\n")
    else:
        turns.append(f"{TURN_START}assistant\n")
    return "".join(turns[:-2]), "".join(turns[-2:])


def _log_softmax(logits: Any) -> Any:
    values = np.array(logits, np.float64).ravel()
    values -= values.max()
    return values - np.log(np.exp(values).sum())
