"""The genre check as two small questions, each answered by the odds of one word: of the world, and of the tone.

The model misses much, so its "yes" only makes a doubt about a fact unsure, and never overrules a telltale word.
"""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Any

from facilitator.advice.briefs import Genre
from facilitator.advice.builtin import genre, tone
from facilitator.advice.llm.prompts import Prompts
from facilitator.advice.local.model import LocalModel
from facilitator.advice.verdict import CLEAR, Ruling

Work = Callable[..., Awaitable[Any]]
"""Runs a function on the thread that has the embedding model, which it gets as its last argument."""

# The log odds from which a doubt is clear. They were set for SmolLM2-1.7B, on the bench's cases.
_OUT_OF_WORLD = 0.65
_OUT_OF_TONE = {"silly": 1.6, "gruesome": 2.2, "bleak": 2.2}
_DOUBT_PER_ODDS = 4
# What the built-in adviser's doubt is worth, in those log odds.
_OWN_ON_WORLD, _OWN_ON_TONE = 0.42, 0.5


async def judge(brief: Genre, model: LocalModel, prompts: Prompts, work: Work) -> Ruling:
    own: Ruling = await work(genre.judge, brief.heard)
    odds = await model.weigh(prompts.messages(brief, tone=""), ("Yes", "No"))
    doubt = _doubt(odds["No"] - odds["Yes"] + _OWN_ON_WORLD * (own.doubt + CLEAR / 2), _OUT_OF_WORLD)
    if own.doubt < 0 <= doubt:
        verb = "does not seem to" if doubt >= CLEAR else "may not"
        own = Ruling(doubt, f"It {verb} belong in this world.", "Change it, or add a fact that allows it.")
    elif own.doubt > CLEAR:
        return own
    rulings = [replace(own, doubt=max(doubt, min(own.doubt, CLEAR / 4)))]
    if clashes := await work(tone.clashes, brief.heard):
        moods = await model.weigh(prompts.messages(replace(brief, prompt="local_tone")), ("normal", *_OUT_OF_TONE))
        for mood, ruling in clashes:
            doubt = _doubt(moods[mood] - moods["normal"] + _OWN_ON_TONE * ruling.doubt, _OUT_OF_TONE[mood])
            rulings += [tone.worded(mood, brief.heard, doubt)] if doubt > 0 else []
    # A silly line seems out of place in any world, and its tone is the better reason.
    return next((each for each in rulings[1:] if each.doubt >= CLEAR), max(rulings, key=lambda each: each.doubt))


def _doubt(odds: float, clear_from: float) -> float:
    return CLEAR + _DOUBT_PER_ODDS * (odds - clear_from)
