"""What the transcript keeps of an utterance."""

from datetime import datetime

from facilitator.language.dialogue.understanding import Understanding
from facilitator.language.grammar.words import split, spoken
from facilitator.language.reading.clauses import word_set
from facilitator.session.evening import Evening
from facilitator.session.expectation import Taken
from facilitator.session.reply import Reply
from facilitator.session.storage.transcript import Line
from facilitator.utterance import Utterance

# A move that is put in more telling words than this has some of the speaker's own around it.
_WORDS_OF_A_MOVE = 6
# Words that tell nothing, so that "okay, I go first then, please" is only a move.
_SMALL_WORDS = word_set(
    "um uh er erm ah oh hmm hey okay right all alright well so and then now but also fine yeah yes yep no sure sorry "
    "please thanks thank you actually anyway of course i think guess know let 's see in that case this time good great "
    "too as instead for me can could would will go ahead just the a an on it is am to we do not wait mean here"
)
_SWITCHES = {
    "off_record": "off the record",
    "on_record": "back on the record",
    "take_break": "take a break",
    "end_break": "we're back",
}


def line_of(taken: Taken, before: Evening, reply: Reply) -> Line:
    """`before` is the evening that it was read against, at this line's number."""
    utterance, understood = taken.utterance, taken.understood
    story = understood.story
    return Line(
        id=before.line,
        at=datetime.now().astimezone(),
        start_s=taken.spoken.start_s,
        end_s=taken.spoken.end_s,
        speaker=None if utterance.doubtful and reply.outcome != "narration" else utterance.main_speaker,
        words=understood.words,
        outcome=reply.outcome,
        story=story,
        own_words=story or _has_own_words(understood, reply, before.preferences.wake_word),
        scene_number=before.view.scene_number if before.view else 0,
        leans_on=_leans_on(before, understood),
        utterance=utterance.but(gloss=understood.gloss),
    )


def answered(line: Line, reply: Reply) -> Line:
    said = "" if reply.echoes else reply.said.replace(reply.tip, "").strip()
    return line.but(outcome=reply.outcome, said=said, refusal=reply.refusal, refused=reply.refused)


def bare(line: Line, understood: Understanding) -> Line | None:
    """The line that opens or ends a private stretch lies inside it, so only its request is kept."""
    words = ", ".join(_SWITCHES[each.intent.name] for each in understood.care if each.intent.name in _SWITCHES)
    utterance = Utterance(text=words)
    return line.but(words=words, story=False, own_words=False, leans_on=line.id, utterance=utterance) if words else None


def _has_own_words(understood: Understanding, reply: Reply, wake_word: str) -> bool:
    """Beside any that its move records. Talk of any kind has them, and so has a line that was not understood."""
    reading = understood.reading
    if reply.outcome == "narration" or not (reading.intents or reading.only_wake_word or understood.care):
        return True
    if reply.outcome in ("asked", "refused") and any(intent.free_text for intent in reading.intents):
        return True
    if reading.intents and reading.intents[0].glossed:
        return sum(key not in _SMALL_WORDS for key in spoken(understood.words)) > _WORDS_OF_A_MOVE
    spans, called = [intent.span for intent in reading.intents], spoken(wake_word)
    others = (word.key for word in split(reading.text) if not any(start <= word.start < end for start, end in spans))
    return sum(key not in _SMALL_WORDS and key not in called for key in others) > 1


def _leans_on(evening: Evening, understood: Understanding) -> int | None:
    context = evening.context
    if context.question and context.asked == evening.model_asked:
        # No replay can ask that question again.
        return evening.line
    standing = ((context.question, context.asked), (context.offer, context.offered), (context.last, context.moved))
    lines = [when.line for stands, when in standing if stands]
    lines += [evening.shown.line] if evening.shown and evening.on_offer else []
    lines += [evening.doubt.asked.line] if evening.doubt else []
    lines += [context.earlier.when.line] if context.earlier and understood.leans else []
    return min(lines, default=None)
