"""Puts a brief to the language model, and makes advice of its answer."""

import asyncio
import re
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from facilitator.advice.briefs import OPTIONS, Brief, Check, Each, Genre, Manner, Recap, Suggest, Weigh
from facilitator.advice.builtin import checks, genre
from facilitator.advice.builtin.adviser import blank
from facilitator.advice.builtin.meaning import Meaning
from facilitator.advice.builtin.offers import allowed
from facilitator.advice.llm import offers
from facilitator.advice.llm.chat import Chat
from facilitator.advice.llm.prompts import Prompts
from facilitator.advice.llm.replies import Unanswered, Unusable
from facilitator.advice.llm.requests import ChatRequest
from facilitator.advice.reading import clipped, content, stems, words
from facilitator.advice.shapes import Advice, Option
from facilitator.advice.verdict import CLEAR, Ruling
from facilitator.text import clean, fold

TOPPED_UP = "The last is the built-in adviser's."

_RULING = re.compile(r"(?:(?P<before>[^:\n]{1,80}):)?\W*(?P<word>yes|no)\b(?:\W*:(?P<after>[^\n.,]{1,80}))?", re.I)
_BARE_WORD = 2.5
"""What a yes or no counts for without log odds: against the built-in adviser, enough for "unsure"."""
_ADJECTIVE_WEIGHT = 0.5
_NAMED_WITHIN_S = 6.0
"""From the first question on, so that a second does not cost a slow model its verdict at the usual deadline."""


@dataclass(frozen=True)
class _Wavering:
    """Log odds of "no" that count for nothing: SmolLM2-1.7B gives them to breaches and to fitting lines alike."""

    low: float
    high: float
    weight: float
    """Of each point beyond them."""

    def conviction(self, odds: float) -> float:
        return self.weight * (odds - min(max(odds, self.low), self.high))


_ON_GENRE, _ON_LIMITS = _Wavering(-0.5, 0.75, 4), _Wavering(-3, 1.5, 1.5)


@dataclass(frozen=True)
class Consulted:
    """The model's answer, checked as far as can be without the embedding model."""

    options: Sequence[Option] = ()
    text: str = ""
    doubt: float = 0
    ruling: Ruling | None = None
    """A check's outcome, where the built-in adviser's view has been counted already."""


async def consult(brief: Brief, server: Chat, prompts: Prompts) -> Consulted:
    """An unusable answer gets one more try, unless the question is one that would only be answered the same way."""
    if isinstance(brief, Suggest):
        return Consulted(options=await _options(brief, server, prompts))
    if isinstance(brief, Recap):
        return await _recap(brief, server, prompts)
    if isinstance(brief, Manner):
        adjectives = content((await server.ask(ChatRequest(prompts.messages(brief), 6))).text)
        if not 1 <= len(adjectives) <= 2:
            raise Unusable("The language model did not describe the narration in a word.")
        return Consulted(text=" ".join(adjectives))
    return await _ruling(brief, server, prompts)


async def _ruling(brief: Brief, server: Chat, prompts: Prompts) -> Consulted:
    named_by = time.monotonic() + _NAMED_WITHIN_S
    choice = await server.ask(ChatRequest(prompts.messages(brief), 16, logprobs=True))
    ruling = _RULING.match(choice.text.strip("`*\"' \n"))
    if not ruling:
        raise Unusable("The language model answered neither yes nor no.")
    odds = choice.log_odds("no", "yes", ruling.string[ruling.start("word") :])
    bare = _BARE_WORD if ruling["word"].casefold() == "no" else -_BARE_WORD
    doubt = bare if odds is None else (_ON_GENRE if isinstance(brief, Genre) else _ON_LIMITS).conviction(odds)
    thing = _if_said(ruling["before"] or ruling["after"], brief)
    if isinstance(brief, Genre) and doubt > 0 and not thing:
        # The doubt stands without it.
        with suppress(Unanswered, TimeoutError):
            thing = await asyncio.wait_for(_strangest_word(brief, server, prompts), named_by - time.monotonic())
    return Consulted(text=thing, doubt=doubt)


def _if_said(thing: object, brief: Brief) -> str:
    """Only the table's own words are quoted back to it."""
    text = clean(thing).strip("*\"' ") if isinstance(thing, str) else ""
    return text if stems(text) and stems(text) <= stems(brief.heard.story) else ""


