"""Tells a question from a move. It goes by the line's form alone, so that a replay needs no model to agree."""

import re
from dataclasses import dataclass
from typing import Literal

from facilitator.language.dialogue.care import is_care
from facilitator.language.dialogue.meanings import Meaning, Moves, Offer, Question, Request, Situation
from facilitator.language.grammar.words import ends_sentence, split, spoken
from facilitator.language.reading import phrasebook
from facilitator.language.reading.phrasebook import Tier
from facilitator.language.reading.reader import Intent, Reading

_QUESTION = "rules_question"
Form = Literal["statement", "favour", "leave", "query", "opening", "question"]
"""A favour is "can you …?", and leave is "can I …?". A query has only the mark, and an opening only the first word."""

_WISHES = ("advise", "advise_again", "repeat", "hello", "peek")
# The reader may have taken a question for one of these, and no harm comes of asking the passages first.
_HARMLESS = frozenset(
    {_QUESTION, "ask", "status", "whose_turn", "what_to_say", "how_to_play", "teaching", "why", *_WISHES}
)
_LEAD = r"(?:(?:um|uh|er|erm|oh|hey|hi|okay|so|and|but|well|sorry|wait|hang on|right|now|then|also|just|please) )*"
_VERB = "(?:is|'s|are|am|was|were|do|does|did|can|could|will|would|should|shall|may|must|has|have)"
_WH = "(?:what|who|whom|whose|which|when|where|why|how)"
_KNOWING = (
    "(?:explain|tell (?:me|us)|remind|clarify|describe|define|teach|go over|(?:walk|talk) (?:me|us) through"
    "|help (?:me|us) understand)"
)
_ABLE = "(?:see|hear|know|tell|recogni[sz]e) "
_FAVOUR = re.compile(
    rf"{_LEAD}(?:(?:can|could|would|will) you (?!(?:please |just |actually )?(?:{_KNOWING}|{_ABLE}))"
    r"|how about |why (?:do not|not) (?:we|you) |shall we |let 's )"
)
_TAG = re.compile(r"(?:(?:can|could|would|will) you|shall we|okay|please|thanks)(?: please)? $")
_LEAVE = re.compile(rf"{_LEAD}(?:can|could|may) (?:i|we) ")
_ASKS = re.compile(
    rf"{_LEAD}(?:{_WH} (?:(?:\w+ ){{0,2}}{_VERB}|if|many|much|happens|now|next|\w+s) (?<! as )"
    rf"|{_VERB} (?:not )?(?:i|we|they|there|he|she|anyone|everyone) |(?:is|are|does) |do you "
    rf"|(?:(?:can|could|would|will) you (?:please |just )?)?{_KNOWING} "
    r"|i (?:do not (?:understand|get|know)|am (?:confused|not sure)|wonder|was wondering|forgot) "
    rf"(?:\w+ )?(?:{_WH}|if|whether|about|the) )"
)
# "What I want is the key", "when she was young".
_NO_QUESTION = re.compile(rf"{_LEAD}{_WH} (?:i|we|you|he|she|they|it|the|my|a) ")
# "What's at stake is her life".
_DEFINES = re.compile(rf"{_LEAD}what (?:is|'s) (?:\S+ ){{1,4}}is ")
_OPENS_A_QUESTION = re.compile(rf"{_LEAD}(?:{_WH}|{_VERB}) ")
_LISTS = re.compile(rf"{_LEAD}(?:list|read|name some|give (?:me|us) (?:the|a quick)) ")
_SHORT_QUERY, _SHORT_WISH = 4, 6
_PLAINLY_MADE = 0.9


def form(text: str) -> tuple[Form, bool]:
    """That of the line's last sentence that is no statement, and whether a statement follows it."""
    words, forms, clauses = split(text), list[Form](), [""]
    for at, word in enumerate(words):
        clauses[-1] += f"{word.key} "
        if ends_sentence(words, at):
            forms.append(_form(clauses, "?" in word.after, word.after.startswith((".", "!"))))
            clauses = [""]
        elif word.pause:
            clauses.append("")
    last = next((each for each in reversed(forms) if each != "statement"), "statement")
    return last, bool(forms) and forms[-1] != last


