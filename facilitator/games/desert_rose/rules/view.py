"""What the table, and each seat, may see."""

from collections.abc import Mapping

from facilitator.core.game import Seat, View
from facilitator.games.desert_rose.rules.cards import Card, HeldCard
from facilitator.games.desert_rose.rules.scene import NotedPromise, Phase, Scene
from facilitator.games.desert_rose.rules.tokens import Tokens


class PlayerView(Seat):
    origin: str | None
    primary: str | None
    secondary: str | None
    tokens: Tokens
    cards: int
    """How many, without the Rose."""
    held: tuple[HeldCard, ...]
    bid: int
    """Its value now; 0 once dropped or settled."""
    alive: bool
    had_conflict: bool
    """In this act."""
    epilogue: str | None
    """None until it is told; empty if it was told and not recorded."""


class TableView(View):
    phase: Phase
    players: Mapping[str, PlayerView]
    act: int
    """0 during set-up, then 1 to 4, and 5 for the epilogue."""
    act_name: str
    ante: int
    first: str | None
    framer: str | None
    """Of the scene under way or, between scenes, the next."""
    to_bid: str | None
    rose: str | None
    """Its finder until Act IV is won, and then the winner."""
    pot: int
    scene: Scene | None
    """The one under way."""
    scenes: tuple[Scene, ...]
    """Those that have ended."""
    could_join: tuple[str, ...]
    """While the antes are open: who holds the ante in tokens and has not paid, the framer aside."""
    tied: tuple[str, ...]
    """All who are still in, if they are level and have nothing left. The first would win `settle_tie`."""
    printed: bool
    """The table plays with real cards."""
    cards_used: tuple[str, ...]
    """The faces of the printed cards that have been cashed or bid, in order."""
    drawing: str | None
    """Who has yet to say whether their printed card is the Rose."""
    payouts_left: int
    prizes_left: int
    """In Act III's own deck, counting the Rose."""
    promises: tuple[NotedPromise, ...]
    chips: Mapping[str, str]
    """The Drive that each colour of chip stands for. Empty until the table names them."""
    reminded: bool
    """Act II is near its end, and the table has been told to let its Motives show."""
    revealed: Mapping[str, str]
    """Each player's Motive. Until the game is over, only those that have been told."""


class SeatView(TableView):
    viewer: str
    hand: tuple[Card, ...]
    motive: str | None
    listed: tuple[str, ...]
    """The Motives in a secret order, while one is being picked by its number."""
