"""Self-correction: "two, no, three points" within a breath, and "no, I said four" after it."""

import re
from collections.abc import Callable, Iterator

from facilitator.language.grammar.words import Word, split
from facilitator.language.reading.reader import Reading

Read = Callable[[str], Reading]

_TERM = (
    r"(?:no,? I said|no|nope|sorry|wait|oops|actually|(?:or )?rather|I meant?|make (?:that|it)|scratch that"
    r"|hang on|hold on)"
)
_EDIT = re.compile(rf"(?:[,.;!…—–]| -)+\s*((?:(?:uh|um|er|oh)\W+)?(?:{_TERM}\b[\s,.;!…—–-]*)+)", re.IGNORECASE)
_WITHDRAWN = re.compile(
    r"(?:[,.;!…—–]| -)+\s*(?:(?:no|oh|uh|um|actually|sorry|wait)\W+)*(?:wait|hang on|hold on|never ?mind|scratch that"
    r"|cancel that|forget (?:it|that))(?: a (?:second|moment|minute)|\W+no)?\W*$"
    r"|(?P<weak>[,.…—–]+\s*(?:actually\W+no|not yet|or not|maybe not)|,\s*no)[.…\s]*$",
    re.IGNORECASE,
)
_HESITATION = re.compile(r"(?<=\w),? (?:uh|um|er|erm)\b[,.…]*\s+(?=\w)(?!(?:no|sorry|wait)\b)")
_STUTTER = re.compile(r"\b(I|my|the|to)(?:[,-]? \1\b(?!'))+", re.IGNORECASE)
_REACH_WORDS = 10
_MAX_EDITS = 3
_NEVER_WITHDRAWN = ("x_card", "yes", "no")


def read_repaired(text: str, read: Read) -> Reading:
    """Reads the line as its speaker left it. A move that was taken back is no move."""
    text = _STUTTER.sub(r"\1", _HESITATION.sub(" ", text))
    if (withdrawn := _WITHDRAWN.search(text)) and (head := read(text[: withdrawn.start()])).intents:
        last = head.intents[-1]
        # "The stakes are whether he lives, or not" takes nothing back.
        if not (withdrawn["weak"] and last.free_text) and last.name not in _NEVER_WITHDRAWN:
            return Reading(text, addressed=head.addressed, withdrawn=True)
    position = 0
    for _ in range(_MAX_EDITS):
        if not (edit := _EDIT.search(text, position)):
            break
        repaired = _repaired(text[: edit.start()], edit.group(1), text[edit.end() :], read)
        text, position = (repaired, 0) if repaired else (text, edit.end())
    return read(text)


def _repaired(head: str, term: str, tail: str, read: Read) -> str | None:
    words, tail_words = split(head), split(tail)
    before = read(head)
    if not words or not tail_words or before.only_wake_word:
        return None
    if before.intents and before.intents[-1].span[1] < words[-1].end and not read(tail).complete:
        return None
    # A bare "no" is often a word of the sentence: "the stakes are my life, no less".
    marked = bool(re.search(r"\w\W+\w|[,.…—]", term.strip()))
    for cut in _cuts(words, tail_words[0].key):
        joined = head[:cut] + tail
        after = read(joined)
        across = [intent for intent in after.intents if intent.span[0] <= cut < intent.span[1]]
        if after.complete and across and not across[0].doubt and (marked or not across[0].free_text):
            return joined
    changed = amended(before, tail, read) if before.complete else None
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
