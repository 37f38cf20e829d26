"""What happens in Pilgrimage, beside the events of every game. `plate` and `dice` are as they stand afterwards."""

from typing import Literal

from facilitator.core import table
from facilitator.core.game import Event, by_type
from facilitator.core.texts import OwnText, QuotedText
from facilitator.games.pilgrimage.rules.pieces import Card, Memory, Rose, RoseName, Showing, Trait

Source = Literal["successes", "returned", "unused", "invitation", "redemption", "purse"]


class PlayerEvent(Event):
    player: str


class CharacterEvent(PlayerEvent):
    character: str


class DirectionTaken(PlayerEvent):
    type: Literal["direction_taken"] = "direction_taken"
    direction: str


class GameMasterChosen(PlayerEvent):
    type: Literal["game_master_chosen"] = "game_master_chosen"


class WealthSet(PlayerEvent):
    type: Literal["wealth_set"] = "wealth_set"
    wealth: int


class WealthRolled(PlayerEvent):
    type: Literal["wealth_rolled"] = "wealth_rolled"
    wealth: int
    reveals = True


class BirthTold(CharacterEvent):
    type: Literal["birth_told"] = "birth_told"
    text: OwnText


class HouseRuleSet(Event):
    type: Literal["house_rule_set"] = "house_rule_set"
    rule: str
    on: bool


class RosesNeededSet(Event):
    type: Literal["roses_needed_set"] = "roses_needed_set"
    roses: int


class FinaleCalled(Event):
    type: Literal["finale_called"] = "finale_called"


class RoseStruck(Event):
    type: Literal["rose_struck"] = "rose_struck"
    rose: RoseName


class RoseRestored(Event):
    type: Literal["rose_restored"] = "rose_restored"
    rose: RoseName


class Began(Event):
    type: Literal["began"] = "began"
    first: str
    plate: int


class SettingGameStarted(Event):
    type: Literal["setting_game_started"] = "setting_game_started"
    element: str


class CardDown(PlayerEvent):
    """All that the table learns of a `CardLaid`."""

    type: Literal["card_down"] = "card_down"
    element: str


class CardLaid(Event):
    type: Literal["card_laid"] = "card_laid"
    element: str
    card: Card

    def public(self) -> Event:
        return CardDown(player=self.card.player, element=self.element)


class CardsShown(Event):
    type: Literal["cards_shown"] = "cards_shown"
    showing: Showing
    next_element: str | None
    reveals = True
    weighty = True


class ItemsAdmitted(PlayerEvent):
    type: Literal["items_admitted"] = "items_admitted"
    element: str
    items: tuple[QuotedText, ...]


class ItemsVetoed(PlayerEvent):
    type: Literal["items_vetoed"] = "items_vetoed"
    rank: int
    items: tuple[QuotedText, ...]


class SettingGameEnded(Event):
    type: Literal["setting_game_ended"] = "setting_game_ended"


class TurnBegan(CharacterEvent):
    type: Literal["turn_began"] = "turn_began"
    scene: int
    at_steps: bool
    stranded: bool


class TurnSetAside(PlayerEvent):
    """Before its roll. Personal coins and lent dice go back to their owners."""

    type: Literal["turn_set_aside"] = "turn_set_aside"
    begun: bool


class AgeChosen(CharacterEvent):
    type: Literal["age_chosen"] = "age_chosen"
    age: str


class RoseSought(CharacterEvent):
    type: Literal["rose_sought"] = "rose_sought"
    rose: RoseName


class RoseDropped(PlayerEvent):
    """The scene's rose, or the one proposed, was struck."""

    type: Literal["rose_dropped"] = "rose_dropped"
    rose: RoseName


class RoseProposed(PlayerEvent):
    type: Literal["rose_proposed"] = "rose_proposed"
    rose: RoseName


class Voted(PlayerEvent):
    type: Literal["voted"] = "voted"
    approve: bool


class RoseApproved(PlayerEvent):
    type: Literal["rose_approved"] = "rose_approved"
    rose: RoseName


class RoseRejected(PlayerEvent):
    type: Literal["rose_rejected"] = "rose_rejected"
    rose: RoseName


class PlaceSet(Event):
    type: Literal["place_set"] = "place_set"
    text: OwnText


