"""The session's dealings with the adviser: what it is told, and what it has on offer."""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from facilitator.advice import shapes
from facilitator.advice.shapes import Advice, Remembered, Usage
from facilitator.core.table import PlayerRenamed, Seated
from facilitator.errors import FacilitatorError
from facilitator.session.effects import Ask, Reword
from facilitator.session.evening import Evening
from facilitator.session.storage.store import Store
from facilitator.session.storage.transcript import Advised, Line

if TYPE_CHECKING:
    from facilitator.advice.service import Adviser

_SET_UP_MOVES = 200
_VERDICTS = {True: "That fits.", False: "A doubt:", None: "Unsure."}


@dataclass(frozen=True)
class Ticket:
    """Advice that is on its way."""

    line: int
    answer: "Future[Any]"
    """Of advice, or of a sentence for `reword`; or of None."""
    asked: bool
    """False for a quiet check."""
    erasures: int
    reword: Reword | None = None


class Advising:
    def __init__(self, store: Store, adviser: "Adviser | None", mute: bool = False) -> None:
        """With no adviser the built-in one answers; a mute one never does."""
        self._store = store
        self._adviser = adviser
        self._built_in: Adviser | None = None
        self._mute = mute
        self._erasures = 0
        self._deliver: Callable[[Ticket], object] | None = None
        self.tickets: list[Ticket] = []
        self.unanswered: int | None = None
        """The last line that asked a mute adviser."""
        self._recall()

    def deliver_to(self, deliver: Callable[[Ticket], object]) -> None:
        """From now on advice is not waited for. `deliver` is called, on the adviser's thread, when it is ready."""
        self._deliver = deliver

    @property
    def live(self) -> bool:
        return self._deliver is not None

    def _recall(self) -> None:
        self._narration: list[shapes.Narrated] = []
        self._announcements: list[str] = []
        self._offered: list[str] = []
        for entry in self._store.entries:
            if isinstance(entry, Line):
                self.note(entry)
            else:
                self._offered += [option.text for option in entry.advice.options]

    def note(self, line: Line) -> None:
        if line.is_talk:
            said = shapes.Narrated(id=line.id, speaker=line.speaker, text=line.words, scene_number=line.scene_number)
            self._narration.append(said.but(aside=not line.story))
        if line.outcome == "acted":
            self._announcements.append(line.said)

    @property
    def usage(self) -> Usage:
        return self._adviser.usage if self._adviser else Usage()

    def _memory(self, evening: Evening) -> Remembered:
        ruled_out = evening.preferences.ruled_out
        return Remembered(self._narration, self._announcements, self._offered, ruled_out, self._other_names(evening))

    def _other_names(self, evening: Evening) -> dict[str, str]:
        """What players have been called besides their present names: before a correction, or when misheard."""
        known = dict(evening.preferences.sounds)
        # Players are renamed, and give up their seats, only during set-up.
        for move in self._store.history.moves[:_SET_UP_MOVES]:
            for event in move.events:
                if isinstance(event, Seated | PlayerRenamed):
                    known[event.was if isinstance(event, PlayerRenamed) else event.player] = event.player
        return known

    def _current(self, evening: Evening) -> "Adviser":
        # In private nothing is sent, so the built-in adviser answers.
        if self._adviser and not evening.privacy.private:
            return self._adviser
        if self._built_in is None:
            from facilitator.advice.service import Adviser

            self._built_in = Adviser(self._store.games)
        return self._built_in

    def ask(self, asked: Ask, evening: Evening) -> None:
        if self._mute or evening.view is None:
            self.unanswered = evening.line
            return
        adviser, memory = self._current(evening), self._memory(evening)
        answer = adviser.ask(asked.kind, evening.view, memory, player=asked.player, focus=asked.focus)
        self._expect(Ticket(evening.line, answer, True, self._erasures))

    def look_ahead(self, evening: Evening, narrated: bool) -> None:
        # While an X card waits for speech, any of the latest lines may be the one that it means.
        if evening.view is None or self._mute or evening.privacy.private or evening.cards:
            return
        if self.live:
            self._current(evening).prefetch(evening.view, self._memory(evening))
        if narrated and evening.preferences.quiet_checks:
            doubt = self._current(evening).watch(evening.view, self._memory(evening))
            self._expect(Ticket(evening.line, doubt, False, self._erasures))

    def reword(self, asked: Reword, evening: Evening) -> None:
        if self._adviser and evening.view and not self._mute:
            sentence = self._adviser.reword(asked.unclear, evening.view, self._memory(evening))
            self._expect(Ticket(evening.line, sentence, False, self._erasures, asked))

    def summarise(self, scene: str, evening: Evening) -> "Future[str | FacilitatorError]":
        assert evening.view
        return self._current(evening).summarise(scene, evening.view, self._memory(evening))

    def reworded(self, ticket: Ticket) -> str | None:
        """Waits for it. None if there is none, or something has been erased since."""
        self.tickets.remove(ticket)
        return ticket.answer.result() if ticket.erasures == self._erasures else None

    def _expect(self, ticket: Ticket) -> None:
        self.tickets.append(ticket)
        if deliver := self._deliver:
            ticket.answer.add_done_callback(lambda _: deliver(ticket))

    def collect(self, ticket: Ticket, evening: Evening) -> Advice | None:
        """Waits for it. None if there is no doubt to raise, or the moment has passed."""
        self.tickets.remove(ticket)
        advice: Advice | None = ticket.answer.result()
        view = evening.view
        if advice is None or view is None or ticket.erasures != self._erasures:
            return None
        if advice.scene_number != view.scene_number and advice.kind != "recap":
            return None
        if not evening.privacy.private:
            self._store.keep(Advised(line=ticket.line, advice=advice))
        self._offered += [option.text for option in advice.options]
        return advice

    def forget(self) -> None:
        """After an erasure, or on going off the record."""
        self._erasures += 1
        self._recall()
        for adviser in (self._adviser, self._built_in):
            if adviser:
                adviser.forget()

    def close(self) -> None:
        for adviser in (self._adviser, self._built_in):
            if adviser:
                adviser.close()


def numbered(advice: Advice) -> list[str]:
    return [f"{n}. {each.text}{f' ({each.hook})' if each.hook else ''}" for n, each in enumerate(advice.options, 1)]


def told(advice: Advice) -> str:
    options = numbered(advice)
    verdict = _VERDICTS[advice.fits] if advice.is_check else ""
    label = "Built-in adviser:" if advice.source == "built-in" else "Language model:"
    parts = (label, verdict, advice.note, advice.remedy, *options, f"({advice.stand_in})" if advice.stand_in else "")
    return " ".join(part for part in parts if part)
