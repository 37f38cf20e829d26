"""Makes the transcript's line for an utterance, and keeps it with its audio."""

import logging
from datetime import datetime
from typing import TYPE_CHECKING

from facilitator.language.dialogue.meanings import Moves
from facilitator.language.dialogue.understanding import Understanding
from facilitator.session.reply import Reply
from facilitator.session.storage.store import Store
from facilitator.session.storage.transcript import Line
from facilitator.utterance import Utterance

if TYPE_CHECKING:
    from facilitator.hearing.audio.sound import Audio

# A move with this many other words around it is narration too.
_STORY_WORDS = 3
_log = logging.getLogger(__name__)


def line_of(
    number: int,
    utterance: Utterance,
    understood: Understanding,
    reply: Reply,
    span_s: tuple[float, float],
    scene_number: int,
    leans_on: int | None,
) -> Line:
    return Line(
        id=number,
        at=datetime.now().astimezone(),
        start_s=round(span_s[0], 3),
        end_s=round(span_s[1], 3),
        speaker=None if utterance.doubtful else utterance.speaker,
        words=understood.words,
        outcome=reply.outcome,
        story=reply.outcome == "narration" or _narrates_too(understood),
        scene_number=scene_number,
        said="" if reply.echoes else reply.said,
        refusal=reply.refusal,
        refused=reply.refused,
        leans_on=leans_on,
        utterance=utterance,
    )


def _narrates_too(understood: Understanding) -> bool:
    reading = understood.reading
    if not isinstance(understood.meaning, Moves) or not reading.intents:
        return False
    # What comes before the first phrase is mostly the wake word and throat-clearing.
    lead = len(reading.text[: reading.intents[0].span[0]].split())
    in_phrases = sum(len(reading.text[slice(*intent.span)].split()) for intent in reading.intents)
    return len(reading.text.split()) - in_phrases - min(lead, _STORY_WORDS) >= _STORY_WORDS


def bare(line: Line, understood: Understanding) -> Line:
    """The line that opens or ends a private stretch lies partly inside it, so only its phrase is kept."""
    reading = understood.reading
    words = " ".join(reading.text[slice(*intent.span)] for intent in reading.intents)
    return line.but(words=words, story=False, leans_on=line.id, utterance=Utterance(text=words))


def keep(store: Store, line: Line, audio: "Audio | None") -> None:
    if audio is not None and store.folder:
        from facilitator.hearing.audio.recording import keep_flac

        path = store.audio_path(line.id)
        try:
            path.parent.mkdir(mode=0o700, exist_ok=True)
            keep_flac(audio, path)
            line = line.but(audio=path.name)
        # The words matter more than their sound.
        except Exception:
            _log.exception("the audio of line %d was not kept", line.id)
    store.keep(line)
