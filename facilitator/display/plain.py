"""Plain lines for a screen reader or a pipe: no boxes, no colour and no control characters."""

from facilitator.advice.shapes import Advice
from facilitator.language.wording import Guide
from facilitator.session.advising import numbered, told
from facilitator.session.reply import Reply
from facilitator.text import clean, listed

_MOST_EXAMPLES = 3


def lines(reply: Reply, guide: Guide | None, wake_word: str) -> list[str]:
    """`guide` is given only when it has changed."""
    found = []
    if reply.heard:
        found.append(f"{reply.speaker}: {reply.heard}" if reply.speaker else reply.heard)
    listing = reply.advice if reply.advice and reply.advice.options else None
    if said := reply.said.removesuffix(told(listing)).strip() if listing else reply.said:
        found.append(f"{wake_word}: {said}")
    if listing:
        found += _options(listing, wake_word)
    if reply.offer:
        found.append(f"Offered: “{reply.offer}”. To make that move, say “{wake_word}, take that”.")
    if guide:
        found += _next(guide, wake_word, reply.said)
    # A screen reader names the dot, or skips it without a pause.
    return [clean(line.replace(" · ", ", ")) for line in found]


def _options(advice: Advice, wake_word: str) -> list[str]:
    return [
        f"{wake_word}: {told(advice.but(options=()))}",
        *numbered(advice),
        f"To take one, say “{wake_word}, take the first one”.",
    ]


def _next(guide: Guide, wake_word: str, said: str) -> list[str]:
    found = [] if guide.task in said else [f"Next: {guide.task}"]
    if guide.why_needed:
        found.append(guide.why)
    if guide.say:
        hints = (f"“{guide.shown(each, wake_word)}”" for each in guide.say[:_MOST_EXAMPLES])
        found.append(f"Say {listed(hints, 'or')}.")
    return found
