"""All that is known of a game."""

from typing import Any, Literal

from facilitator.frozen import Frozen
from facilitator.games.pilgrimage.rules.lists import AGES
from facilitator.games.pilgrimage.rules.pieces import (
    Call,
    Card,
    HouseRules,
    Proposal,
    Rose,
    Showing,
    Status,
    Trait,
    Tree,
)

Stage = Literal["scene", "rescue", "aftermath", "steps", "final"]


class Sheet(Frozen):
    character: str
    direction: str | None = None
    wealth: int | None = None
    birth: str | None = None
    status: Status = "pilgrim"
    away: bool = False
    left: bool = False
    newcomer: bool = True
    """Their direction and wealth can still be changed."""
    coins: int = 0
    returnable: int = 0
    roses: tuple[Rose, ...] = ()
    traits: tuple[int, ...] = ()
    """Indexes into `State.traits`, in the order gained."""
    tree: int | None = None
    dice_to_lend: int = 0

    @property
    def present(self) -> bool:
        return not (self.away or self.left)

    @property
    def on_the_path(self) -> bool:
        return self.status in ("pilgrim", "enlightened")


class Scene(Frozen):
    player: str
    stage: Stage = "scene"
    age: str | None = None
    rose: str | None = None
    direction: str | None = None
    word: str | None = None
    parent: int | None = None
    antagonist: str | None = None
    place: str | None = None
    fact: str | None = None
    stakes: str | None = None
    proposal: Proposal | None = None
    used: tuple[int, ...] = ()
    ruled: tuple[int, ...] = ()
    """The traits that the antagonist has brought in or left out."""
    own_coins: int = 0
    gifts: dict[str, int] = {}  # noqa: RUF012 - pydantic copies defaults
    loans: dict[str, int] = {}  # noqa: RUF012
    calls: tuple[Call, ...] = ()
    faces: tuple[int, ...] = ()
    coin_faces: tuple[int, ...] = ()
    won: bool | None = None
    trait: int | None = None
    laid: tuple[str, ...] = ()
    lessons: tuple[int, ...] = ()

    @property
    def begun(self) -> bool:
        """Until then the table is between scenes."""
        chosen = self.age or self.rose or self.direction or self.place or self.stakes or self.proposal
        pooled = self.used or self.own_coins or self.gifts or self.loans or self.calls
        return bool(chosen or pooled) or self.stage == "final"


class Sharing(Frozen):
    """Traits copied by a jump or an invitation, which their owner may still swap for others."""

    owner: str
    to: str
    among: tuple[int, ...]
    copied: tuple[int, ...]


class SettingGame(Frozen):
    running: bool = True
    down: tuple[Card, ...] = ()
    """The game's only secret."""
    shown: tuple[Showing, ...] = ()
    vetoes: tuple[Card, ...] = ()


class State(Frozen):
    sheets: dict[str, Sheet] = {}  # noqa: RUF012
    """By player, clockwise."""
    game_master: str | None = None
    game_master_away: bool = False
    first: str | None = None
    begun: bool = False
    over: bool = False
    finale: bool = False
    tone: str | None = None
    setting: str | None = None
    facts: tuple[str, ...] = ()
    setting_game: SettingGame | None = None
    house_rules: HouseRules = HouseRules.model_construct()
    roses_needed: int = len(AGES)
    struck: tuple[str, ...] = ()
    new_roses: tuple[str, ...] = ()
    plate: int = 0
    cap: int = 0
    traits: tuple[Trait, ...] = ()
    trees: tuple[Tree, ...] = ()
    sharings: tuple[Sharing, ...] = ()
    scene: Scene | None = None
    scenes_played: int = 0
    next_seat: int = 0
    """Where the search for the next turn starts."""
    last_faces: tuple[int, ...] = ()

    @property
    def current(self) -> Scene:
        assert self.scene is not None
        return self.scene

    @property
    def active(self) -> Sheet:
        return self.sheets[self.current.player]

    def with_sheet(self, player: str, **changes: Any) -> "State":
        return self.but(sheets={**self.sheets, player: self.sheets[player].but(**changes)})

    def with_scene(self, **changes: Any) -> "State":
        return self.but(scene=self.current.but(**changes))
