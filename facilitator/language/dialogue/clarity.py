"""What hearing asks of an utterance before it is final: whether to listen harder, and if it holds a whole move."""

from facilitator.language.dialogue.meanings import Moves, Offer, Question, Request, Situation
from facilitator.language.dialogue.understanding import Understanding
from facilitator.language.grammar.words import spoken
from facilitator.language.reading.verdict import ACTS_UNADDRESSED, WORTH_OFFERING
from facilitator.utterance import Utterance

_ANSWER_WORDS = 8
_LIKE_A_MOVE = 0.1
_CLOSE = 3.0


def is_unclear(understood: Understanding, utterance: Utterance, situation: Situation) -> bool:
    meaning, reading = understood.meaning, understood.reading
    if understood.care or reading.withdrawn:
        return False
    if isinstance(meaning, Moves | Request):
        fit = next((each.score for each in utterance.candidates if each.text == understood.words), 0)
        close = situation.context.question is not None and _has_close_rival(utterance)
        return close or fit < ACTS_UNADDRESSED or any(intent.free_text or intent.glossed for intent in reading.intents)
    answers = situation.context.question is not None and len(spoken(utterance.text)) <= _ANSWER_WORDS
    if isinstance(meaning, Question):
        return (answers or meaning.kind in ("confirm", "again")) and not reading.only_wake_word
    sounds_like = any(each.score > WORTH_OFFERING and each.text != utterance.text for each in utterance.candidates)
    reads_like = understood.gloss is not None and any(
        each >= _LIKE_A_MOVE for each in understood.gloss.chances.values()
    )
    return isinstance(meaning, Offer) or reading.addressed or answers or sounds_like or reads_like


def _has_close_rival(utterance: Utterance) -> bool:
    """As many words, but others: an answer has no sentence around it to bear it out."""
    said = spoken(utterance.text)
    rivals = (
        each for each in utterance.candidates if len(spoken(each.text)) == len(said) and spoken(each.text) != said
    )
    return any(each.score > utterance.candidates[0].score - _CLOSE for each in rivals)


def whole_move(understood: Understanding) -> object:
    """None where there is none, or where more words could still be part of it."""
    meaning, reading = understood.meaning, understood.reading
    meant = isinstance(meaning, Moves | Request) or (isinstance(meaning, Question) and meaning.kind == "who")
    return reading.meaning if meant and reading.intents and not reading.intents[-1].free_text else None
