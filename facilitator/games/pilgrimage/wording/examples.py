"""For each awaited move, something to say that makes it, with this table's names and words filled in."""

from collections.abc import Callable, Iterable
from typing import Any

from facilitator.core.game import Awaited
from facilitator.games.pilgrimage.rules.view import PilgrimageView
from facilitator.games.pilgrimage.wording import names
from facilitator.language.grammar.words import SMALL_NUMBERS
from facilitator.language.wording import Hint, Subject, addressed, unaddressed
from facilitator.text import listed

_FACES = (2, 5, 3, 1, 4, 6)

# A move that several could make names its player: with no voices known, "I" would only bring a question.
# A field is the first of the move's options of that name, or else a key of _FIELDS. `I` is a Subject.
_FORMS = {
    "sit": unaddressed("… plays …", "… is playing …"),
    "rename": addressed("{player}'s character is called …"),
    "go_first": unaddressed("{player} goes first", "{player} will go first"),
    "order_seats": unaddressed("the order is {seats}"),
    "move_seat": unaddressed("{mover} sits after {player}", "{mover} is sitting after {player}"),
    "swap_seats": unaddressed("{two_seats} swap seats"),
    "begin": unaddressed("begin", "let's begin"),
    "set_tone": unaddressed("the tone is …"),
    "set_setting": unaddressed("the setting is …"),
    "add_fact": unaddressed("new in the world: …", "something new in the world: …"),
    "step_away": addressed("{player} steps away", "{player} is stepping away"),
    "come_back": unaddressed("{player} is back"),
    "leave": addressed("{player} leaves the game", "{player} is leaving the game"),
    "take_direction": unaddressed("{unplaced} takes {way}", "{unplaced} will take {way}"),
    "be_game_master": unaddressed("… is the Game Master", "… is our Game Master"),
    "set_wealth": unaddressed("{unrolled}'s wealth is three", "{unrolled} rolled a three for wealth"),
    "roll_wealth": addressed("roll my wealth", "roll {mover}'s wealth"),
    "tell_birth": unaddressed("{unborn} was born …"),
    "set_house_rule": addressed("house rule: {house_rule}", "let's play with {house_rule}"),
    "set_roses_needed": addressed("we play to three roses", "let's play to three roses"),
    "go_to_finale": addressed("go to the finale", "let's skip to the finale"),
    "strike_rose": addressed("strike the Rose of …", "let's take out the Rose of …"),
    "restore_rose": addressed("restore the Rose of {rose}", "let's bring back the Rose of {rose}"),
    "start_setting_game": addressed("start the setting game", "let's play the setting game"),
    "end_setting_game": addressed("end the setting game", "let's stop the setting game"),
    "play_card": unaddressed("{mover} plays card {card}: …", "{I.will} play card {card}: …"),
    "admit": addressed("{mover} admits {items}", "{I.will} admit {items}"),
    "veto": unaddressed("{mover} vetoes {items}", "{I.am} vetoing {items}"),
    "choose_age": unaddressed("my age is {age}", "{I.will} go with {age}"),
    "seek_rose": unaddressed("I seek the Rose of {gentle_rose}", "{I.am} looking for the Rose of {gentle_rose}"),
    "propose_rose": unaddressed("I propose the Rose of …", "{I.am} proposing the Rose of …"),
    "vote": unaddressed("{aye}", "{spoken_aye}"),
    "set_place": unaddressed("the place is …", "this memory takes place at the …"),
    "set_stakes": unaddressed("the stakes are …", "the stakes are whether we can …"),
    "spin": unaddressed("spin the compass", "let's spin the compass"),
    "report_compass": unaddressed("the compass shows {direction}", "the compass landed on {direction}"),
    "choose_word": unaddressed("the word is {some_word}"),
    "follow_thread": unaddressed("I follow {thread}", "{I.will} follow {thread}"),
    "use_trait": unaddressed("use {unused_trait}", "let's use {unused_trait}"),
    "leave_out_trait": unaddressed("leave out {used_trait}", "let's leave out {used_trait}"),
    "spend_coin": unaddressed("I spend a coin on {helper}", "{I.will} spend a coin on {helper}"),
    "call_helper": unaddressed("I call on {helper}", "{I.am} calling on {helper}"),
    "spend_own_coin": unaddressed("I spend my own coin", "{I.will} spend a personal coin"),
    "give_coin": unaddressed("{mover} gives a coin to {to}", "{I.will} give {to} a coin"),
    "help": unaddressed("{mover} helps", "{I.will} help"),
    "refuse_help": unaddressed("{mover} refuses", "{I.am} not helping"),
    "return_coin": unaddressed("{mover} returns a coin", "{I.will} put the coin back"),
    "lend_dice": unaddressed("{mover} lends {loan}", "{I.will} lend {loan}"),
    "roll": unaddressed("roll the dice", "let's roll the dice"),
    "report_roll": unaddressed("{roller} rolled {some_faces}", "{I.name} rolled {spoken_faces}"),
    "name_trait": unaddressed("my trait is …", "{I.my} new trait is …"),
    "name_thread": unaddressed("the {direction} thread is {some_word}", "to the {direction} you'll find {some_word}"),
    "jump": unaddressed("I jump to {host}'s thread", "{I.will} jump to {host}'s thread"),
    "invite": unaddressed("{mover} invites {stranded}", "{mover} is inviting {stranded}"),
    "share_traits": unaddressed("I share {traits}", "{I.will} share {traits}"),
    "be_reborn": unaddressed("I am reborn as …", "{I.will} be reborn as …"),
    "seek_redemption": unaddressed("I seek redemption", "{I.am} seeking redemption"),
    "stay_enlightened": unaddressed("I stay as an Enlightened Being", "{I.will} stay on as an Enlightened Being"),
    "climb_steps": unaddressed("I climb the steps", "{I.am} climbing the steps"),
    "lay_rose": unaddressed("I lay {next_rose}", "{I.am} laying down {next_rose}"),
    "tell_lesson": unaddressed("the lesson of {untold_trait} is …"),
    "pass_door": unaddressed("I pass through the door", "{I.am} stepping through the door"),
    "correct_plate": addressed("correct the plate to …", "change the plate to …"),
    "correct_coins": addressed("correct {player}'s coins to …", "change {player}'s coins to …"),
    "correct_trait": addressed("correct the last trait to …", "change the last trait to …"),
    "correct_thread": addressed("correct the {direction} thread to …", "change the {direction} thread to …"),
}
# A roll from one who has not answered is also their yes, so it has to say whose it is.
_COIN_ROLL = unaddressed("roll the dice", "{I.will} roll the coin die")
# Once play has begun, these sound too much like narration to count without the wake word.
_UNADDRESSED_IN_SETUP_ONLY = ("sit", "set_tone", "set_setting", "tell_birth")


