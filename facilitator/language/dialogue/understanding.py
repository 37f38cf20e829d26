"""From an utterance to what it means, given the game and the talk so far."""

import re
from dataclasses import dataclass, replace
from functools import cache

from facilitator import minilm
from facilitator.language.dialogue import following, movers, questions
from facilitator.language.dialogue.attempts import not_understood, resolve
from facilitator.language.dialogue.care import CARE, heeded
from facilitator.language.dialogue.catching_up import catch_up
from facilitator.language.dialogue.meanings import (
    Attempt,
    Context,
    Earlier,
    Meaning,
    Moves,
    Offer,
    Question,
    Remark,
    Request,
    Situation,
    Talk,
    When,
)
from facilitator.language.dialogue.movers import Voice
from facilitator.language.dialogue.responses import Responses
from facilitator.language.dialogue.weighing import Scales, Weighed, stands
from facilitator.language.glossing import plain
from facilitator.language.glossing.glosser import Moment, gloss
from facilitator.language.grammar.phrases import Grammar
from facilitator.language.reading import names
from facilitator.language.reading.expectation import ANSWER, MAX_NUMBER, grammar_for
from facilitator.language.reading.numbers import number_fault, with_counted_terms
from facilitator.language.reading.phrasebook import Tier
from facilitator.language.reading.plainly import read_answer, read_plain
from facilitator.language.reading.reader import Reading, read
from facilitator.language.reading.repair import SPOKEN_CHARS, before_withdrawal, read_repaired
from facilitator.language.reading.typos import by_sound
from facilitator.language.reading.verdict import Effect, Verdict, judge, without_wake_word
from facilitator.text import fold
from facilitator.utterance import Gloss, Utterance

_ONE_QUESTION = re.compile(r"[^.!?]*\?\W*")
_PLAINLY_MADE = 0.9
_LISTENING = "Yes?"
# Without a gloss, a move with this many other words around it is narration too.
_STORY_WORDS = 3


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
    gloss: Gloss | None = None
    story: bool = False
    """It holds narration, as against only a move or the table's own talk."""
    stray: bool = False
    """It holds a move that the game was not ready for."""
    leans: bool = False
    """It was understood by way of the line before."""


