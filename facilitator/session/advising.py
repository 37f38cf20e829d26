"""The session's dealings with the adviser: what it is told, and what it has on offer."""

from concurrent.futures import Future
from dataclasses import dataclass
from typing import TYPE_CHECKING

from facilitator.advice import shapes
from facilitator.advice.shapes import Advice, Kind, Remembered, Usage
from facilitator.core.game import View
from facilitator.session.storage.store import Store
from facilitator.session.storage.transcript import Advised, Line

if TYPE_CHECKING:
    from facilitator.advice.service import Adviser

_VERDICTS = {True: "That fits.", False: "A doubt:", None: "Unsure."}


@dataclass(frozen=True)
class Ticket:
    """Advice that is on its way."""

    line: int
    answer: "Future[Advice] | Future[Advice | None]"
    asked: bool
    """False for a quiet check."""
    erasures: int


class Advising:
    def __init__(self, store: Store, adviser: "Adviser | None", mute: bool = False) -> None:
        """With no adviser the built-in one answers; a mute one never does."""
        self._store = store
        self._adviser = adviser
        self._built_in: Adviser | None = None
        self._mute = mute
        self._erasures = 0
        self._last_request: tuple[Kind, str | None, str | None] = ("any", None, None)
        self.tickets: list[Ticket] = []
        self.shown: Advised | None = None
        self.unanswered: int | None = None
        """The last line that asked a mute adviser."""
        self._recall()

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
        if line.story:
            said = shapes.Narrated(id=line.id, speaker=line.speaker, text=line.words, scene_number=line.scene_number)
            self._narration.append(said)
        if line.outcome == "acted":
            self._announcements.append(line.said)

    @property
    def usage(self) -> Usage:
        return self._adviser.usage if self._adviser else Usage()

    @property
    def _memory(self) -> Remembered:
        return Remembered(self._narration, self._announcements, self._offered, self._store.preferences.ruled_out)

    def _current(self) -> "Adviser":
        # Off the record nothing is sent, so the built-in adviser answers.
        if self._adviser and not self._store.preferences.off_record:
            return self._adviser
        if self._built_in is None:
            from facilitator.advice.service import Adviser

            self._built_in = Adviser(self._store.games)
        return self._built_in

    def ask(self, line: int, kind: Kind, view: View, player: str | None, focus: str | None) -> None:
        self._last_request = (kind, player, focus)
        if self._mute:
            self.unanswered = line
        else:
            answer = self._current().ask(kind, view, self._memory, player=player, focus=focus)
            self.tickets.append(Ticket(line, answer, True, self._erasures))

    def ask_again(self, line: int, view: View) -> None:
        kind, player, focus = self._last_request
        self.ask(line, kind, view, player, focus)

    def look_ahead(self, line: int, view: View | None, narrated: bool, prefetch: bool) -> None:
        preferences = self._store.preferences
        if view is None or self._mute or preferences.off_record:
            return
        if prefetch:
            self._current().prefetch(view, self._memory)
        if narrated and preferences.quiet_checks:
            self.tickets.append(Ticket(line, self._current().watch(view, self._memory), False, self._erasures))

    def collect(self, ticket: Ticket, view: View | None) -> Advice | None:
        """Waits for it. None if there is no doubt to raise, or the moment has passed."""
        self.tickets.remove(ticket)
        advice = ticket.answer.result()
        if advice is None or view is None or ticket.erasures != self._erasures:
            return None
        if advice.scene_number != view.scene_number and advice.kind != "recap":
            return None
        entry = Advised(line=ticket.line, advice=advice)
        self.show(entry)
        if not self._store.preferences.off_record:
            self._store.keep(entry)
        return advice

    def show(self, entry: Advised) -> None:
        if entry.advice.options:
            self.shown = entry
            self._offered += [option.text for option in entry.advice.options]

    def on_offer(self, view: View | None) -> Advice | None:
        """The list on the screen, for as long as its scene lasts."""
        current = self.shown and view and self.shown.advice.scene_number == view.scene_number
        return self.shown.advice if self.shown and current else None

    def forget(self) -> None:
        """After an erasure, or on going off the record."""
        self._erasures += 1
        self.shown = None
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
