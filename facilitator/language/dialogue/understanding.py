"""From an utterance to what it means, given the game and the talk so far."""

import re
from dataclasses import dataclass, replace
from functools import cache

from facilitator.language.dialogue import commands
from facilitator.language.dialogue.attempts import resolve
from facilitator.language.dialogue.care import heeded
from facilitator.language.dialogue.meanings import Attempt, Meaning, Moves, Question, Remark, Request, Situation, Talk
from facilitator.language.dialogue.movers import Voice
from facilitator.language.grammar.phrases import Grammar
from facilitator.language.grammar.words import split
from facilitator.language.reading import names
from facilitator.language.reading.expectation import ANSWER, MAX_NUMBER, grammar_for
from facilitator.language.reading.phrasebook import Tier
from facilitator.language.reading.reader import Intent, Reading, read
from facilitator.language.reading.repair import amended, read_repaired
from facilitator.language.reading.typos import by_sound
from facilitator.language.reading.verdict import Effect, judge
from facilitator.text import fold
from facilitator.utterance import Utterance

_NEGATIVE = re.compile(r"\s[-−]\d")
_NOT_YES = re.compile(r"\b(no|not|nope|wait)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Understanding:
    meaning: Meaning
    reading: Reading
    words: str
    """What the transcript keeps: the candidate that was believed, with names as the table spells them."""
    care: tuple[Request, ...] = ()
    """Every request for care in it. Where it holds nothing else, the first is also its meaning."""
    doubted: tuple[Request, ...] = ()
    """Those whose words may be the story's own."""


def grammar_of(situation: Situation) -> Grammar:
    context = situation.context
    expected = set(situation.also_expected)
    expected |= {"yes", "no"} if context.question and context.question.attempt else set()
    expected |= {"take"} if context.offer else set()
    expected |= {"amend"} if situation.just_moved or context.question else set()
    answer = context.question.answer if context.question else ""
    grammar = grammar_for(
        situation.view, situation.games, situation.sounds, situation.wake_word, frozenset(expected), answer
    )
    return replace(grammar, awake=bool(context.question and context.question.kind == "again"))


def understand(utterance: Utterance, situation: Situation) -> Understanding:
    first = _Listener(utterance, situation).understand()
    meaning, care, doubted = heeded(first.meaning, first.reading, first.words, utterance, situation)
    return replace(first, meaning=meaning, care=care, doubted=doubted)


class _Listener:
    def __init__(self, utterance: Utterance, situation: Situation) -> None:
        self.utterance = utterance
        self.situation = situation
        self.context = situation.context
        self.grammar = grammar_of(situation)
        self.voice = Voice(utterance.speaker, utterance.doubtful)
        self.heard = utterance.source == "heard"
        self.sources: dict[int, str] = {}
        self._read = cache(self._read_as_said)

    def understand(self) -> Understanding:
        verdict = judge(self.utterance, self._read, self._effect, self.grammar.wake_word)
        if not self.utterance.candidates:
            verdict = by_sound(verdict.reading, self.grammar, self._read) or verdict
        reading = verdict.reading
        meaning = self._meaning(Attempt(reading, self.voice, self.heard, verdict.sure and not self.utterance.late))
        if isinstance(meaning, Moves) and (fuller := self._with_new_names(meaning)):
            meaning, reading = self._meaning(replace(meaning.attempt, reading=fuller)), fuller
        believed = self.heard and verdict.sure and not isinstance(meaning, Talk)
        words = self.sources[id(reading)] if believed else self.utterance.text
        return Understanding(meaning, reading, self._respelled(words))

    def _effect(self, reading: Reading) -> Effect:
        meaning = self._meaning(Attempt(reading, self.voice, self.heard, wanted=True))
        if isinstance(meaning, Question) and meaning.kind == "who" and self.situation.view:
            by_each = (
                Attempt(reading, Voice(player), self.heard, wanted=True) for player in self.situation.view.players
            )
            return Effect(reading.meaning, any(self._is_allowed(self._meaning(each)) for each in by_each))
        if not isinstance(meaning, Moves):
            return Effect(reading.meaning)
        return Effect(
            (fold(repr(meaning.commands)), meaning.then and meaning.then.intent.name), self._is_allowed(meaning)
        )

    def _is_allowed(self, meaning: Meaning) -> bool:
        if not isinstance(meaning, Moves):
            return True
        return self.situation.foresee(meaning.commands, meaning.attempt.replaces_last) is not None

    def _with_new_names(self, moves: Moves) -> Reading | None:
        """ "Nadia plays Orrin. Orrin goes first": the second move uses a name that only the first brings."""
        situation, before = self.situation, moves.attempt.reading
        if (
            not any(intent.name in ("sit", "choose_game") for intent in before.intents)
            or id(before) not in self.sources
        ):
            return None
        view = situation.foresee(moves.commands, moves.attempt.replaces_last)
        after = read(grammar_of(replace(situation, view=view)), before.text)
        self.sources[id(after)] = self.sources[id(before)]
        return after if view and len(after.intents) > len(before.intents) else None

    def _respelled(self, text: str) -> str:
        return names.respelled(text, self.situation.sounds) if self.heard else text

    def _read_as_said(self, text: str) -> Reading:
        reading = read_repaired(self._respelled(text), lambda each: read(self.grammar, each))
        question = self.context.question
        if question and question.kind in ("again", "confirm") and self._is_asked(question) and not reading.addressed:
            # The wake word came a moment ago. If this is no move, the speaker has simply gone on talking.
            again = read_repaired(self._respelled(text), self._read_addressed)
            reading = again if again.intents and self._opens_with_move(again) else reading
        self.sources[id(reading)] = text
        return reading

    def _read_addressed(self, text: str) -> Reading:
        return read(self.grammar, text, addressed=True)

    def _opens_with_move(self, reading: Reading) -> bool:
        first, dialect = reading.intents[0], self.situation.dialect
        open_ended = ("yes", "no", "rules_question", "sit", *(dialect.open_ended if dialect else ()))
        return first.name not in open_ended and first.span[0] < 20

    def _is_asked(self, question: Question) -> bool:
        asked = question.attempt.voice.known if question.attempt else question.about
        recent = self.situation.now.line - self.context.asked.line == 1
        return recent and (None in (asked, self.voice.known) or asked == self.voice.known)

    def _meaning(self, attempt: Attempt) -> Meaning:
        reading = attempt.reading
        if urgent := next((intent for intent in reading.intents if intent.saying.tier == Tier.ALWAYS), None):
            return Request(urgent)
        if reading.withdrawn:
            return Remark("All right: nothing done.") if reading.addressed else Talk()
        if not reading.intents:
            return self._no_phrase(reading)
        first = reading.intents[0]
        if not first.free_text and _NEGATIVE.search(attempt.quoted) and not self.heard:
            return Remark(f"Numbers go from 0 to {MAX_NUMBER}.") if reading.addressed else Talk()
        if first.name in ("yes", "no", ANSWER):
            return self._answer(first, attempt)
        if first.name == "amend":
            return self._amend(first, str(first.get("correction")))
        if first.name == "spell":
            return self._spell(first, attempt)
        if spelled := self._spelled_out(attempt):
            return resolve(spelled, self.situation)
        if first.name == "take" and first.get("number") is None and self.context.offer:
            return resolve(replace(self.context.offer.attempt, wanted=True), self.situation)
        return resolve(attempt, self.situation)

    def _no_phrase(self, reading: Reading) -> Meaning:
        question = self.context.question
        if question and question.kind == "confirm" and question.attempt and self._is_asked(question):
            correction = re.sub(r"(?i)^\W*no\b\W*", "", reading.text)
            if not question.attempt.reading.intents[-1].free_text and (
                changed := self._changed(question.attempt, correction)
            ):
                return resolve(changed, self.situation)
        if not reading.addressed:
            return Talk()
        if reading.only_wake_word and "thank" in reading.text.lower():
            return Talk()
        if reading.only_wake_word:
            return Question("Yes?", "again", about=self.voice.known)
        limit = f" Numbers go up to {MAX_NUMBER}." if re.search(r"\d{3}", reading.text) else ""
        text = f"I did not understand that.{limit} Say it another way, or ask “what can I say?”"
        return Question(text, "again", about=self.voice.known)

    def _answer(self, intent: Intent, attempt: Attempt) -> Meaning:
        question, offer = self.context.question, self.context.offer
        agreed = intent.name == "yes" and not _NOT_YES.search(attempt.reading.text)
        if question is None or question.attempt is None:
            if offer and intent.addressed and agreed:
                return resolve(replace(offer.attempt, wanted=True), self.situation)
            return Request(intent if agreed else replace(intent, saying=replace(intent.saying, intent="no")))
        waiting = question.attempt
        if not attempt.sure:
            return question
        if intent.name == ANSWER:
            return self._supplied(question, waiting, intent, attempt)
        if not agreed:
            if question.kind == "who" and question.about:
                return replace(question, text="Who was it, then?", about=None)
            return Remark("All right: nothing done.")
        if question.kind == "confirm":
            return resolve(replace(waiting, wanted=True), self.situation)
        if question.kind == "who" and question.about:
            return resolve(_owned(replace(waiting, voice=Voice(question.about))), self.situation)
        if question.kind == "consent" and question.about:
            if self.voice.speaker not in (None, question.about) or (self.voice.doubtful and not self.voice.speaker):
                return replace(question, text=f"Only {question.about} can say yes to that.")
            return resolve(replace(waiting, consenting=waiting.consenting | {question.about}), self.situation)
        return question if intent.addressed else Talk()

    def _supplied(self, question: Question, waiting: Attempt, answer: Intent, attempt: Attempt) -> Meaning:
        if question.kind == "who":
            player = answer.get("player") or self.voice.known
            if player is None:
                return replace(question, text="Say your name, please.")
            # Naming another does not hand over their secrets.
            intents = tuple(_named(each, player) for each in waiting.reading.intents)
            if self.voice.known not in (None, player):
                settled = replace(waiting, reading=replace(waiting.reading, intents=intents), voice=self.voice)
            else:
                settled = replace(waiting, voice=Voice(player))
            return resolve(_owned(settled), self.situation)
        asked = waiting.voice.known
        if None not in (asked, self.voice.known) and asked != self.voice.known and not answer.addressed:
            return Talk()
        *done, last = waiting.reading.intents
        whole = replace(
            last,
            saying=replace(last.saying, tier=Tier.ADDRESSED),
            fills=last.fills + answer.fills,
            free_text=answer.free_text,
        )
        reading = self._written_out(replace(waiting.reading, intents=(*done, whole)), attempt.quoted)
        return resolve(replace(waiting, reading=reading, wanted=True), self.situation)

    def _written_out(self, pieced: Reading, answer: str) -> Reading:
        """The move as one sentence, if the answer fits into it, so that it can be quoted and corrected."""
        start, end = pieced.intents[-1].span
        for at in (end, *(word.start for word in reversed(split(pieced.text)) if start < word.start < end)):
            whole = self._read_addressed(f"{pieced.text[:at].rstrip()} {answer} {pieced.text[at:end]}".rstrip())
            if whole.complete and whole.meaning == pieced.meaning:
                return whole
        return pieced

    def _changed(self, before: Attempt, correction: str) -> Attempt | None:
        reading = amended(self._read_addressed(before.reading.text), correction, self._read_addressed)
        return replace(before, reading=reading, sure=True, wanted=True) if reading else None

    def _amend(self, intent: Intent, correction: str) -> Meaning:
        question = self.context.question
        before = question.attempt if question and question.attempt else self.context.last
        by_another = before and None not in (before.voice.known, self.voice.known) and before.voice != self.voice
        if before and (intent.addressed or not by_another) and (changed := self._changed(before, correction)):
            made = before is self.context.last and self.context.last_made
            return resolve(replace(changed, replaces_last=made or before.replaces_last), self.situation)
        if not intent.addressed:
            return Talk()
        return Remark("I cannot tell which part to change. Say “undo”, and then the whole move again.")

    def _spelled_out(self, attempt: Attempt) -> Attempt | None:
        """'Nadia plays Oren, that's spelled O R R I N', all in one breath."""
        *moves, last = attempt.reading.intents
        if not (moves and moves[-1].free_text and last.name == "spell" and last.get("known") is None):
            return None
        text, words = attempt.reading.text[: moves[-1].span[1]], moves[-1].free_text
        head, _, tail = text.rpartition(words)
        reading = self._read_addressed(head + names.spelled_into(words, last.get("letters")) + tail)
        return replace(attempt, reading=reading) if reading.complete else None

    def _spell(self, intent: Intent, attempt: Attempt) -> Meaning:
        if intent.get("known") is None:
            last = self.context.last
            if last is None or not last.reading.intents[-1].free_text:
                return Remark("Say which name: “NAME is spelled …”.")
            if (before := last.reading.intents[-1]).name == "spell":
                again = replace(before, fills=(*before.fills, ("letters", intent.get("letters"))))
                respelt = replace(last, reading=replace(last.reading, intents=(again,)), wanted=True)
                return resolve(replace(respelt, replaces_last=self.context.last_made), self.situation)
            return self._amend(intent, names.spelled_into(last.reading.intents[-1].free_text, intent.get("letters")))
        renaming = commands.respelling(intent, self.situation.view)
        return Moves((renaming,), attempt) if renaming else Remark("Nobody here has that name.")


def _owned(attempt: Attempt) -> Attempt:
    """Knowing who spoke does not settle what they said."""
    return replace(attempt, wanted=attempt.wanted or attempt.sure)


def _named(intent: Intent, player: str) -> Intent:
    return intent if intent.get("player") else replace(intent, fills=(*intent.fills, ("player", player)))
