"""Finds every copy of some words in a session, and takes them out of its transcript."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

from pydantic import BaseModel

from facilitator.session.storage.journal import Erased, Moved
from facilitator.session.storage.texts import ids_in
from facilitator.session.storage.transcript import Entry, Line
from facilitator.text import fold
from facilitator.utterance import Utterance

# A move can take its words from a line this far back: an offer, a question, "those are the stakes".
_REACH_LINES = 8
# A line is where a text came from if it has most of the text's words, and is not mostly something else.
_SHARE_OF_TEXT, _SHARE_OF_LINE, _TELLING_WORDS = 0.7, 0.4, 5
_GAP = "…"


def traced(
    at_line: int, ids: Collection[int], lines: Mapping[int, Line], moves: Sequence[Moved], texts: Mapping[int, str]
) -> Erased:
    """The erasure of these lines, with the texts that they gave and the lines that those came from.

    `moves` are as the journal holds them.
    """
    gone, given = set(ids), set[int]()
    # Both links point back in time, so one pass from the end follows any chain of them.
    for at in reversed(range(len(moves))):
        move = moves[at]
        if not move.gives or gone.isdisjoint(range(move.line - _REACH_LINES, move.line + 1)):
            continue
        sources = {source for each in move.gives if (source := _source(texts[each], move.line, lines))}
        if move.line in gone or not gone.isdisjoint(sources):
            given.update(move.gives)
            gone |= {move.line, *sources}
            if move.replaces_last and at and moves[at - 1].gives:
                gone.add(moves[at - 1].line)
    alike = {fold(texts[each]) or texts[each] for each in given}
    erased = {number for number, text in texts.items() if text and (fold(text) or text) in alike}
    first = next((move.line for move in moves if erased and erased & ids_in([move.commands, move.events])), at_line)
    return Erased(
        line=at_line,
        lines=tuple(sorted(gone & lines.keys())),
        texts=tuple(sorted(erased)),
        since=min(first, *gone) if gone else first,
    )


def _source(text: str, line: int, lines: Mapping[int, Line]) -> int | None:
    """The earlier line that a move's words were taken from, where its own line does not have them."""
    wanted = set(_words(text))

    def has(candidate: Line) -> bool:
        said = _words(f"{candidate.words} {candidate.utterance.text}")
        return len(wanted.intersection(said)) >= _SHARE_OF_TEXT * len(wanted)

    if not wanted or line not in lines or has(lines[line]):
        return None
    for earlier in (lines[at] for at in range(line - 1, line - 1 - _REACH_LINES, -1) if at in lines):
        if has(earlier) and len(wanted) >= min(_TELLING_WORDS, _SHARE_OF_LINE * len(_words(earlier.words))):
            return earlier.id
    return None


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.lower())


def without(text: str, erased: Collection[str]) -> str:
    """With a gap wherever it quotes one of these, whatever the case and the punctuation."""
    for each in sorted(erased, key=len, reverse=True):
        pattern = r"[\W_]+".join(map(re.escape, _words(each))) or re.escape(each)
        text = re.sub(rf"(?i)(?<![^\W_]){pattern}(?![^\W_])", _GAP, text)
    return text


def quotes(value: BaseModel, erased: Collection[str]) -> bool:
    return bool(erased) and _has(value.model_dump(exclude={"type", "kind", "source", "speaker"}), erased)


def _has(value: Any, erased: Collection[str]) -> bool:
    return any(without(each, erased) != each for each in _strings(value))


def scrubbed(entries: Sequence[Entry], erasure: Erased, texts: Collection[str]) -> list[Entry]:
    """Without its lines, without all advice given since, which could echo them, and with no line quoting `texts`."""
    gone = set(erasure.lines)
    kept: list[Entry] = []
    after = False
    for entry in entries:
        if not isinstance(entry, Line):
            kept += [] if after or entry.line >= erasure.since or quotes(entry.advice, texts) else [entry]
        elif entry.id in gone:
            after = True
        elif entry.id < erasure.since - _REACH_LINES:
            kept.append(entry)
        else:
            kept.append(_unquoting(entry, texts, gone))
    return kept


def _unquoting(line: Line, texts: Collection[str], gone: set[int]) -> Line:
    # A line that leans on itself is not read again by `replay --check`, which could no longer get the same from it.
    if _has(line.words, texts) or quotes(line.utterance, texts):
        was, words = line.utterance, without(line.words, texts)
        utterance = Utterance(text=words, speaker=was.speaker, doubtful=was.doubtful, source=was.source)
        line = line.but(words=words, utterance=utterance, audio=None, refused=(), leans_on=line.id)
    # A question or a refusal may put the words of the line that it follows from in any way.
    follows = line.leans_on and not gone.isdisjoint(range(max(line.leans_on, line.id - _REACH_LINES), line.id))
    if _has(line.refused, texts) or (follows and line.outcome in ("asked", "refused")):
        return line.but(said="", refused=(), leans_on=line.id)
    return line.but(said=said) if (said := without(line.said, texts)) != line.said else line


def _strings(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list | tuple):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _strings(each)
