"""`demo`: a recorded scene through real recognition."""

import contextlib
import threading
from collections.abc import Iterator

from facilitator.cli import settings as configuration
from facilitator.cli.feeding import feed, hear
from facilitator.cli.live import Live
from facilitator.cli.output import on_terminal, warn
from facilitator.games import GAMES
from facilitator.hearing.audio import loudspeaker
from facilitator.hearing.audio.recording import Recording, read_audio
from facilitator.hearing.audio.sound import Audio
from facilitator.hearing.audio.sources import Paced
from facilitator.hearing.recognition.recogniser import Recogniser
from facilitator.hearing.recognition.whisper import models
from facilitator.places import shipped
from facilitator.session.screen import Ears, Screen
from facilitator.session.session import Session
from facilitator.session.storage.store import Store
from facilitator.session.table_file import read_table

_LINGER_S = 6.0


def demo(model: str | None, as_json: bool, plain: bool | None) -> None:
    settings = configuration.load({"model": model, "plain": plain}).model_copy(update={"speak": False})
    folder = shipped("fixtures/demo")
    scene = folder / "scene.ogg"
    models.fetch(settings.model, warn)
    with contextlib.closing(Session(Store.in_memory(GAMES, seed=1))) as session, contextlib.suppress(KeyboardInterrupt):
        session.prepare(read_table(GAMES, folder / "table.toml", warn))
        if on_terminal() and not (as_json or settings.plain):
            _on_console(Live(session, settings, as_json=False), read_audio(scene))
        else:
            feed(session, hear(session, Recording(scene), Recogniser.load(settings.model, warn)), as_json)
    warn("Those voices were synthetic, and nothing was stored. To play: facilitator")


def _on_console(live: Live, audio: Audio) -> None:
    over = threading.Event()

    def aloud() -> None:
        # The demo is just as good with no loudspeaker.
        with contextlib.suppress(Exception):
            loudspeaker.play(audio, over)

    def blocks() -> Iterator[Audio]:
        threading.Thread(target=aloud, daemon=True).start()
        yield audio

    def end_soon(screen: Screen) -> None:
        if screen.ears.state == "ended" and not over.is_set():
            over.set()
            timer = threading.Timer(_LINGER_S, live.loop.end)
            timer.daemon = True
            timer.start()

    live.loop.on_screen.append(end_soon)
    with live.loop:
        live.loop.set_ears(Ears("starting", "a recording"))
        try:
            live.run(Paced(blocks()), "a recording")
        finally:
            over.set()
