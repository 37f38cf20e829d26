"""What can happen in The Desert Rose, besides the events that every game shares."""

from typing import Literal

from facilitator.core import table
from facilitator.core.game import Event, by_type
from facilitator.core.texts import OwnText, QuotedText
from facilitator.games.desert_rose.rules.cards import Card, HeldCard
from facilitator.games.desert_rose.rules.tokens import Tokens


class DrivesSet(Event):
    type: Literal["drives_set"] = "drives_set"
    player: str
    primary: str
    secondary: str


class OriginSet(Event):
    type: Literal["origin_set"] = "origin_set"
    player: str
    text: OwnText


class ChipsNamed(Event):
    type: Literal["chips_named"] = "chips_named"
    chips: dict[str, str]
    """Every colour that now stands for a Drive, with that Drive."""


class MotiveHidden(Event):
    """All that the table learns of MotiveTaken."""

    type: Literal["motive_hidden"] = "motive_hidden"
    player: str
    picked: bool


class MotiveTaken(Event):
    type: Literal["motive_taken"] = "motive_taken"
    player: str
    motive: str
    picked: bool

    def public(self) -> Event:
        return MotiveHidden(player=self.player, picked=self.picked)


class MotivesNumbered(Event):
    """All that the table learns of MotivesListed."""

    type: Literal["motives_numbered"] = "motives_numbered"
    player: str


class MotivesListed(Event):
    type: Literal["motives_listed"] = "motives_listed"
    player: str
    motives: tuple[str, ...]

    def public(self) -> Event:
        return MotivesNumbered(player=self.player)


class MotiveKept(Event):
    type: Literal["motive_kept"] = "motive_kept"
    player: str


class MotiveTold(Event):
    type: Literal["motive_told"] = "motive_told"
    player: str
    motive: str


class CardsChosen(Event):
    type: Literal["cards_chosen"] = "cards_chosen"
    printed: bool


class DecksLaid(Event):
    """The table shuffles its printed cards, into decks of these sizes."""

    type: Literal["decks_laid"] = "decks_laid"
    payout_cards: int
    act_three_cards: int = 0
    """With the Rose."""
    mixed_in: int = 0
    """How many of the payout deck are Act III cards."""


class Shuffled(Event):
    type: Literal["shuffled"] = "shuffled"
    payouts: tuple[str, ...]
    prizes: tuple[str, ...] = ()

    def public(self) -> None:
        return None


class Began(Event):
    type: Literal["began"] = "began"
    first: str
    tokens: dict[str, Tokens]


class JoinedLate(Event):
    type: Literal["joined_late"] = "joined_late"
    player: str
    tokens: Tokens


class ActBegan(Event):
    type: Literal["act_began"] = "act_began"
    act: int
    income: dict[str, Tokens]


class Reminded(Event):
    """Act II is nearly over, and Motives should have begun to show."""

    type: Literal["reminded"] = "reminded"


class TurnToFrame(Event):
    type: Literal["turn_to_frame"] = "turn_to_frame"
    player: str
    again: bool
    """The turn has come round again, because they have not been in a conflict in this act."""


class Passed(Event):
    type: Literal["passed"] = "passed"
    player: str


class Framed(Event):
    type: Literal["framed"] = "framed"
    player: str
    scene: int
    act: int
    text: QuotedText = ""


class FinaleFramed(Event):
    type: Literal["finale_framed"] = "finale_framed"
    player: str
    scene: int
    entrants: tuple[str, ...]


class StakesSet(Event):
    type: Literal["stakes_set"] = "stakes_set"
    player: str
    text: OwnText


class Anted(Event):
    type: Literal["anted"] = "anted"
    player: str
    tokens: Tokens
    named: bool
    """False where the tokens came from the largest pile."""


class AnteReturned(Event):
    type: Literal["ante_returned"] = "ante_returned"
    player: str
    tokens: Tokens


class Unopposed(Event):
    type: Literal["unopposed"] = "unopposed"
    player: str
    stakes: QuotedText | None


class CalledOff(Event):
    """A scene lost its framer, or everyone in it, before the bidding."""

    type: Literal["called_off"] = "called_off"
    player: str
    scene: int


class BiddingStarted(Event):
    type: Literal["bidding_started"] = "bidding_started"
    entrants: tuple[str, ...]
    pot: int


class TurnToBid(Event):
    type: Literal["turn_to_bid"] = "turn_to_bid"
    player: str


class CardPlayed(Event):
    """The BidMade that follows counts its tokens."""

    type: Literal["card_played"] = "card_played"
    player: str
    number: int
    face: str
    tokens: Tokens
    reveals = True
    weighty = True


class BidMade(Event):
    type: Literal["bid_made"] = "bid_made"
    player: str
    paid: Tokens
    """From the player's piles."""
    added: Tokens
    """Those, and the tokens on the cards."""
    in_force: tuple[str, ...]
    values: dict[str, int]
    """Of everyone's whole bid, since a card changes them all."""
    narrate: tuple[str, ...]
    enough: bool
    """False where hidden cards proved too little for a bid, so that the turn stays."""


