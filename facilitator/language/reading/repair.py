"""Self-correction: "two, no, three points" within a breath, and "no, I said four" after it."""

import re
from collections.abc import Callable, Iterator

from facilitator.core.table import MAX_TEXT_CHARS
from facilitator.language.grammar.words import Word, split
from facilitator.language.reading.reader import Reading

Read = Callable[[str], Reading]

_TERM = (
    r"(?:no,? I said|no|nope|sorry|wait|oops|actually|(?:or )?rather|I meant?|make (?:that|it)|scratch that"
    r"|hang on|hold on)"
)
# Bounded, or a long run of marks would be gone through again from each of them.
_BREAK = r"(?:[,.;!…—–]| -){1,8}\s*"
_EDIT = re.compile(rf"{_BREAK}((?:(?:uh|um|er|oh)\W+)?(?:{_TERM}\b[\s,.;!…—–-]*){{1,6}})", re.IGNORECASE)
_WITHDRAWN = re.compile(
    rf"{_BREAK}(?:(?:no|oh|uh|um|actually|sorry|wait)\W+)*(?:wait|hang on|hold on|never ?mind|scratch that"
    r"|(?:cancel|undo|ignore|strike|disregard) (?:that|it)|forget (?:I said )?(?:it|that)|(?:I )?take (?:that|it) back"
    r"|(?:just|only) (?:kidding|joking)|let me think|give me a (?:sec|second|moment|minute)|one (?:sec|second|moment))"
    r"(?: a (?:sec|second|moment|minute)|\W+(?:no|please|sorry))?\W*$"
    r"|(?P<weak>[,.;!…—–]+\s*(?:no\W+)?(?:actually\W+no|not yet|or not|maybe not|cancel|stop|abort|don't)"
    r"|,\s*no)[.!…\s]*$",
    re.IGNORECASE,
)
_ASIDE = re.compile(r"(?:actually|rather|wait|sorry)\W*", re.IGNORECASE)
_HESITATION = re.compile(r"(?<=\w),? (?:uh|um|er|erm)\b[,.…]*\s+(?=\w)(?!(?:no|sorry|wait)\b)")
_STUTTER = re.compile(r"\b(I|my|the|to)(?:[,-]? \1\b(?!'))+", re.IGNORECASE)
_STALLING = re.compile(
    r"(?:(?:u+h+|u+m+|erm?|hm+|oh|well|like|so|wait|sorry|(?:hang|hold) on|let me (?:think|see)|let's see|I don't know"
    r"|(?:I'm )?not sure(?: yet)?|(?:give me |just )?(?:a|one) (?:sec|second|moment|minute))\b\W*){1,6}",
    re.IGNORECASE,
)
_WITHDRAWAL_CHARS = 60
_CORRECTION_CHARS = MAX_TEXT_CHARS
SPOKEN_CHARS = 1000
"""Nobody says more in one utterance. A longer line is not read whole again and again."""
_NEARBY_CHARS = 200
_REACH_WORDS = 10
_MAX_EDITS = 3
_NEVER_WITHDRAWN = ("x_card", "yes", "no")


def read_repaired(text: str, read: Read) -> Reading:
    """Reads the line as its speaker left it. A move that was taken back is no move."""
    before, weak = before_withdrawal(text)
    if before != text and (head := read(_fluent(before))).intents:
        last = head.intents[-1]
        # "The stakes are whether he lives, or not" takes nothing back.
        if not (weak and last.free_text) and last.name not in _NEVER_WITHDRAWN:
            return Reading(text, addressed=head.addressed, withdrawn=True)
    text, position = _fluent(text), 0
    # Each repair reads the line many times, and a line with this many second thoughts has no last word to trust.
    for _ in range(_MAX_EDITS if len(_EDIT.findall(text)) <= 2 * _MAX_EDITS else 0):
        if not (edit := _EDIT.search(text, position)):
            break
        start, end = _surroundings(text, edit)
        repaired = _repaired(text[start : edit.start()], edit.group(1), text[edit.end() : end], read)
        text, position = (text[:start] + repaired + text[end:], 0) if repaired else (text, edit.end())
    reading = read(text)
    if reading.intents and _STALLING.fullmatch(reading.intents[-1].free_text):
        return Reading(text, addressed=reading.addressed, withdrawn=True)
    return reading


def _surroundings(text: str, edit: re.Match[str]) -> tuple[int, int]:
    """What a repair reads, a dozen times over: all of a line that could be spoken, and only a part of a longer one."""
    if len(text) <= SPOKEN_CHARS:
        return 0, len(text)
    return max(0, edit.start() - _NEARBY_CHARS), edit.end() + _NEARBY_CHARS


