"""Puts a brief to the local model in ways that suit a small one: it reads and chooses, and the banks word it."""

import re
from dataclasses import replace

from facilitator.advice.briefs import Brief, Choose, Genre, Invent, Limits, Suggest
from facilitator.advice.builtin import offers
from facilitator.advice.llm import adviser as llm
from facilitator.advice.llm.adviser import Consulted
from facilitator.advice.llm.prompts import Prompts
from facilitator.advice.local import genre
from facilitator.advice.local.genre import Work
from facilitator.advice.local.model import LocalModel
from facilitator.advice.reading import content

_HABIT = 0.7
"""How much of the model's liking for a word, whatever the story, is discounted."""
_PICKING_TOKENS = 12


async def consult(brief: Brief, model: LocalModel, prompts: Prompts, work: Work) -> Consulted:
    if isinstance(brief, Genre):
        return Consulted(ruling=await genre.judge(brief, model, prompts, work))
    if isinstance(brief, Choose) or (isinstance(brief, Invent) and brief.names):
        hints = offers.Hints(odds=await _odds(brief, model, prompts))
    elif isinstance(brief, Invent):
        hints = offers.Hints(nouns=await _picked(brief, model, prompts))
    else:
        return await llm.consult(brief, model, prompts)
    return Consulted(options=await work(offers.offer, brief, hints))


def has_a_part(brief: Brief) -> bool:
    """Without a story it has nothing to read, and on what is told too early it adds nothing to the patterns."""
    return not isinstance(brief, Limits) and (bool(brief.heard.lines) or not isinstance(brief, Invent | Choose))


async def _odds(brief: Suggest, model: LocalModel, prompts: Prompts) -> dict[str, float]:
    """Of each word of the ideas' gists, as the one that sums up the story."""
    gists = sorted({word for idea in brief.ideas for word in idea.gist})
    asked = replace(brief, prompt=f"local_{brief.prompt}")
    usual = await model.weigh(prompts.messages(asked, story="Something happens."), gists)
    odds = await model.weigh(prompts.messages(asked), gists)
    return {word: odds[word] - _HABIT * usual[word] for word in gists}


async def _picked(brief: Invent, model: LocalModel, prompts: Prompts) -> list[str]:
    """The person and the thing that matter most. It may take a prop for a person, so the banks say which is which."""
    answer = await model.write(prompts.messages(replace(brief, prompt="local_cast")), _PICKING_TOKENS, r"[.\n]")
    return [noun for text in re.split(r"[.\n]", answer)[0].split(";") for noun in content(text)[-1:]]