def _first(values: Any) -> Any:
    return next(iter(values), None)


def _some_word(move: Awaited, view: PilgrimageView) -> str | None:
    """Another in each scene, so that a table which takes the examples does not get one theme all night."""
    words = move.options.get("word")
    return str(words[(view.scene_number * 5) % len(words)]) if words else None


def _thread(move: Awaited, view: PilgrimageView) -> str:
    directions, words = move.options["direction"], move.options["word"]
    if directions.count(directions[0]) == 1:
        return f"the {directions[0]} thread"
    return str(words[-1]) if words.count(words[-1]) == 1 else f"the {directions[-1]} thread, {words[-1]}"


def _faces(view: PilgrimageView) -> list[str]:
    live = sum(call.answer != "refuse" for call in view.scene.calls) if view.scene else 0
    count = live if view.phase == "rescue" else view.dice
    return [SMALL_NUMBERS[_FACES[die % len(_FACES)]] for die in range(count)]


def _used(view: PilgrimageView) -> tuple[str, ...]:
    return view.scene.pool.positive + view.scene.pool.negative if view.scene else ()


def _unruled(view: PilgrimageView, traits: Iterable[str]) -> Any:
    return _first(trait for trait in traits if view.scene and trait not in view.scene.ruled)


def _untold_trait(move: Awaited, view: PilgrimageView) -> Any:
    return _first(trait for trait in move.options["trait"] if view.scene and trait not in view.scene.lessons)


