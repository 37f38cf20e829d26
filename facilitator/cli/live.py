"""A live table: ears, keyboard, tones, phones and the console around the session's loop."""

import threading
from contextlib import ExitStack
from functools import partial
from typing import TYPE_CHECKING

from facilitator import minilm
from facilitator.advice.service import Adviser
from facilitator.cli.awake import kept_awake
from facilitator.cli.feeding import typed_lines
from facilitator.cli.output import Printer, on_terminal, warn
from facilitator.cli.settings import Settings
from facilitator.errors import FacilitatorError
from facilitator.games import GAMES
from facilitator.language.glossing.glosser import reader_for
from facilitator.session.expectation import Taken
from facilitator.session.loop import Loop
from facilitator.session.reply import Reply
from facilitator.session.screen import Ears, Screen
from facilitator.session.session import Session

if TYPE_CHECKING:
    from facilitator.display.phones.server import Phones
    from facilitator.display.playback.tones import Tone
    from facilitator.hearing.audio.sources import Source

_WORTH_TELLING_S = 5.0
_TONES: dict[str, "Tone"] = {"acted": "taken", "refused": "refused", "asked": "asking"}


class Live:
    def __init__(self, session: Session, settings: Settings, as_json: bool) -> None:
        self.session = session
        self.settings = settings
        self.as_json = as_json
        self.on_console = on_terminal() and not (as_json or settings.plain)
        session.change(can_peek=self.on_console)
        self.loop = Loop(session)
        self.phones: Phones | None = None
        self.afterwards = ExitStack()
        """For the caller to close. The phones outlast the loop, so that they can be given the story."""
        self._stack = ExitStack()
        self._starting: threading.Thread | None = None
        self._unprinted: Exception | None = None

    def play(self, adviser: Adviser, microphone: bool, phones: bool, fresh: bool, resumed: bool) -> None:
        source, ears = self._microphone(adviser) if microphone else (None, Ears())
        if source and fresh and not self.as_json:
            self.session.welcome()
        with self.loop, self._stack:
            self.loop.set_ears(ears)
            # A table that only types keeps the machine awake by doing so.
            if self.settings.stay_awake and (source or phones):
                self._stay_awake()
            if phones:
                self._serve_phones()
            if not self.on_console:
                self._print_replies()
            if resumed and not self.as_json:
                self.loop.call(self.session.recap)
            self.run(source, ears.note)
        if self._unprinted:
            raise self._unprinted

    def run(self, source: "Source | None", name: str) -> None:
        """Until the evening ends. The loop must be running."""
        if source:
            # The console is up, and typing works, while the model loads.
            self._starting = threading.Thread(target=self._listen, args=(source, name), name="starting", daemon=True)
            self._starting.start()
        try:
            if self.on_console:
                from facilitator.display.console.app import run_console

                run_console(self.loop, GAMES, extra=self.phones.panel if self.phones else None)
            else:
                self._wait(ends_with_input=source is None)
        finally:
            if self._starting:
                self._starting.join()
            self._stack.close()

    def _microphone(self, adviser: Adviser) -> tuple["Source | None", Ears]:
        from facilitator.hearing.audio.microphone import Microphone
        from facilitator.hearing.recognition.whisper import choice

        try:
            microphone = Microphone(self.settings.device)
        except FacilitatorError as error:
            return None, Ears("typing", f"{error} Typing works.")
        if not choice.is_fetched(self.settings.model):
            choice.fetch(self.settings.model, warn)
            try:
                adviser.fetch()
            except FacilitatorError as error:
                warn(str(error))
        return microphone, Ears("starting", microphone.name)

    def _listen(self, source: "Source", name: str) -> None:
        from facilitator.display.playback.answering import Answerer
        from facilitator.hearing.events import Behind, Event, Heard
        from facilitator.hearing.listener import Listener
        from facilitator.hearing.live import LiveListener
        from facilitator.hearing.recognition.recogniser import Recogniser
        from facilitator.session.rehearing import Reviser

        loop = self.loop
        try:
            recogniser = Recogniser.load(self.settings.model, loop.note, wait=False)
        except Exception as error:
            loop.set_ears(Ears("trouble", f"Speech recognition did not start. {error} Typing works."))
            return
        # It is loaded now, so that the first line does not wait for it.
        if not reader_for(GAMES, loop.screen.view):
            loop.note(minilm.UNFETCHED)
        listener, reviser = Listener(recogniser, loop.expectation), Reviser(self.session, recogniser, loop.call)

        def hear(event: Event[Taken]) -> None:
            loop.hear(event)
            if isinstance(event, Heard):
                loop.call(partial(reviser.follow, event)).result()
            elif isinstance(event, Behind) and event.seconds > _WORTH_TELLING_S:
                recogniser.step_down()

        live = LiveListener(listener, source, hear)
        answerer = Answerer(live, self.settings.tones, self.settings.speak, loop.note)

        def answer(reply: Reply) -> None:
            if reply.said or reply.erases:
                answerer.hush()
            if reply.said:
                if tone := _TONES.get(reply.outcome):
                    answerer.tone(tone)
                if not reply.awaits_advice:
                    answerer.say(reply.said)

        def connect() -> None:
            try:
                listener.voices = self.session.use_voices()
            except FacilitatorError as error:
                loop.note(f"{error} Until then no voice is known.")
            listener.expect(loop.expectation)
            loop.on_expectation.append(listener.expect)
            loop.on_reply.append(answer)

        def finish() -> None:
            if (waiting_s := live.backlog_s + reviser.waiting_s) > _WORTH_TELLING_S:
                warn(f"{waiting_s:.0f} s of speech is still to be written down. Ctrl-C gives it up.")
            live.stop()
            reviser.close()

        loop.call(connect).result()
        loop.set_ears(Ears("listening", name))
        live.start()
        self._stack.callback(finish)
        self._stack.callback(answerer.close)

    def _stay_awake(self) -> None:
        if shortfall := self._stack.enter_context(kept_awake()):
            self.loop.note(shortfall)

    def _serve_phones(self) -> None:
        from facilitator.display.phones.server import Phones

        self.phones = self.afterwards.enter_context(Phones(self.loop, GAMES, self.settings.host, self.settings.port))
        self.loop.call(partial(self.session.use_phones, self.phones.reissue)).result()
        self.loop.note("Phones are on. Once seated, say “show the phone codes”.")

    def _print_replies(self) -> None:
        printer, loop = Printer(self.as_json), self.loop
        told: set[str] = set()
        showing = False

        def tell_news(screen: Screen) -> None:
            nonlocal showing
            links = self.phones.links() if self.phones else {}
            ears = f"Listening on {screen.ears.note or 'the microphone'}." if screen.ears.state == "listening" else ""
            ears = screen.ears.note if screen.ears.state in ("typing", "trouble") else ears
            host = f"Advice sends the story's text to {screen.usage.host}." if screen.usage.leaves_machine else ""
            doubt = f"A doubt: {screen.doubt.note} {screen.doubt.remedy}" if screen.doubt else ""
            news = [ears, host, doubt, *screen.notes, *(f"{player}'s phone: {url}" for player, url in links.items())]
            if screen.show_phones and not showing:
                told.difference_update(news[len(news) - len(links) :])
                news += [] if links else ["Every seat has its phone."]
            showing = screen.show_phones
            for each in news:
                if each and each not in told:
                    warn(each)
            if screen.show_phones:
                # They are printed once for each asking.
                loop.hide()
            if screen.ears.state != "speaking":
                told.clear()
            told.update(news)

        def print_reply(reply: Reply) -> None:
            try:
                printer(reply, loop.screen.guide, loop.screen.wake_word)
            except (BrokenPipeError, FacilitatorError) as error:
                # The microphone must not stay open when nothing shows that it is.
                self._unprinted = error
                loop.end()

        loop.on_reply.append(print_reply)
        loop.on_screen.append(tell_news)
        loop.call(lambda: tell_news(loop.screen))
        if not self.as_json:
            loop.call(lambda: Reply("answered"))

    def _wait(self, ends_with_input: bool) -> None:
        ended = threading.Event()

        def read() -> None:
            try:
                for line in typed_lines():
                    self.loop.type(line).result()
            except (FacilitatorError, OSError, ValueError) as error:
                warn(f"Typing has stopped: {error}")
            while ends_with_input and self.loop.screen.thinking and not ended.wait(0.05):
                pass
            if ends_with_input:
                ended.set()

        self.loop.on_screen.append(lambda screen: ended.set() if screen.ended else None)
        threading.Thread(target=read, name="typing", daemon=True).start()
        # On Windows, Ctrl-C cannot break a wait that has no end.
        while not ended.wait(0.5):
            pass
