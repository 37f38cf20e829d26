"""Plays Pilgrimage at random for the conformance suite, and keeps its own accounts."""

from facilitator.games.pilgrimage.rules import GAME, lists
from facilitator.games.pilgrimage.rules.setting_game import ranks
from facilitator.games.pilgrimage.wording import WORDING
from tests.games.conformance import seating
from tests.games.conformance.protocol import Bot

NAMES = ("Eric", "Jody", "Sheila", "Brad", "Ana", "Bo", "Cy", "Dee")
MASTER = "Gwen"
TRAITS = ("Brave", "Fast Runner", "Fear of Water", "one two three four five six seven")
ITEMS = ("swords", "carts", "magic", "starships", "ice", "kings", "Magic")

# Against 1 for a move that is needed. Departures are rare, so that most games reach the Palace.
WEIGHTS = {
    "leave": 0.002, "step_away": 0.02, "come_back": 0.15, "sit": 0.004, "be_game_master": 0.004,
    "seek_redemption": 0.004, "go_to_finale": 0.002, "set_roses_needed": 0.006, "start_setting_game": 0.2,
    "end_setting_game": 0.12, "spend_coin": 0.5, "give_coin": 0.5, "spend_own_coin": 0.5, "lend_dice": 1,
    "use_trait": 0.25, "help": 0.4, "refuse_help": 0.3, "invite": 0.4, "share_traits": 0.15, "return_coin": 0.1,
    "admit": 0.4, "veto": 0.2, "play_card_unseen": 0.3, "lay_rose": 0.5, "tell_lesson": 0.5, "call_helper": 0.1,
    "go_first": 0.05, "rename_player": 0.06, "roll_wealth": 0.05,
    "take_direction": 0.1, "set_wealth": 0.05, "propose_rose": 0.04, "vote": 0.3,
    "order_seats": 0.1, "move_seat": 0.1, "swap_seats": 0.1, "leave_out_trait": 0.05,
}  # fmt: skip
SCENES_BEFORE_HURRYING = 12


def command(kind, /, **fields):
    return GAME.commands[kind](**fields)


def new_name(view, rng, stem):
    return f"{stem} {view.scene_number}-{rng.randrange(10**9)}"


def choose(view, rng, count):
    if view.phase == "setup" and len(view.players) < count:
        free = next(name for name in NAMES if name not in view.players)
        return command("sit", player=free, character=new_name(view, rng, "Pilgrim"))
    if view.phase == "setup" and not view.others and (count == 1 or rng.random() < 0.08):
        return command("be_game_master", player=MASTER)
    if view.phase == "setup" and view.roses_needed == 6 and rng.random() < 0.85:
        return command("set_roses_needed", roses=rng.choice((1, 1, 2, 2, 3)))
    weights = [weight(move, view) for move in view.awaited]
    while True:
        move = rng.choices(view.awaited, weights)[0]
        if (fields := fill(move, view, rng)) is not None:
            return command(move.move, **{"player": rng.choice(move.players) if move.players else None, **fields})


def weight(move, view):
    if move.move == "go_to_finale" and view.scene_number > SCENES_BEFORE_HURRYING and view.roses_needed < 6:
        return 0.1
    if move.move == "seek_redemption" and move.needed:
        return 0.2
    return 1 if move.needed else WEIGHTS.get(move.move, 0.006)


