"""Feeds a session from a pipe or a recording, and prints its replies."""

import io
import sys
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, cast

from facilitator.cli.output import Printer, warn
from facilitator.language.script import without_numbers
from facilitator.session.reply import Reply
from facilitator.session.session import Session
from facilitator.session.text_file import lines_of

if TYPE_CHECKING:
    from facilitator.hearing.audio.recording import Recording
    from facilitator.hearing.recognition.recogniser import Recogniser


def typed_lines() -> Iterator[str]:
    if sys.stdin:
        # A reader of our own: Python cannot shut down while a thread is blocked in that of sys.stdin.
        # It is of the same kind, since a plain file's would get a Windows console's letters in an old code page.
        kind = type(cast("io.BufferedReader", sys.stdin.buffer).raw)
        raw = cast("type[io.FileIO]", kind)(sys.stdin.fileno(), closefd=False)
        yield from without_numbers(lines_of(io.BufferedReader(raw), "The input", warn))


def hear(session: Session, recording: "Recording", recogniser: "Recogniser") -> Iterator[Reply]:
    from rich.console import Console
    from rich.progress import Progress

    from facilitator.session.listening import listen_to

    shown = sys.stderr.isatty()
    with Progress(
        console=Console(stderr=True), disable=not shown, transient=True, redirect_stdout=sys.stdout.isatty()
    ) as bar:
        task = bar.add_task("Listening", total=recording.duration_s)
        for reply in listen_to(session, recogniser, recording.blocks()):
            bar.update(task, completed=recording.position_s)
            yield reply


def feed(session: Session, replies: Iterable[Reply], as_json: bool, resumed: bool = False) -> None:
    for note in session.store.notes:
        warn(note)
    usage = session.advising.usage
    if usage.leaves_machine:
        warn(f"Advice sends the story's text to {usage.host}.")
    printer = Printer(as_json)
    if not as_json:
        printer((resumed and session.recap()) or Reply("answered"), session.guide, session.store.preferences.wake_word)
    for reply in replies:
        printer(reply, None if as_json else session.guide, session.store.preferences.wake_word)
        if session.evening.ended:
            break
