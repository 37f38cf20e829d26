"""What the chroniclers of all games share. They are given public events and the table's view, and nothing else."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Protocol

from facilitator.core import table
from facilitator.core.game import Event
from facilitator.display.chronicle.story import Beat, Part, Story, ToldScene
from facilitator.language.dialect import Spoken


class Chronicler(ABC):
    new_life: tuple[type[Event], ...] = ()
    """Events by which a `player` takes up another `character`."""

    def __init__(self, events: Iterable[Event]) -> None:
        """`events` are all that will be taken: a name that is put right later is right from the start."""
        self.parts = [Part("Before the story", [ToldScene()])]
        self._lives: dict[str, list[str]] = {}
        self._life: Counter[str] = Counter()
        for event in events:
            self._foresee(event)

    def _foresee(self, event: Any) -> None:
        if isinstance(event, table.Seated):
            self._lives[event.player] = [event.character]
        elif isinstance(event, table.Renamed):
            self._lives[event.player][-1] = event.character
        elif isinstance(event, table.PlayerRenamed) and event.was in self._lives:
            self._lives[event.player] = self._lives[event.was]
        elif isinstance(event, self.new_life):
            self._lives[event.player].append(event.character)  # type: ignore[attr-defined]

    def name(self, player: str) -> str:
        """Of their character at this point of the story."""
        return self._lives[player][self._life[player]] if player in self._lives else player

    @property
    def scene(self) -> ToldScene:
        return self.parts[-1].scenes[-1]

    def open(self, scene: ToldScene) -> None:
        self.parts[-1].scenes.append(scene)

    def tell(self, text: str) -> None:
        self.scene.beats.append(Beat("move", text))

    def in_character(self, player: str) -> bool:
        """Whether what they narrate now is their own character's part."""
        return True

    def narrate(self, speaker: str | None, words: str) -> None:
        if speaker and self.in_character(speaker) and self.name(speaker) != speaker:
            speaker = f"{speaker} ({self.name(speaker)})"
        self.scene.beats.append(Beat("narration", words, speaker))

    def take(self, event: Event, look: Callable[[], Any]) -> None:
        """`look` builds the table's view just after the event, which is too slow to do for each."""
        if isinstance(event, table.FactAdded):
            self.tell(f"New in the world: {event.text}")
        elif isinstance(event, table.Left):
            self.tell(f"{event.player} leaves the game.")
        self.record(event, look)
        if isinstance(event, self.new_life):
            self._life[dict(event)["player"]] += 1

    @abstractmethod
    def record(self, event: Event, look: Callable[[], Any]) -> None:
        """Adds what the event means for the story, if anything."""

    @abstractmethod
    def finish(self, story: Story, view: Any) -> Story:
        """Adds the cast, the drawings and whatever else the last view tells."""


class Chronicled(Spoken, Protocol):
    """A game, as far as the chronicle needs it."""

    @property
    def chronicler(self) -> type[Chronicler]: ...


ChronicledGames = Mapping[str, Chronicled]
