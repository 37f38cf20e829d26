"""Plays a recording into a session, as fast as it can be recognised."""

from collections.abc import Iterable, Iterator

from facilitator.hearing.audio.sound import Audio
from facilitator.hearing.listener import Listener, Recognises
from facilitator.hearing.speakers.voices import Voices
from facilitator.session.expecting import Expecting
from facilitator.session.reply import Reply
from facilitator.session.session import Session
from facilitator.session.storage.shelf import VOICES


def give_voices(session: Session) -> Voices | None:
    """The prints in the session's folder, which also takes any that are learnt."""
    if session.store.folder and session.welcome.voices is None:
        session.welcome.voices = Voices(session.store.folder / VOICES)
    return session.welcome.voices


def listen_to(session: Session, recogniser: Recognises, blocks: Iterable[Audio]) -> Iterator[Reply]:
    session.audio_began_s = session.now_s
    now = Expecting.of(session)
    listener = Listener(recogniser, lambda: now.grammar(), lambda said: now.patience(said), give_voices(session))
    for heard in listener.hear(blocks):
        yield session.hear(heard.utterance, heard.audio)
        now = Expecting.of(session)
