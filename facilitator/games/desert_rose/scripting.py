"""How The Desert Rose's commands are said in a script."""

from facilitator.display.scripting.sayings import Fields, Sayings, given


def _tokens(heap: Fields) -> str:
    return " and ".join(f"{count} {drive.title()}" for drive, count in heap.items() if count)


def _cards(move: Fields) -> str:
    cards = " and ".join(f"card {number}" for number in move["cards"])
    return cards and cards + given(" as ", _tokens(move.get("choice", {})))


def _offering(move: Fields) -> str:
    return " and ".join(filter(None, (_tokens(move["tokens"]), _cards(move))))


def _pairings(move: Fields) -> str:
    pairs = zip(move["colours"], move["drives"], strict=True)
    return ", ".join(f"{colour} is {drive.title()}" for colour, drive in pairs)


SAYINGS: Sayings = {
    "set_drives": "my drives are {primary} and {secondary}",
    "set_origin": "my origin is {text}",
    "pick_motive": None,
    "name_chips": _pairings,
    "frame": lambda move: f"I frame a scene{given(' ', move['text'])}",
    "pass_scene": "I pass my scene",
    "set_stakes": "my stakes are that {text}",
    "ante": lambda move: f"I ante{given(' ', _tokens(move['tokens']))}",
    "start_bidding": "start the bidding",
    "no_conflict": "no conflict",
    "bid": lambda move: f"I bid {_offering(move)}",
    "drop_out": "I drop out",
    "declare_dead": "I declare {victim} dead",
    "end_scene": "end the scene",
    "cash": lambda move: f"I cash {_cards(move) or 'my card' + given(' as ', _tokens(move['choice']))}",
    "show": lambda move: f"I show {_cards(move) or 'my card'}",
    "give": lambda move: f"I give {_offering(move)} to {move['to']}",
    "promise": lambda move: f"I promise{given(' ', move['to'])} that {move['text']}",
    "next_act": "next act",
    "go_to_finale": "go to the finale",
    "tell_epilogue": lambda move: given("my epilogue is that ", move["text"]) or "that was my epilogue",
    "correct_pile": "correct my {drive} to {count}",
    "correct_drives": "correct my drives to {primary} and {secondary}",
    "correct_stakes": lambda move: f"correct my stakes{given(' in scene ', move['scene'])} to {move['text']}",
    "correct_death": "I am alive after all",
}
