"""All that the benchmark needs beyond the public API. What the rows call must also suit the release's code."""

import dataclasses
import io
import pickle
import sys
import time
from contextlib import contextmanager
from types import FunctionType, MappingProxyType, ModuleType, SimpleNamespace
from unittest.mock import patch

from pydantic import BaseModel


class _Clock:
    """Stands in for the `time` module."""

    now_s = 0.0

    def monotonic(self):
        return self.now_s


_CLOCK = _Clock()


def stop_clock():
    """Questions and offers lapse in seconds, and a verdict must not depend on how busy the machine is."""
    import facilitator.api  # noqa: F401 - it loads the modules that keep time

    for name, module in list(sys.modules.items()):
        if name.startswith("facilitator.session.") and vars(module).get("time") is time:
            module.time = _CLOCK


@contextmanager
def later(seconds):
    _CLOCK.now_s += seconds
    try:
        yield
    finally:
        _CLOCK.now_s -= seconds


def copier(session):
    """A function that gives copies of a session as it is now. None if it holds a thread, as it does after advice."""
    shared, stream = [], io.BytesIO()

    def share(value):
        if not _never_changes(value):
            return None
        shared.append(value)
        return len(shared) - 1

    def copy():
        reader = pickle.Unpickler(io.BytesIO(stream.getvalue()))
        reader.persistent_load = shared.__getitem__
        return reader.load()

    writer = pickle.Pickler(stream)
    writer.persistent_id = share
    try:
        writer.dump(session)
    except (TypeError, AttributeError, pickle.PicklingError):
        return None
    return copy


def _never_changes(value):
    kind = type(value)
    if isinstance(value, BaseModel):
        return kind.model_config.get("frozen", False)
    if dataclasses.is_dataclass(kind):
        # A frozen record of the session's own may still hold parts that change.
        return kind.__dataclass_params__.frozen and not kind.__module__.startswith("facilitator.session.")
    if kind is FunctionType:
        return not value.__closure__
    return isinstance(value, MappingProxyType | ModuleType)


def stored_lines(session):
    return list(session._session.store.lines)


def moves_made(session):
    return len(session._session.store.history.moves)


def guess(session):
    """(its kind, the move in words) for the question or offer that is open, or None."""
    context = session._session.evening.context
    if context.question:
        return context.question.kind, context.question.attempt and context.question.attempt.quoted
    return context.offer and ("offer", context.offer.attempt.quoted)


def voices_to_learn(session):
    return list(session._session.evening.welcome.to_learn)


def passage_to_read(session):
    from facilitator.games import GAMES

    return GAMES[session.state["game"]].dialect.wording.passage


def recogniser(threads=0):
    try:
        from facilitator.hearing.recognition.recogniser import Recogniser
    except ModuleNotFoundError:
        # Where the release has it.
        from facilitator.hearing.recogniser import Recogniser
    return Recogniser.load(threads=threads)


def listen(session, recogniser, blocks):
    """Plays sound into a session, as `play --audio` does, and yields the replies."""
    from facilitator.session.listening import listen_to

    return map(_public, listen_to(session._session, recogniser, blocks))


def recognised(session, recogniser, audio, speaker):
    """The utterances in one player's speech, as plain data. The voice is known for sure."""
    from facilitator.session import listening

    known = SimpleNamespace(name=speaker, confidence=1.0, sure=True)
    voices = SimpleNamespace(names=(speaker,), identify=lambda *_: known, differ=lambda *_: False, panel=None)
    utterances = []

    class Noting(listening.Listener):
        def __init__(self, *arguments):
            super().__init__(*arguments[:-1], voices)

        def hear(self, blocks):
            for heard in super().hear(blocks):
                utterances.append(heard.utterance.model_dump(mode="json"))
                yield heard

    with patch.object(listening, "Listener", Noting):
        list(listen(session, recogniser, [audio]))
    return utterances


def hear(session, utterance):
    """The reply to one that `recognised` gave."""
    from facilitator.utterance import Utterance

    return _public(session._session.hear(Utterance(**utterance)))


def _public(reply):
    return SimpleNamespace(**reply.record)
