"""How Pilgrimage's commands are said in a script."""

from facilitator.display.scripting.sayings import Fields, Sayings, given
from facilitator.text import counted

_HOUSE_RULES = {
    "ages_in_order": ("any age", "ages in order"),
    "any_thread": ("latest thread", "any open thread"),
    "rebirth": ("no rebirth", "rebirth"),
}
_VOTES = (("I vote no", "I approve"), ("we all vote no", "we all approve"))


def _card(move: Fields) -> str:
    return f"I play card {move['rank']}{given(': ', ', '.join(move['items']))}"


def _admit(move: Fields) -> str:
    everything = given("", move["owner"], "'s items") or "everything"
    return f"I admit {', '.join(move['items']) or everything}"


def _follow(move: Fields) -> str:
    if move["direction"]:
        return f"I follow the {move['direction']} thread{given(' to ', move['word'])}"
    return f"I follow {move['word'] or 'the thread'}"


def _whose(move: Fields) -> str:
    return "my" if move["player"] else "the"


def _correct_thread(move: Fields) -> str:
    thread = given("", move["direction"], f" thread{given(' from ', move['old'])}") or f"thread {move['old']}"
    return f"correct {_whose(move)} {thread} to {move['word']}"


def _weighed(move: Fields, verb: str, ruled: str) -> str:
    return f"{move['ruled_by']} rules {move['trait']} {ruled}" if move.get("ruled_by") else f"{verb} {move['trait']}"


def _coins(move: Fields) -> str:
    return counted(move["count"], "coin")


SAYINGS: Sayings = {
    "take_direction": "I take {direction}",
    "be_game_master": "{player} is the Game Master",
    "set_wealth": "my wealth is {wealth}",
    "roll_wealth": lambda move: f"roll {_whose(move)} wealth",
    "tell_birth": "I was born {text}",
    "set_house_rule": lambda move: f"house rule: {_HOUSE_RULES[move['rule']][move['on']]}",
    "set_roses_needed": "we play to {roses} roses",
    "go_to_finale": "go to the finale",
    "strike_rose": "strike the Rose of {rose}",
    "restore_rose": "restore the Rose of {rose}",
    "start_setting_game": "start the setting game",
    "end_setting_game": "end the setting game",
    "play_card": _card,
    "play_card_unseen": _card,
    "admit": _admit,
    "veto": lambda move: f"I veto {', '.join(move['items'])}{given(' with card ', move['rank'])}",
    "choose_age": "my age is {age}",
    "seek_rose": "I seek the Rose of {rose}",
    "propose_rose": "I propose the Rose of {rose}",
    "vote": lambda move: _VOTES[move["everyone"]][move["approve"]],
    "set_place": "the place is {text}",
    "set_stakes": "the stakes are that {text}",
    "spin": "spin the compass",
    "report_compass": "the compass shows {direction}",
    "choose_word": "the word is {word}",
    "follow_thread": _follow,
    "use_trait": lambda move: _weighed(move, "use", "in"),
    "leave_out_trait": lambda move: _weighed(move, "leave out", "out"),
    "spend_coin": lambda move: f"I spend {_coins(move)}{given(' on ', move['helper'])}",
    "call_helper": "I call on {helper}",
    "spend_own_coin": "I spend {count} of my own coins",
    "give_coin": lambda move: f"I give {_coins(move)}{given(' to ', move['to'])}",
    "help": "I help",
    "refuse_help": "I refuse",
    "return_coin": lambda move: f"I return {_coins(move)}",
    "lend_dice": lambda move: f"I lend {move['count'] or 'my'} dice{given(' to ', move['to'])}",
    "roll": "roll the dice",
    "report_roll": lambda move: f"the dice show {', '.join(map(str, move['faces']))}",
    "name_trait": "the trait is {trait}",
    "name_thread": lambda move: f"{given('the ', move['direction']) or 'my'} thread is {move['word']}",
    "jump": lambda move: "I jump" + given(" to ", move["host"], "'s thread"),
    "invite": "I invite {guest}",
    "share_traits": lambda move: f"I share {' and '.join(move['traits'])}",
    "be_reborn": "I am reborn as {character}",
    "seek_redemption": "I seek redemption",
    "stay_enlightened": "I stay as an Enlightened Being",
    "climb_steps": "I climb the steps",
    "lay_rose": lambda move: f"I lay {given('the Rose of ', move['rose']) or 'a rose'}{given(': ', move['text'])}",
    "tell_lesson": lambda move: f"the lesson{given(' of ', move['trait'])} is that {move['text']}",
    "pass_door": "I pass through the door",
    "correct_plate": "correct the plate to {coins}",
    "correct_coins": "correct my coins to {coins}",
    "correct_trait": lambda move: f"correct {_whose(move)} trait{given(' ', move['old'])} to {move['new']}",
    "correct_thread": _correct_thread,
}
