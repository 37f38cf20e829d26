"""Writing to the terminal or a pipe, outside the live console."""

import io
import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

from facilitator.errors import FacilitatorError
from facilitator.text import clean

if TYPE_CHECKING:
    from facilitator.language.wording import Guide
    from facilitator.session.reply import Reply


def use_utf8() -> None:
    # A Windows pipe would otherwise fail on the first curly quote.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")


@contextmanager
def writing() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        _give_up(sys.stdout)
        # A reader that has had enough, such as `head`, needs no message.
        if isinstance(error, BrokenPipeError):
            raise
        raise FacilitatorError(f"Could not write the output: {error.strerror}. Send it somewhere else.") from error


def write(text: str) -> None:
    with writing():
        print(text, end="", flush=True)


def tell(text: str) -> None:
    write(f"{clean(text)}\n")


def tell_json(value: object) -> None:
    write(f"{json.dumps(value, ensure_ascii=False)}\n")


def warn(text: str) -> None:
    try:
        print(clean(text), file=sys.stderr, flush=True)
    except OSError:
        _give_up(sys.stderr)


def _give_up(stream: TextIO) -> None:
    # What is left in its buffer would fail again as Python ends.
    with Path(os.devnull).open("wb") as nowhere:
        os.dup2(nowhere.fileno(), stream.fileno())


def on_terminal() -> bool:
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))


class Printer:
    """Replies as JSON records, or as plain lines with the guide whenever that changes."""

    def __init__(self, as_json: bool) -> None:
        self._as_json = as_json
        self._told: object = None

    def __call__(self, reply: "Reply", guide: "Guide | None", wake_word: str) -> None:
        if self._as_json:
            if not reply.awaits_advice:
                tell_json(reply.record)
            return
        from facilitator.display.plain import lines

        told, self._told = self._told, guide and (guide.task, guide.say)
        for line in lines(reply, guide if self._told != told else None, wake_word):
            write(f"{line}\n")