def _form(clauses: list[str], marked: bool, stopped: bool) -> Form:
    whole = "".join(clauses)
    if len(clauses) > 1 and _TAG.fullmatch(clauses[-1]) and not (_ASKS.match(whole) and not _LEAVE.match(whole)):
        return "favour"
    # With no question mark, a later clause may be part of what is being dictated.
    for clause in (whole, *(reversed(clauses) if marked else clauses[1:2] * (not stopped))):
        if _FAVOUR.match(clause):
            # "Will you roll if we have no dice?" wants to know, and wants nothing done.
            return "question" if marked and re.search(r"\b(?:or|if|when|whenever) ", clause) else "favour"
        if _LEAVE.match(clause):
            return "favour" if "please " in whole else "leave"
        asks = _ASKS.match(clause) or (marked and _OPENS_A_QUESTION.match(clause))
        if asks and not _NO_QUESTION.match(clause) and (marked or not _DEFINES.match(clause)):
            return "question"
    opens = _OPENS_A_QUESTION.match(whole) and not (_NO_QUESTION.match(whole) or _DEFINES.match(whole))
    return "query" if marked else "opening" if opens or _LISTS.match(whole) else "statement"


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

    def as_question(self, speaker: str | None) -> tuple[Request, Reading] | None:
        """None if it is no question."""
        text, meaning = self.text, self.meaning
        if self.reading.withdrawn or not any(map(str.isalpha, text)) or self._stands():
            return None
        saying = next(each for each in phrasebook.load(self.situation.games).sayings if each.intent == _QUESTION)
        intent = Intent(saying, (("term", text),), True, span=(0, len(text)), free_text=text, glossed=True)
        otherwise = meaning if isinstance(meaning, Request) and meaning.intent.name in _HARMLESS - {_QUESTION} else None
        request = Request(intent, speaker=speaker, otherwise=otherwise, offer=self._offer())
        return request, Reading(text, (intent,), addressed=True, opens=True, whole=True)

    def _stands(self) -> bool:
        """Whether it is what it was taken for."""
        reading, (kind, goes_on) = self.reading, form(self.text)
        if not reading.intents:
            return kind == "statement" or (kind == "favour" and "will" not in spoken(self.text)[:1])
        first = reading.intents[0]
        if all(each.name in _HARMLESS for each in reading.intents):
            set_phrase = reading.whole and not first.glossed and not isinstance(self.meaning, Question)
            wish = kind in ("favour", "opening") and first.name in _WISHES
            return first.name != _QUESTION and (set_phrase or wish or kind == "statement")
        if kind in ("statement", "favour") or (kind == "query" and len(split(self.text)) <= _SHORT_QUERY):
            return True
        if kind == "opening":
            # "Will plays Kesh", "do the dice for me".
            return self.certainty >= _PLAINLY_MADE if first.glossed else reading.opens
        if first.glossed:
            # "Is it me? Then I fold." And a wish for care is never held up for being polite.
            wished = kind == "leave" and (is_care(self.meaning) or self._is_due())
            return self.certainty >= _PLAINLY_MADE and (goes_on or wished)
        return any(each.saying.tier == Tier.ALWAYS for each in reading.intents) or self._phrase_stands(kind, goes_on)

    def _phrase_stands(self, kind: Form, goes_on: bool) -> bool:
        reading, first = self.reading, self.reading.intents[0]
        phrase = form(reading.text[slice(*first.span)].partition(",")[0] + "?" * reading.whole)[0]
        if phrase == "leave" and reading.whole:
            return isinstance(self.meaning, Request) or self._is_due()
        if phrase in ("leave", "question"):
            return False
        if goes_on or (reading.whole and len(reading.intents) > 1):
            return True
        if reading.intents[-1].free_text:
            # "If I win, do I get it back?" dictates nothing.
            return "?" not in self.text
        refused = isinstance(self.meaning, Moves) and not self._legal()
        # A move in so many words may have a question of its own behind it.
        return reading.whole if kind == "query" else reading.opens and not refused

    def _is_due(self) -> bool:
        """A short "can we begin?" is a way to begin, while the game is held up for just that."""
        view, move, words = self.situation.view, self.reading.intents[0].name, spoken(self.text)
        needed = view is None or any(each.move == move and each.needed and not each.players for each in view.awaited)
        return needed and "we" in words and len(words) <= _SHORT_WISH

    def _legal(self) -> Moves | None:
        meaning = self.meaning
        legal = isinstance(meaning, Moves) and self.situation.foresee(meaning.commands, meaning.attempt.replaces_last)
        return meaning if legal and isinstance(meaning, Moves) else None

    def _offer(self) -> Offer | None:
        """Whoever asks "can I …?" may well want to."""
        moves = self._legal() if form(self.text)[0] != "question" else None
        return Offer(moves.commands, moves.attempt) if moves else None
