"""`play` and `resume`: opens the session, and feeds it from a script, a pipe or a recording, or goes live."""

import sys
from contextlib import ExitStack, closing
from pathlib import Path
from typing import TYPE_CHECKING, Any

from facilitator import minilm
from facilitator.advice.service import Adviser
from facilitator.cli import local_model
from facilitator.cli import settings as configuration
from facilitator.cli.feeding import feed, hear, typed_lines
from facilitator.cli.live import Live
from facilitator.cli.output import on_terminal, warn
from facilitator.cli.settings import Settings
from facilitator.errors import FacilitatorError
from facilitator.games import GAMES
from facilitator.language.reading import names
from facilitator.language.script import without_numbers
from facilitator.session.session import Session
from facilitator.session.storage import shelf
from facilitator.session.storage.folder import JOURNAL
from facilitator.session.storage.store import Store
from facilitator.session.table_file import read_table
from facilitator.session.text_file import lines_of, open_text

if TYPE_CHECKING:
    from facilitator.hearing.audio.recording import Recording
    from facilitator.hearing.recognition.recogniser import Recogniser

_INTERRUPTED = 130


def resume(flags: dict[str, Any]) -> None:
    kept = configuration.load(flags).shelf
    folder = shelf.find(flags["session"], kept) if flags["session"] else next(iter(shelf.sessions(kept)), None)
    if folder is None:
        raise FacilitatorError(f"There is no session in {kept} yet. Start one with `facilitator play`.")
    if not (folder / JOURNAL).is_file():
        Store.read(GAMES, folder)
    play({**flags, "session": folder, "table": None, "seed": None}, resumed=True)


def play(flags: dict[str, Any], resumed: bool = False) -> None:
    settings = configuration.load(flags)
    if sum(bool(flags[source]) for source in ("typed", "script", "audio")) > 1:
        raise FacilitatorError("Give only one of --typed, --script and --audio.")
    if settings.wake_word and (fault := names.wake_word_fault(settings.wake_word, None)):
        raise FacilitatorError(fault)
    with ExitStack() as stack:
        # Whatever can be wrong with the input is found before a session is made for it.
        prepared = read_table(GAMES, flags["table"], warn) if flags["table"] else None
        script = stack.enter_context(open_text(flags["script"])) if flags["script"] else None
        recording = _recording(flags["audio"], settings) if flags["audio"] else None
        local_model.fetch(settings)
        if not (script or recording or flags["typed"]):
            settings = local_model.offered(settings, can_ask=on_terminal() and not flags["json"])
        live: Live | None = None
        adviser = Adviser(GAMES, settings.advice, busy=lambda: bool(live and live.loop.busy()))
        stack.callback(adviser.close)
        folder = flags["session"] or shelf.new_folder(settings.shelf)
        if not flags["session"]:
            stack.callback(shelf.delete_if_empty, GAMES, folder)
        session = stack.enter_context(closing(Session(Store.open(GAMES, folder, flags["seed"]), adviser)))
        session.change(keeps_audio=settings.keep_audio)
        fresh = not session.store.records and not session.store.entries
        if settings.wake_word:
            session.store.prefer(session.evening.line, "wake_word", settings.wake_word)
        if prepared and session.view:
            session.store.notes.append("This session has begun, so the table file is not used.")
        elif prepared and (reply := session.prepare(prepared)).refusal:
            raise FacilitatorError(reply.said)
        interactive = flags["typed"] and on_terminal() and not flags["json"]
        goes_live = not (script or recording) and (not flags["typed"] or interactive or flags["phones"])
        if flags["phones"] and not goes_live:
            raise FacilitatorError("--phones needs a live table: leave out --script and --audio.")
        quiet = flags["json"] and not goes_live
        # A microphone's first run fetches the models, so that is told later.
        if (flags["typed"] or not goes_live) and not minilm.load():
            session.store.notes.append(minilm.UNFETCHED)
        try:
            if goes_live:
                live = Live(session, settings, flags["json"])
                stack.enter_context(live.afterwards)
                live.play(adviser, microphone=not flags["typed"], phones=flags["phones"], fresh=fresh, resumed=resumed)
            else:
                lines = without_numbers(lines_of(script, str(flags["script"]), warn)) if script else typed_lines()
                replies = hear(session, *recording) if recording else filter(None, map(session.say, lines))
                feed(session, replies, flags["json"], resumed)
            # Input that merely runs out is no end of an evening.
            if session.evening.ended or (session.view and session.view.over):
                _leave_story(session, folder, live, quiet)
        except KeyboardInterrupt:
            quiet = False
            if script or recording:
                sys.exit(_INTERRUPTED)
            _leave_story(session, folder, live, quiet, hurried=True)
        finally:
            _farewell(session, folder, quiet)


def _recording(path: Path, settings: Settings) -> tuple["Recording", "Recogniser"]:
    from facilitator.hearing.audio.recording import Recording
    from facilitator.hearing.recognition.recogniser import Recogniser

    return Recording(path), Recogniser.load(settings.model, warn)


def _leave_story(session: Session, folder: Path, live: Live | None, quiet: bool, hurried: bool = False) -> None:
    from facilitator.cli import story

    story.leave(session, folder, live.phones if live else None, quiet, hurried)


def _farewell(session: Session, folder: Path, quiet: bool) -> None:
    if fault := session.store.settle():
        warn(f"Not all that you asked to erase or to keep private could be written ({fault.cause}).")
        warn("Free some space, resume, and check the transcript and whether you are off the record.")
    if quiet or not (session.store.history.moves or session.store.entries):
        return
    if session.view and session.view.over:
        warn(f'The game is over. For its full record: facilitator export "{folder}" --to html -o chronicle.html')
    else:
        warn(f'Everything announced is kept. To go on: facilitator resume "{folder}"')
