"""The whole of a game, secrets included."""

from typing import Any

from facilitator.core.game import Event, Refusal
from facilitator.frozen import Frozen
from facilitator.games.desert_rose.rules.cards import Card
from facilitator.games.desert_rose.rules.scene import ANTES, FESTIVAL, FINALE, NotedPromise, Phase, Scene
from facilitator.games.desert_rose.rules.tokens import NO_TOKENS, Tokens

MIN_PLAYERS = 2
MAX_PLAYERS = 6
MAX_WITH_OWN_PRIMARY = 4

Decision = list[Event] | Refusal


class Player(Frozen):
    character: str
    away: bool = False
    left: bool = False
    origin: str | None = None
    primary: str = ""
    secondary: str = ""
    motive: str | None = None
    listed: tuple[str, ...] = ()
    """The Motives in a secret order, while the player picks one by its number."""
    keeps_motive: bool = False
    """They chose it without telling the core."""
    tokens: Tokens = NO_TOKENS
    hand: tuple[Card, ...] = ()
    cards_gained: int = 0
    alive: bool = True
    had_turn: bool = False
    had_conflict: bool = False
    last_scene: int = 0
    epilogue: str | None = None

    @property
    def playing(self) -> bool:
        """In the game: one who sits down late is not, until they have Drives."""
        return bool(self.primary) and not self.left

    @property
    def present(self) -> bool:
        return self.playing and not self.away

    def card(self, number: int) -> Card:
        return next(card for card in self.hand if card.number == number)


class State(Frozen):
    phase: Phase = "setup"
    act: int = 0
    players: dict[str, Player] = {}  # noqa: RUF012 - pydantic copies defaults
    first: str | None = None
    framer: str | None = None
    """Whose turn it is to frame. None while the turn is being handed on, or nobody is there to take it."""
    last_framer: str | None = None
    """Who last had the turn in this act."""
    to_bid: str | None = None
    reached: tuple[str, ...] = ()
    """Those in the conflict, in the order in which their bids came to what they count now."""
    scene: Scene | None = None
    scenes: tuple[Scene, ...] = ()
    payouts: tuple[str, ...] = ()
    """The payout deck, top card first."""
    prizes: tuple[str, ...] = ()
    """Act III's own deck, top card first."""
    printed: bool = False
    """The table has real cards. Every face in a deck or a hand is then UNSEEN."""
    used: tuple[str, ...] = ()
    """The faces of the printed cards that have been cashed or bid."""
    mixed: bool = False
    """The printed payout deck has Act III cards in it."""
    drawing: str | None = None
    """Who has yet to say whether their printed card is the Rose."""
    closing: bool = False
    """The scene ends once they have."""
    told: dict[str, str] = {}  # noqa: RUF012
    """The Motives that players have told at the end."""
    rose: str | None = None
    reminded: bool = False
    promises: tuple[NotedPromise, ...] = ()
    chips: dict[str, str] = {}  # noqa: RUF012
    tone: str | None = None
    setting: str | None = None
    facts: tuple[str, ...] = ()

    @property
    def ante(self) -> int:
        return ANTES[self.act]

    @property
    def current(self) -> Scene:
        """The scene under way, for callers who know from the phase that there is one."""
        assert self.scene is not None
        return self.scene

    @property
    def scene_number(self) -> int:
        return 0 if self.phase == "setup" else len(self.scenes) + 1

    @property
    def seated(self) -> tuple[str, ...]:
        return tuple(name for name, player in self.players.items() if not player.left)

    @property
    def playing(self) -> tuple[str, ...]:
        return tuple(name for name, player in self.players.items() if player.playing)

    @property
    def living(self) -> tuple[str, ...]:
        return tuple(name for name, player in self.players.items() if player.playing and player.alive)

    def changing(self, name: str, **changes: Any) -> "State":
        return self.but(players={**self.players, name: self.players[name].but(**changes)})

    def clockwise_from(self, name: str) -> list[str]:
        """Every seat, beginning with this one."""
        names = list(self.players)
        at = names.index(name)
        return names[at:] + names[:at]

    def left_of(self, name: str) -> list[str]:
        """Every seat, ending with this one."""
        return [*self.clockwise_from(name)[1:], name]

    def can_frame(self, name: str) -> bool:
        return self.act == FESTIVAL or self.players[name].tokens.total >= self.ante

    def could_join(self) -> tuple[str, ...]:
        if self.phase != "antes" or self.act == FINALE:
            return ()
        scene = self.current
        return tuple(
            name
            for name, player in self.players.items()
            if player.present and player.alive and player.tokens.total >= self.ante
            if name != scene.framer and name not in scene.entrants
        )

    def owes_ante(self, name: str) -> bool:
        return self.phase == "antes" and name == self.current.framer and name not in self.current.entrants

    def bidder_after(self, name: str) -> str:
        """Clockwise among those still in, passing over a sole leader. At least two must be in."""
        still_in, leader = self.current.still_in, self.current.leader
        return next(other for other in self.left_of(name) if other in still_in and other != leader)

    def bidder(self) -> str | None:
        """Who may bid now. Act IV has no antes to close, so its first bid opens the bidding."""
        if self.phase == "antes" and self.act == FINALE:
            return self.bidder_after(self.current.framer)
        return self.to_bid

    def tied(self) -> tuple[str, ...]:
        """All who are still in, if they are level and have nothing left. The first to get there comes first."""
        if self.phase != "bidding":
            return ()
        scene = self.current
        if any(self.players[name].tokens.total or self.players[name].hand for name in scene.still_in):
            return ()
        level = len({scene.entrants[name].value for name in scene.still_in}) == 1
        return tuple(name for name in self.reached if name in scene.still_in) if level else ()

    def losers(self) -> tuple[str, ...]:
        """Those who lost the conflict just settled, and could still be declared dead."""
        scene = self.current
        return tuple(name for name in self.living if name in scene.entrants and name != scene.winner)

    def sharing_primary(self) -> tuple[str, ...]:
        """Those whose primary Drive is another's too, at a table small enough to forbid it."""
        if len(self.players) > MAX_WITH_OWN_PRIMARY:
            return ()
        primaries = [player.primary for player in self.players.values() if player.primary]
        return tuple(name for name, player in self.players.items() if primaries.count(player.primary) > 1)

    def turn(self) -> str | None:
        if self.scene is None:
            return self.framer
        return self.bidder() or self.scene.winner or self.scene.framer
