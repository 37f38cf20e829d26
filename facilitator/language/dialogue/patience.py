"""How long a silence must last before an utterance is taken as finished."""

from facilitator.language.dialogue.meanings import Moves, Question, Request, Talk
from facilitator.language.dialogue.understanding import Understanding
from facilitator.language.grammar.words import split
from facilitator.language.reading.clauses import word_set

USUAL_S = 0.85
FREE_WORDS_S = 1.0
WEIGHTY_S = 1.6
UNFINISHED_S = 1.8
FRAGMENT_S = 1.5
"""A few words of talk are often a lead-in, or a misheard wake word, and are heard better with what follows."""
_FRAGMENT_WORDS = 4
URGENT_S = 0.5
_HANGING = word_set("and plus um uh er erm or but if the of to with my a")


def patience_s(understood: Understanding, weighty: bool = False, refused: bool = False) -> float:
    """`weighty` is for a move that shows a secret, or ends or leaves a conflict.

    One that would be `refused` is often only begun: "I rolled six, five …".
    """
    meaning, reading = understood.meaning, understood.reading
    if isinstance(meaning, Request) and meaning.intent.name == "x_card":
        return URGENT_S
    words = split(reading.text)
    hanging = bool(words) and words[-1].key in _HANGING and (reading.addressed or bool(reading.intents))
    if hanging or refused or (isinstance(meaning, Question) and meaning.kind in ("piece", "again")):
        return UNFINISHED_S
    if isinstance(meaning, Talk) and not reading.intents and len(words) <= _FRAGMENT_WORDS:
        return FRAGMENT_S
    if weighty:
        return WEIGHTY_S
    return FREE_WORDS_S if isinstance(meaning, Moves) and reading.intents[-1].free_text else USUAL_S
