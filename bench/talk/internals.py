"""All that the benchmark needs beyond the public API, in a form that suits both today's code and the release's."""

import dataclasses
import io
import pickle
import sys
import time
from contextlib import contextmanager
from types import MappingProxyType, ModuleType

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
    return isinstance(value, MappingProxyType | ModuleType)


def stored_lines(session):
    return list(session._session.store.lines)
