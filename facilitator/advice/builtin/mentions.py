"""Whether narration puts a thing into the story, or only speaks of it."""

import re

from facilitator.text import straight_quotes

_FIGURE = re.compile(
    r"\b(?:like|as|a real|a total|such|calls? (?:me|you|him|her|it|us|them)"
    r"|(?:i|he|she|you)(?:'m|'s|'re| am| is| are| was)"
    r"|(?:is|was|\w+(?<!there)(?<!here)'s)(?= an? ))"
    r"(?: an?| the| some)?(?: \w+)? $"
)
_TOLD_OF = re.compile(
    r"\b(?:(?:story|stories|tale|film|book|song|legend|joke|picture|painting|statue|drawing)s? (?:about|of)"
    r"|(?:tell|told|talk|read|sing|ask|think)\w* (?:\w+ ){0,3}about"
    r"|dream\w*|pretend\w*|imagin\w+|dressed|play(?:s|ing)? at"
    r"|remember\w*|wish\w*|(?:swear|say|believe|claim|think)s? that|carv\w+|paint\w*|toy|wooden)\b"
)


def is_meant(story: str, term: str) -> bool:
    """Not a figure of speech, a likeness, a dream or a tale within the tale."""
    found = re.search(rf"\b{re.escape(term[:-1].casefold())}", said := straight_quotes(story).casefold())
    before = said[: found.start()].rpartition(".")[2] if found else ""
    return not (_FIGURE.search(before) or _TOLD_OF.search(before))
