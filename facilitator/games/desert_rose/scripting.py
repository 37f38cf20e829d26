"""How The Desert Rose's commands are said in a script."""

from facilitator.display.scripting.sayings import Fields, Sayings, given
from facilitator.games.desert_rose.rules.cards import ANY_FOUR
from facilitator.games.desert_rose.wording import names

_FACE_DOWN = {"payout": "a payout card", "act3": "an Act Three card", "either": "a card"}


def _tokens(heap: Fields) -> str:
    return " and ".join(f"{count} {drive.title()}" for drive, count in heap.items() if count)


def _cards(move: Fields) -> str:
    """Moves that were stored before there were printed cards have no `faces` or `backs`."""
    choice = given(" as ", _tokens(move.get("choice", {})))
    printed = [names.printed_card(face) + choice * (face == ANY_FOUR) for face in move.get("faces", ())]
    printed += [_FACE_DOWN[back] for back in move.get("backs", ())]
    numbered = " and ".join(f"card {number}" for number in move["cards"])
    return numbered + choice if numbered else " and ".join(printed)


def _offering(move: Fields) -> str:
    return " and ".join(filter(None, (_tokens(move["tokens"]), _cards(move))))


def _pairings(move: Fields) -> str:
    pairs = zip(move["colours"], move["drives"], strict=True)
    return ", ".join(f"{colour} is {drive.title()}" for colour, drive in pairs)


SAYINGS: Sayings = {
    "set_drives": "my drives are {primary} and {secondary}",
    "set_origin": "my origin is {text}",
    "pick_motive": None,
    "list_motives": "let me choose my Motive",
    "take_motive": "I take Motive {number}",
    "keep_motive": "I have chosen my Motive",
    "tell_motive": "my Motive was {motive}",
    "choose_cards": lambda move: "we're using the printed cards" if move["printed"] else "you deal the cards",
    "report_draw": lambda move: "it is the Rose" if move["rose"] else "it is not the Rose",
    "settle_tie": "settle the tie",
    "another_conflict": "another conflict",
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
