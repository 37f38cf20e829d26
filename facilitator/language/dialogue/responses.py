"""Lines that respond to the facilitator: answers to its questions, corrections and spellings."""

import re
from dataclasses import replace

from facilitator.language.dialogue import commands
from facilitator.language.dialogue.attempts import resolve
from facilitator.language.dialogue.meanings import Attempt, Meaning, Moves, Question, Remark, Request, Situation, Talk
from facilitator.language.dialogue.movers import Voice
from facilitator.language.grammar.phrases import Grammar
from facilitator.language.grammar.words import split
from facilitator.language.reading import names
from facilitator.language.reading.expectation import ANSWER
from facilitator.language.reading.phrasebook import Tier
from facilitator.language.reading.reader import Intent, Reading, read
from facilitator.language.reading.repair import amended

_NOT_YES = re.compile(r"\b(no|not|nope|wait)\b", re.IGNORECASE)
# Anybody may put right what the facilitator misheard. "Make it three" and "I meant three" are about one's own move.
_OF_ANOTHERS = re.compile(
    r"\b((he|she|they) (said|meant)|should (be|have been)|correction|change that)\b", re.IGNORECASE
)


class Responses:
    def __init__(self, situation: Situation, grammar: Grammar, voice: Voice) -> None:
        self.situation, self.context, self.grammar, self.voice = situation, situation.context, grammar, voice

    def meaning(self, attempt: Attempt) -> Meaning | None:
        """None if it is no response."""
        first = attempt.reading.intents[0]
        if first.name in ("yes", "no", ANSWER):
            return self._answer(first, attempt)
        if first.name == "amend":
            mine = self.may_amend(attempt.reading.text)
            return self._amend(first, str(first.get("correction"))) if mine else self._not_theirs(first)
        if first.name == "that_was" and attempt.sure and (moves := self._made_by(first)):
            return moves
        if first.name == "spell":
            return self._spell(first, attempt)
        if spelled := self._spelled_out(attempt):
            return resolve(spelled, self.situation)
        if first.name == "take" and first.get("number") is None and self.context.offer:
            return resolve(replace(self.context.offer.attempt, wanted=True), self.situation)
        return None

    def corrected_guess(self, text: str) -> Meaning | None:
        """ "No, three", to "Did you mean …?"."""
        question = self.context.question
        if not (question and question.kind == "confirm" and question.attempt and self.is_asked(question)):
            return None
        if question.attempt.reading.intents[-1].free_text:
            return None
        changed = self._changed(question.attempt, re.sub(r"(?i)^\W*no\b\W*", "", text))
        return resolve(changed, self.situation) if changed else None

    def may_amend(self, text: str) -> bool:
        return not self._by_another() or bool(_OF_ANOTHERS.search(text))

    def _amendable(self) -> Attempt | None:
        question = self.context.question
        return question.attempt if question and question.attempt else self.context.last

    def _by_another(self) -> bool:
        before = self._amendable()
        return before is not None and None not in (before.voice.known, self.voice.known) and before.voice != self.voice

    @staticmethod
    def _not_theirs(intent: Intent) -> Meaning:
        said = "The last move was somebody else's. Say your own whole move, or “that should be …” to put theirs right."
        return Remark(said) if intent.addressed else Talk()

    def _read_addressed(self, text: str) -> Reading:
        return read(self.grammar, text, addressed=True)

    def is_asked(self, question: Question) -> bool:
        asked = question.attempt.voice.known if question.attempt else question.about
        recent = self.situation.now.line - self.context.asked.line == 1
        return recent and (None in (asked, self.voice.known) or asked == self.voice.known)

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
        if question.kind in ("confirm", "behind"):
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
        before = self._amendable()
        if before and (intent.addressed or not self._by_another()) and (changed := self._changed(before, correction)):
            made = before is self.context.last and self.context.last_made
            return resolve(replace(changed, replaces_last=made or before.replaces_last), self.situation)
        if not intent.addressed:
            return Talk()
        if re.fullmatch(r"(.+?),? not \1\W*", correction, re.IGNORECASE):
            return Remark("Those sound the same to me. Say “that's spelled”, and then the letters.")
        return Remark("I cannot tell which part to change. Say “undo”, and then the whole move again.")

    def _made_by(self, intent: Intent) -> Meaning | None:
        """The last move again, as another player's. None if that would be the same move."""
        last = self.context.last
        if not (last and self.situation.just_moved) or any(each.get("player") for each in last.reading.intents):
            return None
        again = replace(last, wanted=True, replaces_last=self.context.last_made)
        intents = tuple(_named(each, intent.get("who")) for each in last.reading.intents)
        was = resolve(again, self.situation)
        now = resolve(replace(again, reading=replace(last.reading, intents=intents), voice=self.voice), self.situation)
        if not isinstance(now, Moves):
            return now
        changes = isinstance(was, Moves) and was.commands[0].player not in (None, now.commands[0].player)
        return replace(now, then=Request(intent)) if changes else None

    def _spelled_out(self, attempt: Attempt) -> Attempt | None:
        """'Nadia plays Oren, that's spelled O R R I N', all in one breath."""
        *moves, last = attempt.reading.intents
        if not (moves and moves[-1].free_text and last.name == "spell" and last.get("known") is None):
            return None
        text, words = attempt.reading.text[: moves[-1].span[1]], _misspelt(moves[-1], last.get("letters"))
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
            words = _misspelt(before, intent.get("letters"))
            right = names.spelled_into(words, intent.get("letters"))
            return self._amend(intent, right if words == before.free_text else f"{right}, not {words}")
        renaming = commands.respelling(intent, self.situation.view)
        return Moves((renaming,), attempt) if renaming else Remark("Nobody here has that name.")


def _misspelt(move: Intent, letters: str) -> str:
    """The words that the letters put right. A seat has two names: the player's and the character's."""
    spelled, player = names.from_letters(letters), str(move.get("player") or "")
    theirs = move.name == "sit" and names.sound_alike(player, spelled)
    return player if theirs and not names.sound_alike(move.free_text, spelled) else move.free_text


def _owned(attempt: Attempt) -> Attempt:
    """Knowing who spoke does not settle what they said."""
    return replace(attempt, wanted=attempt.wanted or attempt.sure)


def _named(intent: Intent, player: str) -> Intent:
    return intent if intent.get("player") else replace(intent, fills=(*intent.fills, ("player", player)))
