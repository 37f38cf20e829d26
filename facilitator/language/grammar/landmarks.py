"""Where in a transcript the wake word may be, and where a phrase may begin."""

from collections.abc import Iterator
from operator import itemgetter

from rapidfuzz.distance import Levenshtein

from facilitator.language.grammar.automaton import terms
from facilitator.language.grammar.exact import Matcher
from facilitator.language.grammar.phrases import Grammar
from facilitator.language.grammar.rewrite import Sounds
from facilitator.language.grammar.sound import MARKS_PER_SOUND, marks, sound
from facilitator.language.grammar.words import JOINS

# The share of the wake word's sounds that may differ: anywhere, and as the first thing said.
_WAKE_ANYWHERE = 0.28
_WAKE_FIRST = 0.55
_WAKE_PERHAPS = 0.42
_ENDS_MID_WORD = 0.4


def may_call(grammar: Grammar, text: str) -> bool:
    """Some of its words sound a little like the wake word."""
    wanted, heard = marks("".join(sound(term.key) for term in terms(grammar.wake_word))), Sounds(text)
    stretches = (heard.all[start:end] for at, start in enumerate(heard.edges) for end in heard.edges[at + 1 : at + 5])
    return any(Levenshtein.distance(wanted, marks(each)) < _WAKE_PERHAPS * len(wanted) for each in stretches)


class Landmarks:
    def __init__(self, grammar: Grammar, heard: Sounds) -> None:
        self._heard = heard
        words = heard.words
        self.wake = terms(grammar.wake_word)
        self.wakes = dict(self._wakes())
        """For each place where the wake word may begin: where it may end and at what cost, cheapest first."""
        self.called_at = min(self.wakes, key=lambda place: self.wakes[place][0][1], default=len(heard.all))
        """Where it most likely begins; the end, if nowhere."""
        self.first_word = max((heard.word_at.get(end, 0) for end, _ in self.wakes.get(0, ())), default=0)
        """The first that follows an opening wake word."""
        closing = (at for at, ends in self.wakes.items() if at and ends[0][0] == len(heard.all))
        self.last_word = heard.word_at[next(closing, len(heard.all))]
        """One past the last that comes before a closing wake word."""
        self.joins = {heard.edges[at] for at, word in enumerate(words) if at and word.key in JOINS}
        """The places of joining words. "And" may be a misheard "I'm", which then begins a clause of its own."""
        self.clause_starts = {
            at for at in range(len(words)) if not at or words[at - 1].pause or words[at - 1].key in JOINS
        }
        self.fillers: set[int] = set()
        """The places of the words that the grammar's rule "filler" lists. A clause may begin after them too."""
        if filler := grammar.rules.get("filler"):
            matcher = Matcher(grammar, heard.text)
            for at in range(len(words)):
                for end in matcher.ends(filler, at):
                    self.fillers.update(heard.edges[at:end])
                    if at in self.clause_starts:
                        self.clause_starts.add(end)

    def _wakes(self) -> Iterator[tuple[int, list[tuple[int, float]]]]:
        heard = self._heard
        wanted = marks("".join(sound(term.key) for term in self.wake))
        for index, start in enumerate(heard.edges[:-1] if wanted else ()):
            limit = (_WAKE_ANYWHERE if index else _WAKE_FIRST) * len(wanted)
            ends = []
            for end in range(start + 1, min(start + len(wanted) // 2 + 2, len(heard.all)) + 1):
                if (distance := Levenshtein.distance(wanted, marks(heard.all[start:end]))) <= limit:
                    ends.append((end, distance / MARKS_PER_SOUND + _ENDS_MID_WORD * (end not in heard.word_at)))
            if ends:
                yield start, sorted(ends, key=itemgetter(1))[:4]
