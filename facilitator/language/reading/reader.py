"""Reads a line exactly: which phrases it holds, and whether it was addressed to the facilitator."""

from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import islice
from typing import Any

from facilitator.language.grammar.exact import Fills, Match, Matcher, OwnWords
from facilitator.language.grammar.phrases import Choices, Grammar
from facilitator.language.grammar.words import ends_sentence, spoken
from facilitator.language.reading import clauses
from facilitator.language.reading.phrasebook import Saying, Tier
from facilitator.text import fold

# What a word adds to a reading. Fillers beat free text, so that "Fast Runner, please" is a name of two words.
_FREE_WORD, _FILLER_WORD = 0.3, 0.5
_PER_PHRASE, _UNFINISHED, _AWAITED = -0.1, -0.8, 0.01
# A phrase that can only follow another beats a whole move in the same words.
_FOLLOWS = 0.05
_MAX_PHRASES = _MAX_FILLERS = 12
# After these the wake word is spoken of, not to.
_DETERMINERS = clauses.word_set("the a an our my your this their his her good of as say word")


@dataclass(frozen=True)
class Intent:
    saying: Saying
    fills: Fills
    addressed: bool
    doubt: bool = False
    """Something around it suggests that it is not the whole move, or not meant yet."""
    span: tuple[int, int] = (0, 0)
    """Its characters in the text that was read."""
    free_text: str = ""
    """The last slot that took the speaker's own words."""
    glossed: bool = False
    """It stands for something that was said in other words, and that the learned reader has judged a move."""

    @property
    def name(self) -> str:
        return self.saying.intent

    def get(self, field: str, default: Any = None) -> Any:
        return dict(self.fills).get(field, default)

    def all(self, field: str) -> list[Any]:
        """Every value given for it, in order. One choice can stand for several: 'fifty-six' for two dice."""
        values = (value for name, value in self.fills if name == field)
        return [each for value in values for each in (value if isinstance(value, tuple) else (value,))]


@dataclass(frozen=True)
class Reading:
    text: str
    intents: tuple[Intent, ...] = ()
    addressed: bool = False
    only_wake_word: bool = False
    withdrawn: bool = False
    """It held a move, which its speaker took back."""
    wake_end: int | None = None
    """The character at which the wake word ends."""

    opens: bool = False
    """Only fillers lie between the wake word and the first phrase."""
    whole: bool = False
    """Every word is a phrase's, a filler or the wake word."""
    talked_of: frozenset[str] = frozenset()
    """Moves whose phrases it holds only as talk: asked about, quoted, or hung on a condition."""

    @property
    def complete(self) -> bool:
        return bool(self.intents) and self.intents[-1].saying.tier != Tier.UNFINISHED

    @property
    def meaning(self) -> tuple[Any, ...]:
        """Equal for two readings that come to the same moves."""
        return tuple(
            (intent.name, tuple((field, _folded(intent.all(field))) for field in sorted(dict(intent.fills))))
            for intent in (_without_manner(each) for each in self.intents)
        )

    @property
    def shape(self) -> tuple[Any, ...]:
        """Equal for two readings that differ only in their free text."""
        return tuple(
            (intent.name, tuple(fill[0] if isinstance(fill[1], OwnWords) else fill for fill in intent.fills))
            for intent in self.intents
        )


def _folded(values: list[Any]) -> tuple[Any, ...]:
    return tuple(fold(value) if isinstance(value, str) else value for value in values)


def _without_manner(intent: Intent) -> Intent:
    fills = tuple(fill for fill in intent.fills if fill[0] not in ("subject", "me"))
    return Intent(intent.saying, fills, intent.addressed)


@lru_cache(maxsize=64)
def read(grammar: Grammar, text: str, addressed: bool = False) -> Reading:
    """`addressed` is for a line that needs no wake word of its own, since one came just before."""
    return _Reader(grammar, text, addressed).reading()


_Cover = tuple[float, tuple[Intent, ...]]


