"""Whether a line is put as a question, with or without its punctuation."""

import re
from typing import Literal

from facilitator.language.grammar.words import ends_sentence, split

Form = Literal["statement", "favour", "leave", "query", "opening", "question"]
"""A favour is "can you …?", and leave is "can I …?". A query has only the mark, and an opening only the first word."""

_LEAD = r"(?:(?:um|uh|er|erm|oh|hey|hi|okay|so|and|but|well|sorry|wait|hang on|right|now|then|also|just|please) )*"
_VERB = "(?:is|'s|are|am|was|were|do|does|did|can|could|will|would|should|shall|may|must|has|have)"
_WH = "(?:what|who|whom|whose|which|when|where|why|how)"
_KNOWING = (
    "(?:explain|tell (?:me|us)|remind|clarify|describe|list|reel off|define|teach|go over|help (?:me|us) understand"
    "|(?:walk|talk|run|go|take) (?:me |us )?through)"
)
_ABLE = "(?:see|hear|know|tell|recogni[sz]e|understand|follow|cope|handle|manage|support|(?:work|deal) with) "
_FAVOUR = re.compile(
    rf"{_LEAD}(?:(?:can|could|would|will) you (?!(?:please |just |actually )?(?:{_KNOWING}|{_ABLE}))"
    r"|how about |why (?:do not|not) (?:we|you) |shall we |let 's )"
)
_WILL_YOU = re.compile(rf"{_LEAD}will you ")
_TAG = re.compile(r"(?:(?:can|could|would|will) you|shall we|okay|please|thanks)(?: please)? $")
_LEAVE = re.compile(rf"{_LEAD}(?:can|could|may) (?:i|we) ")
_ASKS = re.compile(
    rf"{_LEAD}(?:{_WH} (?:(?:\w+ ){{0,2}}{_VERB}|if|many|much|happens|now|next|\w+s) "
    rf"|{_VERB} (?:not )?(?:i|we|they|there|he|she|anyone|everyone) |(?:is|are|does) |do you "
    rf"|(?:(?:can|could|would|will) you (?:please |just )?)?{_KNOWING} "
    r"|(?:i (?:do not (?:understand|get|know)|am (?:confused|not sure)|wonder|was wondering|forgot"
    r"|(?:would like|want|need) to know)|(?:i have )?no (?:idea|clue)) "
    rf"(?:\w+ )?(?:{_WH}|if|whether|about|the) |(?:then what|what then) $)"
)
# A line that ends so is about the move that it names, whatever its marks: "I pass what does that do".
_PUZZLED = re.compile(
    r"\b(?:(?:no (?:idea|clue)|not (?:know|understand|get|sure)) (?:(?:what|how) (?:that|this|it) "
    r"(?:means|involves|entails|does|works|is|goes)|how to do (?:that|this|it))"
    r"|(?:what|how) (?:does|would|will) (?:that|this|it) (?:do|mean|involve|cost|work|go)) (?:\w+ )?$"
)
# "What I want is the key", "when she was young".
_NO_QUESTION = re.compile(rf"{_LEAD}{_WH} (?:i|we|you|he|she|they|it|the|my|a) ")
# "What's at stake is her life".
_DEFINES = re.compile(rf"{_LEAD}what (?:is|'s) (?:\S+ ){{1,4}}is ")
_OPENS_A_QUESTION = re.compile(rf"{_LEAD}(?:{_WH}|{_VERB}) ")
_LISTS = re.compile(rf"{_LEAD}(?:list|read|name some|give (?:me|us) (?:the|a quick)) ")
# After a move, these ask nothing about it.
_MOVES_ON = re.compile(
    r"\b(?:whose (?:turn|go)|who(?:'s| is) (?:next|up)|what(?:'s| is)? (?:next|now)|all ?right|ok(?:ay)?)"
    r"(?: is it)?(?: now| next)?\W*$",
    re.IGNORECASE,
)
_WONDERS = re.compile(r"\b(?:would|could|allowed|legal|happens?|that|then|can i|do i|does it)\b", re.IGNORECASE)


def supposes(text: str) -> bool:
    """Whether a move in it would be only an example: "I pass, does that cost anything?"."""
    *before, last = re.split(r"(?<=[.!?])\s+", text.strip())
    asks = form(last)[0] in ("question", "leave") and not _MOVES_ON.search(last)
    return asks and (not before or bool(_WONDERS.search(last)))


def is_puzzled(text: str) -> bool:
    return bool(_PUZZLED.search("".join(f"{word.key} " for word in split(text))))


def form(text: str) -> tuple[Form, bool]:
    """That of the line's last sentence that is no statement, and whether a statement follows it."""
    words, forms, clauses = split(text), list[Form](), [""]
    for at, word in enumerate(words):
        clauses[-1] += f"{word.key} "
        if ends_sentence(words, at):
            forms.append(_form(clauses, "?" in word.after, word.after.startswith((".", "!"))))
            clauses = [""]
        elif word.pause:
            clauses.append("")
    last: Form = next((each for each in reversed(forms) if each != "statement"), "statement")
    return last, bool(forms) and forms[-1] != last


def _form(clauses: list[str], marked: bool, stopped: bool) -> Form:
    whole = "".join(clauses)
    if marked and _WILL_YOU.fullmatch(clauses[-1]) and re.search(r"\byou (?:will not|won't) ", whole):
        # "You won't roll, will you?"
        return "question"
    if len(clauses) > 1 and _TAG.fullmatch(clauses[-1]) and not (_ASKS.match(whole) and not _LEAVE.match(whole)):
        return "favour"
    if _PUZZLED.search(whole):
        return "question"
    # With no question mark, a later clause may be part of what is being dictated.
    for clause in (whole, *(reversed(clauses) if marked else clauses[1:2] * (not stopped))):
        if _FAVOUR.match(clause):
            # "Will you roll if we have no dice?" wants to know, and wants nothing done.
            scope = whole if _WILL_YOU.match(clause) else clause
            return "question" if marked and re.search(r"\b(?:or|if|when|whenever) ", scope) else "favour"
        if _LEAVE.match(clause):
            return "favour" if "please " in whole else "leave"
        asks = _ASKS.match(clause) or (marked and _OPENS_A_QUESTION.match(clause))
        if asks and not _NO_QUESTION.match(clause) and (marked or not _DEFINES.match(clause)):
            return "question"
    opens = _OPENS_A_QUESTION.match(whole) and not (_NO_QUESTION.match(whole) or _DEFINES.match(whole))
    return "query" if marked else "opening" if opens or _LISTS.match(whole) else "statement"
