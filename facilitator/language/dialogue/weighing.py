"""Weighs what the grammar read against the gloss, and what a wrong move would cost against how certain it is."""

import math
from dataclasses import dataclass, replace
from itertools import pairwise, product

from facilitator.language.dialogue import commands
from facilitator.language.dialogue.meanings import Situation
from facilitator.language.glossing import plain
from facilitator.language.glossing.glosser import Moment
from facilitator.language.grammar.words import spoken
from facilitator.language.reading.phrasebook import Tier
from facilitator.language.reading.plainly import read_plain
from facilitator.language.reading.reader import Reading
from facilitator.language.reading.verdict import Verdict
from facilitator.utterance import Gloss, Guess


@dataclass(frozen=True)
class Bar:
    """How certain a guess must be."""

    acts: float
    acts_costly: float
    """For a move that spends, shows or gives up something, or that the game is not waiting for."""
    acts_harmless: float
    """For a question, whose answer changes nothing."""
    mentions: float
    """To be offered, or asked about."""


ADDRESSED = Bar(acts=0.3, acts_costly=0.38, acts_harmless=0.2, mentions=0.1)
OVERHEARD = Bar(acts=0.8, acts_costly=0.88, acts_harmless=1, mentions=0.6)
# Nothing that ends or gives up is guessed at unless it is likelier than not.
_MENTIONS_FINAL, _ACTS_FINAL = 0.5, 0.93
_MENTIONS_UNCUED = 0.85
_BESIDE_A_MOVE, _SURE_BESIDE_A_MOVE = 0.5, 0.45
_UNCUED_BESIDE_A_MOVE = 0.75
_MOVES_FIRST = 0.2
_HARMLESS = ("ask", "advise", "status", "whose_turn", "what_to_say", "rules_question", "repeat")
_REFUSED_FROM = 0.75
_OVERRULES, _BEYOND_DOUBT = 0.95, 0.99
# Where the grammar has found a phrase, the gloss's chance for that move.
_NO_SUCH_MOVE, _DOUBTED_OVERHEARD, _DOUBTED_ADDRESSED = 0.02, 0.25, 0.05
_SHORT_WORDS = 8


@dataclass(frozen=True)
class Weighed:
    reading: Reading
    sure: bool = True
    left: tuple[Guess, ...] = ()
    """Other moves that the line may hold."""
    accepts: bool = False
    """The line is a yes or a no to a move that the line before put to the speaker."""


def stands(verdict: Verdict) -> bool:
    """The grammar has read the whole line, and no free words in it could be anything else."""
    reading = verdict.reading
    if reading.only_wake_word or reading.withdrawn:
        return True
    plain_enough = all(
        not (each.free_text or each.doubt) and (each.addressed or each.saying.tier not in (Tier.LIKELY, Tier.PROPOSED))
        for each in reading.intents
    )
    return verdict.sure and verdict.near and reading.whole and reading.complete and plain_enough