class DroppedOut(Event):
    type: Literal["dropped_out"] = "dropped_out"
    player: str
    absent: bool = False
    weighty = True


class ConflictWon(Event):
    type: Literal["conflict_won"] = "conflict_won"
    player: str
    act: int
    antes: Tokens
    stakes: QuotedText | None
    weighty = True


class TieSettled(Event):
    """The ConflictWon that follows names the winner again."""

    type: Literal["tie_settled"] = "tie_settled"
    player: str
    losers: tuple[str, ...]
    value: int
    weighty = True


class ConflictOpened(Event):
    """A further conflict, in the same scene."""

    type: Literal["conflict_opened"] = "conflict_opened"
    player: str
    conflict: int


class ConflictDropped(Event):
    """A further conflict came to nothing, and the scene is as the one before left it."""

    type: Literal["conflict_dropped"] = "conflict_dropped"


class CardsWon(Event):
    """Printed payout cards, which the player draws for themselves."""

    type: Literal["cards_won"] = "cards_won"
    player: str
    cards: tuple[HeldCard, ...]


class DrawAsked(Event):
    """The player draws a printed Act III card, and must say whether it is the Rose."""

    type: Literal["draw_asked"] = "draw_asked"
    player: str
    ends_scene: bool = False
    """The scene has been ended, and only waits for the answer."""


class RoseMissed(Event):
    type: Literal["rose_missed"] = "rose_missed"
    player: str
    number: int


class BacksMixed(Event):
    """A printed card is leaving a hand that has both kinds, and nobody has said which."""

    type: Literal["backs_mixed"] = "backs_mixed"
    player: str


class CardsTaken(Event):
    """All that the table learns of CardsDrawn."""

    type: Literal["cards_taken"] = "cards_taken"
    player: str
    cards: tuple[HeldCard, ...]
    reveals = True


class CardsDrawn(Event):
    type: Literal["cards_drawn"] = "cards_drawn"
    player: str
    cards: tuple[Card, ...]
    reveals = True

    def public(self) -> Event:
        return CardsTaken(player=self.player, cards=tuple(card.from_behind() for card in self.cards))


class RoseFound(Event):
    type: Literal["rose_found"] = "rose_found"
    player: str
    reveals = True
    weighty = True


class Died(Event):
    type: Literal["died"] = "died"
    player: str
    by: str


class SceneEnded(Event):
    type: Literal["scene_ended"] = "scene_ended"
    scene: int


class CardCashed(Event):
    type: Literal["card_cashed"] = "card_cashed"
    player: str
    number: int
    face: str
    tokens: Tokens
    reveals = True
    weighty = True


class CardShown(Event):
    type: Literal["card_shown"] = "card_shown"
    player: str
    number: int
    face: str
    uncashable: bool = False
    """The player tried to cash it, and it is an Act III card."""
    reveals = True
    weighty = True


class Gave(Event):
    type: Literal["gave"] = "gave"
    player: str
    to: str
    tokens: Tokens
    cards: tuple[int, ...]
    renumbered: tuple[int, ...]
    """The same cards' numbers in their new hand."""
    narrate: tuple[str, ...]
    """In a conflict, the Drives in keeping with one of which the gift is narrated."""


class Promised(Event):
    type: Literal["promised"] = "promised"
    player: str
    to: str | None
    text: OwnText


class EpilogueTold(Event):
    type: Literal["epilogue_told"] = "epilogue_told"
    player: str
    text: OwnText


class GameEnded(Event):
    type: Literal["game_ended"] = "game_ended"
    motives: dict[str, str]
    reveals = True
    weighty = True


class PileCorrected(Event):
    type: Literal["pile_corrected"] = "pile_corrected"
    player: str
    drive: str
    count: int
    was: int


class DrivesCorrected(Event):
    type: Literal["drives_corrected"] = "drives_corrected"
    player: str
    primary: str
    secondary: str


class StakesCorrected(Event):
    type: Literal["stakes_corrected"] = "stakes_corrected"
    player: str
    scene: int
    text: OwnText


class DeathCorrected(Event):
    type: Literal["death_corrected"] = "death_corrected"
    player: str


EVENTS = by_type(
    *table.EVENTS,
    *(DrivesSet, OriginSet, ChipsNamed, MotiveTaken, MotiveHidden, Shuffled, Began, JoinedLate),
    *(ActBegan, Reminded, TurnToFrame, Passed, Framed, FinaleFramed, SceneEnded, EpilogueTold, GameEnded),
    *(StakesSet, Anted, AnteReturned, Unopposed, CalledOff, BiddingStarted, TurnToBid, CardPlayed, BidMade),
    *(DroppedOut, ConflictWon, CardsDrawn, CardsTaken, RoseFound, Died),
    *(MotivesListed, MotivesNumbered, MotiveKept, MotiveTold, TieSettled, ConflictOpened, ConflictDropped),
    *(CardsChosen, DecksLaid, CardsWon, DrawAsked, RoseMissed, BacksMixed),
    *(CardCashed, CardShown, Gave, Promised),
    *(PileCorrected, DrivesCorrected, StakesCorrected, DeathCorrected),
)
