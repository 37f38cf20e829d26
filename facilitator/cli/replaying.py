"""`replay`: steps through a session, checks it, or hears its audio again."""

import contextlib
import threading
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from facilitator.cli import keeping
from facilitator.cli import settings as configuration
from facilitator.cli.output import Printer, on_terminal, tell, warn
from facilitator.errors import FacilitatorError
from facilitator.games import GAMES
from facilitator.language import speech
from facilitator.session.replay import Step, check, play_back
from facilitator.session.reply import Reply
from facilitator.session.screen import Ears, Screen
from facilitator.session.storage.store import Store
from facilitator.session.storage.transcript import Line
from facilitator.text import counted

# Typed lines have no time between them, and a long silence is dull to watch.
_SHORTEST_S, _LONGEST_S = 1.5, 15.0


def replay(
    folder: Path,
    checking: bool,
    speed: float | None,
    rehear: bool,
    model: str | None,
    as_json: bool,
    plain: bool | None,
) -> None:
    settings = configuration.load({"model": model, "plain": plain})
    if checking and (rehear or model):
        raise FacilitatorError("Give only one of --check and --rehear.")
    if rehear or model:
        _rehear(keeping.found(folder), settings.model)
        return
    store = keeping.read(folder)
    if checking:
        if difference := check(store):
            raise FacilitatorError(str(difference))
        tell(f"The same today: {counted(len(store.history.moves), 'move')}, {counted(len(list(store.lines)), 'line')}.")
    elif on_terminal() and not (as_json or settings.plain):
        _Playback(store, speed or 1.0).run()
    else:
        printer = Printer(as_json)
        for _, reply in _paced(store, speed, threading.Event()) if speed else play_back(store):
            printer(reply, None, store.preferences.wake_word)


def _paced(store: Store, speed: float, stop: threading.Event) -> Iterator[tuple[Step, Reply]]:
    last_s = None
    for step, reply in play_back(store):
        now_s = step.line.end_s if step.line else last_s or 0.0
        if last_s is not None and stop.wait(min(max(now_s - last_s, _SHORTEST_S), _LONGEST_S) / speed):
            return
        last_s = now_s
        yield step, reply


class _Playback:
    """Stands in for a session's loop, behind the console."""

    loudness = 0.0

    def __init__(self, store: Store, speed: float) -> None:
        self._store, self._speed = store, speed
        self._stop = threading.Event()
        self.on_screen: list[Callable[[Screen], None]] = []
        ears = Ears("typing", f"Replay at {speed:g}×. Ctrl-C ends it.")
        self.screen = Screen(None, speech.guide(None, GAMES), True, store.preferences.wake_word, ears=ears)

    def run(self) -> None:
        from facilitator.display.console.app import run_console

        threading.Thread(target=self._step_through, daemon=True).start()
        try:
            run_console(self, GAMES, read_only=True)
        finally:
            self._stop.set()

    def _step_through(self) -> None:
        lines: deque[Line] = deque(maxlen=60)
        for step, reply in _paced(self._store, self._speed, self._stop):
            lines.extend([step.line] if step.line else [])
            view, last = reply.view, reply if reply.said else self.screen.last
            title = GAMES[view.game].dialect.wording.title if view else ""
            self._show(
                replace(
                    self.screen, view=view, guide=speech.guide(view, GAMES), title=title, last=last, lines=tuple(lines)
                )
            )
        self._show(replace(self.screen, ears=Ears("ended", "The replay is over. Ctrl-C ends it.")))

    def _show(self, screen: Screen) -> None:
        self.screen = screen
        for watcher in list(self.on_screen):
            with contextlib.suppress(RuntimeError):
                watcher(screen)

    def type(self, line: str) -> None:
        """A replay takes no input."""

    def hide(self) -> None:
        """A replay shows no secret."""

    def end(self) -> None:
        self._stop.set()


def _rehear(folder: Path, model: str) -> None:
    from rich.console import Console
    from rich.progress import track

    from facilitator.hearing.recognition.recogniser import Recogniser
    from facilitator.session.rehearing import rehear

    if not any(line.audio for line in Store.read(GAMES, folder).lines):
        raise FacilitatorError(f"{folder} has no audio to hear again. Audio is kept only with `play --keep-audio`.")
    recogniser = Recogniser.load(model, warn)
    with contextlib.closing(Store.open(GAMES, folder)) as store:
        changed = rehear(store, recogniser, lambda steps: track(steps, "Listening", console=Console(stderr=True)), warn)
    tell(f"{counted(changed, 'line')} of the transcript changed, and no move.")
