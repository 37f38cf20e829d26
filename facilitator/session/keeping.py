"""The one place that decides what is kept of an utterance, and what is shown of it."""

from dataclasses import replace

from facilitator.language.dialogue.meanings import Context
from facilitator.language.dialogue.understanding import remembered
from facilitator.session import scribe, x_card
from facilitator.session.effects import Erase, Keep, LookAhead, Prefer, Result, Write
from facilitator.session.evening import Evening, Explained, OwnLine
from facilitator.session.expectation import Taken
from facilitator.session.privacy import Span
from facilitator.session.reply import Reply
from facilitator.session.storage.journal import Moved
from facilitator.session.storage.texts import given_by
from facilitator.session.storage.transcript import Line

# Speech is cut at pauses, so one sentence can be several lines.
_PAUSE_S, _LONGEST_SENTENCE_S = 2.5, 60.0
_MOMENT_S = 0.0001


def of_utterance(before: Evening, taken: Taken, result: Result) -> Result:
    """Given what it did to the evening `before`."""
    whole = scribe.line_of(taken, before, result.reply)
    line = None if result.reply.unkept else _allowed(whole, taken, result.evening)
    result = _open_to_cards(result, taken, whole, stored=line is whole)
    if before.privacy.is_erased(taken.spoken):
        result = result.doing(Erase((whole.id,)))
    result = result.then(x_card.settled(result.evening))
    if any(isinstance(each, Erase) and whole.id in each.lines for each in result.effects):
        line = None
        result = result if result.reply.outcome == "acted" else replace(result, reply=_silenced(result.reply))
    if line:
        preferred = {each.name: each.value for each in result.effects if isinstance(each, Prefer)}
        result = result.doing(Keep(line.but(preferred=preferred), line is whole and before.keeps_audio))
    reply = replace(
        result.reply, speaker=line.speaker if line else None, heard=line.words if line else "", unkept=not line
    )
    after = _remembering(result.evening, taken, reply, kept=line is whole and not reply.erases)
    return Result(after, reply, result.effects).doing(LookAhead(narrated=bool(line and line.story)))


def may_show(evening: Evening, taken: Taken) -> bool:
    """For speech that is not yet final."""
    awaited = any(taken.spoken.start_s < card.at_s for card in evening.cards)
    return evening.privacy.may_keep(taken.spoken) and not (awaited or taken.understood.care or taken.understood.doubted)


def gives_text(result: Result) -> bool:
    moved = any(isinstance(each, Write) and isinstance(each.record, Moved) for each in result.effects)
    return moved and result.evening.game.last is not None and bool(given_by(result.evening.game.last))


def _allowed(line: Line, taken: Taken, after: Evening) -> Line | None:
    """All of it, the bare request of a line at the edge of a private stretch, or nothing."""
    start_s, end_s, may_keep = taken.spoken.start_s - _MOMENT_S, taken.spoken.end_s + _MOMENT_S, after.privacy.may_keep
    bare = scribe.bare(line, taken.understood)
    if may_keep(Span(start_s, end_s) if bare else taken.spoken):
        return line
    return bare if may_keep(Span(start_s, start_s)) or may_keep(Span(end_s, end_s)) else None


def _open_to_cards(result: Result, taken: Taken, line: Line, stored: bool) -> Result:
    """Notes a line that an X card could mean, even one that is not stored, so that the card goes no further back."""
    evening, understood, gives = result.evening, taken.understood, gives_text(result)
    # An X card is never the line that the next one means, and nor is any other plain request for care.
    is_card = any(each.intent.name == "x_card" for each in understood.doubted)
    private = understood.doubted or (result.reply.unkept and not result.reply.erases and understood.reading.addressed)
    is_own = not is_card and (private or (line.own_words and (stored or not understood.care)))
    if not (gives or is_own) or (evening.privacy.is_erased(taken.spoken) and not result.reply.erases):
        return replace(result, evening=evening.but(open_sentence=None))
    speaker, began_s, ended_s = evening.open_sentence or (None, -_LONGEST_SENTENCE_S, -_LONGEST_SENTENCE_S)
    narrates = stored and line.outcome == "narration" and taken.utterance.source == "heard"
    same_voice = None in (speaker, line.speaker) or speaker == line.speaker
    near = 0 <= line.start_s - ended_s <= _PAUSE_S and line.end_s - began_s <= _LONGEST_SENTENCE_S
    runs_on = narrates and same_voice and near
    is_open = narrates and not line.words.rstrip("\"'”’").replace("...", "…").endswith((".", "!", "?"))
    sentence = (line.speaker, began_s if runs_on else line.start_s, line.end_s) if is_open else None
    own = OwnLine(line.start_s, line.id, stored or gives, runs_on)
    return replace(result, evening=x_card.with_own_line(evening.but(open_sentence=sentence), own))


def _silenced(reply: Reply) -> Reply:
    """A question, an offer or a refusal would repeat the words."""
    return reply if reply.outcome == "answered" else Reply("narration", erases=True)


def _remembering(evening: Evening, taken: Taken, reply: Reply, kept: bool) -> Evening:
    if not reply.erases:
        speaker = None if taken.utterance.doubtful else taken.utterance.speaker
        evening = evening.but(context=remembered(evening.context, taken.understood, speaker, evening.now, kept))
    if not evening.privacy.may_keep(taken.spoken) and not evening.privacy.private and not evening.doubt:
        # Private talk that was recognised late must not become the words of a move on the record.
        evening = evening.but(context=Context())
    if reply.echoes:
        return evening
    return evening.but(explained=Explained(taken.utterance, taken.understood, reply) if kept else None)
