"""What the chroniclers of all games share. They are given public events and the table's view, and nothing else."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Literal, Protocol

from facilitator.core import table
from facilitator.core.game import Event
from facilitator.display.chronicle.story import Beat, Part, Story, ToldScene
from facilitator.language.dialect import Spoken


class Chronicler(ABC):
    new_life: tuple[type[Event], ...] = ()
    """Events by which a `player` takes up another `character`."""
    everyone_plays = True
    """Outside a scene that was handed to one player, whoever narrates does so as their character."""

    def __init__(self, events: Iterable[Event]) -> None:
        """`events` are all that will be taken: a name that is put right later is right from the start."""
        self.parts = [Part("Before the story", [ToldScene()])]
        self._lives: dict[str, list[str]] = {}
        self._life: Counter[str] = Counter()
        self._lingering: tuple[ToldScene, set[str]] | None = None
        self._cast: set[str] | None = None
        """Whose characters are in a scene that was handed to one player."""
        self._opener = ""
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

    def hand_over(self, scene: ToldScene, player: str) -> None:
        """Opens one player's scene. Until they speak, or a move is made, the table is still finishing the last."""
        self._lingering = None if self._cast is None else (self.scene, self._cast)
        self._cast, self._opener = {player}, player
        self.open(scene)

    def bring_in(self, player: str) -> None:
        """Their character enters another's scene."""
        self._cast = None if self._cast is None else {*self._cast, player}

    def tell(self, text: str, gist: str = "") -> None:
        self.scene.beats.append(Beat("move", text, gist=gist))

    def quote(self, label: str, words: str) -> None:
        """For a move that holds a player's own words."""
        self.scene.beats.append(Beat("move", f"{label}: {words}", quoted=(label, words)))

    def conclude(self, kind: Literal["won", "lost"], text: str, gist: str = "") -> Beat:
        self.scene.beats.append(outcome := Beat(kind, text, gist=gist or text))
        return outcome

    def moving(self) -> None:
        """A move is about to be taken, with any narration in the same breath."""
        self._lingering = None

    def narrate(self, speaker: str | None, words: str) -> None:
        if speaker == self._opener:
            self._lingering = None
        scene, cast = self._lingering or (self.scene, self._cast)
        plays = speaker in self._lives and (speaker in cast if cast is not None else self.everyone_plays)
        character = self.name(speaker) if speaker and plays else None
        label = f"{speaker} ({character})" if character and character != speaker else speaker
        scene.beats.append(Beat("narration", words, label, character=character))

    def take(self, event: Event, look: Callable[[], Any]) -> None:
        """`look` builds the table's view just after the event, which is too slow to do for each."""
        if isinstance(event, table.FactAdded):
            self.quote("New in the world", event.text)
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