_FIELDS: dict[str, Callable[[Awaited, PilgrimageView], Any]] = {
    "player": lambda move, view: move.players[-1],
    "mover": lambda move, view: _first(move.players),
    "roller": lambda move, view: move.players[-1] if len(move.players) > 1 else "I",
    "unborn": lambda move, view: _first(who for who in move.players if not view.players[who].birth),
    "unplaced": lambda move, view: _first(who for who in move.players if not view.players[who].direction),
    "unrolled": lambda move, view: _first(who for who in move.players if not view.players[who].wealth),
    "way": lambda move, view: _first(move.options["direction"]),
    "house_rule": lambda move, view: "any age" if view.house_rules.ages_in_order else "ages in order",
    "card": lambda move, view: SMALL_NUMBERS[move.options["rank"][len(move.options["rank"]) // 2]],
    "aye": lambda move, view: f"{move.players[0]} approves" if move.players else "we all approve",
    "spoken_aye": lambda move, view: f"{move.players[0]} votes yes" if move.players else "we all agree",
    "gentle_rose": lambda move, view: _first(names.roses_to_offer(view)),
    "some_word": _some_word,
    "thread": _thread,
    "unused_trait": lambda move, view: _unruled(view, (t for t in move.options["trait"] if t not in _used(view))),
    "used_trait": lambda move, view: _unruled(view, _used(view)),
    "two_seats": lambda move, view: listed(list(view.players)[-2:]),
    "seats": lambda move, view: ", ".join(reversed(list(view.players))),
    "stranded": lambda move, view: view.active if view.active in move.options["guest"] else move.options["guest"][0],
    "loan": lambda move, view: "two dice" if len(move.options["count"]) > 1 else "one die",
    "some_faces": lambda move, view: ", ".join(_faces(view)),
    "spoken_faces": lambda move, view: listed(f"a {face}" for face in _faces(view)),
    "next_rose": lambda move, view: f"the Rose of {move.options['rose'][0]}" if move.options["rose"] else "a rose",
    "untold_trait": _untold_trait,
}


class _NothingToOffer(Exception):
    pass


class _Fields:
    def __init__(self, move: Awaited, view: PilgrimageView, speaker: str | None) -> None:
        self._move, self._view, self._speaker = move, view, speaker

    def __getitem__(self, key: str) -> Any:
        if key == "I":
            # Anybody may finish the scene of one who has gone.
            mover = next(iter(self._move.players), self._view.active or "")
            return Subject.of(mover, self._move.move, self._view) if mover == self._speaker else Subject.named(mover)
        value = _FIELDS[key](self._move, self._view) if key in _FIELDS else _first(self._move.options[key])
        if value is None:
            raise _NothingToOffer
        return value


def _needs_wake_word(move: str, view: PilgrimageView) -> bool:
    if move in _UNADDRESSED_IN_SETUP_ONLY:
        return view.phase != "setup"
    # Talk does not replace a place or stakes that the scene already has.
    said_before = {"set_place": view.scene.place, "set_stakes": view.scene.stakes} if view.scene else {}
    return _FORMS[move].needs_wake_word or bool(said_before.get(move))


def example(move: Awaited, view: PilgrimageView, speaker: str | None = None) -> Hint | None:
    """None for a move that is not spoken, or that would change nothing now. Only `speaker` is spoken of as "I"."""
    form = _COIN_ROLL if (move.move, view.phase) == ("roll", "rescue") else _FORMS.get(move.move)
    if form is None:
        return None
    try:
        plain, spoken = (words.format_map(_Fields(move, view, speaker)) for words in (form.plain, form.spoken))
    except _NothingToOffer:
        return None
    return Hint(plain=plain, spoken=spoken, needs_wake_word=_needs_wake_word(move.move, view))
