"""Keeps the laptop awake. Nobody touches it during a game, so it would otherwise sleep."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

MAY_SLEEP = "This machine could not be kept awake. Turn off sleep in its power settings for the evening."
MAY_DIM = "This machine will stay awake, but its screen may turn off. Change that in its power settings."


@contextmanager
def kept_awake() -> Iterator[str | None]:
    """Gives what the user should know if it did not wholly work. No fault here ever ends a game."""
    held = ExitStack()
    try:
        yield _hold(held)
    finally:
        with suppress(Exception):
            held.close()


def _hold(held: ExitStack) -> str | None:
    from wakepy import keep

    for mode, shortfall in ((keep.presenting, None), (keep.running, MAY_DIM)):
        with suppress(Exception):
            if held.enter_context(mode(on_fail="pass")).active:
                return shortfall
    return MAY_SLEEP