def remembered(context: Context, understood: Understanding, speaker: str | None, now: When, kept: bool) -> Context:
    """With what the next line may lean on. Of a line that is not `kept`, none of the speaker's own words stay."""
    meaning, glossed = understood.meaning, understood.gloss or Gloss()
    guesses = tuple(each for each in glossed.guesses if kept or not each.words)
    earlier = Earlier(understood.words * kept, speaker, guesses, now)
    talk = isinstance(meaning, Talk | Offer) and not (understood.reading.withdrawn or understood.care)
    return replace(
        context,
        earlier=earlier if talk else None,
        strays=context.strays + understood.stray,
        told_behind=context.told_behind or (understood.stray and isinstance(meaning, Question)),
    )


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
        self.responses = Responses(situation, self.grammar, self.voice)
        self.sources: dict[int, str] = {}
        self.gloss: Gloss | None = None
        self._read = cache(self._read_as_said)

    def understand(self) -> Understanding:
        verdict = judge(self.utterance, self._read, self._effect, self.grammar.wake_word)
        weighed = self._weighed(verdict)
        proposed = self._proposed(weighed.reading)
        reading = proposed or weighed.reading
        left = tuple(each.sentence or each.move.replace("_", " ") for each in weighed.left)
        attempt = Attempt(reading, self.voice, self.heard, weighed.sure and not self.utterance.late, left=left)
        meaning = self._meaning(attempt)
        if isinstance(meaning, Moves) and (fuller := self._with_new_names(meaning)):
            meaning, reading = self._meaning(replace(meaning.attempt, reading=fuller)), fuller
        if not proposed and (question := self._question(meaning, reading, verdict)):
            return Understanding(*question, self._respelled(self.utterance.text), gloss=self.gloss)
        stray = None if reading.addressed or reading.withdrawn else self._stray(meaning)
        if stray:
            meaning = catch_up(replace(attempt, reading=stray, sure=True), self.grammar, self.situation)
        believed = self.heard and verdict.sure and not isinstance(meaning, Talk)
        source = self.sources.get(id(reading)) or (verdict.near and self.sources.get(id(verdict.reading)))
        words = self._respelled(source if believed and source else self.utterance.text)
        story, leans = self._is_story(meaning, reading), weighed.accepts or following.points_back(reading)
        return Understanding(meaning, reading, words, gloss=self.gloss, story=story, stray=bool(stray), leans=leans)

    def _proposed(self, reading: Reading) -> Reading | None:
        """The move in "can we begin?", which the grammar may take for a question."""
        view = self.situation.view
        text, _ = without_wake_word(reading.text, self.grammar.wake_word, reading.addressed, self.heard)
        if not (view and reading.addressed and (wish := questions.proposal(text))):
            return None
        found: Reading | None = self._read_addressed(wish)
        if not (found and found.whole and found.complete):
            guesses = self.gloss.guesses if self.gloss else ()
            sure = [(each.move, each.sentence) for each in guesses if each.certainty >= _PLAINLY_MADE]
            found = read_plain(self.grammar, sure[:1], addressed=True)
        if not (found and found.intents) or found.intents[-1].free_text:
            return None
        moves = {each.name for each in found.intents}
        alone = all(each.name in (*moves, "rules_question") for each in reading.intents)
        return found if alone and all(questions.is_due(move, view) for move in moves) else None

    def _question(self, meaning: Meaning, reading: Reading, verdict: Verdict) -> tuple[Request, Reading] | None:
        # The audio may bear out a set phrase that the transcript has garbled.
        borne_out = reading is verdict.reading and verdict.sure and reading.whole and not reading.intents[-1].free_text
        said = reading.text if borne_out else self._respelled(self.utterance.text)
        wake_word, addressed = self.grammar.wake_word, verdict.reading.addressed
        # Sentences before the one with the wake word were for the table.
        before, *after = re.split(re.escape(wake_word), said, maxsplit=1, flags=re.IGNORECASE)
        told = before[: max(before.rfind(f"{mark} ") for mark in ".!?") + 1] if addressed and after else ""
        text, called = without_wake_word(said.removeprefix(told).lstrip(), wake_word, addressed, self.heard)
        asked = self.context.question
        if not (called or (asked and asked.text == _LISTENING and self.responses.is_asked(asked))):
            return None
        certainty = max((each.certainty for each in (self.gloss.guesses if self.gloss else ())), default=0)
        return questions.Addressed(text, reading, meaning, certainty, self.situation).as_question(
            self.voice.known, told
        )

    def _weighed(self, verdict: Verdict) -> Weighed:
        exact = verdict.reading
        if any(intent.saying.tier == Tier.ALWAYS for intent in exact.intents):
            return Weighed(exact, verdict.sure)
        question, may_amend = self.context.question, self.responses.may_amend(exact.text)
        responses = (ANSWER, *(("spell", *["amend"] * may_amend) if verdict.near else ()))
        responds = exact.complete and exact.intents[0].name in responses
        # The learned reader would part a move from the letters that follow it.
        spells = exact.complete and exact.whole and verdict.near and exact.intents[-1].name == "spell"
        if stands(verdict) or responds or spells:
            return Weighed(exact, verdict.sure)
        asked = question and question.answer and not exact.complete and self.responses.is_asked(question)
        if asked and (answer := read_answer(self.grammar, exact.text, exact.addressed)):
            return Weighed(answer)
        weighed = self._with_gloss(verdict, may_amend)
        if self.utterance.candidates or (weighed.sure and weighed.reading.complete and weighed.reading is not exact):
            return weighed
        # With no audio to score, the line is matched by its sound.
        alike = by_sound(exact, self.grammar, self._read)
        if alike and alike.sure:
            return Weighed(alike.reading)
        return (
            self._with_gloss(alike, may_amend)
            if alike and (weighed.reading is exact or not weighed.reading.intents)
            else weighed
        )

    def _with_gloss(self, verdict: Verdict, may_amend: bool) -> Weighed:
        exact = verdict.reading
        believed = self.sources[id(exact)] if self.heard and verdict.near and verdict.sure else self.utterance.text
        text, called = without_wake_word(self._respelled(believed), self.grammar.wake_word, exact.addressed, self.heard)
        question = self.context.question
        called |= bool(question and question.kind == "again" and self.responses.is_asked(question) and exact.intents)
        if self.heard and self.situation.dialect:
            text = with_counted_terms(text, self.situation.dialect.terms, called)
        moment = self._moment(called, may_amend)
        self.gloss = gloss(text, moment) if self.situation.glosses else self.utterance.gloss
        if self.gloss is None:
            return Weighed(exact, verdict.sure)
        earlier = self.context.earlier
        if earlier and (yes := following.accepted(earlier, self.gloss, self.voice.known, self.grammar, called)):
            return Weighed(yes, accepts=True)
        if not may_amend and exact.intents and exact.intents[0].name == "amend":
            verdict = Verdict(replace(exact, intents=())) if self.gloss.guesses else verdict
        weighed = Scales(self.gloss, moment, self.situation, called, self.heard).weigh(verdict)
        if weighed.reading.intents and weighed.reading.intents[0].glossed:
            return self._in_context(weighed, text, called)
        return weighed

    def _in_context(self, weighed: Weighed, text: str, called: bool) -> Weighed:
        """What the network cannot know of a move that it has found."""
        last, (before, weak) = weighed.reading.intents[-1], before_withdrawal(text)
        request = last.name in ("undo", "no", "yes", "amend")
        if before != text and not (request or (weak and last.free_text)):
            return Weighed(Reading(text, addressed=called, withdrawn=True))
        if not called and _ONE_QUESTION.fullmatch(text) and weighed.reading.intents[0].name not in self._invited():
            return Weighed(Reading(text))
        short = [intent.name for intent in self._read_addressed(text).intents if intent.saying.alone]
        if short in (["yes"], ["no"]) and not request and not (called or self.situation.just_moved):
            # A bare "sure" answers whatever was said last, and that was not the move.
            return Weighed(Reading(text))
        return weighed

    def _invited(self) -> set[str]:
        return {each.move for each in (self.gloss.guesses if self.gloss else ()) if each.invites and each.words}

    def _moment(self, called: bool, may_amend: bool) -> Moment:
        view, speaker = self.situation.view, self.voice.known
        awaited = frozenset(each.move for each in view.awaited if each.needed) if view else frozenset({"choose_game"})
        moves = {each.move for each in view.awaited} if view else {"choose_game"}
        allowed = {each.intent for each in self.grammar.phrases if each.expected} - CARE
        if called:
            commands = self.situation.games[view.game].rules.commands if view else {}
            allowed |= moves | {each.intent for each in self.grammar.phrases if each.intent not in commands}
        allowed -= set() if may_amend else {"amend"}
        needed = {move for move in awaited if view is None or movers.is_awaited(move, speaker, view)}
        needed |= {"yes", "no"} if self.context.question and self.context.question.attempt else set()
        needed |= {"amend"} if self.situation.just_moved and may_amend else set()
        needed |= {"take"} if self.context.offer or "take" in self.situation.also_expected else set()
        others = {move for move in moves if view and not movers.is_awaited(move, speaker, view)}
        sets = map(frozenset, (needed, allowed, allowed - others, awaited))
        return Moment(view, self.situation.games, self.grammar, speaker, *sets)

    def _stray(self, meaning: Meaning) -> Reading | None:
        view, dialect = self.situation.view, self.situation.dialect
        glossed = isinstance(meaning, Moves | Offer | Question) and meaning.attempt is not None
        glossed = glossed and bool(self.gloss) and meaning.attempt.reading.intents[0].glossed  # type: ignore[union-attr]
        if not (view and dialect and (isinstance(meaning, Talk) or glossed)):
            return None
        flow = {move for move in plain.load(dialect.sentences).flow if not movers.is_awaited(move, None, view)}
        may_be_one = self.gloss is None or any(self.gloss.chances.get(move) for move in flow)
        if may_be_one and len(self.utterance.text) <= SPOKEN_CHARS:
            exact = self._read_addressed(self.utterance.text)
            first = exact.intents[0] if exact.whole and exact.complete and "?" not in exact.text else None
            if first and first.name in flow and first.saying.tier == Tier.PLAIN and not first.get("subject"):
                return exact
        guesses = self.gloss.guesses if self.gloss and not glossed else ()
        strays = [
            each
            for each in guesses
            if each.move in flow and each.certainty >= _PLAINLY_MADE and each.cued and not each.invites
        ]
        return read_plain(self.grammar, ((each.move, each.sentence) for each in strays[:1]), addressed=False)

    def _is_story(self, meaning: Meaning, reading: Reading) -> bool:
        if not isinstance(meaning, Talk | Offer | Moves):
            return False
        if self.gloss and (self.gloss.story or not isinstance(meaning, Moves)):
            return self.gloss.story
        if not isinstance(meaning, Moves):
            return not reading.withdrawn
        if not reading.intents:
            # "No, three" only corrects a guess.
            return False
        # What comes before the first phrase is mostly the wake word and throat-clearing.
        lead = len(reading.text[: reading.intents[0].span[0]].split())
        in_phrases = sum(len(reading.text[slice(*intent.span)].split()) for intent in reading.intents)
        return not reading.whole and len(reading.text.split()) - in_phrases - min(lead, _STORY_WORDS) >= _STORY_WORDS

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
        if not (view := situation.foresee(moves.commands, moves.attempt.replaces_last)):
            return None
        # The first move closes any question, whose answer may be in another game's words.
        after = read(grammar_of(replace(situation, view=view, context=Context())), before.text)
        self.sources[id(after)] = self.sources[id(before)]
        return after if len(after.intents) > len(before.intents) else None

    def _respelled(self, text: str) -> str:
        return names.respelled(text, self.situation.sounds) if self.heard else text

    def _read_as_said(self, text: str) -> Reading:
        reading = read_repaired(self._respelled(text), lambda each: read(self.grammar, each))
        question = self.context.question
        if (
            question
            and question.kind in ("again", "confirm")
            and self.responses.is_asked(question)
            and not reading.addressed
        ):
            # The wake word came a moment ago. If this is no move, the speaker has simply gone on talking.
            again = read_repaired(self._respelled(text), self._read_addressed)
            reading = again if again.intents and self._opens_with_move(again) else reading
            if question.begun and not (reading.intents and reading.complete):
                whole = self._read_addressed(f"{question.begun} {self._respelled(text)}")
                fits = whole.intents and whole.whole and whole.complete and not whole.intents[-1].free_text
                reading = whole if fits else reading
        self.sources[id(reading)] = text
        return reading

    def _read_addressed(self, text: str) -> Reading:
        return read(self.grammar, text, addressed=True)

    def _opens_with_move(self, reading: Reading) -> bool:
        first, dialect = reading.intents[0], self.situation.dialect
        open_ended = ("yes", "no", "rules_question", "sit", *(dialect.open_ended if dialect else ()))
        return first.name not in open_ended and first.span[0] < 20

    def _meaning(self, attempt: Attempt) -> Meaning:
        reading = attempt.reading
        if urgent := next((intent for intent in reading.intents if intent.saying.tier == Tier.ALWAYS), None):
            return Request(urgent)
        if reading.withdrawn:
            return Remark("All right: nothing done.") if reading.addressed else Talk()
        if not reading.intents:
            return self.responses.corrected_guess(reading.text) or self._no_phrase(reading)
        if following.points_back(reading):
            if not (self.context.earlier and self.context.earlier.text):
                said = "I have no words from just before that. Say them with the move."
                last = self.context.last if self.situation.just_moved and self.context.last_made else None
                said = (
                    "I have them already."
                    if last and last.reading.intents[-1].name == reading.intents[0].name
                    else said
                )
                return Remark(said) if reading.addressed else Talk()
            attempt = replace(attempt, reading=following.with_earlier_words(reading, self.context.earlier))
        if fault := number_fault(self.utterance.text, reading, self.heard):
            return Remark(fault, "bad_number") if reading.addressed else Talk()
        return self.responses.meaning(attempt) or resolve(attempt, self.situation)

    def _no_phrase(self, reading: Reading) -> Meaning:
        if not reading.addressed or (reading.only_wake_word and "thank" in reading.text.lower()):
            return Talk()
        if reading.only_wake_word:
            return Question(_LISTENING, "again", about=self.voice.known)
        if "?" not in reading.text and (fault := number_fault(self.utterance.text, reading, self.heard)):
            return Remark(fault, "bad_number")
        limit = f"Numbers go up to {MAX_NUMBER}." * bool(re.search(r"\d{3}", reading.text))
        unfetched = self.situation.glosses and self.gloss is None and not minilm.load()
        question = not_understood(self.voice, f"{minilm.UNFETCHED}." if unfetched and not limit else limit)
        return replace(question, begun=reading.text.rstrip(" .…,!?-—"))
