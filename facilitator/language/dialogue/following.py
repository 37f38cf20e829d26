"""Lines that lean on the one before: "Sure" after "Will you help?", and "make that a fact"."""

from dataclasses import replace

from facilitator.language.dialogue.meanings import Earlier
from facilitator.language.grammar.exact import OwnWords
from facilitator.language.grammar.phrases import Grammar
from facilitator.language.reading.plainly import read_plain
from facilitator.language.reading.reader import Intent, Reading
from facilitator.utterance import Gloss

_INVITES, _ANSWERS = 0.6, 0.6
_EDGES = ' ,.;:!?"“”–—…'


def accepted(earlier: Earlier, gloss: Gloss, speaker: str | None, grammar: Grammar, addressed: bool) -> Reading | None:
    """The move that this line's yes or no makes of what somebody else has just put to the speaker."""
    invitations = [each for each in earlier.guesses if each.invites and each.certainty >= _INVITES]
    if not invitations or (speaker is not None and speaker == earlier.speaker):
        return None
    invited = max(invitations, key=lambda each: each.certainty)
    yes, no = (max(gloss.chances.get(each, 0) for each in moves) for moves in (("yes", "take"), ("no",)))
    if max(yes, no) < _ANSWERS or min(yes, no) >= _ANSWERS:
        return None
    move, sentence = (invited.move, invited.sentence) if yes > no else invited.declined or ("", "")
    return read_plain(grammar, [(move, sentence)], addressed) if sentence else None


def points_back(reading: Reading) -> bool:
    return any(intent.get("that") for intent in reading.intents)


def with_earlier_words(reading: Reading, earlier: Earlier) -> Reading:
    """A phrase's `that` names the field which takes the words of the line before."""

    def filled(intent: Intent) -> Intent:
        if not (field := intent.get("that")):
            return intent
        words = OwnWords(_meant(earlier, intent.name, field))
        return replace(intent, fills=(*intent.fills, (field, words)), free_text=words)

    return replace(reading, intents=tuple(map(filled, reading.intents)))


def _meant(earlier: Earlier, move: str, field: str) -> str:
    """Of "How about Light Fingers?", only the name is meant."""
    guessed = (each.words for each in earlier.guesses if each.move == move and each.words)
    return next(guessed, "") * (field != "text") or earlier.text.strip(_EDGES)
