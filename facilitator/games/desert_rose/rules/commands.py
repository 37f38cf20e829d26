"""What can be done in The Desert Rose, besides the commands that every game shares."""

from typing import Literal

from facilitator.core import table
from facilitator.core.game import Command, by_type
from facilitator.core.texts import OwnText
from facilitator.games.desert_rose.rules.cards import Back
from facilitator.games.desert_rose.rules.tokens import NO_TOKENS, Tokens


class SetDrives(Command):
    type: Literal["set_drives"] = "set_drives"
    primary: str
    secondary: str


class SetOrigin(Command):
    type: Literal["set_origin"] = "set_origin"
    text: OwnText


class PickMotive(Command):
    type: Literal["pick_motive"] = "pick_motive"
    motive: str
    personal = True
    private = True


class ListMotives(Command):
    """Numbers the Motives in an order that only the player sees, so that one can be picked aloud."""

    type: Literal["list_motives"] = "list_motives"
    personal = True
    peeks = True

    def uses_secret(self) -> bool:
        return True


class TakeMotive(Command):
    type: Literal["take_motive"] = "take_motive"
    number: int
    personal = True

    def uses_secret(self) -> bool:
        return True


class KeepMotive(Command):
    """The player has chosen one and tells nobody, not even the core, until the end."""

    type: Literal["keep_motive"] = "keep_motive"
    personal = True


class TellMotive(Command):
    type: Literal["tell_motive"] = "tell_motive"
    motive: str
    personal = True


class ChooseCards(Command):
    type: Literal["choose_cards"] = "choose_cards"
    printed: bool = True


class ReportDraw(Command):
    """Whether the printed Act III card that was just drawn is the Rose."""

    type: Literal["report_draw"] = "report_draw"
    rose: bool


class NameChips(Command):
    """The first colour stands for the first Drive, and so on."""

    type: Literal["name_chips"] = "name_chips"
    colours: tuple[str, ...]
    drives: tuple[str, ...]


class Frame(Command):
    type: Literal["frame"] = "frame"
    text: OwnText = ""
    """Where and what the scene is, if that was said in the same breath."""


class PassScene(Command):
    type: Literal["pass_scene"] = "pass_scene"
    personal = True


class SetStakes(Command):
    type: Literal["set_stakes"] = "set_stakes"
    text: OwnText


class Ante(Command):
    type: Literal["ante"] = "ante"
    tokens: Tokens = NO_TOKENS
    """With none named, they come from the largest pile."""
    personal = True


class StartBidding(Command):
    type: Literal["start_bidding"] = "start_bidding"


class NoConflict(Command):
    type: Literal["no_conflict"] = "no_conflict"


class Bid(Command):
    """Adds to the player's bid."""

    type: Literal["bid"] = "bid"
    tokens: Tokens = NO_TOKENS
    cards: tuple[int, ...] = ()
    faces: tuple[str, ...] = ()
    """Printed cards are named by these, in place of numbers."""
    choice: Tokens = NO_TOKENS
    """What the any-four card counts as, should it be among them."""
    personal = True

    def uses_secret(self) -> bool:
        return bool(self.cards)


class DropOut(Command):
    type: Literal["drop_out"] = "drop_out"
    personal = True


class SettleTie(Command):
    type: Literal["settle_tie"] = "settle_tie"


class AnotherConflict(Command):
    type: Literal["another_conflict"] = "another_conflict"


class Cash(Command):
    type: Literal["cash"] = "cash"
    cards: tuple[int, ...] = ()
    """With none named, the player's only card."""
    faces: tuple[str, ...] = ()
    choice: Tokens = NO_TOKENS
    personal = True

    def uses_secret(self) -> bool:
        return not self.faces


class Show(Command):
    type: Literal["show"] = "show"
    cards: tuple[int, ...] = ()
    """With none named, the player's only card."""
    faces: tuple[str, ...] = ()
    personal = True

    def uses_secret(self) -> bool:
        return not self.faces


class Give(Command):
    type: Literal["give"] = "give"
    to: str
    tokens: Tokens = NO_TOKENS
    cards: tuple[int, ...] = ()
    backs: tuple[Back, ...] = ()
    """One for each printed card, which goes face down."""
    personal = True

    def uses_secret(self) -> bool:
        return bool(self.cards)


class Promise(Command):
    type: Literal["promise"] = "promise"
    text: OwnText
    to: str | None = None


class DeclareDead(Command):
    """`player` is the conflict's winner, and `victim` the player whose character dies."""

    type: Literal["declare_dead"] = "declare_dead"
    victim: str


class EndScene(Command):
    type: Literal["end_scene"] = "end_scene"


class NextAct(Command):
    """Also ends the epilogue, and with it the game."""

    type: Literal["next_act"] = "next_act"


class GoToFinale(Command):
    type: Literal["go_to_finale"] = "go_to_finale"


class TellEpilogue(Command):
    type: Literal["tell_epilogue"] = "tell_epilogue"
    text: OwnText = ""


class CorrectPile(Command):
    type: Literal["correct_pile"] = "correct_pile"
    drive: str
    count: int
    personal = True


class CorrectDrives(Command):
    type: Literal["correct_drives"] = "correct_drives"
    primary: str
    secondary: str


class CorrectStakes(Command):
    type: Literal["correct_stakes"] = "correct_stakes"
    text: OwnText
    scene: int = 0
    """0 for the latest scene that the player had a part in."""


class CorrectDeath(Command):
    """The player's character is alive after all."""

    type: Literal["correct_death"] = "correct_death"


COMMANDS = by_type(
    *table.COMMANDS,
    *(SetDrives, SetOrigin, PickMotive, ListMotives, TakeMotive, KeepMotive, TellMotive),
    *(ChooseCards, NameChips, ReportDraw, SettleTie, AnotherConflict),
    *(Frame, PassScene, SetStakes, Ante, StartBidding, NoConflict, Bid, DropOut, DeclareDead, EndScene),
    *(Cash, Show, Give, Promise),
    *(NextAct, GoToFinale, TellEpilogue),
    *(CorrectPile, CorrectDrives, CorrectStakes, CorrectDeath),
)
