"""Works out the screen from the evening, and from what is only shown: the ears, notes, and speech not yet final."""

import math
import time
from collections import Counter
from dataclasses import replace
from itertools import islice

from facilitator.advice.shapes import Advice
from facilitator.hearing import events
from facilitator.hearing.audio.sources import Gap, Recovered, Trouble
from facilitator.language.dialogue.meanings import Moves, When
from facilitator.session import doubts, keeping
from facilitator.session.expectation import Taken
from facilitator.session.reply import Reply
from facilitator.session.screen import Ears, Peek, Screen
from facilitator.session.session import Session
from facilitator.session.storage.transcript import Line

LOOK_AWAY_S, PEEK_S = 3, 8
NOTE_LASTS_S = 30.0
_LINES_SHOWN = 60
_TIMES_EXPLAINED = 2
_DROPPED = (
    f"Recognition is {events.MAX_BACKLOG_S / 60:g} minutes behind, so new speech is being lost until it catches up. "
    "Pause, or type; and type any move, “X card” or “off the record” that you have just said."
)


class Presenter:
    """For the loop's thread."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._ears = Ears()
        self._pending: Taken | None = None
        self._last: Reply | None = None
        self._doubt: Advice | None = None
        self._notes = dict.fromkeys(session.store.notes, time.monotonic())
        self._peek: tuple[str, float] | None = None
        self._step = ""
        self._steps_done: Counter[str] = Counter()

    def note(self, text: str) -> None:
        self._notes[text] = time.monotonic()

    def set_ears(self, ears: Ears) -> None:
        self._ears = ears

    def doubt(self, advice: Advice) -> None:
        self._doubt = advice

    def follow(self, event: "events.Event[Taken]") -> None:
        match event:
            case events.Pending():
                self._pending = event.reading
            case events.Resumed() | events.Heard():
                self._pending = None
            case Trouble(message):
                self._ears = Ears("trouble", message)
            case Recovered():
                self._ears = Ears("listening")
            case events.Behind(seconds):
                self._ears = replace(self._ears, behind_s=seconds)
            case Gap(message):
                self.note(message)
            case events.Dropped():
                self.note(_DROPPED)
            case events.Listening(on) if self._ears.state in ("listening", "speaking"):
                self._ears = replace(self._ears, state="listening" if on else "speaking")
            case events.Ended() if self._ears.state != "trouble":
                self._ears = Ears("ended")

    def draw(self, reply: Reply | None = None) -> Screen:
        """After the job that gave this reply."""
        if reply and reply.erases:
            self._last = self._doubt = None
        if reply and reply.said and not reply.private:
            self._last, self._doubt = reply, None
        peek, session = self._peeked(), self._session
        evening, view, guide = session.evening, session.view, session.guide
        if guide.step != self._step:
            self._steps_done[self._step] += 1
            self._step = guide.step
        now = When(evening.line + 1, max(session.clock_s(), evening.now_s))
        context, doubt = evening.context.at(now), doubts.standing(evening.doubt, now)
        recent = (entry for entry in reversed(session.store.entries) if isinstance(entry, Line))
        self._notes = {text: at for text, at in self._notes.items() if time.monotonic() - at < NOTE_LASTS_S}
        pending, pending_move = self._not_yet_final()
        return Screen(
            view=view,
            guide=guide,
            familiar=self._steps_done[guide.step] >= _TIMES_EXPLAINED,
            wake_word=evening.preferences.wake_word,
            title=evening.games[view.game].dialect.wording.title if view else "",
            last=self._last,
            lines=tuple(islice(recent, _LINES_SHOWN))[::-1],
            pending=pending,
            pending_move=pending_move,
            question=doubt.question if doubt else context.question.text if context.question else "",
            offer=context.offer.attempt.quoted if context.offer else "",
            advice=evening.on_offer,
            doubt=self._doubt,
            thinking=any(ticket.asked for ticket in session.advising.tickets),
            usage=session.advising.usage,
            off_record=evening.privacy.now("off_record"),
            on_break=evening.privacy.now("on_break"),
            keeps_audio=evening.keeps_audio,
            ears=self._ears,
            peek=peek,
            notes=tuple(self._notes),
            show_phones=evening.showing_phones,
            story_folder=str(session.store.folder or "") if view and view.over else "",
            ended=evening.ended,
        )

    def _not_yet_final(self) -> tuple[str, bool]:
        """The words, and whether they are a move."""
        taken, evening = self._pending, self._session.evening
        if taken is None:
            return "", False
        meaning, shown = taken.understood.meaning, keeping.may_show(evening, taken)
        if isinstance(meaning, Moves) and (shown or not any(i.free_text for i in meaning.attempt.reading.intents)):
            return meaning.attempt.quoted, True
        return taken.utterance.text if shown or evening.welcome.step == "microphone" else "", False

    def _peeked(self) -> Peek | None:
        evening, now = self._session.evening, time.monotonic()
        if evening.peeking and not (self._peek and self._peek[0] == evening.peeking):
            self._peek = (evening.peeking, now)
        if not (evening.peeking and self._peek and evening.view) or now - self._peek[1] >= LOOK_AWAY_S + PEEK_S:
            if evening.peeking:
                self._session.change(peeking=None)
            self._peek = None
            return None
        player, since = self._peek
        if now - since < LOOK_AWAY_S:
            return Peek(player, (), math.ceil(LOOK_AWAY_S - (now - since)))
        lines = evening.games[evening.view.game].dialect.wording.secrets(evening.game.position.view(player))
        return Peek(player, lines, math.ceil(LOOK_AWAY_S + PEEK_S - (now - since)))
