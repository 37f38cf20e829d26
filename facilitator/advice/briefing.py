"""Turns a view and the table's memory into a brief, reading only a bounded part of either."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice

from facilitator.advice.briefs import Brief, Enquiry, GameAdvice, Genre, Overheard, Recap
from facilitator.advice.care import Care
from facilitator.advice.pseudonyms import Pseudonyms
from facilitator.advice.reading import clipped, content, stems, words
from facilitator.advice.shapes import Advice, Kind, Narrated, Remembered
from facilitator.core.game import View
from facilitator.text import clean, fold

# The budget, in bytes. On a laptop's processor, reading the prompt is most of a request's time.
SETTING, TONE, FACT, STORY, CHECKED, TOPIC = 700, 100, 160, 900, 500, 60
FACTS = 4
# How far back the memory is read.
LINES, EVENING, OFFERED, ANNOUNCEMENTS, FACTS_SEARCHED = 120, 1500, 600, 6, 100


def prepare(
    game: GameAdvice, request: Kind, view: View, memory: Remembered, player: str | None = None, focus: str | None = None
) -> Brief | Advice:
    """The brief, or the advice that there is nothing to ask."""
    kind = _most_helpful(game, view) if request == "any" else request
    return _prepared(game, kind, view, memory, Enquiry(_heard(game, kind, view, memory), player, focus))


def _prepared(game: GameAdvice, kind: Kind, view: View, memory: Remembered, ask: Enquiry) -> Brief | Advice:
    heard, is_check = ask.heard, kind in _checks(game)
    brief: Brief | str
    if kind == "recap":
        brief = _recap(game, view, memory, heard)
    elif kind != "genre" and kind not in game.briefs:
        brief = "This game has no use for that kind of advice. Ask for a suggestion, a recap or a genre check."
    elif is_check and (overreach := game.overreach(view, ask)):
        brief = replace(overreach, kind=kind)
    elif is_check and not heard.lines:
        brief = "Nothing has been narrated yet, so there is nothing to check."
    elif kind == "genre":
        brief = _genre(heard)
    else:
        brief = game.briefs[kind](view, ask)
    if isinstance(brief, str):
        return Advice(kind=kind, is_check=is_check, note=brief, scene_number=view.scene_number)
    return brief


def likely(game: GameAdvice, view: View, memory: Remembered) -> list[Brief]:
    kinds = game.likely(view)
    # This runs after every utterance, so kinds that look equally far back share one reading.
    by_reach = {_reach(kind): kind for kind, _ in kinds}
    heard = {reach: _heard(game, kind, view, memory) for reach, kind in by_reach.items()}
    return _briefs(
        _prepared(game, kind, view, memory, Enquiry(heard[_reach(kind)], None, focus)) for kind, focus in kinds
    )


def checks(game: GameAdvice, view: View, memory: Remembered) -> list[Brief]:
    """Those that make sense now."""
    return _briefs(prepare(game, kind, view, memory) for kind in _checks(game))


def _checks(game: GameAdvice) -> tuple[Kind, ...]:
    return ("genre", *game.checks)


def _briefs(prepared: Iterable[Brief | Advice]) -> list[Brief]:
    return [each for each in prepared if isinstance(each, Brief)]


def _most_helpful(game: GameAdvice, view: View) -> Kind:
    kinds = game.likely(view)
    return kinds[0][0] if kinds else "recap"


def _genre(heard: Overheard) -> Genre | str:
    if not (heard.setting or heard.tone or heard.facts):
        return 'The table has no setting to check against. Say "the setting is …".'
    return Genre(kind="genre", prompt="genre", heard=heard)


def _recap(game: GameAdvice, view: View, memory: Remembered, heard: Overheard) -> Recap | str:
    past, present = game.recap(view)
    past = past or " ".join(clipped(clean(text), FACT) for text in memory.announcements[-ANNOUNCEMENTS:])
    past = " ".join(filter(heard.care.allows, re.split(r"(?<=\.) ", past)))
    if not (past or present or heard.lines):
        return "Nothing has happened yet."
    return Recap(kind="recap", prompt="recap", heard=heard, past=clipped(clean(past), STORY), present=clean(present))


def _reach(kind: Kind) -> int:
    """In scenes. One that has yet to be framed, and a recap, follow from what came before."""
    return 1 if kind in ("scene", "recap") else 0


def _heard(game: GameAdvice, kind: Kind, view: View, memory: Remembered) -> Overheard:
    care = Care(clipped(clean(topic), TOPIC) for topic in (*memory.ruled_out, *game.ruled_out(view)))
    since = 0 if kind == "genre" else view.scene_number - _reach(kind)
    newest_first = (
        line.but(text=text)
        for line in reversed(memory.narration[-LINES:])
        if line.scene_number >= since and (text := clean(line.text[-2 * STORY :]))
    )
    earlier: tuple[Narrated, ...] = ()
    if kind in _checks(game):
        lines = _story(_latest(newest_first))
    else:
        told = (line for line in newest_first if not line.aside)
        lines = _story(line for line in told if len(content(line.text)) > 1 and care.allows(line.text))
        taken = {line.id for line in lines}
        earlier = tuple(line for line in memory.narration[-EVENING:] if not (line.aside or line.id in taken))
    return Overheard(
        scene_number=view.scene_number,
        setting=clipped(clean(view.setting or game.world), SETTING),
        tone=clipped(clean(view.tone or ""), TONE),
        facts=_facts(view.facts, lines if kind in _checks(game) else ()),
        lines=lines,
        offered=tuple(memory.offered[-OFFERED:]),
        care=care,
        pseudonyms=Pseudonyms.of(view, memory.other_names),
        jargon=game.jargon,
        earlier=earlier,
        cast=frozenset(fold(word) for seat in view.players.values() for word in words(seat.character)),
    )


def _latest(newest_first: Iterable[Narrated]) -> Iterator[Narrated]:
    """The last line and, if that is a mere "oh, no", what it answers."""
    for line in islice(newest_first, 3):
        yield line.but(text=_end_of(line.text, CHECKED))
        if len(content(line.text)) > 1:
            break


def _story(newest_first: Iterable[Narrated]) -> tuple[Narrated, ...]:
    taken: list[Narrated] = []
    room = STORY
    for line in newest_first:
        text = _end_of(line.text, STORY - 1)
        room -= len(text.encode()) + 1
        if room < 0:
            break
        taken.insert(0, line.but(text=text))
    return tuple(taken)


def _end_of(text: str, limit: int) -> str:
    return clipped(text[::-1], limit)[::-1]


def _facts(facts: Sequence[str], lines: Sequence[Narrated]) -> tuple[str, ...]:
    """Those that share most words with the lines, and then the newest; in their own order."""
    known = [clipped(clean(fact), FACT) for fact in facts[-FACTS_SEARCHED:]]
    said = stems(" ".join(line.text for line in lines))
    ranked = sorted(range(len(known)), key=lambda place: (len(said and said & stems(known[place])), place))
    return tuple(known[place] for place in sorted(ranked[-FACTS:]))