class Scales:
    def __init__(self, gloss: Gloss, moment: Moment, situation: Situation, addressed: bool, heard: bool) -> None:
        self.gloss, self.moment, self.situation, self.addressed = gloss, moment, situation, addressed
        self.heard = heard
        self.bar = ADDRESSED if addressed else OVERHEARD
        self.plain = plain.load(situation.dialect.sentences if situation.dialect else None)

    def weigh(self, verdict: Verdict) -> Weighed:
        exact, glossed = verdict.reading, self._glossed()
        if glossed and not self.addressed and _moves(glossed.reading) <= exact.talked_of:
            beyond_doubt = all(each.certainty >= _BEYOND_DOUBT for each in self._timely())
            glossed = replace(glossed, sure=False) if beyond_doubt else None
        if glossed and not self.addressed and _is_anothers(exact.text, _moves(glossed.reading)):
            glossed = replace(glossed, sure=False)
        if not exact.intents:
            return glossed or Weighed(exact)
        same = glossed and glossed.reading.meaning == exact.meaning
        if same and exact.addressed and verdict.sure and not any(each.doubt for each in exact.intents):
            return Weighed(exact, left=glossed.left if glossed else ())
        if glossed and glossed.sure and self._is_better(glossed.reading, verdict):
            return glossed
        if glossed and same and glossed.sure and not verdict.contested:
            return glossed
        support = min(self._support(each.name) for each in exact.intents)
        taken = {each.name for each in exact.intents}
        others = (each for each in self._timely() if each.move not in taken and each.certainty >= _BESIDE_A_MOVE)
        kept = Weighed(exact, verdict.sure, tuple(others) if support >= _DOUBTED_OVERHEARD else ())
        # A whole phrase is doubted only if it is of a kind that ordinary talk resembles.
        resembled = {*self.plain.cues, "sit"} - {"add_fact"}
        distinctive = all(each.saying.tier == Tier.PLAIN and each.name not in resembled for each in exact.intents)
        meant_so = (exact.whole and (exact.addressed or distinctive)) or (
            _leads_a_story(exact) and support < _DOUBTED_OVERHEARD
        )
        if verdict.sure and verdict.near and meant_so:
            return kept
        guessed_final = not (verdict.sure or verdict.near) and not taken.isdisjoint(self.plain.final)
        # Only the audio can bear out a phrase that the words do not.
        trusted = (self.addressed and verdict.near) or (self.heard and (self.addressed or not verdict.sure))
        if support < (_MENTIONS_FINAL if guessed_final else 0 if trusted else _NO_SUCH_MOVE):
            return glossed or Weighed(replace(exact, intents=()))
        if not verdict.near:
            # The audio bears the phrase out, and the gloss was made from a transcript that it does not resemble.
            return replace(kept, sure=verdict.sure and not (glossed and support < _DOUBTED_ADDRESSED))
        if support < (_DOUBTED_ADDRESSED if self.addressed else _DOUBTED_OVERHEARD):
            return glossed or replace(kept, sure=False)
        fuller = (
            glossed and glossed.reading.complete and not same and not exact.whole and not exact.intents[-1].free_text
        )
        return glossed if glossed and fuller and _moves(glossed.reading) == taken and not verdict.contested else kept

    def _support(self, move: str) -> float:
        """The network has no say about a move that it was not taught."""
        return self.gloss.chances.get(move, 0) if any(label.split()[0] == move for label in self.plain.say) else 1

    def _is_better(self, glossed: Reading, verdict: Verdict) -> bool:
        exact = verdict.reading
        mine, theirs = _moves(glossed), _moves(exact)
        lacking = [move for move in theirs - mine if self.gloss.chances.get(move, 0) >= _BESIDE_A_MOVE]
        certainty = min(each.certainty for each in self.gloss.guesses if each.move in mine)
        if verdict.sure and exact.complete and not mine <= self.moment.allowed and theirs <= self.moment.allowed:
            return False
        if lacking and exact.complete and len(theirs) > 1:
            return False
        if mine != theirs:
            # "Can I …" and "… is …" open a question about the rules, or a name, whatever follows them.
            open_ended = any(each.get("unlisted") or each.name in ("rules_question", "sit") for each in exact.intents)
            meant_so = exact.whole and exact.complete and exact.addressed and verdict.sure and verdict.near
            loose = all(each.free_text and each.saying.tier == Tier.ADDRESSED for each in exact.intents)
            doubted = loose and all(self._support(move) < _DOUBTED_ADDRESSED for move in theirs)
            return (
                mine > theirs or not meant_so or (open_ended and not lacking) or (doubted and certainty >= _OVERRULES)
            )
        if not exact.complete or any(each.get("unlisted") for each in exact.intents):
            # What was left unsaid is asked for, unless the game can work it out.
            broken_off = exact.whole and not exact.complete and not exact.intents[-1].get("reckoned")
            return glossed.complete and not broken_off
        if verdict.contested or not verdict.near or not glossed.complete:
            return False
        words = exact.intents[-1].free_text
        if exact.whole and "sit" in theirs:
            return False
        if words and glossed.intents[-1].free_text:
            # A slip of the network must not cut short what was dictated.
            return certainty >= _OVERRULES and not (exact.addressed and len(spoken(words)) > _SHORT_WORDS)
        return not exact.whole or any(each.doubt or each.saying.tier == Tier.LIKELY for each in exact.intents)

    def _timely(self) -> list[Guess]:
        return [each for each in self.gloss.guesses if not each.invites and each.move in self.moment.allowed]

    def _glossed(self) -> Weighed | None:
        guesses = [each for each in self.gloss.guesses if not each.invites]
        timely = self._timely()
        if not timely and self.addressed:
            # The rules say why it cannot be done.
            timely = [each for each in guesses if each.certainty >= _REFUSED_FROM]
        firm = [each for each in timely if each.sentence and each.certainty >= self._acts(each)]
        if best := max(firm, key=lambda each: each.certainty + self._preference(each), default=None):
            moves = [each for each in guesses if self._is_move(best) and self._is_move(each)]
            beside = [each for each in moves if each is best or self.gloss.chances[each.move] >= _BESIDE_A_MOVE]
            seats = any(each.move == "sit" and each.sentence for each in beside)
            made = [each for each in beside if each is best or (seats and each.sentence) or self._can_follow(each)]
            made = sorted(made, key=lambda each: each.move != "sit") or [best]
            if reading := self._read(made):
                sure = all(each.certainty >= _SURE_BESIDE_A_MOVE or each is best for each in made)
                return Weighed(reading, sure, tuple(each for each in beside if each not in made))
        likely = [each for each in timely if each.sentence and each.certainty >= self._mentions(each)]
        best = max(likely, key=lambda each: each.certainty, default=None)
        together = [each for each in likely if each is best or (best and self._is_move(each) and self._is_move(best))]
        if reading := self._read(together):
            return Weighed(reading, sure=False)
        proposed = [each for each in self.gloss.guesses if each.invites and each.certainty >= _MENTIONS_UNCUED]
        reading = self._read([each for each in proposed if each.move in self.moment.awaited])
        return Weighed(reading, sure=False) if reading and reading.intents[-1].free_text else None

    def _preference(self, guess: Guess) -> float:
        return _MOVES_FIRST * self._is_move(guess) * (guess.move in self.moment.own)

    def _can_follow(self, guess: Guess) -> bool:
        """A move that another makes possible is not yet awaited."""
        if not guess.cued and guess.certainty < (_UNCUED_BESIDE_A_MOVE if self.addressed else _OVERRULES):
            return False
        untimely = guess.move not in self.moment.allowed
        return bool(guess.sentence) and (
            guess.move in self.moment.own or (untimely and guess.certainty >= OVERHEARD.acts_costly)
        )

    def _read(self, guesses: list[Guess]) -> Reading | None:
        reading = read_plain(self.moment.grammar, ((each.move, each.sentence) for each in guesses), self.addressed)
        return reading and _for_the_newcomer(reading)

    def _is_move(self, guess: Guess) -> bool:
        return commands.kind_of(guess.move, self.situation.view, self.situation.games) is not None

    def _acts(self, guess: Guess) -> float:
        kind = commands.kind_of(guess.move, self.situation.view, self.situation.games)
        if not (guess.cued or self.addressed):
            return math.inf
        if guess.move in _HARMLESS:
            return self.bar.acts_harmless
        if guess.move in self.plain.final:
            return _MENTIONS_FINAL if kind and self.addressed else _ACTS_FINAL
        costly = kind and (kind.personal or guess.move not in self.moment.needed)
        return self.bar.acts_costly if costly else self.bar.acts

    def _mentions(self, guess: Guess) -> float:
        if not (guess.cued or self.addressed):
            return _MENTIONS_UNCUED
        return max(_MENTIONS_FINAL * (guess.move in self.plain.final), self.bar.mentions)


