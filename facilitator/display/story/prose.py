"""What the story keeps of one line. Words are only ever left out: none is added, changed or moved."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from facilitator.advice.reading import content, stem, stems, words
from facilitator.display.chronicle.gather import Said
from facilitator.language.grammar.words import SMALL_NUMBERS
from facilitator.text import capitalised, clean

QUOTED = re.compile(r'("[^"]*"|“[^”]*”)')
_SENTENCE_END = re.compile(r"(?:(?<=[.!?])|(?<=[.!?][\"”]))(?<!\b[DM]r\.)(?<!\bMrs\.) ")
_CLAUSE_END = re.compile(r"(?<=[,;:–—]) | (?=and (?:I|he|she|we|they)\b)")
_NUMBER = re.compile(rf"\b(\d+|{'|'.join(SMALL_NUMBERS)})\b", re.IGNORECASE)
_FIRST_PERSON = re.compile(r"\b(I|me|my|we|let)\b", re.IGNORECASE)
THIRD_PERSON = frozenset({"he", "she", "his", "her"})
_HALF = 0.5

_NOISE = r"(?:u+m+|u+h+|erm?|h+m+|mm+)"
_PADDING = r"(?:you know|I mean|like|sort of|kind of|basically)"
_OPENERS = rf"(?:okay|ok|all right|alright|right|well|so|yeah|anyway|let's see|let me think|{_PADDING})"
_FILLERS = [
    (re.compile(pattern, re.IGNORECASE), instead)
    for pattern, instead in (
        (rf"(?:^|(?<=[.!?] ))(?:{_NOISE}(?:[,.…]+ ?| |$)|{_OPENERS}, |(?:okay|ok|right|yeah),? so,? )+", "\0"),
        (rf",? {_NOISE}(?:,|\.\.\.|…)?(?= )|,? {_NOISE}(?=[.!?]|$)", ""),
        (rf", {_PADDING},(?= )|, (?:you know|I mean)(?=[.?]|$)", ""),
        (r"\b(I|he|she|we|they|a|an|the|and|but|of)(?:,? \1\b(?!['’-]))+", r"\1"),
    )
]


class _Move(NamedTuple):
    words: frozenset[str]
    """The stems of all that could be said to make it."""
    recorded: frozenset[str]
    """Of those, what fills its fields."""


def prose(said: Said, wake_word: str) -> str:
    """Without its fillers and the words of its move."""
    move, text = _move_of(said), clean(said.words)
    calling = re.compile(rf"\b{re.escape(wake_word)}(, |: |(?=[.!]))", re.IGNORECASE)
    kept = (_without_move(each, move, calling) for each in sentences(text))
    text = without_fillers(" ".join(filter(None, kept)))
    return text if any(map(str.isalnum, text)) else ""


def narrates(said: Said) -> bool:
    """As it was judged when it was said."""
    line = said.line
    if line.own_words is None:
        # Sessions of format 1 did not tell story from chatter.
        return line.is_talk
    # A question about the move in it does not take back the story around that.
    gloss, unaddressed = line.utterance.gloss, said.words == line.words
    return line.story or (line.outcome == "asked" and unaddressed and bool(gloss and gloss.story and gloss.guesses))


def tells_of_a_character(said: Said, characters: frozenset[str]) -> bool:
    """People at a table say "you" to each other, and "she" of the story's. `characters` are stems of their names."""
    opening, move = sentences(clean(said.words))[0], _move_of(said)
    first, *rest = words(opening) or [""]
    in_third_person = stem(first) in characters or first.split("'")[0] in THIRD_PERSON
    plain = not ("?" in opening or _NUMBER.search(opening) or stems(opening) & move.words)
    return said.line.outcome in ("narration", "acted") and in_third_person and plain and bool(content(" ".join(rest)))


def without_fillers(text: str) -> str:
    """Quoted speech is left alone: there a hesitation is the character's."""
    parts = QUOTED.split(text)
    for at in range(0, len(parts), 2):
        for pattern, instead in _FILLERS:
            parts[at] = pattern.sub(instead, parts[at])
    # The mark stands where a sentence has lost its opening.
    return clean(re.sub("\0(.?)", lambda found: found[1].upper(), "".join(parts)))


def _move_of(said: Said) -> _Move:
    line, gloss = said.line, said.line.utterance.gloss
    if line.outcome == "narration" or _was_mistaken(said):
        return _Move(frozenset(), frozenset())
    commands = [*said.commands, *line.refused]
    recorded = stems(" ".join(each for command in commands for each in _strings({**command, "type": None})))
    plainly = (guess.sentence for guess in (gloss.guesses if gloss else ()))
    return _Move(recorded | stems(" ".join((*plainly, *(each["type"] for each in commands)))), recorded)


def _was_mistaken(said: Said) -> bool:
    """Story was taken down as the free text of a move that it did not name, and that move was undone."""
    names = stems(" ".join(each["type"] for each in said.commands))
    took_words = any(each.get("text") for each in said.commands)
    return took_words and not said.stands and said.words == said.line.words and not names & stems(said.words)


def _strings(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        for key, each in value.items():
            yield from (key, *_strings(each)) if each and key != "player" else ()
    elif isinstance(value, list | tuple):
        for each in value:
            yield from _strings(each)


def _cut(text: str, between: re.Pattern[str]) -> list[str]:
    """Never inside quotation marks."""
    quoted = [found.span() for found in QUOTED.finditer(text)]
    cuts = [at.start() for at in between.finditer(text) if not any(a < at.start() < b for a, b in quoted)]
    return [text[start + 1 : end] for start, end in zip([-1, *cuts], [*cuts, len(text)], strict=True)]


def _without_move(sentence: str, move: _Move, calling: re.Pattern[str]) -> str:
    """Without the clauses at either end that only make the move. One in the middle holds the sentence together."""
    if not move.words:
        return sentence
    if addressed := bool(calling.search(sentence)):
        sentence = capitalised(calling.sub("", sentence))
    clauses = _cut(sentence, _CLAUSE_END)
    told = [at for at, each in enumerate(clauses) if not _is_move(each, move, addressed)]
    if len(told) == len(clauses):
        return sentence
    kept = " ".join(clauses[told[0] : told[-1] + 1]) if told else ""
    if not content(kept):
        return ""
    kept = re.sub(r"^(and|as|so|because) ", "", kept) if told[0] else kept
    return capitalised(kept if told[-1] == len(clauses) - 1 else f"{kept.rstrip(' ,;:–—')}.")


def _is_move(clause: str, move: _Move, addressed: bool) -> bool:
    if QUOTED.search(clause):
        return False
    telling, counts = stems(clause), bool(_NUMBER.search(clause))
    if not telling:
        return counts and THIRD_PERSON.isdisjoint(words(clause))
    share = len(telling & move.words) / len(telling)
    # A move can be told as story ("and she walks on"), and then it is story too.
    as_a_player = addressed or counts or bool(_FIRST_PERSON.search(clause))
    return share >= _HALF if as_a_player else share > _HALF and bool(telling & move.recorded)


def sentences(text: str) -> list[str]:
    return _cut(text, _SENTENCE_END)
