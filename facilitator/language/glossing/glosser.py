"""Glosses a line: picks among the network's labels by what makes sense now, and puts each as a plain sentence."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from facilitator.core.game import View
from facilitator.language.dialect import Dialect, Slots, SpokenGames
from facilitator.language.glossing import network, plain, slots
from facilitator.language.glossing.features import OTHER, SELF, Line, line_of
from facilitator.language.glossing.mover import with_mover
from facilitator.language.glossing.network import STORY, Network, Scores
from facilitator.language.glossing.plain import MOVER
from facilitator.language.grammar.phrases import Choices, Grammar
from facilitator.language.grammar.words import ends_sentence, split
from facilitator.language.reading.names import titled
from facilitator.minilm import MiniLM, Vectors
from facilitator.utterance import Gloss, Guess

INVITES = "invites "
_WORTH_NOTING, _WORTH_GUESSING, _WORTH_ADDING = 0.01, 0.08, 0.4
# How much a label's chance counts, by whether the game is held up for it, merely allows it, or does neither.
_NEEDED, _ALLOWED, _ANOTHERS, _UNTIMELY = 1.0, 0.85, 0.6, 0.3
_NAMED = 0.98
# A few words of story beside a move score far lower than a whole line of it.
_STORY, _STORY_WITH_A_MOVE = 0.4, 0.2
_LENT = 0.95
_MOST_WORDS = 80
_APART_WORDS = 3
_AMOUNTS = {"couple": 2, "pair": 2, "both": 2, "single": 1, "half a dozen": 6, "dozen": 12}


@dataclass(frozen=True)
class Moment:
    """What a line is glossed against."""

    view: View | None
    games: SpokenGames
    grammar: Grammar
    speaker: str | None
    needed: frozenset[str]
    """The moves and requests that are waited for from this speaker."""
    allowed: frozenset[str]
    """Those that make sense now, if only as a report of somebody else's."""
    own: frozenset[str]
    """Of those, what this speaker can do."""
    awaited: frozenset[str]
    """The moves that the game is held up for, from anybody."""


def gloss(text: str, moment: Moment) -> Gloss | None:
    """None where there is no network to do it. `text` has no wake word."""
    if not (found := reader_for(moment.games, moment.view)):
        return None
    glosser = _Glosser(moment, *found)
    parts = [glosser.gloss(part) for part in _parts(text)]
    chances = sorted((each for part in parts for each in part.chances.items()), key=lambda each: each[1])
    return Gloss(
        guesses=tuple(guess for part in parts for guess in part.guesses),
        chances=dict(chances),
        story=any(part.story for part in parts),
    )


def reader_for(games: SpokenGames, view: View | None) -> tuple[Dialect, Network] | None:
    # Until a game is chosen, any game's network knows what every game shares.
    dialects = [games[view.game].dialect] if view else [game.dialect for game in games.values()]
    return next(((each, trained) for each in dialects if (trained := network.load(each.sentences))), None)


def _move(label: str) -> str:
    return label.removeprefix(INVITES).split()[0]


def _both_said(scores: Scores, one: str, other: str) -> bool:
    """Two moves that are often confused can still both be made, in different parts of a line."""
    apart = abs(scores.places[one] - scores.places[other]) >= _APART_WORDS
    return apart and _move(one) != _move(other) and min(scores.chances[one], scores.chances[other]) >= _LENT


def _parts(text: str) -> Iterator[str]:
    """A long speech is read a few sentences at a time."""
    words, start = split(text), 0
    while start < len(words):
        end = min(start + _MOST_WORDS, len(words))
        end = next((at for at in range(end, start, -1) if ends_sentence(words, at - 1)), end)
        yield text[words[start].start if start else 0 : words[end].start if end < len(words) else None]
        start = end


@lru_cache(maxsize=8)
def _scores(trained: Network, text: str, lists: tuple[tuple[str, tuple[str, ...]], ...]) -> Scores | None:
    line = line_of(text, dict(lists))
    return trained.scores(line) if line.words else None