def before_withdrawal(text: str) -> tuple[str, bool]:
    """The line without a closing "no, wait", and whether those words could as well be the end of a sentence."""
    head, weak = text, False
    for _ in range(_MAX_EDITS):
        if not (found := _WITHDRAWN.search(head, max(len(head) - _WITHDRAWAL_CHARS, 0))):
            break
        head, weak = head[: found.start()], bool(found["weak"]) and (weak or head == text)
    return head, weak


def _fluent(text: str) -> str:
    return _STUTTER.sub(r"\1", _HESITATION.sub(" ", text))


def _repaired(head: str, term: str, tail: str, read: Read) -> str | None:
    words, tail_words = split(head), split(tail)
    before = read(head)
    if not words or not tail_words or before.only_wake_word:
        return None
    if before.intents and before.intents[-1].span[1] < words[-1].end and not read(tail).complete:
        return None
    # A bare "no" is often a word of the sentence ("my life, no less"), and so is "actually" between its commas.
    marked = bool(re.search(r"\w\W+\w|[,.…—]", term.strip())) and not _ASIDE.fullmatch(term)
    for cut in _cuts(words, tail_words[0].key):
        joined = head[:cut] + tail
        after = read(joined)
        across = [intent for intent in after.intents if intent.span[0] <= cut < intent.span[1]]
        if after.complete and across and not across[0].doubt and (marked or not across[0].free_text):
            return joined
    changed = amended(before, tail, read) if before.complete and len(tail_words) <= 2 * _REACH_WORDS else None
    return changed.text if changed and (marked or not changed.intents[-1].free_text) else None


def _cuts(words: tuple[Word, ...], first_new: str) -> list[int]:
    """Where the speaker may have gone back to: a word that they say again, else as little as will do."""
    reach = words[::-1][:_REACH_WORDS]
    again = [word.start for word in reach[1:] if word.key == first_new]
    return list(dict.fromkeys(again[:1] + [word.start for word in reach]))


def amended(reading: Reading, correction: str, read: Read) -> Reading | None:
    """The same moves with one part replaced; None if nothing fits, or if more than one part could be meant."""
    correction = correction.strip(" .!,")
    wrong: tuple[str, ...] = ()
    if told := re.fullmatch(r"(.+?),? not (.+)", correction, re.IGNORECASE):
        correction, wrong = told.group(1), tuple(word.key for word in split(told.group(2)))
    if len(correction) > _CORRECTION_CHARS:
        return None
    names = [intent.name for intent in reading.intents]
    found: dict[tuple[object, ...], tuple[int, Reading]] = {}
    for start, end, rank in _parts(reading, len(split(correction)), wrong):
        after = read(reading.text[:start] + correction + reading.text[end:])
        fits = after.complete and [intent.name for intent in after.intents] == names
        covered = any(i.span[0] <= start and start + len(correction) <= i.span[1] for i in after.intents)
        if fits and covered and after.meaning != reading.meaning and not any(i.doubt for i in after.intents):
            reworded = any(
                old.saying is not new.saying for old, new in zip(reading.intents, after.intents, strict=True)
            )
            best = (rank + reworded, after)
            found[after.meaning] = min(best, found.get(after.meaning, best), key=lambda each: each[0])
    ranked = sorted(found.values(), key=lambda each: each[0])
    return ranked[0][1] if ranked and not (len(ranked) > 1 and ranked[1][0] == ranked[0][0]) else None


def _parts(reading: Reading, length: int, wrong: tuple[str, ...]) -> Iterator[tuple[int, int, int]]:
    """The stretches that a correction could replace, with a rank: the lower, the likelier."""
    words = split(reading.text)
    for intent in reading.intents:
        inside = [word for word in words if intent.span[0] <= word.start < intent.span[1]]
        free = intent.free_text
        if free and not wrong:
            start = reading.text.rfind(free, 0, intent.span[1] + len(free))
            yield start, start + len(free), 1
            inside = [word for word in inside if not start <= word.start < start + len(free)]
        for first in range(len(inside)):
            for last in range(first, min(first + _REACH_WORDS, len(inside))):
                part = inside[first : last + 1]
                if not wrong or tuple(word.key for word in part) == wrong:
                    yield part[0].start, part[-1].end, 2 * abs(len(part) - length) + 2 * bool(free and not wrong)