def _for_the_newcomer(reading: Reading) -> Reading:
    """In "Ada plays Wren, and goes first", the second move is Ada's, though she has no seat until the first is made."""
    first, *rest = reading.intents
    if first.name != "sit" or not (player := first.get("player")):
        return reading
    rest = [each for each in rest if not (each.name == "sit" and each.get("player") == first.get("character"))]
    theirs = (replace(each, fills=(*each.fills, ("player", player))) if each.get("me") else each for each in rest)
    return replace(reading, intents=(first, *theirs))


def _is_anothers(text: str, moves: set[str]) -> bool:
    """The network hears the move in "…, he says" and "you give …", and overlooks that it is not the speaker's."""
    pairs = set(pairwise(spoken(text)))
    verbs = {move.split("_")[0] for move in moves}
    reported = not pairs.isdisjoint(product(("he", "she"), ("says", "said"))) and "i" not in spoken(text)
    return reported or any(("you", verb) in pairs and ("i", verb) not in pairs for verb in verbs)


def _leads_a_story(reading: Reading) -> bool:
    """ "I go first and ask if he is well": what follows the "and" cannot unsay the move."""
    last = reading.intents[-1]
    return reading.opens and not last.free_text and reading.text[last.span[1] :].startswith(" and ")


def _moves(reading: Reading) -> set[str]:
    return {each.name for each in reading.intents}
