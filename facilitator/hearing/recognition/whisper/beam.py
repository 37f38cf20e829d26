"""A beam search for narration, which nobody waits for. On read speech it mends about one error in twenty."""

from typing import NamedTuple

import numpy as np

from facilitator.hearing.recognition.whisper.model import Transcript, Whisper

_WIDTH = 4
_BEAM = 4.0
_SURE = -0.7
# A text of quite another length has stopped at a change of voice, or is going round in a loop.
_SHORTEST, _LONGEST = 0.8, 1.3


class _Draft(NamedTuple):
    score: float
    tokens: tuple[int, ...]


def improved(whisper: Whisper, transcript: Transcript) -> str:
    """The likeliest text for the same audio and prompt."""
    length = len(whisper.tokens(f" {transcript.text}"))
    if transcript.mean_log_probability * (length + 1) > _SURE:
        return transcript.text
    drafts, ended = [_Draft(0.0, ())], list[_Draft]()
    for _ in range(min(round(_LONGEST * length) + 2, transcript.room)):
        best = _longer(whisper, transcript, drafts)
        ended += [each for each in best if each.tokens[-1] == whisper.end]
        drafts = [each for each in best if each.tokens[-1] != whisper.end]
        if not drafts or len(ended) >= _WIDTH:
            break
    whole = [each for each in ended if len(each.tokens) > _SHORTEST * length]
    if not whole:
        return transcript.text
    return whisper.written(max(whole, key=lambda each: each.score / len(each.tokens)).tokens[:-1])


def _longer(whisper: Whisper, transcript: Transcript, drafts: list[_Draft]) -> list[_Draft]:
    paths = transcript.tree.grow([each.tokens for each in drafts], transcript.start)
    chances = whisper.following(transcript.tree, [(transcript.start, *path)[-1] for path in paths])
    longer = [
        _Draft(draft.score + float(row[token]), (*draft.tokens, token))
        for draft, row in zip(drafts, chances, strict=True)
        for token in np.argpartition(row, -_WIDTH)[-_WIDTH:].tolist()
    ]
    longer.sort(reverse=True)
    return [each for each in longer[:_WIDTH] if each.score > longer[0].score - _BEAM]
