"""Transcribes a session's kept audio again. Only the words for reading change."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from facilitator.errors import FacilitatorError
from facilitator.hearing.audio.recording import read_audio
from facilitator.hearing.listener import Recognises
from facilitator.language.reading import names
from facilitator.language.reading.expectation import grammar_for
from facilitator.session.storage.folder import AUDIO
from facilitator.session.storage.store import Store
from facilitator.session.storage.transcript import Line


def rehear(
    store: Store,
    recogniser: Recognises,
    progress: Callable[[Sequence[Line]], Iterable[Line]],
    note: Callable[[str], None],
) -> int:
    """Returns how many lines changed. A bare move keeps the words that made it."""
    preferences = store.preferences
    grammar = grammar_for(store.history.position.view(), store.games, preferences.sounds, preferences.wake_word)
    better: dict[int, str] = {}
    for line in progress([line for line in store.lines if line.audio and line.is_talk]):
        try:
            text = recogniser.recognise(
                read_audio((store.folder or Path()) / AUDIO / Path(line.audio or "").name), grammar
            ).text
        except FacilitatorError as error:
            note(f"Line {line.id} stays as it was: {error}")
            continue
        if text and (words := names.respelled(text, preferences.sounds)) != line.words:
            better[line.id] = words
    store.rewrite([e.but(words=better[e.id]) if isinstance(e, Line) and e.id in better else e for e in store.entries])
    return len(better)
