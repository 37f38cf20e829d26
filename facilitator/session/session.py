"""Holds the evening, takes it through each step, and does what the steps ask: on disk, with voices, and for advice."""

import logging
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from facilitator.core.game import Command, View
from facilitator.errors import FacilitatorError
from facilitator.language import script, speech
from facilitator.language.dialogue.meanings import Context
from facilitator.language.wording import Guide
from facilitator.session import effects, guidance, scribe, second_opinion, speakers, step, welcome
from facilitator.session.advising import Advising, Ticket, told
from facilitator.session.effects import Effect, Result
from facilitator.session.erasing import erase
from facilitator.session.evening import Evening, Standing
from facilitator.session.expectation import Expectation, Taken
from facilitator.session.opening import evening_of
from facilitator.session.privacy import Span
from facilitator.session.reply import Reply
from facilitator.session.storage import folder as files
from facilitator.session.storage.lines_file import NotStored
from facilitator.session.storage.store import Store
from facilitator.session.storage.transcript import Advised
from facilitator.session.table_file import Prepared
from facilitator.text import joined
from facilitator.utterance import Utterance

if TYPE_CHECKING:
    from facilitator.advice.service import Adviser
    from facilitator.hearing.audio.sound import Audio
    from facilitator.hearing.speakers.voices import Voices

# No two typed lines have the same time, so each lies on one side of any request for care.
_TICK_S = 0.001
_log = logging.getLogger(__name__)