class _Reader:
    """Finds the phrases that cover the most words, each in a clause of its own."""

    def __init__(self, grammar: Grammar, text: str, addressed: bool) -> None:
        self.grammar = grammar
        self.text = text
        self.matcher = Matcher(grammar, text)
        self.words = self.matcher.words
        self.wake = self._wake_word()
        self.addressed_from = 0 if addressed else self._addressed_from()
        self.talked_of: set[str] = set()
        self._cover = cache(self._best_cover)
        self._adjoins = cache(self._phrase_adjoins)
        self._matches = cache(self._matches_at)
        self._fillers = cache(self._past_fillers)

    def reading(self) -> Reading:
        intents = self._cover(0, 0, ())[1]
        idle = self.wake is not None and not intents and len(self.words) in self._fillers(0)
        wake_end = self.wake and self.words[self.wake[1] - 1].end
        starts = (
            self.words[at].start for at in self._fillers(self.wake[1] if self.wake else 0) if at < len(self.words)
        )
        opens = bool(intents) and intents[0].span[0] in starts
        addressed = self.addressed_from < len(self.words)
        talked_of = frozenset(self.talked_of - {intent.name for intent in intents})
        return Reading(self.text, intents, addressed, idle, False, wake_end, opens, self._is_whole(intents), talked_of)

    def _is_whole(self, intents: tuple[Intent, ...]) -> bool:
        at = 0
        for intent in intents:
            inside = [at for at, word in enumerate(self.words) if intent.span[0] <= word.start < intent.span[1]]
            if not any(
                self.words[each].start == intent.span[0] for each in self._fillers(at) if each < len(self.words)
            ):
                return False
            at = inside[-1] + 1
        return bool(intents) and len(self.words) in self._fillers(at)

    def _wake_word(self) -> tuple[int, int] | None:
        wake, keys = spoken(self.grammar.wake_word), self.matcher.keys
        for at in range(len(keys) if wake else 0):
            end = at + len(wake)
            if keys[at:end] != wake or keys[end : end + 1] == ("'s",):
                continue
            spoken_of = at and keys[at - 1] in _DETERMINERS and not self.words[at - 1].pause
            spoken_of = spoken_of and not clauses.cuts_in(self.words, at, end)
            if not spoken_of and self.text[: self.words[at].start].count('"') % 2 == 0:
                return at, end
        return None

    def _addressed_from(self) -> int:
        if self.wake is None:
            return len(self.words)
        start, end = self.wake
        first = clauses.sentence_start(self.words, start)
        # "Roll the dice, Facilitator" is addressed from the start of its sentence.
        return first if ends_sentence(self.words, end - 1) or start in self._past_fillers(first) else start

    def _past_fillers(self, at: int) -> tuple[int, ...]:
        """This place, and every later one that only fillers and the wake word lie before."""
        reached = [at]
        for place in islice(reached, _MAX_FILLERS):
            ends = [end for end in self.matcher.ends(self.grammar.rules["filler"], place) if not self._in_a_word(end)]
            if self.wake and place == self.wake[0]:
                ends.append(self.wake[1])
            reached += [end for end in dict.fromkeys(ends) if end not in reached]
        return tuple(sorted(reached))

    def _in_a_word(self, at: int) -> bool:
        """The "So" of "So-yeon" is no filler."""
        return 0 < at < len(self.words) and self.text[self.words[at - 1].end : self.words[at].start] == "-"

    def _matches_at(self, at: int) -> list[Match]:
        if at == len(self.words):
            return []
        key = self.words[at].key
        lists = {
            n for n, each in self.grammar.lists.items() if not isinstance(each, Choices) or key in each.by_first_word
        }
        phrases = tuple(
            each
            for each in self.grammar.phrases
            if isinstance(each, Saying) and (key in each.openings.words or not lists.isdisjoint(each.openings.lists))
        )
        return self.matcher.at(at, phrases)

    def _best_cover(self, at: int, last_end: int, found: tuple[str, ...]) -> _Cover:
        """From `at` on, given the intents `found` before and that the last of them ended at `last_end`."""
        while at < len(self.words) and len(found) < _MAX_PHRASES:
            if at == last_end or clauses.starts_clause(self.words, at) or (self.wake and at == self.wake[0]):
                covers = [cover for start in self._fillers(at) for cover in self._covers(at, start, last_end, found)]
                if covers:
                    return max(covers, key=lambda cover: cover[0])
            at += 1
        tail = self._fillers(last_end)[-1]
        set_off = last_end and (self.words[last_end - 1].pause or self.matcher.keys[last_end:] == ("please",))
        return (_FILLER_WORD * (tail - last_end) if set_off and tail == len(self.words) else 0.0), ()

    def _covers(self, clause: int, start: int, last_end: int, found: tuple[str, ...]) -> list[_Cover]:
        covers = []
        for match in self._matches(start):
            if not (intent := self._intent(match, last_end, found)):
                continue
            # Only how many came before, and the last, bear on the rest. To tell more apart would multiply the work.
            so_far = (*[""] * len(found), intent.name)
            stands = self._ends_well(match, intent.addressed)
            # To read on from every match that then falls would take time with the square of the line's length.
            reads_on = (stands and self._weighed(intent, match, ())) or self._adjoins(match.end, so_far)
            rest_score, rest = self._cover(match.end, match.end, so_far) if reads_on else (0.0, ())
            runs_on = (
                bool(rest) and rest[0].span[0] == self.words[match.end].start and "subject" not in dict(rest[0].fills)
            )
            if not (runs_on or stands):
                self.talked_of |= {intent.name} if clauses.has_other_object(self.words, match.end) else set()
                continue
            if not runs_on and not (intent := self._weighed(intent, match, rest)):
                continue
            covers.append((self._score(match, intent) + _FILLER_WORD * (start - clause) + rest_score, (intent, *rest)))
        return covers

    def _phrase_adjoins(self, end: int, found: tuple[str, ...]) -> bool:
        return len(found) < _MAX_PHRASES and bool(self._covers(end, end, end, found))

    def _ends_well(self, match: Match, addressed: bool) -> bool:
        finished = len(self.words) in self._fillers(match.end)
        return finished or clauses.ends_clause(self.words, self.text, match.start, match.end, addressed)

    def _intent(self, match: Match, last_end: int, found: tuple[str, ...]) -> Intent | None:
        """The match as an intent, if its kind of phrase counts in this place."""
        saying = match.phrase
        assert isinstance(saying, Saying)
        addressed = match.start >= self.addressed_from
        opens = not found and match.start in self._fillers(self.addressed_from if addressed else 0)
        follows = bool(found) and match.start in self._fillers(last_end)
        closes = len(self.words) in self._fillers(match.end)
        fields = dict(match.fills)
        if (saying.alone and not (opens and closes)) or (saying.tier == Tier.UNFINISHED and not closes):
            return None
        if saying.tier == Tier.FOLLOWS:
            counts = follows and found[-1] in saying.after
        else:
            counts = addressed or saying.expected or (bool(found) and saying.tier == Tier.PLAIN)
        # With no subject of its own, a phrase must lean on the wake word or on the move before.
        borrows = "subject" in fields and not (follows or (opens and addressed))
        if not counts or (
            borrows and not (saying.tier == Tier.PLAIN and clauses.speaker_goes_on(self.words, match.start))
        ):
            return None
        if not addressed and clauses.is_talk(self.words, self.text, match.start, match.end, last_end):
            self.talked_of.add(saying.intent)
            return None
        if (
            not addressed
            and saying.tier not in (Tier.PROPOSED, Tier.ALWAYS)
            and clauses.is_question(self.words, match.end)
        ):
            self.talked_of.add(saying.intent)
            return None
        if addressed and not opens and clauses.asks_about(self.words, match.start, match.end, self.addressed_from):
            return None
        span = (self.words[match.start].start, self.words[match.end - 1].end)
        free = [value for _, value in match.fills if isinstance(value, OwnWords)]
        return Intent(saying, match.fills, addressed, doubt=borrows, span=span, free_text=free[-1] if free else "")

    def _weighed(self, intent: Intent, match: Match, rest: tuple[Intent, ...]) -> Intent | None:
        if match.end == len(self.words):
            return intent
        conditional = clauses.is_conditional(self.words, match.end)
        if conditional and not intent.addressed:
            self.talked_of.add(intent.name)
            return None
        if conditional or (clauses.may_go_on(self.words, match.end) and not rest):
            return replace(intent, doubt=True)
        return intent

    @staticmethod
    def _score(match: Match, intent: Intent) -> float:
        fixed = match.end - match.start - match.free_words
        score = fixed + _FREE_WORD * match.free_words + _PER_PHRASE + _AWAITED * intent.saying.expected
        score += _FOLLOWS * (intent.saying.tier == Tier.FOLLOWS)
        return score + _UNFINISHED * (intent.saying.tier == Tier.UNFINISHED)
