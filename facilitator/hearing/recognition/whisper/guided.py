"""Lets Whisper write only what the grammar allows, for when its transcript is too far off to find the phrase from.

A beam search over words. Talk falls out of it within a word or two, so it costs little where there is no command.
"""

from collections.abc import Iterator
from typing import NamedTuple

from facilitator.hearing.recognition.whisper.scoring import Scorer
from facilitator.language.grammar.automaton import Automaton, State, automaton
from facilitator.language.grammar.phrases import Grammar
from facilitator.language.grammar.rewrite import CONTRACTED
from facilitator.language.grammar.words import SMALL_NUMBERS

_WIDTH = 6
_BEAM = 7.0
_FLOOR = -14.0
_MAY_END = -2.0
_MAX_WORDS = 18


class _Draft(NamedTuple):
    score: float
    text: str
    last_key: str
    state: State


def guided(scorer: Scorer, grammar: Grammar, addressed: str) -> list[str]:
    """Whole phrases, without a closing mark. `addressed` is the text up to the wake word, if that was found."""
    machine = automaton(grammar)
    starts = {"": machine.start(grammar.phrases, grammar.awake, alone=True, leaning=grammar.awake)}
    if grammar.wake_word:
        starts[f"{addressed or grammar.wake_word},"] = machine.start(
            grammar.phrases, awake=True, alone=True, leaning=True
        )
    drafts = [_Draft(0, text, "", state) for text, state in starts.items()]
    found: list[tuple[float, str]] = []
    for _ in range(_MAX_WORDS):
        floor = max([_FLOOR, *(score - _BEAM for score, _ in found)])
        drafts = [
            draft._replace(score=score)
            for draft, score in zip(drafts, scorer.beginnings([draft.text for draft in drafts]), strict=True)
            if score > floor
        ]
        ended, drafts = _further(scorer, machine, drafts, floor)
        found += zip(scorer.scores([f"{text}." for text in ended]), ended, strict=True) if ended else ()
        if not drafts:
            break
    return [text for score, text in sorted(found, reverse=True)[:_WIDTH] if score > _FLOOR]


def _further(scorer: Scorer, machine: Automaton, drafts: list[_Draft], floor: float) -> tuple[list[str], list[_Draft]]:
    """The drafts that may well end here, and the most promising with one more word."""
    options = [(draft, *option) for draft in drafts for option in _options(draft)]
    if not options:
        return [], []
    openings = scorer.openings([(draft.text + comma, piece) for draft, _, comma, piece in options])
    promise = [draft.score + opening for (draft, *_), opening in zip(options, openings, strict=True)]
    ranked = sorted((index for index, score in enumerate(promise) if score > floor), key=lambda index: -promise[index])
    ended = [options[index][0].text for index in ranked if not options[index][1] and openings[index] > _MAY_END]
    longer = [
        _Draft(promise[index], (draft.text + comma + piece).lstrip(), key, machine.after(draft.state, key))
        for index in [index for index in ranked if options[index][1]][:_WIDTH]
        for draft, key, comma, piece in [options[index]]
        if promise[index] > promise[ranked[0]] - _BEAM
    ]
    return ended, longer


def _options(draft: _Draft) -> Iterator[tuple[str, str, str]]:
    """(key, comma before it, its text); the key is empty for the end."""
    if draft.state.ends or draft.state.ends_last:
        yield "", "", ""
    for key, term in draft.state.terms.items():
        written = term.written if draft.text else term.written[0].upper() + term.written[1:]
        comma = "," if key in SMALL_NUMBERS and draft.last_key in SMALL_NUMBERS else ""
        if key != "'s":
            yield key, comma, f" {written}"
        elif draft.last_key:
            yield key, "", key
        if short := CONTRACTED.get((draft.last_key, key)):
            yield key, "", short
