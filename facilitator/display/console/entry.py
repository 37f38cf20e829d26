"""The line on which to type."""

from collections.abc import Callable

from textual import events
from textual.widgets import Input

from facilitator.text import clean

_PROMPT = "Or type here. “/” stands for the wake word: /what can I say?"


class InputLine(Input):
    def __init__(self, send: Callable[[str], None]) -> None:
        super().__init__(placeholder=_PROMPT, select_on_focus=False, compact=True)
        # A blinking cursor would wake the process twice a second.
        self.cursor_blink = False
        self._send = send

    def on_key(self, key: events.Key) -> None:
        """Input's own binding for Enter runs late, by when quick keys have joined the line before it."""
        if key.key == "enter":
            key.stop()
            key.prevent_default()
            self._submit()

    def on_paste(self, paste: events.Paste) -> None:
        """Input's own keeps only the first line, and lets control characters through."""
        paste.stop()
        paste.prevent_default()
        for line in paste.text.splitlines(keepends=True):
            words = clean(line)
            self.insert_text_at_cursor(f" {words}" if line.startswith(" ") else words)
            if line.endswith(("\n", "\r")):
                self._submit()

    def _submit(self) -> None:
        typed, self.value = self.value, ""
        if typed.strip():
            self._send(typed)
