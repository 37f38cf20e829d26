"""What the table sees of a game of Pilgrimage. Only a face-down card of the setting game is ever secret."""

from collections.abc import Mapping
from typing import Literal

from facilitator.core.game import Seat, View
from facilitator.frozen import Frozen
from facilitator.games.pilgrimage.rules.pieces import (
    Call,
    Card,
    HouseRules,
    Lead,
    Proposal,
    Rose,
    Showing,
    Status,
    Tree,
)

Phase = Literal["setup", "scene", "stranded", "rescue", "aftermath", "steps", "final", "waiting", "over"]
"""scene: until the pool is rolled. stranded: no thread is open. rescue: the pool failed, and plate coins remain.
aftermath: the trait and threads are to be named. steps: climb or stay. waiting: all who could play are away."""


class Pilgrim(Seat):
    direction: str | None
    status: Status
    coins: int
    roses: int
    positive: tuple[str, ...]
    negative: tuple[str, ...]
    open_threads: int
    wealth: int | None
    birth: str | None
    captured: tuple[Rose, ...]
    ages_left: tuple[str, ...]
    tree: int | None
    """An index into `trees`; None before a first scene."""
    leads: tuple[Lead, ...]
    """The open threads that may be followed next."""
    dice_to_lend: int
    returnable: int
    """How many of `coins` may still go back to the plate."""


class Bearing(Frozen):
    """A direction in play."""

    holder: str | None
    voice: str | None
    """Who gives its words this turn."""


class Pool(Frozen):
    positive: tuple[str, ...]
    negative: tuple[str, ...]
    own_coins: int
    gifts: Mapping[str, int]
    """Coins, by giver."""
    loans: Mapping[str, int]
    """Dice, by Enlightened Being."""
    dice: int


class SceneView(Frozen):
    age: str | None
    rose: str | None
    direction: str | None
    word: str | None
    place: str | None
    fact: str | None
    stakes: str | None
    first: bool
    """It begins with a spin, not a thread."""
    missing: tuple[str, ...]
    """What the roll waits for, of 'thread', 'compass', 'age', 'rose' and 'word'."""
    proposal: Proposal | None
    pool: Pool
    ruled: tuple[str, ...]
    """The traits that the antagonist has brought in or left out. Another's change to one waits for their yes."""
    calls: tuple[Call, ...]
    faces: tuple[int, ...]
    coin_faces: tuple[int, ...]
    won: bool | None
    trait: str | None
    threads: Mapping[str, str]
    """The new threads named so far: words by direction."""
    laid: tuple[str, ...]
    """In a final scene, the roses on the steps."""
    lessons: tuple[str, ...]
    """In a final scene, the traits whose lesson has been told."""


class SettingGameView(Frozen):
    element: str | None
    """The one being played; None once the game has stopped."""
    down: tuple[str, ...]
    """Who has a card face down."""
    ranks: Mapping[str, tuple[int, ...]]
    """Each person's cards that have not been shown."""
    shown: tuple[Showing, ...]
    vetoers: tuple[str, ...]
    my_card: Card | None
    """In a seat's own view only."""


class PilgrimageView(View):
    phase: Phase
    players: Mapping[str, Pilgrim]
    plate: int
    cap: int
    active: str | None
    antagonist: str | None
    dice: int
    """The size of the next roll; 0 when none is in sight."""
    odds: float
    """That the next roll wins, from 0 to 1."""
    odds_with_coins: float
    """That the scene is won, if every plate coin not refused is rolled too."""
    game_master: str | None
    game_master_away: bool
    first: str | None
    directions: Mapping[str, Bearing]
    scene: SceneView | None
    trees: tuple[Tree, ...]
    last_faces: tuple[int, ...]
    house_rules: HouseRules
    roses_needed: int
    finale: bool
    free_roses: tuple[str, ...]
    struck_roses: tuple[str, ...]
    new_roses: tuple[str, ...]
    setting_game: SettingGameView | None
