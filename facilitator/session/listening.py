"""Plays a recording into a session, as fast as it can be recognised."""

from collections.abc import Iterable, Iterator

from facilitator.hearing.audio.sound import Audio
from facilitator.hearing.drafts import Recognises
from facilitator.hearing.listener import Listener
from facilitator.session.rehearing import Revises, Revision
from facilitator.session.reply import Reply
from facilitator.session.session import Session


def listen_to(session: Session, recogniser: Recognises, blocks: Iterable[Audio]) -> Iterator[Reply]:
    session.begin_recording()
    voices = session.use_voices()
    listener = Listener(recogniser, session.expectation(), voices)
    for heard in listener.hear(blocks):
        reply = session.take(heard.reading, heard.audio)
        if isinstance(recogniser, Revises) and (revision := Revision.of(session, heard)):
            revision.store(session.store, recogniser.transcribe(revision.audio, revision.grammar))
        yield reply
        listener.expect(session.expectation())