async def _strangest_word(brief: Genre, server: Chat, prompts: Prompts) -> str:
    """A small model seldom names it unasked."""
    said = list(dict.fromkeys(content(brief.heard.pseudonyms.applied(brief.heard.story))))
    question = ChatRequest(prompts.messages(replace(brief, prompt="genre_word")), 16, {"word": said})
    return _if_said((await server.ask(question)).json_object().get("word"), brief)


def _enough(brief: Suggest) -> int:
    """The built-in adviser may add one option, and no more, to a list that is called the model's."""
    if isinstance(brief, Weigh):
        return 0
    return max(1, (len(brief.subjects) if isinstance(brief, Each) else OPTIONS) - 1)


async def _options(brief: Suggest, server: Chat, prompts: Prompts) -> list[Option]:
    kept: dict[str, Option] = {}
    for attempt in range(2):
        try:
            options = await offers.offer(brief, server, prompts, attempt)
        except Unusable:
            if attempt:
                raise
            continue
        for option in options:
            if brief.heard.care.allows(option.text):
                kept.setdefault(_identity(brief, option), option)
        if len(kept) >= _enough(brief):
            break
    return list(kept.values())


def _identity(brief: Suggest, option: Option) -> str:
    return option.hook if isinstance(brief, Each) else fold(option.text)


async def _recap(brief: Recap, server: Chat, prompts: Prompts) -> Consulted:
    choice = await server.ask(ChatRequest(prompts.messages(brief, past=brief.past), 110, {"recap": None}))
    text = choice.json_object().get("recap")
    known = stems(f"{brief.past} {brief.present} {brief.heard.story} {brief.heard.setting}")
    if not isinstance(text, str) or len(words(text)) < 4 or 2 * len(stems(text) & known) < len(stems(text)):
        raise Unusable("The language model's recap strayed from what was told.")
    return Consulted(text=clipped(clean(text), 600))


def advise(brief: Brief, said: Consulted, stand_in: Advice, meaning: Meaning) -> Advice:
    advice = blank(brief).but(source="llm")
    if isinstance(brief, Check):
        return (said.ruling or _verdict(brief, said, meaning)).on(advice)
    if isinstance(brief, Recap):
        if not allowed(said.text, brief.heard.care, meaning):
            raise Unusable("The language model's recap was not allowed.")
        return advice.but(note=f"{said.text} {brief.present}".strip())
    assert isinstance(brief, Suggest)
    care = brief.heard.care
    options = [
        option if allowed(option.hook, care, meaning) else option.but(hook="")
        for option in said.options
        if allowed(option.text, care, meaning)
    ][:OPTIONS]
    if len(options) < _enough(brief):
        raise Unusable("The language model's options were not allowed, or not new.")
    if isinstance(brief, Weigh):
        return advice.but(options=tuple(options), note="" if options else "None of them seems to bear on this.")
    taken = {_identity(brief, option) for option in options}
    spare = [each for each in stand_in.options if _identity(brief, each) not in taken][: min(1, OPTIONS - len(options))]
    return advice.but(options=(*options, *spare), note=f"{brief.note} {TOPPED_UP if spare else ''}".strip())


def _verdict(brief: Check, said: Consulted, meaning: Meaning) -> Ruling:
    """The model's view and the built-in adviser's, added together."""
    if isinstance(brief, Manner):
        by_text = checks.manners(brief.examples, brief.heard.story, meaning)
        by_word = checks.manners(brief.adjectives, said.text, meaning)
        return checks.manner_verdict(
            brief, {each: by_text[each] + _ADJECTIVE_WEIGHT * by_word[each] for each in by_text}
        )
    if isinstance(brief, Genre):
        return checks.with_tone(_added(brief, said, genre.judge(brief.heard, meaning)), brief, meaning)
    return _added(brief, said, checks.judge(brief, meaning))


def _added(brief: Check, said: Consulted, own: Ruling) -> Ruling:
    doubt = own.doubt + said.doubt
    if (doubt < 0) == (own.doubt < 0):
        return replace(own, doubt=doubt)
    if doubt < 0:
        return Ruling(doubt, "It seems to fit.")
    # A small model is often right to doubt, and wrong about the word.
    because = f', perhaps because of "{said.text}"' if said.text else ""
    verb = "does not seem to" if doubt >= CLEAR else "may not"
    if isinstance(brief, Genre):
        return Ruling(doubt, f"It {verb} belong in this world{because}.", "Change it, or add a fact that allows it.")
    return Ruling(doubt, f"It {verb} leave the outcome open{because}.", "Tell the attempt, and leave it hanging.")