class StakesSet(Event):
    type: Literal["stakes_set"] = "stakes_set"
    text: OwnText


class CompassSpun(Event):
    type: Literal["compass_spun"] = "compass_spun"
    direction: str
    antagonist: str | None
    reveals = True


class CompassReported(Event):
    type: Literal["compass_reported"] = "compass_reported"
    direction: str
    antagonist: str | None


class WordChosen(Event):
    type: Literal["word_chosen"] = "word_chosen"
    word: str


class ThreadFollowed(CharacterEvent):
    type: Literal["thread_followed"] = "thread_followed"
    parent: int
    direction: str
    word: str
    antagonist: str | None


class AntagonistChanged(Event):
    type: Literal["antagonist_changed"] = "antagonist_changed"
    antagonist: str | None


class TraitUsed(Event):
    type: Literal["trait_used"] = "trait_used"
    trait: Trait
    dice: int


class TraitLeftOut(Event):
    type: Literal["trait_left_out"] = "trait_left_out"
    trait: Trait
    dice: int


class TraitRuled(PlayerEvent):
    """The change just before was the antagonist's."""

    type: Literal["trait_ruled"] = "trait_ruled"
    number: int


class CoinSpent(PlayerEvent):
    type: Literal["coin_spent"] = "coin_spent"
    helper: str | None
    count: int
    plate: int


class HelperCalled(PlayerEvent):
    type: Literal["helper_called"] = "helper_called"
    helper: str


class CoinReleased(Event):
    """Its holder can no longer be called, so it waits for another name."""

    type: Literal["coin_released"] = "coin_released"
    helper: str


class CoinsRecalled(Event):
    """Spent plate coins that nobody holds."""

    type: Literal["coins_recalled"] = "coins_recalled"
    count: int


class OwnCoinSpent(PlayerEvent):
    type: Literal["own_coin_spent"] = "own_coin_spent"
    count: int
    dice: int


class CoinGiven(PlayerEvent):
    type: Literal["coin_given"] = "coin_given"
    to: str
    count: int
    dice: int


class HelpGiven(CharacterEvent):
    type: Literal["help_given"] = "help_given"


class HelpRefused(CharacterEvent):
    type: Literal["help_refused"] = "help_refused"
    coins: int


class CoinKept(PlayerEvent):
    """Unrolled, after a win."""

    type: Literal["coin_kept"] = "coin_kept"
    count: int


class CoinReturned(PlayerEvent):
    type: Literal["coin_returned"] = "coin_returned"
    count: int


class PurseEmptied(PlayerEvent):
    type: Literal["purse_emptied"] = "purse_emptied"
    coins: int


class CoinsAdded(Event):
    """`coins` reached the plate, and `lost` more were over its cap."""

    type: Literal["coins_added"] = "coins_added"
    coins: int
    lost: int
    plate: int
    source: Source


class DiceLent(PlayerEvent):
    type: Literal["dice_lent"] = "dice_lent"
    to: str
    count: int
    dice: int


class DiceRolled(PlayerEvent):
    """`coins` tells the helpers' roll from the pool's."""

    type: Literal["dice_rolled"] = "dice_rolled"
    faces: tuple[int, ...]
    coins: bool
    successes: int
    reveals = True
    weighty = True


class DiceReported(PlayerEvent):
    type: Literal["dice_reported"] = "dice_reported"
    faces: tuple[int, ...]
    coins: bool
    successes: int
    weighty = True


class SceneWon(Event):
    type: Literal["scene_won"] = "scene_won"
    memory: Memory
    weighty = True


class SceneLost(Event):
    type: Literal["scene_lost"] = "scene_lost"
    memory: Memory
    weighty = True


class TraitGained(CharacterEvent):
    """`sharers` refused to help, and take it too. `held`: it was on the sheet already."""

    type: Literal["trait_gained"] = "trait_gained"
    trait: Trait
    sharers: tuple[str, ...]
    held: bool


class ThreadNamed(Event):
    type: Literal["thread_named"] = "thread_named"
    direction: str
    word: str


class SceneEnded(PlayerEvent):
    type: Literal["scene_ended"] = "scene_ended"
    scene: int


