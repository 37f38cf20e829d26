"""Which line an X card means: the latest, by when it was spoken, that holds a player's own words."""

import bisect
from dataclasses import replace

from facilitator.session.effects import DropAdvice, Erase, Result
from facilitator.session.evening import Card, Evening, OwnLine
from facilitator.session.privacy import Span
from facilitator.session.reply import Reply

_GONE = "X card. That is gone from the story and the record; go on from before it."
_TO_COME = "X card. What was being said will not be kept; go on from before it."
_NEVER_STORED = "X card. That was never stored; go on from before it."
_SAME_CARD = "The X card has just been played."
# A tap this soon after somebody has said "X card" is about the same words.
_TOGETHER_S = 3.0


def with_own_line(evening: Evening, line: OwnLine) -> Evening:
    at = bisect.bisect(evening.own_lines, line)
    return evening.but(own_lines=(*evening.own_lines[:at], line, *evening.own_lines[at:]))


def after_speech(evening: Evening, spoken: Span) -> Evening:
    """It is no longer waited for, and taps on either side of it are two cards."""
    # The start of a piece of speech and that of its utterance are rounded differently.
    unheard = tuple(each for each in evening.unheard_s if not spoken.start_s - 0.01 <= each < spoken.end_s)
    cards = tuple(
        Card(card.at_s) if card.repeats_s is not None and card.repeats_s < spoken.start_s < card.at_s else card
        for card in evening.cards
    )
    since_tap = evening.tapped_s is not None and evening.tapped_s < spoken.start_s
    return evening.but(unheard_s=unheard, cards=cards, tapped_s=None if since_tap else evening.tapped_s)


def said(evening: Evening) -> Result:
    spoken = evening.spoken
    others = tuple(card for card in evening.cards if not spoken.start_s < card.at_s < spoken.end_s + _TOGETHER_S)
    return _played(evening.but(cards=others), Card(spoken.start_s))


def tapped(evening: Evening) -> Result:
    card = Card(evening.spoken.start_s, evening.tapped_s)
    evening = evening.but(tapped_s=card.at_s)
    if card.repeats_s is not None and not _waits(evening, card):
        return Result(evening, Reply("answered", _SAME_CARD, private=True, unkept=True))
    return _played(evening, card)


def _played(evening: Evening, card: Card) -> Result:
    target = _target(evening, card)
    sentence = _TO_COME if _is_held(evening, card) else _GONE if target and target[-1].stored else _NEVER_STORED
    evening = evening.without_echoes().but(cards=tuple(sorted((*evening.cards, card), key=lambda each: each.at_s)))
    result = Result(evening, Reply("answered", sentence, unkept=True, erases=True), (DropAdvice(),))
    return result.then(settled(evening))


def settled(evening: Evening) -> Result:
    """Erases for each card as soon as no speech that it could mean is still to be recognised."""
    result = Result(evening)
    for card in evening.cards:
        if not _is_held(now := result.evening, card):
            result = result.then(_erased(now.but(cards=tuple(each for each in now.cards if each is not card)), card))
    return result


def _erased(evening: Evening, card: Card) -> Result:
    if card.repeats_s is not None or not (target := _target(evening, card)):
        return Result(evening)
    ids = {line.id for line in target}
    evening = evening.without_echoes().but(
        own_lines=tuple(line for line in evening.own_lines if line.id not in ids),
        privacy=evening.privacy.erasing(Span(target[0].start_s, card.at_s)),
    )
    return Result(evening, replace(Reply("narration"), erases=True), (Erase(tuple(sorted(ids))), DropAdvice()))


def _target(evening: Evening, card: Card) -> tuple[OwnLine, ...]:
    lines = evening.own_lines
    end = bisect.bisect_left(lines, card.at_s, key=lambda line: line.start_s)
    start = max(end - 1, 0)
    while start and lines[start].runs_on:
        start -= 1
    return lines[start:end]


def _is_held(evening: Evening, card: Card) -> bool:
    """It also waits for an earlier card that may turn out to mean the same line."""
    target = _target(evening, card)
    after_s = target[-1].start_s if target else -1.0
    return _waits(evening, card) or any(after_s < other.at_s < card.at_s for other in evening.cards)


def _waits(evening: Evening, card: Card) -> bool:
    target = _target(evening, card)
    after_s = card.repeats_s if card.repeats_s is not None else target[-1].start_s if target else -1.0
    return any(after_s < start_s < card.at_s for start_s in evening.unheard_s)
