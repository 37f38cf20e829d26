"""Writing to the terminal or a pipe, outside the live console."""

import io
import json
import sys
from typing import TYPE_CHECKING

from facilitator.text import clean

if TYPE_CHECKING:
    from facilitator.language.wording import Guide
    from facilitator.session.reply import Reply


def use_utf8() -> None:
    # A Windows pipe would otherwise fail on the first curly quote.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")


def tell(text: str) -> None:
    print(clean(text), flush=True)


def warn(text: str) -> None:
    print(clean(text), file=sys.stderr, flush=True)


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
                print(json.dumps(reply.record, ensure_ascii=False), flush=True)
            return
        from facilitator.display.plain import lines

        told, self._told = self._told, guide and (guide.task, guide.say)
        for line in lines(reply, guide if self._told != told else None, wake_word):
            print(line, flush=True)
