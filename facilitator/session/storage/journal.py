"""The journal's records, and how they rebuild a game. docs/format.md describes them for other readers."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Any, Literal

from pydantic import AwareDatetime, Field, JsonValue, TypeAdapter

from facilitator.core.game import Command, Event, Game
from facilitator.core.history import ChooseGame, GameChosen, History, Move, Position
from facilitator.frozen import Frozen

FORMAT = 2
_LARGEST = 100_000


class Header(Frozen):
    kind: Literal["session"] = "session"
    format: int = FORMAT
    seed: int
    started: AwareDatetime


class Entry(Frozen):
    kind: str
    number: int = 0
    """Counts from 1, so that a missing record is noticed."""
    line: int
    """The id of the transcript's line that made it. That line may have been erased, or never kept."""


class Moved(Entry):
    kind: Literal["move"] = "move"
    commands: tuple[dict[str, Any], ...]
    events: tuple[dict[str, Any], ...]
    draws: int
    replaces_last: bool = False
    """A correction ("no, I said four"): the move before is taken back in the same breath."""
    at_s: float | None = None
    """When it was made, on the session's clock. None for a table file's."""
    gives: tuple[int, ...] = ()
    """The ids of the texts that a player gave in it."""
    tips: tuple[str, ...] = ()
    """The names of those that the table was told after it."""

    @classmethod
    def of(cls, move: Move, line: int, replaces_last: bool = False, at_s: float | None = None) -> "Moved":
        return cls(
            line=line,
            commands=tuple(command.model_dump(mode="json") for command in move.commands),
            events=tuple(event.model_dump(mode="json") for event in move.events),
            draws=move.draws,
            replaces_last=replaces_last,
            at_s=at_s,
        )

    def move(self, before: Position) -> Move:
        """Raises ValueError for what the game being played does not know."""
        if _is_huge(list(self.events)):
            raise ValueError("it holds a number that no game reaches")
        commands: list[Command] = []
        events: list[Event] = []
        playing = game = before.game
        for fields in self.commands:
            commands.append(read_command(fields, playing))
            if isinstance(chosen := commands[-1], ChooseGame):
                playing = before.games.get(chosen.game)
        for fields in self.events:
            events.append(_kind(fields, {"game_chosen": GameChosen, **(game.events if game else {})})(**fields))
            if isinstance(started := events[-1], GameChosen):
                game = _kind({"type": started.game}, before.games)
        return Move(tuple(commands), tuple(events), self.draws)


class Stepped(Entry):
    kind: Literal["undo", "redo"]


class Preferred(Entry):
    """A choice about the evening that is no part of the game, and that undo leaves alone."""

    kind: Literal["preference"] = "preference"
    name: str
    value: JsonValue


class Erased(Entry):
    """It says what went, and never who asked."""

    kind: Literal["erasure"] = "erasure"
    lines: tuple[int, ...]
    texts: tuple[int, ...]
    since: int
    """The first line that had any of those words."""


Record = Moved | Stepped | Preferred | Erased
RECORD: TypeAdapter[Record] = TypeAdapter(Annotated[Record, Field(discriminator="kind")])


def format_1_time(record: Moved, spoken_s: Mapping[int, float], before: Sequence[Record]) -> float | None:
    """Format 1 kept no time for a move. One that has no line gets that of the last line or move before it."""
    if record.line == 1 and 1 not in spoken_s:
        return None
    last = next((each for each in reversed(before) if isinstance(each, Moved)), None)
    earlier = (spoken_s[line] for line in range(record.line, last.line if last else 0, -1) if line in spoken_s)
    return next(earlier, (last and last.at_s) or 0.0)


def _is_huge(value: object) -> bool:
    if isinstance(value, dict | list):
        return any(map(_is_huge, value.values() if isinstance(value, dict) else value))
    return isinstance(value, int | float) and abs(value) > _LARGEST


def _kind(fields: Mapping[str, Any], kinds: Mapping[str, Any]) -> Any:
    name = fields.get("type")
    if not isinstance(name, str) or name not in kinds:
        raise ValueError(f"nothing in this game is called {name!r}")
    return kinds[name]


def read_command(fields: Mapping[str, Any], game: Game[Any] | None) -> Command:
    command: Command = _kind(fields, {"choose_game": ChooseGame, **(game.commands if game else {})})(**fields)
    return command


def apply(history: History, record: Moved | Stepped) -> Move:
    """Makes, takes back or makes again the record's move, and returns it."""
    if isinstance(record, Stepped):
        if not (history.moves if record.kind == "undo" else history.undone):
            raise ValueError(f"there is no move to {record.kind}")
        return history.undo() if record.kind == "undo" else history.redo()
    if record.replaces_last:
        apply(history, Stepped(kind="undo", line=record.line))
    move = record.move(history.position)
    history.make(move)
    return move


def rebuild(start: Position, records: Iterable[Record]) -> History:
    history = History(start)
    for record in records:
        if isinstance(record, Moved | Stepped):
            apply(history, record)
    return history
