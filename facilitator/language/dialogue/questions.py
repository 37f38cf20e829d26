"""Tells a question from a move. It goes by the line's form alone, so that a replay needs no model to agree."""

import re
from dataclasses import dataclass

from facilitator.core.game import View
from facilitator.language.dialogue.care import is_care
from facilitator.language.dialogue.meanings import Meaning, Moves, Offer, Question, Request, Situation
from facilitator.language.grammar.words import split, spoken
from facilitator.language.reading import phrasebook
from facilitator.language.reading.forms import Form, form, is_puzzled, supposes
from facilitator.language.reading.phrasebook import Tier
from facilitator.language.reading.reader import Intent, Reading

_QUESTION = "rules_question"

_WISHES = ("advise", "advise_again", "repeat", "hello", "peek")
_HELP = ("whose_turn", "status")
# The reader may have taken a question for one of these, and no harm comes of asking the passages first.
_HARMLESS = frozenset(
    {_QUESTION, "ask", "status", "whose_turn", "what_to_say", "how_to_play", "teaching", "why", *_WISHES}
)
_SHORT_QUERY, _SHORT_WISH = 4, 7
_CAN_WE = re.compile(
    r"(?:^|, |\b(?:so|okay|right|then|and) )(?:can|could|may) we (?:just )?([^.?!]+?)(?: now)?\W*$", re.I
)
# By these, "can we …?" asks what the rules allow.
_SUPPOSING = frozenset({"if", "when", "without", "before", "after", "or", "later", "again", "ever", "still", "yet"})
_PLAINLY_MADE = 0.9


def proposal(text: str) -> str:
    """What a short "can we begin?" proposes. It is a way to make the move, if the game is held up for just that."""
    found = _CAN_WE.search(text)
    words = spoken(found[1]) if found else ()
    return found[1] if found and len(words) <= _SHORT_WISH and _SUPPOSING.isdisjoint(words) else ""


def is_due(move: str, view: View | None) -> bool:
    """Of the moves that are one player's own, only the first is the table's to ask for."""
    awaited = view.awaited if view else ()
    return view is None or any(m.move == move and m.needed and (m is awaited[0] or not m.players) for m in awaited)


@dataclass(frozen=True)
class Addressed:
    """A line that was addressed to us, and what it was first taken for."""

    text: str
    """Without the wake word."""
    reading: Reading
    meaning: Meaning
    certainty: float
    """That of the learned reader's best guess."""
    situation: Situation

    def as_question(self, speaker: str | None, told: str) -> tuple[Request, Reading] | None:
        """None if it is no question. `told` came before it in the line, and stays the speaker's own words."""
        text, meaning = self.text, self.meaning
        if self.reading.withdrawn or not any(map(str.isalpha, text)) or self._stands():
            return None
        saying = next(each for each in phrasebook.load(self.situation.games).sayings if each.intent == _QUESTION)
        line = f"{told} {text}".lstrip()
        span = (len(line) - len(text), len(line))
        intent = Intent(saying, (("term", text),), True, span=span, free_text=text, glossed=not told)
        otherwise = meaning if isinstance(meaning, Request) and meaning.intent.name in _HARMLESS - {_QUESTION} else None
        request = Request(intent, speaker=speaker, otherwise=otherwise, offer=self._offer())
        return request, Reading(line, (intent,), addressed=True, opens=True, whole=not told)

    def _stands(self) -> bool:
        """Whether it is what it was taken for."""
        reading, (kind, goes_on) = self.reading, form(self.text)
        if not reading.intents:
            return kind == "statement" or (kind == "favour" and "will" not in spoken(self.text)[:1])
        first = reading.intents[0]
        if all(each.name in _HARMLESS for each in reading.intents):
            set_phrase = reading.whole and not first.glossed and not isinstance(self.meaning, Question)
            wish = kind in ("favour", "opening") and first.name in _WISHES
            plainly = first.glossed and self.certainty >= _PLAINLY_MADE and (kind == "opening" or first.name in _HELP)
            return first.name != _QUESTION and (set_phrase or wish or plainly or kind == "statement")
        if kind in ("statement", "favour") or (kind == "query" and len(split(self.text)) <= _SHORT_QUERY):
            return True
        if self._is_supposed():
            return False
        if kind == "opening":
            # "Will plays Kesh", "do the dice for me".
            return self.certainty >= _PLAINLY_MADE if first.glossed else reading.opens
        if first.glossed:
            # "Is it me? Then I fold." And a wish for care is never held up for being polite.
            wished = kind == "leave" and (is_care(self.meaning) or self._is_due())
            # "Do you know what, I fold." only opens like a question.
            stated = kind == "question" and "?" not in self.text and self.text.endswith(".")
            return self.certainty >= _PLAINLY_MADE and (goes_on or wished or stated)
        return any(each.saying.tier == Tier.ALWAYS for each in reading.intents) or self._phrase_stands(kind, goes_on)

    def _phrase_stands(self, kind: Form, goes_on: bool) -> bool:
        reading, first = self.reading, self.reading.intents[0]
        phrase = form(re.split(r"[,.!]", reading.text[slice(*first.span)])[0] + "?" * reading.whole)[0]
        if phrase == "leave" and reading.whole:
            return isinstance(self.meaning, Request) or self._is_due()
        if phrase in ("leave", "question"):
            return False
        if goes_on or (reading.whole and len(reading.intents) > 1):
            return True
        if reading.intents[-1].free_text:
            # "If I win, do I get it back?" dictates nothing, and "My goal is the key. Is that all right?" does.
            return "?" not in self.text or (reading.opens and bool(re.match(r"[^?]*[.!] ", self.text)))
        refused = isinstance(self.meaning, Moves) and not self._legal()
        # A move in so many words may have a question of its own behind it.
        return reading.whole if kind == "query" else reading.opens and not refused

    def _is_supposed(self) -> bool:
        """A question that opens the line is judged by what it asks. Without its mark, one may be being dictated."""
        opens_as_move = form(re.split(r"[,.!?]", self.text)[0])[0] == "statement" and not proposal(self.text)
        marked = self.text.rstrip().endswith("?")
        return not is_care(self.meaning) and (
            is_puzzled(self.text) or (marked and opens_as_move and supposes(self.text))
        )

    def _is_due(self) -> bool:
        return bool(proposal(self.text)) and is_due(self.reading.intents[0].name, self.situation.view)

    def _legal(self) -> Moves | None:
        meaning = self.meaning
        legal = isinstance(meaning, Moves) and self.situation.foresee(meaning.commands, meaning.attempt.replaces_last)
        return meaning if legal and isinstance(meaning, Moves) else None

    def _offer(self) -> Offer | None:
        """Whoever asks "can I …?", or supposes a move, may well want to."""
        moves = self._legal() if form(self.text)[0] != "question" or self._is_supposed() else None
        return Offer(moves.commands, moves.attempt) if moves else None