def fill(move, view, rng):
    """The fields of a legal command of this kind, or None to draw again."""
    options = move.options
    match move.move:
        case "sit" | "be_game_master":
            return newcomer(move.move, view, rng)
        case "order_seats" | "move_seat" | "swap_seats":
            return seating.reseating(move.move, view, rng)
        case "use_trait" | "leave_out_trait":
            return {"player": None, "trait": rng.choice(options["trait"]), "ruled_by": next(iter(move.players), None)}
        case "rename" | "be_reborn":
            return {"character": new_name(view, rng, "Pilgrim")}
        case "rename_player":
            return {"name": new_name(view, rng, "Player")}
        case "set_tone" | "set_setting" | "add_fact" | "tell_birth" | "set_place" | "set_stakes":
            return {"text": "salt and [b]rain"}
        case "propose_rose":
            return {"rose": new_name(view, rng, "Joy")}
        case "name_trait":
            return {"trait": new_name(view, rng, "Trait")}
        case "correct_trait":
            return {"new": new_name(view, rng, "Trait")}
        case "correct_coins":
            return {"coins": rng.randrange(4)}
        case "correct_thread":
            direction = rng.choice(options["direction"])
            return {"direction": direction, "word": rng.choice(lists.WORDS[direction])}
        case "name_thread" | "choose_word" if "word" not in options:
            return None
        case "follow_thread":
            return dict(zip(options, rng.choice(list(zip(*options.values(), strict=True))), strict=True))
        case "report_roll":
            count = sum(c.answer != "refuse" for c in view.scene.calls) if view.phase == "rescue" else view.dice
            return {"faces": tuple(rng.choices(lists.FACES, k=count))}
        case "play_card" | "play_card_unseen":
            rank = rng.choice(options["rank"])
            return {"rank": rank, "items": tuple(rng.sample(ITEMS, rng.randint(0, min(rank, 3))))}
        case "admit" | "veto" | "share_traits":
            field = "traits" if move.move == "share_traits" else "items"
            return {field: (rng.choice(options[field]),)}
        case "tell_lesson":
            return {"trait": rng.choice(options["trait"]), "text": "patience"}
        case "take_direction" | "strike_rose" if not all(options.values()):
            return None
        case "spend_coin":
            unnamed = view.phase == "scene" and rng.random() < 0.3
            return {
                "helper": None if unnamed else rng.choice(options["helper"]),
                "count": rng.choice(options["count"][:2]),
            }
    return {field: rng.choice(values) for field, values in options.items() if values}


def newcomer(kind, view, rng):
    seated = [name for name, sheet in view.players.items() if not sheet.left]
    if kind == "be_game_master":
        return None if MASTER in view.players else {"player": MASTER}
    free = [name for name in NAMES if name not in seated and name != view.active]
    if len(seated) == lists.MAX_PLAYERS or not free:
        return None
    return {"player": free[0], "character": new_name(view, rng, "Pilgrim")}


def wild(view, rng):
    people = [*view.players, *view.others, "Nobody"]
    direction = rng.choice([*lists.DIRECTIONS, "up"])
    traits = [*TRAITS, *(trait for sheet in view.players.values() for trait in sheet.positive + sheet.negative), ""]
    names = ["Cherak", "Lock", "", *people]
    values = {
        "player": [view.active, view.active, None, rng.choice(people), rng.choice(people)],
        **dict.fromkeys(("helper", "to", "host", "guest", "owner", "after", "before", "ruled_by"), people),
        **{field: [seating.wild_order(people, rng)] for field in ("order", "of")},
        **dict.fromkeys(("trait", "new", "old"), traits),
        **dict.fromkeys(("count", "coins", "wealth", "rank", "roses"), (-1, 0, 1, 1, 1, 1, 2, 3, 7, 99)),
        **dict.fromkeys(("on", "approve", "everyone"), (True, False)),
        "character": names,
        "name": names,
        "direction": [direction],
        "word": lists.WORDS.get(direction, ("soup",)),
        "age": [*lists.AGES, "Dotage"],
        "rose": [*lists.ROSES, "Sex", "Lust", "Joy", ""],
        "rule": [*lists.HOUSE_RULES, "anarchy"],
        "text": ["a tale", " "],
        "faces": [tuple(rng.choices(range(1, 8), k=rng.choice((view.dice, 1, 2))))],
        "items": [tuple(rng.sample(ITEMS, rng.randrange(3)))],
        "traits": [tuple(rng.sample(traits, rng.randrange(3)))],
    }
    kind = rng.choice(list(GAME.commands))
    if kind in ("leave", "go_to_finale", "seek_redemption") and rng.random() < 0.8:
        kind = "roll"
    fields = GAME.commands[kind].model_fields
    wanted = [name for name, field in fields.items() if name != "type" and (field.is_required() or rng.random() < 0.7)]
    return command(kind, **{name: rng.choice(values[name]) for name in wanted})


