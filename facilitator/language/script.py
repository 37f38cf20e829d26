"""Table scripts: one utterance a line, with or without its speaker."""

import re
from collections.abc import Iterable, Iterator

from facilitator.core.game import View
from facilitator.core.table import MAX_NAME_CHARS
from facilitator.language.grammar.words import spoken
from facilitator.language.reading import names
from facilitator.text import clean, fold
from facilitator.utterance import Utterance

# "1.", "1)", "(1)", "[1]" and "1:", or the number and tab that a spreadsheet or `nl` puts before a line.
_NUMBER = re.compile(r"\s*[(\[]?\d{1,6}(?:[.):\]]+(?!\d)|(?=\t))\s*")
# Also a bare number, a time or a bullet, which could as well be the first word.
_MARK = re.compile(r"(?:[(\[]?\d[\d:.]{0,11}[)\]]?(?: [-–—|])?|[-–—*•·>]) ?")
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")


def without_numbers(lines: Iterable[str]) -> Iterator[str]:
    """A script whose first utterance is numbered has no numbers left. In any other, "2." may be somebody's answer."""
    numbered = None
    for line in lines:
        if (mark := _MARK.match(line)) and line.startswith("#", mark.end()):
            line = line[mark.end() :]
        number = _NUMBER.match(line)
        rest = line[number.end() :] if number else line
        if numbered is None and (start := clean(rest)[:1]) not in ("", "#"):
            numbered = bool(number) and not start.isdigit()
        yield line if numbered is False else rest


def utterance_of(line: str, view: View | None, wake_word: str) -> Utterance | None:
    """None for a blank line or a comment."""
    line = clean(_COLOUR_CODE.sub("", line))
    if not line or line.startswith("#"):
        return None
    if (mark := _MARK.match(line)) and not names.seated_as(line.partition(":")[0], view):
        marked = _parted(line[mark.end() :], view, wake_word)
        if names.seated_as(marked.speaker or "", view) or fold(marked.text).startswith(fold(wake_word)):
            return marked
    return _parted(line, view, wake_word)


def _parted(line: str, view: View | None, wake_word: str) -> Utterance:
    label, colon, words = (part.strip() for part in line.replace("：", ":", 1).partition(":"))
    if not (colon and words) or fold(label) == fold(wake_word):
        return Utterance(text=line)
    speaker = names.seated_as(label, view)
    if speaker is None and _is_name(label, words):
        speaker = names.titled(label) if line.islower() or line.isupper() else label
    return Utterance(text=words, speaker=speaker) if speaker else Utterance(text=line)


def _is_name(label: str, words: str) -> bool:
    one_word = " " not in label and len(label) <= MAX_NAME_CHARS and any(char.isalpha() for char in label)
    # A name of two words counts on the line that seats it.
    return one_word or (bool(spoken(label)) and f"{' '.join(spoken(label))} plays" in " ".join(spoken(words)))
