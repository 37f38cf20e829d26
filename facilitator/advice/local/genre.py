"""The genre check as three small questions: of the world, of the nearest fact, and of the tone.

The model's own yes or no to the first two is little better than chance, so probes read those. Without them, the
built-in adviser answers.
"""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Any

from facilitator.advice.briefs import Genre, Overheard
from facilitator.advice.builtin import facts, genre, tone
from facilitator.advice.builtin.meaning import Meaning
from facilitator.advice.llm.prompts import Prompts
from facilitator.advice.local.model import LocalModel
from facilitator.advice.verdict import CLEAR, SURE, Ruling

Work = Callable[..., Awaitable[Any]]
"""Runs a function on the thread that has the embedding model, which it gets as its last argument."""

WORLD, FACT = "local_world", "local_fact"
# From where a doubt is clear: a probe's reading, or log odds for the tone. Each lets through about 1.5% of the bench's
# lines that fit, with SmolLM2-1.7B.
_OUT_OF_WORLD, _AGAINST_FACT = 0.75, 0.67
_OUT_OF_TONE = {"silly": 1.4, "gruesome": 2.0, "bleak": 0.9}
_DOUBT_PER_READING, _DOUBT_PER_ODDS = 12, 4
# What the built-in adviser's doubt is worth, in the same units.
_OWN_ON_WORLD, _OWN_ON_FACT, _OWN_ON_TONE = 0.3, 0.15, 0.6


async def judge(brief: Genre, model: LocalModel, prompts: Prompts, work: Work) -> Ruling:
    # A silly line seems out of place in any world, and its tone is the better reason.
    rulings = []
    for question in (_of_tone, _of_fact, _of_world):
        rulings += await question(brief, model, prompts, work)
        if rulings and max(each.doubt for each in rulings) >= CLEAR:
            break
    return max(rulings, key=lambda each: each.doubt)


async def _of_tone(brief: Genre, model: LocalModel, prompts: Prompts, work: Work) -> list[Ruling]:
    if not (clashes := await work(tone.clashes, brief.heard)):
        return []
    odds = await model.weigh(prompts.messages(replace(brief, prompt="local_tone")), ("normal", *_OUT_OF_TONE))
    beyond = {
        mood: odds[mood] - odds["normal"] + _OWN_ON_TONE * own.doubt - _OUT_OF_TONE[mood] for mood, own in clashes
    }
    rulings = [tone.worded(mood, brief.heard, CLEAR + _DOUBT_PER_ODDS * by) for mood, by in beyond.items()]
    return [each for each in rulings if each.doubt > 0]


async def _of_fact(brief: Genre, model: LocalModel, prompts: Prompts, work: Work) -> list[Ruling]:
    own: list[Ruling] = await work(_contradictions, brief.heard)
    if FACT not in model.probes:
        return own
    if not (fact := await work(facts.touched, brief.heard)):
        return [replace(each, doubt=CLEAR / 4) for each in own]
    reading = model.probes[FACT].read(await model.sense(prompts.messages(replace(brief, prompt=FACT), fact=fact)))
    reading += _OWN_ON_FACT * any(each.doubt >= CLEAR for each in own)
    doubt = CLEAR + _DOUBT_PER_READING * (reading - _AGAINST_FACT)
    return [facts.against(fact, doubt)] if doubt > 0 else []


def _contradictions(heard: Overheard, meaning: Meaning) -> list[Ruling]:
    return list(facts.contradictions(heard, meaning))


async def _of_world(brief: Genre, model: LocalModel, prompts: Prompts, work: Work) -> list[Ruling]:
    own: Ruling = await work(genre.of_world, brief.heard)
    if WORLD not in model.probes or own.doubt >= SURE:
        return [own]
    reading = model.probes[WORLD].read(await model.sense(prompts.messages(replace(brief, prompt=WORLD))))
    # Less, if the narration names what the table has itself put into the world.
    reading += _OWN_ON_WORLD * ((own.doubt >= CLEAR) - (own.doubt < -CLEAR) / 2)
    doubt = CLEAR + _DOUBT_PER_READING * (reading - _OUT_OF_WORLD)
    if own.doubt > 0:
        # A telltale word may be a figure of speech, but the model misses too much to be trusted on that.
        return [replace(own, doubt=max(doubt, CLEAR / 4))]
    if doubt < 0:
        return [own]
    verb = "does not seem to" if doubt >= CLEAR else "may not"
    return [Ruling(doubt, f"It {verb} belong in this world.", "Change it, or add a fact that allows it.")]
