"""What can be done in Pilgrimage, beside the commands of every game. A field that names somebody takes the
player's name or the character's."""

from typing import Literal

from facilitator.core import table
from facilitator.core.game import Command, by_type
from facilitator.core.texts import OwnText, QuotedText
from facilitator.games.pilgrimage.rules.pieces import NewRoseName, RoseName


class TakeDirection(Command):
    type: Literal["take_direction"] = "take_direction"
    direction: str


class BeGameMaster(Command):
    """`player` need not be seated."""

    type: Literal["be_game_master"] = "be_game_master"


class SetWealth(Command):
    """Reports a real die."""

    type: Literal["set_wealth"] = "set_wealth"
    wealth: int


class RollWealth(Command):
    """With no player, for everyone who has none yet."""

    type: Literal["roll_wealth"] = "roll_wealth"


class TellBirth(Command):
    type: Literal["tell_birth"] = "tell_birth"
    text: OwnText


class SetHouseRule(Command):
    """`rule` is one of `lists.HOUSE_RULES`."""

    type: Literal["set_house_rule"] = "set_house_rule"
    rule: str
    on: bool = True


class SetRosesNeeded(Command):
    """A shorter game, or the full one again."""

    type: Literal["set_roses_needed"] = "set_roses_needed"
    roses: int


class GoToFinale(Command):
    """Everyone climbs the steps in turn, with the roses they have."""

    type: Literal["go_to_finale"] = "go_to_finale"


class StrikeRose(Command):
    """Takes a rose out of this table's game."""

    type: Literal["strike_rose"] = "strike_rose"
    rose: RoseName


class RestoreRose(Command):
    """Allows a struck rose again."""

    type: Literal["restore_rose"] = "restore_rose"
    rose: RoseName


class StartSettingGame(Command):
    type: Literal["start_setting_game"] = "start_setting_game"


class EndSettingGame(Command):
    """Stops early, and keeps what has been shown."""

    type: Literal["end_setting_game"] = "end_setting_game"


class PlayCard(Command):
    """Lays a card for the setting game's present element, in place of any that is already face down."""

    type: Literal["play_card"] = "play_card"
    rank: int
    items: tuple[OwnText, ...] = ()
    personal = True


class PlayCardUnseen(Command):
    """The same, from a phone."""

    type: Literal["play_card_unseen"] = "play_card_unseen"
    rank: int
    items: tuple[OwnText, ...] = ()
    personal = True
    private = True

    def uses_secret(self) -> bool:
        return True


class Admit(Command):
    """An element's winner lets in the named items; with none, all of `owner`'s or everybody's."""

    type: Literal["admit"] = "admit"
    items: tuple[QuotedText, ...] = ()
    owner: str | None = None


class Veto(Command):
    """With no rank, spends the lowest card that covers the items."""

    type: Literal["veto"] = "veto"
    items: tuple[QuotedText, ...]
    rank: int | None = None
    personal = True


class ChooseAge(Command):
    type: Literal["choose_age"] = "choose_age"
    age: str


class SeekRose(Command):
    type: Literal["seek_rose"] = "seek_rose"
    rose: RoseName


class ProposeRose(Command):
    """Seeks a rose that is not on the list, if the others vote for it."""

    type: Literal["propose_rose"] = "propose_rose"
    rose: NewRoseName


class Vote(Command):
    """On a proposed rose. `everyone` reports that all who have not voted say the same."""

    type: Literal["vote"] = "vote"
    approve: bool = True
    everyone: bool = False


class SetPlace(Command):
    type: Literal["set_place"] = "set_place"
    text: OwnText


class SetStakes(Command):
    type: Literal["set_stakes"] = "set_stakes"
    text: OwnText


class Spin(Command):
    type: Literal["spin"] = "spin"


class ReportCompass(Command):
    """Reports a real spinner."""

    type: Literal["report_compass"] = "report_compass"
    direction: str


class ChooseWord(Command):
    """The theme of a first scene. After a win, it names a thread."""

    type: Literal["choose_word"] = "choose_word"
    word: str


class FollowThread(Command):
    """By direction, word or both; by neither where only one is open."""

    type: Literal["follow_thread"] = "follow_thread"
    direction: str | None = None
    word: str | None = None


class UseTrait(Command):
    """Brings one of the active character's traits into the pool."""

    type: Literal["use_trait"] = "use_trait"
    trait: QuotedText
    ruled_by: str | None = None
    """The antagonist, if the change is theirs."""


class LeaveOutTrait(Command):
    type: Literal["leave_out_trait"] = "leave_out_trait"
    trait: QuotedText
    ruled_by: str | None = None


class SpendCoin(Command):
    """From the plate. `helper` may be named later; after the roll, this names one for a coin already spent."""

    type: Literal["spend_coin"] = "spend_coin"
    helper: str | None = None
    count: int = 1
    personal = True


