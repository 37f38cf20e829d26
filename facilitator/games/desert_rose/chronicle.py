"""The chronicle of a game of The Desert Rose."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from facilitator.core.game import Event
from facilitator.display.chronicle.chronicler import Chronicler
from facilitator.display.chronicle.story import Beat, Chart, Member, Part, Point, Story, ToldScene, details
from facilitator.games.desert_rose.rules import events as ev
from facilitator.games.desert_rose.rules.scene import EPILOGUE, FINALE
from facilitator.games.desert_rose.rules.view import TableView
from facilitator.games.desert_rose.wording import names
from facilitator.text import counted, joined, listed


class DesertRoseChronicler(Chronicler):
    def __init__(self, events: Iterable[Event]) -> None:
        super().__init__(events)
        self._points: list[Point] = []
        self._scenes: dict[int, ToldScene] = {}
        self._deaths: dict[str, tuple[ToldScene, Beat]] = {}
        self._bids: dict[str, int] = {}
        """What each came to in the conflict under way, kept for those who drop out."""

    def record(self, event: Event, look: Callable[[], TableView]) -> None:
        if isinstance(event, ev.BidMade):
            self._bids |= {player: value for player, value in event.values.items() if value}
        match event:
            case ev.ActBegan():
                self._begin_act(event.act, look())
            case ev.Framed() | ev.FinaleFramed():
                self._frame(event)
            case ev.SceneEnded() | ev.CalledOff():
                if isinstance(event, ev.CalledOff):
                    self.tell("The scene is called off.", gist="The scene is called off.")
                self._bids = {}
                self._count(str(event.scene), look())
                self.open(ToldScene())
            case ev.ConflictWon() | ev.Unopposed() | ev.RoseFound():
                self.conclude("won", self._outcome(event), self._gist(event))
            case ev.Promised():
                whom = f" {self.name(event.to)}" if event.to else ""
                self.quote(f"{self.name(event.player)} promises{whom}", event.text)
            case ev.Passed():
                self.tell(f"{self.name(event.player)} lets a scene pass.")
                self.open(ToldScene())
            case ev.Died():
                death = self.conclude("lost", f"{self.name(event.player)} does not survive the defeat.")
                self._deaths[event.player] = self.scene, death
            case ev.DeathCorrected():
                scene, death = self._deaths.pop(event.player)
                scene.beats.remove(death)
            case ev.EpilogueTold() if event.text:
                self.narrate(event.player, event.text)
            case _ if text := self._move(event):
                self.tell(text)

    def _begin_act(self, act: int, view: TableView) -> None:
        self.parts.append(Part(names.act(act), [ToldScene()]))
        if act < EPILOGUE:
            self._count("start", view)

    def _frame(self, event: ev.Framed | ev.FinaleFramed) -> None:
        # What was told since the last scene ended leads into this one.
        scene = self._scenes[event.scene] = self.scene
        scene.number = event.scene
        scene.title = f"{self.name(event.player)}’s scene" if isinstance(event, ev.Framed) else "The fight for the Rose"

    def _count(self, label: str, view: TableView) -> None:
        held = {self.name(name): seat.tokens.total for name, seat in view.players.items() if seat.primary}
        self._points.append(Point(label, names.act(view.act).partition(",")[0], held))

    def _outcome(self, event: ev.ConflictWon | ev.Unopposed | ev.RoseFound) -> str:
        name = self.name(event.player)
        if isinstance(event, ev.RoseFound):
            return f"{name} finds the Desert Rose."
        if isinstance(event, ev.Unopposed):
            return f"Nobody stands in the way: {name} prevails."
        if event.act == FINALE:
            return f"{name} escapes with the Desert Rose."
        return f"{name} wins, and takes the antes: {names.tokens(event.antes)}."

    def _gist(self, event: ev.ConflictWon | ev.Unopposed | ev.RoseFound) -> str:
        if not isinstance(event, ev.ConflictWon):
            return self._outcome(event)
        bids, self._bids = sorted(self._bids.items(), key=lambda bid: -bid[1]), {}
        counts = bids and f"Bids: {', '.join(f'{self.name(player)} {value}' for player, value in bids)}."
        return joined(counts, self._outcome(event) if event.act == FINALE else f"{self.name(event.player)} wins.")

    def _move(self, event: Event) -> str | None:
        name = self.name(dict(event).get("player", ""))
        match event:
            case ev.Anted() if event.tokens.total:
                return f"{name} antes {names.tokens(event.tokens)}."
            case ev.CardPlayed():
                return f"{name} plays a card: {names.card(event.face)}."
            case ev.BidMade() if event.added.total:
                value = event.values[event.player]
                so_far = f", making {value}" if value != event.added.total else ""
                return f"{name} bids {names.tokens(event.added)}{so_far}."
            case ev.BidMade() if event.enough:
                return f"The bids now count: {listed(f'{self.name(who)} {n}' for who, n in event.values.items())}."
            case ev.DroppedOut():
                return f"{name} drops out."
            case ev.TieSettled():
                return f"Level at {event.value}, with nothing left to bid: the tie goes to {name}."
            case ev.ConflictOpened():
                return f"{name}’s scene goes on to another conflict."
            case ev.ConflictDropped():
                return "It comes to nothing."
            case ev.CardsChosen():
                return "The table plays with the printed cards." if event.printed else "The printed cards are put away."
            case ev.RoseMissed():
                return f"{name} draws an Act III card, and it is not the Rose."
            case ev.CardsTaken() | ev.CardsWon():
                return f"{name} draws {counted(len(event.cards), 'card')}."
            case ev.CardCashed():
                return f"{name} cashes a card for {names.tokens(event.tokens)}."
            case ev.CardShown():
                return f"{name} shows a card: {names.card(event.face)}."
            case ev.Gave():
                gifts = [names.tokens(event.tokens)] if event.tokens.total else []
                gifts += [counted(len(event.cards), "card")] if event.cards else []
                return f"{name} gives {self.name(event.to)} {', and '.join(gifts)}."
            case ev.JoinedLate():
                return f"{name} joins the story."
        return None

    def finish(self, story: Story, view: TableView) -> Story:
        # The view has the stakes as they were corrected.
        for played in (*view.scenes, *filter(None, [view.scene])):
            stakes = (
                (f"At stake for {self.name(name)}{f' in conflict {at}' if played.earlier else ''}", text)
                for at, conflict in enumerate(played.conflicts, 1)
                for name, text in conflict.stakes.items()
            )
            scene = self._scenes[played.number]
            scene.details = scene.premise = details(("Where", played.text), *stakes)
        won = view.rose if view.act == EPILOGUE else None
        caption = "What each character held at the start of an act, and after each numbered scene."
        return replace(
            story,
            name=f"{self.name(won)} and the Desert Rose" if won else "The Search for the Desert Rose",
            cast=[_member(name, view) for name in view.players],
            charts=[Chart("The tokens over the Acts", caption, self._points)] if len(self._points) > 1 else [],
            secrets_title="The Motives",
            secrets=[(self.name(name), _motive(motive)) for name, motive in view.revealed.items()],
        )


def _motive(motive: str) -> str:
    return f"{names.motive(motive)}. {names.MOTIVE_MEANINGS[motive]}"


def _member(name: str, view: TableView) -> Member:
    seat = view.players[name]
    fates = (
        ("escaped with the Rose" if view.act == EPILOGUE else "found the Rose", view.rose == name),
        ("died", not seat.alive),
        ("left the story", seat.left),
    )
    drives = seat.primary and seat.secondary and f"{seat.primary.title()}, then {seat.secondary.title()}"
    fate = listed(text for text, holds in fates if holds)
    return Member(seat.character, name, details(("Origin", seat.origin), ("Drives", drives), ("Fate", fate)))