def coins_in_play(state):
    """On the plate, in purses, and committed to the scene but not yet rolled."""
    total = state.plate + sum(sheet.coins for sheet in state.sheets.values())
    if scene := state.scene:
        total += sum(call.answer != "refuse" for call in scene.calls)
        total += 0 if scene.faces else scene.own_coins + sum(scene.gifts.values())
    return total


def coins_gained(before, events):
    """What the rules say these events add to the coins in play, worked out apart from the events' own totals."""
    total = 0
    for event in events:
        match event.type:
            case "dice_rolled" | "dice_reported":
                total += max(0, sum(face >= 5 for face in event.faces) - 1)
                scene = before.scene
                total -= len(event.faces) if event.coins else scene.own_coins + sum(scene.gifts.values())
            case "invited":
                total += 3
            case "jumped":
                total -= -(-before.plate // 2)
            case "redeemed":
                total += event.threads
            case "coins_added":
                total -= event.lost
            case "plate_corrected":
                total += event.plate - before.plate
            case "coins_corrected":
                total += event.coins - before.sheets[event.player].coins
            case "wealth_rolled":
                total += event.wealth
            case "wealth_set":
                total += max(-before.plate, event.wealth - before.sheets[event.player].wealth)
    return total


def check(before, events, after, view):
    assert 0 <= after.plate <= after.cap
    if not before.begun:
        assert after.plate == after.cap == sum(sheet.wealth or 0 for sheet in after.sheets.values())
    elif not after.over:
        assert coins_in_play(after) == coins_in_play(before) + coins_gained(before, events)
    assert all(event.plate == after.cap for event in events if event.type == "coins_added" and event.lost)
    held = [sheet.direction for sheet in view.players.values() if sheet.direction]
    assert len(held) == len(set(held))
    for sheet in view.players.values():
        assert 0 <= sheet.returnable <= sheet.coins
        assert 0 <= sheet.dice_to_lend <= (2 if sheet.status == "enlightened" else 0)
        ages = [rose.age for rose in sheet.captured if rose.age]
        assert len(ages) == len(set(ages))
        assert not any(rose.name in ("Sex", "Lust") and rose.age in lists.AGES[:2] for rose in sheet.captured)
        assert len({*sheet.positive, *sheet.negative}) == len(sheet.positive + sheet.negative)
    for player, sheet in before.sheets.items():
        assert sheet.status != "passed" or sheet.left or after.sheets[player].traits == sheet.traits
    assert view.antagonist is None or view.antagonist != view.active
    assert view.over == (after.begun and not view.scene and not any(s.on_the_path for s in after.sheets.values()))
    if view.phase not in ("aftermath", "over") and after.trees is not before.trees:
        for tree in after.trees:
            check_threads(tree)


def check_threads(tree):
    fates = [thread.fate for memory in tree.memories for thread in memory.threads]
    wins = sum(memory.won for memory in tree.memories)
    assert len(tree.leads) == fates.count("open") == 1 + 3 * wins - len(tree.memories) - fates.count("yielded")


def disguise(state, rng):
    game = state.setting_game
    if game is None:
        return state
    down = (card.but(rank=rng.choice(ranks(game, card.player)), items=(rng.choice(ITEMS),)) for card in game.down)
    return state.but(setting_game=game.but(down=tuple(down)))


def own(state, player):
    cards = [card for card in state.setting_game.down if card.player == player] if state.setting_game else []
    return {"setting_game": GAME.view(state, None).setting_game.but(my_card=cards[0])} if cards else {}


BOT = Bot(GAME, WORDING, range(1, 9), choose, wild, check, disguise, own)
