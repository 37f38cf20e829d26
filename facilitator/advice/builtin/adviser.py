"""The built-in adviser: the default, and the language model's stand-in."""

from facilitator.advice.briefs import Brief, Check, Recap, Suggest, Weigh
from facilitator.advice.builtin import checks, offers
from facilitator.advice.builtin.meaning import Meaning
from facilitator.advice.reading import clipped
from facilitator.advice.shapes import Advice

BY_WORDS_ALONE = "Going by words alone: the embedding model is not loaded."


def advise(brief: Brief, meaning: Meaning) -> Advice:
    advice = blank(brief).but(stand_in=BY_WORDS_ALONE if meaning.by_words_alone else "")
    if isinstance(brief, Check):
        return checks.judge(brief, meaning).on(advice)
    if isinstance(brief, Recap):
        return advice.but(note=_recap(brief))
    assert isinstance(brief, Suggest)
    options = tuple(offers.offer(brief, offers.Hints(), meaning))
    if options:
        return advice.but(options=options, note=brief.note)
    nothing = "none clearly bears on this" if isinstance(brief, Weigh) else "nothing that is allowed comes to mind"
    return advice.but(note=f"Unsure: {nothing}.")


def blank(brief: Brief) -> Advice:
    return Advice(kind=brief.kind, is_check=isinstance(brief, Check), scene_number=brief.heard.scene_number)


def _recap(brief: Recap) -> str:
    last = [f'Last heard: "{clipped(line.text, 200)}"' for line in brief.heard.lines[-1:]]
    return " ".join(filter(None, (brief.past, brief.present, *last)))