class Session:
    """Not safe for threads: one owns it, and others reach it through `Loop`. Its `evening` can be shared."""

    def __init__(self, store: Store, adviser: "Adviser | None" = None, *, mute: bool = False) -> None:
        self.store = store
        self.advising = Advising(store, adviser, mute)
        self._evening = evening_of(store)
        self._records = len(store.records)
        self._zero_s = self._evening.now_s - time.monotonic()
        self._recording_s = self._evening.now_s
        self._voices: Voices | None = None
        self._latest: speakers.Latest | None = None
        self._reissue: Callable[[str], object] | None = None
        self._opens_sitting = True
        self._asking: dict[int, Reply] = {}

    @property
    def evening(self) -> Evening:
        # The journal has the last word on the game: an undo reaches further back than an evening does.
        store = self.store
        if self._records != len(store.records) or store.history.position is not self._evening.game.position:
            self._evening, self._records = self._as_stored(self._evening), len(self.store.records)
        return self._evening

    @property
    def view(self) -> View | None:
        return self.evening.view

    @property
    def guide(self) -> Guide:
        return guidance.guide(self.evening)

    def change(self, **fields: Any) -> None:
        """For what no utterance does, such as finding that there is a console."""
        self._evening = self.evening.but(**fields)

    def use_voices(self) -> "Voices | None":
        """The prints in the session's folder, which also takes any that are learnt."""
        if self.store.folder and self._voices is None:
            from facilitator.hearing.speakers.voices import Voices

            self._voices = Voices(self.store.folder / files.VOICES)
            self._evening = self._with_voices(self.evening)
        return self._voices

    def use_phones(self, reissue: Callable[[str], object]) -> None:
        self._reissue = reissue
        self.change(has_phones=True, showing_phones=bool(self.view and self.view.players))

    def clock_s(self, monotonic: float | None = None) -> float:
        """The session's clock, now or at a reading of `time.monotonic`. Any thread may ask."""
        return self._zero_s + (time.monotonic() if monotonic is None else monotonic)

    def begin_recording(self) -> None:
        self._recording_s = self.evening.now_s

    def expectation(self, live: bool = False) -> Expectation:
        """For hearing, whose clock is `time.monotonic` at a live table, and otherwise the recording's own."""
        return Expectation(self.evening, self._zero_s if live else self._recording_s)

    def say(self, line: str, at_s: float | None = None) -> Reply | None:
        """A line of a table script. None for a blank one or a comment."""
        utterance = script.utterance_of(line, self.view, self.evening.preferences.wake_word)
        return self.hear(utterance, span=(self._moment(at_s),) * 2) if utterance else None

    def hear(
        self, utterance: Utterance, audio: "Audio | None" = None, span: tuple[float, float] | None = None
    ) -> Reply:
        if span is None and utterance.start_s is not None and utterance.end_s is not None:
            return self.take(self.expectation().read(utterance), audio)
        return self.take(Taken.of(utterance, Span(*(span or (self._moment(),) * 2)), self.evening), audio)

    def take(self, taken: Taken, audio: "Audio | None" = None) -> Reply:
        """An utterance that has been read already."""
        with_sound = audio is not None and self._voices is not None
        before, self._latest = self._latest, None
        reply = self._do(step.step(self.evening, taken.for_now(self.evening), with_sound), audio)
        if before:
            before.teach(self.store, self._voices)
        return reply

    def make(self, commands: Sequence[Command], quietly: bool = False) -> Reply:
        """From a phone. `quietly` keeps a refusal, or a secret move that has no announcement, from the table."""
        return self._do(step.make(self.evening, commands, self._moment()), quietly=quietly)

    def prepare(self, prepared: Prepared) -> Reply:
        for name, value in prepared.preferences.items():
            self.store.prefer(self.evening.line + 1, name, value)
        reply = self._do(step.make(self.evening, prepared.commands, self._moment(), prepared=True))
        if view := reply.view:
            self.store.notes += sorted({speech.name_warning(player, view) for player in view.players} - {""})
        return reply

    def x_card(self, at_s: float | None = None) -> Reply:
        return self._do(step.tap(self.evening, self._moment(at_s)))

    def wait_for(self, unheard_s: tuple[float, ...]) -> Reply | None:
        result = step.wait_for(self.evening, unheard_s)
        reply = self._do(replace(result, reply=replace(result.reply, outcome="answered")))
        return replace(reply, private=not reply.said) if reply.erases else None

    def lose(self, start_s: float) -> None:
        self._do(step.lose(self.evening, start_s))

    def welcome(self) -> None:
        self._do(welcome.start(self.evening))

    def recap(self) -> Reply | None:
        """For a table that comes back to a game."""
        if self.view is None or self.view.phase == "setup":
            return None
        reply = Reply("answered", "Welcome back.", awaits_advice=True)
        return self._do(Result(self.evening.but(asked_for=("recap", None, None)), reply, (effects.Ask("recap"),)))

    def advised(self, ticket: Ticket) -> Reply | None:
        if ticket.reword:
            return self._second_opinion(ticket.reword, self.advising.reworded(ticket))
        asking = self._asking.pop(ticket.line, Reply("answered")) if ticket.asked else Reply("answered")
        try:
            advice = self.advising.collect(ticket, self.evening)
        except NotStored as error:
            return replace(_not_stored(error), view=self.view)
        if advice is None:
            return replace(asking, said="", awaits_advice=False, view=self.view) if ticket.asked else None
        shown = Advised(line=ticket.line, advice=advice) if advice.options else self.evening.shown
        self.change(last_said=told(advice), shown=shown)
        return Reply(
            "answered", told(advice), advice=advice, speaker=asking.speaker, heard=asking.heard, view=self.view
        )

    def close(self) -> None:
        if self.evening.cards:
            self.wait_for(())
        self.advising.close()
        self.store.close()

    def _second_opinion(self, asked: effects.Reword, sentence: str | None) -> Reply | None:
        result = second_opinion.given(self.evening, asked, sentence, self._moment()) if sentence else None
        return self._do(result) if result else None

    def _moment(self, at_s: float | None = None) -> float:
        """For what takes no time. A recording runs ahead of the clock."""
        return round(max(self.clock_s() if at_s is None else at_s, self.evening.now_s + _TICK_S), 3)

    def _do(self, result: Result, audio: "Audio | None" = None, quietly: bool = False) -> Reply:
        """Stores first. The reply is handed back, to be announced, only after that."""
        if self.store.owes:
            self.store.settle()
        try:
            for effect in result.in_order():
                result = self._perform(effect, result, audio)
        finally:
            self._evening = self._as_stored(result.evening)
        reply = result.reply
        if self.store.owes and any(isinstance(each, effects.Erase | effects.Prefer) for each in result.effects):
            reply = replace(reply, said=joined(reply.said, _owed(self.store.settle())))
        if quietly and (reply.refusal or not reply.said):
            reply = replace(reply, private=True)
        if reply.said and not reply.private:
            self.change(last_said=reply.said)
        return replace(self._with_advice(reply), view=self.view)

    def _perform(self, effect: Effect, result: Result, audio: "Audio | None") -> Result:
        evening = result.evening
        match effect:
            case effects.Write(record):
                try:
                    self.store.record(record)
                except NotStored as error:
                    unmoved = self._as_stored(evening).but(context=Context(), explained=None)
                    was = result.reply
                    refused = replace(_not_stored(error), speaker=was.speaker, heard=was.heard, erases=was.erases)
                    return replace(result, evening=unmoved, reply=refused)
            case effects.Prefer(name, value):
                self.store.prefer(evening.line, name, value)
            case effects.Keep():
                return self._keep(effect, result, audio)
            case effects.Erase():
                return erase(self.store, effect, result)
            case effects.DropAdvice():
                self.advising.forget()
                self._asking = {line: Reply("answered") for line in self._asking}
            case effects.Ask():
                self.advising.ask(effect, self._as_stored(evening))
            case effects.Reword():
                self.advising.reword(effect, evening)
            case effects.LookAhead(narrated):
                self.advising.look_ahead(self._as_stored(evening), narrated)
            case effects.Attribute(player):
                return speakers.attributed(self.store, player, result)
            case effects.Reissue(player) if self._reissue:
                self._reissue(player)
            case effects.Enrol() | effects.RenameVoice() | effects.ForgetVoices():
                try:
                    result = self._change_voices(effect, result, audio)
                except FacilitatorError as error:
                    result = replace(result, reply=replace(result.reply, outcome="refused", said=str(error)))
                return replace(result, evening=self._with_voices(result.evening))
        return result

    def _keep(self, effect: effects.Keep, result: Result, audio: "Audio | None") -> Result:
        reply, folder = result.reply, self.store.folder
        path = files.new_audio(folder, effect.line.id) if folder and effect.with_audio and audio is not None else None
        line = scribe.answered(effect.line, reply).but(opens_sitting=self._opens_sitting, audio=path and path.name)
        try:
            self.store.keep(line)
        except NotStored as error:
            lost = "The move is stored, but its words are not." if reply.events else "Those words are not stored."
            return replace(result, reply=replace(reply, said=joined(reply.said, lost, error)))
        self._opens_sitting, self._latest = False, speakers.Latest(line, audio)
        self.advising.note(line)
        # After its line, so that no kill can leave audio that an erasure would not find.
        if path and audio is not None:
            from facilitator.hearing.audio.recording import keep_flac

            try:
                keep_flac(audio, path)
            # The words matter more than their sound.
            except Exception:
                _log.exception("the audio of line %d was not kept", line.id)
        return result

    def _change_voices(
        self, effect: effects.Enrol | effects.RenameVoice | effects.ForgetVoices, result: Result, audio: "Audio | None"
    ) -> Result:
        voices, folder = self._voices, self.store.folder
        match effect:
            case effects.Enrol(player, goes_on) if voices and audio is not None:
                return result.then(welcome.enrolled(result.evening, voices.enrol(player, audio, goes_on)))
            case effects.RenameVoice(was, player) if voices:
                voices.rename(was, player)
            case effects.ForgetVoices(players) if voices and players:
                for player in players:
                    voices.forget(player)
            case effects.ForgetVoices(None) if folder:
                if voices:
                    voices.clear()
                # They may be from an earlier sitting, with no microphone in this one.
                files.remove([files.voice_prints(folder), *files.drafts_in(folder / files.VOICES)])
                files.remove_if_empty(folder / files.VOICES)
        return result

    def _with_voices(self, evening: Evening) -> Evening:
        return evening.but(welcome=replace(evening.welcome, voices=self._voices.names if self._voices else None))

    def _as_stored(self, evening: Evening) -> Evening:
        was, now = evening.game, Standing.of(self.store.history, self.store.header.seed)
        # The old one is kept where it can be, since it has worked out its view.
        same = now.position is was.position and now.undone is was.undone
        return evening.but(game=was if same else now, preferences=self.store.preferences)

    def _with_advice(self, reply: Reply) -> Reply:
        """At a live table it comes later, in a reply of its own."""
        if self.advising.live and reply.awaits_advice:
            self._asking[self.evening.line] = reply
        while self.advising.tickets and not self.advising.live:
            if answer := self.advised(self.advising.tickets[0]):
                in_its_place = reply.awaits_advice or answer.outcome == "asked"
                said = answer.said if in_its_place else joined(reply.said, answer.said)
                reply = replace(reply, said=said, advice=answer.advice, awaits_advice=False)
        return reply


def _not_stored(error: NotStored) -> Reply:
    return Reply("refused", f"That was not done. {error}", refusal="not_stored")


def _owed(error: NotStored | None) -> str:
    if error is None:
        return ""
    return f"That holds, but the disk would not take it ({error.cause}). Free some space, and I will write it then."