class Jumped(PlayerEvent):
    type: Literal["jumped"] = "jumped"
    host: str
    tree: int
    cost: int
    plate: int


class Invited(PlayerEvent):
    type: Literal["invited"] = "invited"
    guest: str
    tree: int


class TraitsShared(PlayerEvent):
    """`traits` are copied in place of `withdrawn`. `among` numbers those that the owner may choose from."""

    type: Literal["traits_shared"] = "traits_shared"
    to: str
    among: tuple[int, ...]
    traits: tuple[Trait, ...]
    withdrawn: tuple[Trait, ...]


class Reborn(CharacterEvent):
    type: Literal["reborn"] = "reborn"
    was: str
    weighty = True


class Redeemed(CharacterEvent):
    """`threads` open threads were yielded."""

    type: Literal["redeemed"] = "redeemed"
    threads: int
    weighty = True


class Enlightened(CharacterEvent):
    type: Literal["enlightened"] = "enlightened"


class DiceRenewed(PlayerEvent):
    type: Literal["dice_renewed"] = "dice_renewed"
    dice: int


class RoseGained(CharacterEvent):
    type: Literal["rose_gained"] = "rose_gained"


class RoseLost(CharacterEvent):
    type: Literal["rose_lost"] = "rose_lost"
    rose: Rose


class FellBack(CharacterEvent):
    """An Enlightened Being is a pilgrim again."""

    type: Literal["fell_back"] = "fell_back"


class StepsClimbed(CharacterEvent):
    type: Literal["steps_climbed"] = "steps_climbed"
    scene: int


class RoseLaid(CharacterEvent):
    type: Literal["rose_laid"] = "rose_laid"
    rose: RoseName
    step: int
    text: QuotedText


class LessonTold(CharacterEvent):
    """`player` is the one who climbs."""

    type: Literal["lesson_told"] = "lesson_told"
    trait: QuotedText
    text: OwnText


class DoorPassed(CharacterEvent):
    type: Literal["door_passed"] = "door_passed"
    weighty = True


class PlateCorrected(Event):
    type: Literal["plate_corrected"] = "plate_corrected"
    was: int
    plate: int


class CoinsCorrected(PlayerEvent):
    type: Literal["coins_corrected"] = "coins_corrected"
    was: int
    coins: int


class TraitCorrected(PlayerEvent):
    type: Literal["trait_corrected"] = "trait_corrected"
    was: QuotedText
    trait: Trait


class ThreadCorrected(Event):
    type: Literal["thread_corrected"] = "thread_corrected"
    tree: int
    parent: int
    direction: str
    was: str
    word: str


class PilgrimageEnded(Event):
    """Lists characters."""

    type: Literal["ended"] = "ended"
    passed: tuple[str, ...]
    redeemed: tuple[str, ...]


EVENTS = by_type(
    *table.EVENTS,
    DirectionTaken, GameMasterChosen, WealthSet, WealthRolled, BirthTold, HouseRuleSet, RosesNeededSet, FinaleCalled,
    RoseStruck, RoseRestored, Began, SettingGameStarted, CardDown, CardLaid, CardsShown, ItemsAdmitted, ItemsVetoed,
    SettingGameEnded, TurnBegan, TurnSetAside, AgeChosen, RoseSought, RoseDropped, RoseProposed, Voted, RoseApproved,
    RoseRejected, PlaceSet, StakesSet, CompassSpun, CompassReported, WordChosen, ThreadFollowed, AntagonistChanged,
    TraitUsed, TraitLeftOut, TraitRuled,
    CoinSpent, HelperCalled, CoinReleased, CoinsRecalled, OwnCoinSpent, CoinGiven, HelpGiven,
    HelpRefused, CoinKept, CoinReturned, PurseEmptied, CoinsAdded, DiceLent, DiceRolled, DiceReported, SceneWon,
    SceneLost, TraitGained, ThreadNamed, SceneEnded, Jumped, Invited, TraitsShared, Reborn, Redeemed, Enlightened,
    DiceRenewed, RoseGained, RoseLost, FellBack, StepsClimbed, RoseLaid, LessonTold, DoorPassed, PlateCorrected,
    CoinsCorrected, TraitCorrected, ThreadCorrected, PilgrimageEnded,
)  # fmt: skip