@lru_cache(maxsize=64)
def _meaning(encoder: MiniLM, text: str) -> Vectors:
    return encoder.sentence(text)


class _Glosser:
    def __init__(self, moment: Moment, dialect: Dialect, trained: Network) -> None:
        self.moment, self.dialect, self.network, self.card = moment, dialect, trained, trained.card
        self.plain = plain.load(dialect.sentences if moment.view else None)
        self.people = self._listed("person")

    def gloss(self, text: str) -> Gloss:
        if not (scores := _scores(self.network, text, self._lists())):
            return Gloss()
        noted = {label: p for label, p in scores.chances.items() if p >= _WORTH_NOTING and label != STORY}
        readings = self._in_their_time(noted, scores)
        chances: dict[str, float] = defaultdict(float)
        for label, (chance, _) in readings.items():
            if not label.startswith(INVITES):
                chances[_move(label)] = round(min(chances[_move(label)] + chance, 1), 3)
        guesses = sorted(self._guesses(scores, readings), key=lambda each: each[0])
        has_move = max(chances.values(), default=0) >= _WORTH_ADDING
        story = scores.chances[STORY] >= (_STORY_WITH_A_MOVE if has_move else _STORY)
        return Gloss(guesses=tuple(each for _, each in guesses), chances=chances, story=story)

    def _in_their_time(self, noted: dict[str, float], scores: Scores) -> dict[str, tuple[float, str]]:
        """Each label's chance, and the label whose tags it takes. "I'll go with wolf" is whichever move is awaited."""
        readings = {label: (chance, label) for label, chance in noted.items()}
        said = {word.key.removesuffix("s") for word in scores.line.words}
        for label, others in self.plain.in_place_of.items():
            for other in (each for each in others if each in noted and self._timeliness(label) > _ANOTHERS):
                chance = _LENT * noted[other]
                if self._timeliness(other) <= _ANOTHERS and other not in said:
                    readings[label] = max(readings.get(label, (0, label)), (chance, other))
        return readings

    def _guesses(self, scores: Scores, readings: dict[str, tuple[float, str]]) -> Iterator[tuple[float, Guess]]:
        chosen: list[str] = []
        for label in sorted(readings, key=lambda each: -readings[each][0] * self._timeliness(each)):
            chance, tagged_as = readings[label]
            overlapped = [
                abs(scores.places[tagged_as] - scores.places[readings[each][1]])
                for each in chosen
                if self._overlap(scores, tagged_as, readings[each][1])
            ]
            rivals = (each for each in chosen if self._rivals(label, each) and not _both_said(scores, label, each))
            rivalled = any(rivals) or any(by < _APART_WORDS for by in overlapped)
            if rivalled or chance < (_WORTH_ADDING if chosen else _WORTH_GUESSING):
                continue
            # Far from the move whose words it has borrowed, it is a second move whose own words were not found.
            sentences, fit, words, cued = ([], 0, "", True) if overlapped else self._sentences(scores, label, tagged_as)
            chosen += [label] if sentences else []
            # With no sentence it is still a guess, so that the table can be told which part was not taken.
            for sentence in sentences or [""]:
                certainty, invites = round(chance * fit if sentence else chance, 3), label.startswith(INVITES)
                guess = Guess(move=_move(label), sentence=sentence, certainty=certainty, invites=invites)
                yield scores.places[tagged_as], guess.but(words=words, cued=cued, declined=self._declined(label))

    def _overlap(self, scores: Scores, one: str, other: str) -> bool:
        """The same words cannot fill the slots of two moves. Who moves is no such slot."""
        shared = [self.card.slots.index(slot) for slot in ("", MOVER)]
        first, second = (~np.isin(scores.slots[label].argmax(axis=1), shared) for label in (one, other))
        return bool(first.any() and second.any() and ((first <= second).all() or (second <= first).all()))

    def _declined(self, label: str) -> tuple[str, str] | None:
        opposite = self.plain.declined.get(label)
        return (opposite.split()[0], self.plain.sentences(opposite, [])[0]) if opposite else None

    def _timeliness(self, label: str) -> float:
        move = _move(label)
        if label.startswith(INVITES):
            return _ALLOWED
        moment = self.moment
        among = ((moment.needed, _NEEDED), (moment.own, _ALLOWED), (moment.allowed, _ANOTHERS))
        return next((weight for moves, weight in among if move in moves), _UNTIMELY)

    def _rivals(self, one: str, other: str) -> bool:
        """They are two readings of the same words, and not two moves."""
        moves = {_move(one), _move(other)}
        groups = (
            *self.card.alike,
            *((label, other) for label, others in self.plain.in_place_of.items() for other in others),
        )
        return len(moves) == 1 or any(moves <= set(map(_move, group)) for group in groups)

    def _sentences(self, scores: Scores, label: str, tagged_as: str) -> tuple[list[str], float, str, bool]:
        meant, view, speaker = label.removeprefix(INVITES), self.moment.view, self.moment.speaker
        awaited = [each for each in (view.awaited if view else ()) if each.move == meant.split()[0]]
        likely = {value for each in awaited for values in each.options.values() for value in values}
        known = slots.Known(self._spellings, likely, lambda text: _meaning(self.network.encoder, text))
        many = meant in self.plain.repeats
        found, fit = slots.filled(scores.line, scores.slots[tagged_as], self.card, self.plain.slots(meant), known, many)
        found, player, sure = with_mover(found, scores.line, _move(label), view, speaker, self.people)
        found, fit = [each for each in found if each[0] != MOVER or meant == label], fit * sure
        cued = self._is_cued(_move(label), scores.line, found, scores.chances[tagged_as] * fit)
        if view and (reckoned := self.dialect.reckon(meant, found, view, player)):
            meant, found, fit = reckoned.label, reckoned.slots, fit * reckoned.certainty
        return self.plain.sentences(meant, found) if fit else [], fit, dict(found).get("text", ""), cued

    def _is_cued(self, move: str, line: Line, found: Slots, certainty: float) -> bool:
        if move not in self.plain.cues or not {word.key for word in line.words}.isdisjoint(
            self.plain.cues[move].split()
        ):
            return True
        if move not in self.moment.needed:
            return False
        listed = [value for slot, value in found if slot in self.card.slot_lists]
        # Words that are written as a name are the name that is awaited, if the network has no doubt of it.
        words = dict(found).get("text", "")
        named = bool(words) and titled(words) == words and certainty >= _NAMED
        return named or len(listed) > 1 or any(isinstance(each, str) for each in listed)

    def _listed(self, name: str) -> dict[str, Any]:
        choices = self.moment.grammar.lists.get(name)
        return {each.written: each.value for each in choices.all} if isinstance(choices, Choices) else {}

    def _lists(self) -> tuple[tuple[str, tuple[str, ...]], ...]:
        speaker = self.moment.speaker
        people = {
            SELF: tuple(name for name, player in self.people.items() if player == speaker),
            OTHER: tuple(name for name, player in self.people.items() if player != speaker),
        }
        return tuple((name, people.get(name) or self._with_own(name, fixed)) for name, fixed in self.card.lists.items())

    def _with_own(self, name: str, fixed: tuple[str, ...]) -> tuple[str, ...]:
        """A list as it was in training, and what this table has added to it. "Red one" adds nothing to "red"."""
        own = self._listed(name)
        added = (each for each in own if own.get(each.rpartition(" ")[0]) != own[each])
        return fixed if name == "number" else tuple(dict.fromkeys((*fixed, *added)))

    @cached_property
    def _spellings(self) -> Mapping[str, Mapping[str, Any]]:
        view = self.moment.view
        listed = {slot: self._listed(name) for slot, name in self.card.slot_lists.items()}
        listed |= {MOVER: self.people, "other": self.people, "number": listed["number"] | _AMOUNTS}
        listed |= {slot: {written: written for written in self._listed(slot)} for slot in ("ordinal", "game")}
        loose = self.dialect.loosely(view) if view else {}
        return {slot: {**listed.get(slot, {}), **loose.get(slot, {})} for slot in (*listed, *loose)}
