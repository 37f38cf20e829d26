"""A language model's view of a line that was not understood. It can lead to a question, and to nothing else."""

from dataclasses import replace

from facilitator.advice.shapes import Unclear
from facilitator.language import speech
from facilitator.language.dialogue.attempts import resolve
from facilitator.language.dialogue.meanings import Attempt, Moves, Question, Situation, When
from facilitator.language.dialogue.movers import Voice
from facilitator.language.dialogue.understanding import grammar_of
from facilitator.language.glossing import plain
from facilitator.language.grammar.exact import OwnWords
from facilitator.language.grammar.words import spoken
from facilitator.language.reading.reader import Reading, read
from facilitator.session.effects import Result, Reword
from facilitator.session.evening import Evening
from facilitator.session.expectation import Taken, situation
from facilitator.session.reply import Reply


def sought(taken: Taken, result: Result) -> Result:
    """Given all else that the utterance did."""
    evening, understood, utterance = result.evening, taken.understood, taken.utterance
    question, reading = evening.context.question, understood.reading
    if not (question and question is understood.meaning and question.kind == "again") or reading.only_wake_word:
        return result
    sendable = evening.privacy.may_keep(taken.spoken) and not (result.reply.unkept or understood.care)
    if evening.view is None or utterance.late or not (sendable and _undisturbed(evening)):
        return result
    voice, guide = Voice(utterance.speaker, utterance.doubtful), speech.guide(evening.view, evening.games)
    unclear = Unclear(understood.words, voice.known, (*guide.say, *guide.also))
    return result.doing(Reword(unclear, voice, question, evening.game.position))


def given(evening: Evening, asked: Reword, sentence: str, at_s: float) -> Result | None:
    """None if the moment has passed, or the sentence is no move that may be guessed at."""
    stands = evening.context.question is asked.question and evening.game.position is asked.position
    if not (stands and _undisturbed(evening)):
        return None
    now = situation(evening, at_s)
    reading = read(grammar_of(now), sentence, addressed=True)
    if not (reading.whole and reading.complete and _may_guess(reading, asked.unclear.line, now)):
        return None
    # Where the speaker is not known, it is enough that somebody could make the move: a yes brings "Who is that?".
    others = () if asked.voice.known or now.view is None else map(Voice, now.view.players)
    voice = next((each for each in (asked.voice, *others) if _is_legal(reading, each, now)), None)
    question = resolve(Attempt(reading, voice, sure=False), now) if voice else None
    if not (isinstance(question, Question) and question.kind == "confirm"):
        return None
    question, when = replace(question, attempt=Attempt(reading, asked.voice, sure=False)), When(evening.line, at_s)
    context = replace(evening.context, question=question, asked=when)
    return Result(evening.but(context=context, model_asked=when), Reply("asked", question.text))


def _undisturbed(evening: Evening) -> bool:
    # While an X card waits for speech, this line may be the one that it means.
    return not (evening.privacy.private or evening.cards or evening.doubt or evening.ended)


def _may_guess(reading: Reading, line: str, now: Situation) -> bool:
    """Nothing that ends or gives up anything, and no free words that the model made up."""
    assert now.view and now.dialect
    if any(intent.name in plain.load(now.dialect.sentences).final for intent in reading.intents):
        return False
    known = spoken(" ".join((line, *(seat.character for seat in now.view.players.values()))))
    free = (value for intent in reading.intents for _, value in intent.fills if isinstance(value, OwnWords))
    return all(set(spoken(words)) <= set(known) for words in free)


def _is_legal(reading: Reading, voice: Voice, now: Situation) -> bool:
    """Moves alone, with no request or undo beside them, after which the game goes on."""
    meaning = resolve(Attempt(reading, voice, wanted=True), now)
    if not isinstance(meaning, Moves) or meaning.then or meaning.attempt.replaces_last:
        return False
    after = now.foresee(meaning.commands, False)
    return after is not None and not after.over
