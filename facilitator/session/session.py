"""One evening: takes each utterance through the language and the rules, stores it, and replies."""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from facilitator.core.game import Command, Refusal, View
from facilitator.core.history import Position
from facilitator.language import script, speech
from facilitator.language.dialogue.meanings import (
    Context,
    Moves,
    Offer,
    Question,
    Remark,
    Request,
    Situation,
    Talk,
    When,
)
from facilitator.language.dialogue.understanding import Understanding, understand
from facilitator.language.wording import Guide
from facilitator.session import moves, requests, scribe
from facilitator.session.advising import Advising, Ticket, told
from facilitator.session.reply import Reply
from facilitator.session.storage.lines_file import NotStored
from facilitator.session.storage.store import Store
from facilitator.session.storage.transcript import Line
from facilitator.session.table_file import Prepared
from facilitator.session.welcome import Welcome
from facilitator.text import clean
from facilitator.utterance import Utterance

if TYPE_CHECKING:
    from facilitator.advice.service import Adviser
    from facilitator.hearing.audio.sound import Audio

MAX_LINE_CHARS = 10_000


class Session:
    """Not safe for threads: one owns it, and others reach it through `Loop`. A `Situation` can be shared."""

    def __init__(self, store: Store, adviser: "Adviser | None" = None, *, mute: bool = False) -> None:
        self.store = store
        self.advising = Advising(store, adviser, mute)
        self.welcome = Welcome(store)
        self.context = Context()
        self.live = False
        """Advice comes when it is ready, rather than being waited for."""
        self.can_peek = False
        self.keeps_audio = False
        self.peeking: str | None = None
        self.reissue_link: Callable[[str], object] | None = None
        """Set while phones are served."""
        self.showing_phones = False
        self.on_break = False
        self.ended = False
        self.last_said = ""
        self.explained: tuple[Utterance, Understanding, Reply] | None = None
        """What "why?" is about."""
        last = next((entry for entry in reversed(store.entries) if isinstance(entry, Line)), None)
        self.line = max(last.id if last else 0, store.records[-1].line if store.records else 0)
        self._opens_sitting = True
        self._base_s = last.end_s if last else 0.0
        self._opened = time.monotonic()
        self.audio_began_s = self._base_s
        """Where on the session's clock the audio's own clock starts."""
        self.now_s = self._base_s
        self.sealed_s = 0.0
        """Talk from before this was erased or off the record, even if it is recognised only now."""
        self._asking: dict[int, Reply] = {}
        self._viewed: tuple[Position, View | None] = (Position(), None)

    @property
    def view(self) -> View | None:
        position = self.store.history.position
        if position is not self._viewed[0]:
            self._viewed = (position, position.view())
        return self._viewed[1]

    @property
    def guide(self) -> Guide:
        if self.on_break:
            return Guide(step="break", who=(), task="On a break.", why="Nothing is stored.", say=("we're back",))
        return self.welcome.guide(self.view) or self.welcome.with_voices(
            speech.guide(self.view, self.store.games), self.view
        )

    def clock_s(self) -> float:
        return max(self._base_s + time.monotonic() - self._opened, self.now_s)

    def situation(self, at_s: float | None = None) -> Situation:
        """For the next utterance."""
        history, seed = self.store.history, self.store.header.seed
        position, previous = history.position, history.previous

        def foresee(commands: Sequence[Command], replaces_last: bool) -> View | None:
            start = previous if replaces_last else position
            move = start.decide(commands, seed)
            return None if isinstance(move, Refusal) else start.after(move).view()

        now = When(self.line + 1, self.now_s if at_s is None else at_s)
        expected = set(self.welcome.expected(self.view))
        expected |= {"take"} if self.advising.on_offer(self.view) else set()
        expected |= {"hide"} if self.peeking or self.showing_phones else set()
        prefer = self.store.preferences
        return Situation(
            self.view,
            self.store.games,
            foresee,
            self.context.at(now),
            now,
            prefer.sounds,
            prefer.wake_word,
            frozenset(expected),
        )

    def say(self, line: str) -> Reply | None:
        """A line of a table script. None for a blank one or a comment."""
        utterance = script.utterance_of(line, self.view, self.store.preferences.wake_word)
        return self.hear(utterance) if utterance else None

    def hear(
        self, utterance: Utterance, audio: "Audio | None" = None, span: tuple[float, float] | None = None
    ) -> Reply:
        utterance = utterance.but(text=clean(utterance.text))
        speaker = None if utterance.doubtful else utterance.speaker
        if len(utterance.text) > MAX_LINE_CHARS:
            said = f"A line has at most {MAX_LINE_CHARS:,} characters. Break it into several."
            return Reply("refused", said, refusal="line_too_long", speaker=speaker, view=self.view)
        start_s, end_s = span or self._span(utterance)
        if utterance.late and end_s <= self.sealed_s:
            return Reply("narration", unkept=True, view=self.view)
        situation = self.situation(start_s)
        self.line, self.now_s, self.context = situation.now.line, max(end_s, self.now_s), situation.context
        was_private, scene, leans_on = self._private, self.view.scene_number if self.view else 0, self._leans_on()
        understood = understand(utterance, situation)
        reply = self._guarded(understood, audio)
        hidden = reply.unkept or (self._private and was_private)
        line = scribe.line_of(self.line, utterance, understood, reply, (start_s, end_s), scene, leans_on)
        if was_private != self._private:
            self.sealed_s = self.now_s
            line, audio = scribe.bare(line, understood), None
        if not hidden:
            reply = self._keep(line, audio if self.keeps_audio else None, reply)
        if not reply.echoes:
            self.explained = None if reply.unkept or was_private != self._private else (utterance, understood, reply)
        self.advising.look_ahead(self.line, self.view, line.story and not hidden, prefetch=self.live)
        heard = "" if hidden else line.words
        return self._finished(replace(reply, speaker=None if hidden else speaker, heard=heard, unkept=hidden))

    def make(self, commands: Sequence[Command]) -> Reply:
        """Moves that were not said: from a phone, or a table file."""
        self.line += 1
        try:
            reply = moves.make(self.store, self.line, commands)
        except NotStored as error:
            reply = _not_stored(error)
        if reply.outcome == "acted":
            self.context = Context()
        return self._finished(reply)

    def prepare(self, prepared: Prepared) -> Reply:
        for name, value in prepared.preferences.items():
            self.store.prefer(self.line + 1, name, value)
        reply = self.make(prepared.commands)
        if view := reply.view:
            self.store.notes += sorted({speech.name_warning(player, view) for player in view.players} - {""})
        return reply

    def x_card(self) -> Reply:
        self.line += 1
        try:
            return self._finished(requests.erase_latest(self))
        except NotStored as error:
            return self._finished(_not_stored(error))

    def advised(self, ticket: Ticket) -> Reply | None:
        try:
            advice = self.advising.collect(ticket, self.view)
        except NotStored as error:
            return replace(_not_stored(error), view=self.view)
        asking = self._asking.pop(ticket.line, Reply("answered")) if ticket.asked else Reply("answered")
        if advice is None:
            return replace(asking, said="", awaits_advice=False, view=self.view) if ticket.asked else None
        self.last_said = told(advice)
        return Reply(
            "answered", self.last_said, advice=advice, speaker=asking.speaker, heard=asking.heard, view=self.view
        )

    def recap(self) -> Reply | None:
        """For a table that comes back to a game."""
        if self.view is None or self.view.phase == "setup":
            return None
        self.advising.ask(self.line, "recap", self.view, None, None)
        return self._finished(Reply("answered", "Welcome back.", awaits_advice=True))

    def hide(self) -> None:
        self.peeking, self.showing_phones = None, False

    def close(self) -> None:
        self.advising.close()
        self.store.close()

    @property
    def _private(self) -> bool:
        return self.store.preferences.off_record or self.on_break

    def _span(self, utterance: Utterance) -> tuple[float, float]:
        if utterance.start_s is None or utterance.end_s is None:
            return (self.clock_s(),) * 2
        return self.audio_began_s + utterance.start_s, self.audio_began_s + utterance.end_s

    def _leans_on(self) -> int | None:
        context, shown = self.context, self.advising.shown
        lines = [
            when.line
            for standing, when in (
                (context.question, context.asked),
                (context.offer, context.offered),
                (context.last, context.moved),
            )
            if standing
        ]
        if shown and self.advising.on_offer(self.view):
            lines.append(shown.line)
        return min(lines, default=None)

    def _guarded(self, understood: Understanding, audio: "Audio | None") -> Reply:
        try:
            if reply := self.welcome.hear(self.line, understood, audio, self.view):
                return reply
            if self.on_break and not (understood.reading.addressed or isinstance(understood.meaning, Request)):
                return Reply("narration")
            return self._act(understood)
        except NotStored as error:
            return _not_stored(error)

    def _act(self, understood: Understanding) -> Reply:
        meaning, now = understood.meaning, When(self.line, self.now_s)
        match meaning:
            case Talk():
                return Reply("narration")
            case Offer():
                self.context = replace(self.context, offer=meaning, offered=now)
                return Reply("narration", offer=meaning.attempt.quoted)
            case Question():
                self.context = replace(self.context, question=meaning, asked=now)
                return Reply("asked", meaning.text)
            case Remark():
                self.context = replace(self.context, question=None)
                return Reply("answered", meaning.text)
            case Request():
                return requests.answer(self, meaning)
            case Moves():
                return self._move(meaning, now)

    def _move(self, meaning: Moves, now: When) -> Reply:
        reply = moves.make(self.store, self.line, meaning.commands, meaning.attempt.replaces_last)
        made = reply.outcome == "acted"
        self.context = Context(last=meaning.attempt, last_made=made, moved=now)
        self.on_break = False
        self.showing_phones &= self.view is None or self.view.phase == "setup"
        if not made:
            return reply
        if sounds := moves.misheard_names(reply):
            known = {sound: sounds.get(name, name) for sound, name in self.store.preferences.sounds.items()} | sounds
            self.store.prefer(self.line, "sounds", {sound: name for sound, name in known.items() if sound != name})
        self.welcome.follow(reply)
        offered = self.advising.on_offer(self.view)
        if offered and any(
            option.command and option.command["type"] == meaning.commands[-1].type for option in offered.options
        ):
            self.advising.shown = None
        if meaning.then:
            more = requests.answer(self, meaning.then)
            reply = replace(reply, said=f"{reply.said} {more.said}".strip(), echoes=more.echoes, unkept=more.unkept)
        return reply

    def _keep(self, line: Line, audio: "Audio | None", reply: Reply) -> Reply:
        try:
            scribe.keep(self.store, line.but(opens_sitting=self._opens_sitting), audio)
        except NotStored as error:
            lost = "The move is stored, but its words are not." if reply.events else "Those words are not stored."
            return replace(reply, said=f"{reply.said} {lost} {error}".strip())
        self._opens_sitting = False
        self.advising.note(line)
        return reply

    def _finished(self, reply: Reply) -> Reply:
        if reply.said:
            self.last_said = reply.said
        while self.advising.tickets and not self.live:
            if answer := self.advised(self.advising.tickets[0]):
                said = answer.said if reply.outcome == "answered" else f"{reply.said} {answer.said}".strip()
                reply = replace(reply, said=said, advice=answer.advice, awaits_advice=False)
        if reply.awaits_advice and self.live:
            self._asking[self.line] = reply
        return replace(reply, view=self.view)


def _not_stored(error: NotStored) -> Reply:
    return Reply("refused", f"That was not done. {error}", refusal="not_stored")