class CallHelper(Command):
    """Names who gets a coin already spent. Before the roll, with no such coin, it spends one."""

    type: Literal["call_helper"] = "call_helper"
    helper: str
    personal = True


class SpendOwnCoin(Command):
    type: Literal["spend_own_coin"] = "spend_own_coin"
    count: int = 1
    personal = True


class GiveCoin(Command):
    """A personal coin, to the active player. From the active player, it hands over a plate coin already spent."""

    type: Literal["give_coin"] = "give_coin"
    to: str | None = None
    count: int = 1
    personal = True


class Help(Command):
    type: Literal["help"] = "help"
    personal = True


class RefuseHelp(Command):
    type: Literal["refuse_help"] = "refuse_help"
    personal = True


class ReturnCoin(Command):
    """Puts an unrolled coin back on the plate."""

    type: Literal["return_coin"] = "return_coin"
    count: int = 1
    personal = True


class LendDice(Command):
    """An Enlightened Being's. With no count, all that are left."""

    type: Literal["lend_dice"] = "lend_dice"
    count: int | None = None
    to: str | None = None
    personal = True


class Roll(Command):
    """The core rolls the pool, or the helpers' coins."""

    type: Literal["roll"] = "roll"


class ReportRoll(Command):
    """Reports real dice."""

    type: Literal["report_roll"] = "report_roll"
    faces: tuple[int, ...]


class NameTrait(Command):
    type: Literal["name_trait"] = "name_trait"
    trait: OwnText


class NameThread(Command):
    """With no direction, the player's own or the one whose list has the word."""

    type: Literal["name_thread"] = "name_thread"
    word: str
    direction: str | None = None


class Jump(Command):
    """Onto `host`'s thread, for half the plate."""

    type: Literal["jump"] = "jump"
    host: str | None = None
    personal = True


class Invite(Command):
    type: Literal["invite"] = "invite"
    guest: str | None = None
    personal = True


class ShareTraits(Command):
    """After a jump or an invitation, names the traits to copy in place of the newest."""

    type: Literal["share_traits"] = "share_traits"
    traits: tuple[QuotedText, ...]
    personal = True


class BeReborn(Command):
    type: Literal["be_reborn"] = "be_reborn"
    character: str
    personal = True


class SeekRedemption(Command):
    type: Literal["seek_redemption"] = "seek_redemption"
    personal = True


class StayEnlightened(Command):
    type: Literal["stay_enlightened"] = "stay_enlightened"
    personal = True


class ClimbSteps(Command):
    """Opens the final scene."""

    type: Literal["climb_steps"] = "climb_steps"
    personal = True


class LayRose(Command):
    """On the next step. With no rose, the oldest not yet laid."""

    type: Literal["lay_rose"] = "lay_rose"
    rose: RoseName | None = None
    text: OwnText = ""


class TellLesson(Command):
    """What a trait taught the one who climbs. With no trait, the first that has no lesson."""

    type: Literal["tell_lesson"] = "tell_lesson"
    text: OwnText
    trait: QuotedText | None = None


class PassDoor(Command):
    type: Literal["pass_door"] = "pass_door"
    personal = True


class CorrectPlate(Command):
    type: Literal["correct_plate"] = "correct_plate"
    coins: int


class CorrectCoins(Command):
    """Sets `player`'s personal coins."""

    type: Literal["correct_coins"] = "correct_coins"
    coins: int
    personal = True


class CorrectTrait(Command):
    """With no `old`, `player`'s latest trait or, with no player, the table's."""

    type: Literal["correct_trait"] = "correct_trait"
    new: OwnText
    old: QuotedText | None = None


class CorrectThread(Command):
    """Changes the word of the latest open thread that fits `direction` and `old`, `player`'s before others'."""

    type: Literal["correct_thread"] = "correct_thread"
    word: str
    direction: str | None = None
    old: str | None = None


COMMANDS = by_type(
    *table.COMMANDS,
    TakeDirection, BeGameMaster, SetWealth, RollWealth, TellBirth, SetHouseRule, SetRosesNeeded, GoToFinale,
    StrikeRose, RestoreRose,
    StartSettingGame, EndSettingGame, PlayCard, PlayCardUnseen, Admit, Veto,
    ChooseAge, SeekRose, ProposeRose, Vote, SetPlace, SetStakes, Spin, ReportCompass, ChooseWord, FollowThread,
    UseTrait, LeaveOutTrait, SpendCoin, CallHelper, SpendOwnCoin, GiveCoin, Help, RefuseHelp, ReturnCoin, LendDice,
    Roll, ReportRoll, NameTrait, NameThread,
    Jump, Invite, ShareTraits, BeReborn, SeekRedemption, StayEnlightened, ClimbSteps, LayRose, TellLesson, PassDoor,
    CorrectPlate, CorrectCoins, CorrectTrait, CorrectThread,
)  # fmt: skip
