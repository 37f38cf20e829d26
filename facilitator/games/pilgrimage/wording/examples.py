"""For each awaited move, something to say that makes it, with this table's names and words filled in."""

from collections.abc import Callable
from typing import Any

from facilitator.core.game import Awaited
from facilitator.games.pilgrimage.rules.view import PilgrimageView
from facilitator.games.pilgrimage.wording import names
from facilitator.language.grammar.words import SMALL_NUMBERS

_FACES = (2, 5, 3, 1, 4, 6)

# A move that several could make names its player: with no voices known, "I" would only bring a question.
# A field is the first of the move's options of that name, or else a key of _FIELDS.
_FORMS = {
    "sit": "… plays …",
    "rename": "{player}'s character is called …",
    "go_first": "{player} goes first",
    "begin": "begin",
    "set_tone": "the tone is …",
    "set_setting": "the setting is …",
    "add_fact": "new in the world: …",
    "step_away": "{player} steps away",
    "come_back": "{player} is back",
    "leave": "{player} leaves the game",
    "take_direction": "{unplaced} takes {way}",
    "be_game_master": "… is the Game Master",
    "set_wealth": "{unrolled}'s wealth is three",
    "roll_wealth": "roll my wealth",
    "tell_birth": "{unborn} was born …",
    "set_house_rule": "house rule: {house_rule}",
    "set_roses_needed": "we play to three roses",
    "go_to_finale": "go to the finale",
    "strike_rose": "strike the Rose of …",
    "restore_rose": "restore the Rose of {rose}",
    "start_setting_game": "start the setting game",
    "end_setting_game": "end the setting game",
    "play_card": "{mover} plays card {card}: …",
    "admit": "{mover} admits {items}",
    "veto": "{mover} vetoes {items}",
    "choose_age": "my age is {age}",
    "seek_rose": "I seek the Rose of {gentle_rose}",
    "propose_rose": "I propose the Rose of …",
    "vote": "{aye}",
    "set_place": "the place is …",
    "set_stakes": "the stakes are …",
    "spin": "spin the compass",
    "report_compass": "the compass shows {direction}",
    "choose_word": "the word is {some_word}",
    "follow_thread": "I follow {thread}",
    "use_trait": "use {unused_trait}",
    "leave_out_trait": "leave out {used_trait}",
    "spend_coin": "I spend a coin on {helper}",
    "call_helper": "I call on {helper}",
    "spend_own_coin": "I spend my own coin",
    "give_coin": "{mover} gives a coin to {to}",
    "help": "{mover} helps",
    "refuse_help": "{mover} refuses",
    "return_coin": "{mover} returns a coin",
    "lend_dice": "{mover} lends {loan}",
    "roll": "roll the dice",
    "report_roll": "{roller} rolled {some_faces}",
    "name_trait": "my trait is …",
    "name_thread": "the {direction} thread is {some_word}",
    "jump": "I jump to {host}'s thread",
    "invite": "{mover} invites {guest}",
    "share_traits": "I share {traits}",
    "be_reborn": "I am reborn as …",
    "seek_redemption": "I seek redemption",
    "stay_enlightened": "I stay as an Enlightened Being",
    "climb_steps": "I climb the steps",
    "lay_rose": "I lay {next_rose}",
    "tell_lesson": "the lesson of {untold_trait} is …",
    "pass_door": "I pass through the door",
    "correct_plate": "correct the plate to …",
    "correct_coins": "correct {player}'s coins to …",
    "correct_trait": "correct the last trait to …",
    "correct_thread": "correct the {direction} thread to …",
}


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


def _faces(move: Awaited, view: PilgrimageView) -> str:
    live = sum(call.answer != "refuse" for call in view.scene.calls) if view.scene else 0
    count = live if view.phase == "rescue" else view.dice
    return ", ".join(SMALL_NUMBERS[_FACES[die % len(_FACES)]] for die in range(count))


def _used(view: PilgrimageView) -> tuple[str, ...]:
    return view.scene.pool.positive + view.scene.pool.negative if view.scene else ()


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
    "gentle_rose": lambda move, view: _first(names.roses_to_offer(view)),
    "some_word": _some_word,
    "thread": _thread,
    "unused_trait": lambda move, view: _first(trait for trait in move.options["trait"] if trait not in _used(view)),
    "used_trait": lambda move, view: _first(_used(view)),
    "loan": lambda move, view: "two dice" if len(move.options["count"]) > 1 else "one die",
    "some_faces": _faces,
    "next_rose": lambda move, view: f"the Rose of {move.options['rose'][0]}" if move.options["rose"] else "a rose",
    "untold_trait": _untold_trait,
}


class _NothingToOffer(Exception):
    pass


class _Fields:
    def __init__(self, move: Awaited, view: PilgrimageView) -> None:
        self._move, self._view = move, view

    def __getitem__(self, key: str) -> Any:
        value = _FIELDS[key](self._move, self._view) if key in _FIELDS else _first(self._move.options[key])
        if value is None:
            raise _NothingToOffer
        return value


def example(move: Awaited, view: PilgrimageView) -> str | None:
    """None for a move that is not spoken, or that would change nothing now."""
    try:
        return _FORMS[move.move].format_map(_Fields(move, view)) if move.move in _FORMS else None
    except _NothingToOffer:
        return None
