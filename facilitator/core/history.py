"""The moves that stand, whatever the game, with undo and redo."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from facilitator.core.chance import Chance
from facilitator.core.game import Command, Event, Game, Refusal, View, refuse
from facilitator.core.table import Sit


class ChooseGame(Command):
    type: Literal["choose_game"] = "choose_game"
    game: str


class GameChosen(Event):
    type: Literal["game_chosen"] = "game_chosen"
    game: str


@dataclass(frozen=True, slots=True)
class Move:
    """All that one utterance did. It is made, and taken back, as a whole."""

    commands: tuple[Command, ...]
    events: tuple[Event, ...]
    draws: int
    """How many draws of chance stand after it."""

    @property
    def public_events(self) -> tuple[Event, ...]:
        return tuple(public for event in self.events if (public := event.public()))


@dataclass(frozen=True, slots=True)
class Position:
    game: Game[Any] | None = None
    state: Any = None
    draws: int = 0
    games: Mapping[str, Game[Any]] = field(default_factory=dict, compare=False, repr=False)
    """Those that can be chosen, by name."""

    def view(self, player: str | None = None) -> View | None:
        return self.game.view(self.state, player) if self.game else None

    def after(self, move: Move) -> "Position":
        return self._evolved(move.events, move.draws)

    def decide(self, commands: Sequence[Command], seed: int) -> Move | Refusal:
        """The commands in order, together or not at all."""
        position = self
        events: list[Event] = []
        for command in commands:
            chance = Chance(seed, position.draws)
            outcome = position._decided(command, chance)
            if isinstance(outcome, Refusal):
                return outcome
            events += outcome
            position = position._evolved(outcome, chance.draws)
        return Move(tuple(commands), tuple(events), position.draws)

    def _evolved(self, events: Iterable[Event], draws: int) -> "Position":
        game, state = self.game, self.state
        for event in events:
            if isinstance(event, GameChosen):
                game = self.games[event.game]
                state = game.start
            elif game:
                state = game.evolve(state, event)
        return Position(game, state, draws, self.games)

    def _decided(self, command: Command, chance: Chance) -> Sequence[Event] | Refusal:
        if isinstance(command, ChooseGame):
            return self._chosen(command.game)
        if self.game is None:
            return refuse("no_game")
        if command.type not in self.game.commands:
            return refuse("other_game")
        return self.game.decide(self.state, command, chance)

    def _chosen(self, name: str) -> Sequence[Event] | Refusal:
        if name not in self.games:
            return refuse("no_game")
        view = self.view()
        if view and view.phase != "setup":
            return refuse("game_under_way")
        if view and view.game == name:
            return refuse("game_already_chosen")
        # A table that changes its mind keeps its seats.
        seats = [Sit(player=who, character=seat.character) for who, seat in (view.players.items() if view else ())]
        seated = Position(self.games[name], self.games[name].start).decide(seats, seed=0)
        return [GameChosen(game=name), *(seated.events if isinstance(seated, Move) else ())]


class History:
    def __init__(self, start: Position) -> None:
        self.moves: list[Move] = []
        self.undone: list[Move] = []
        self.draws_seen = 0
        """The most draws that ever stood: chance below this has been seen before."""
        self._positions = [start]

    @property
    def position(self) -> Position:
        return self._positions[-1]

    @property
    def previous(self) -> Position:
        """Before the last move."""
        return self._positions[max(len(self._positions) - 2, 0)]

    def make(self, move: Move) -> None:
        self._push(move)
        self.undone.clear()

    def undo(self) -> Move:
        move = self.moves.pop()
        self._positions.pop()
        self.undone.append(move)
        return move

    def redo(self) -> Move:
        move = self.undone.pop()
        self._push(move)
        return move

    def _push(self, move: Move) -> None:
        self._positions.append(self.position.after(move))
        self.moves.append(move)
        self.draws_seen = max(self.draws_seen, move.draws)
