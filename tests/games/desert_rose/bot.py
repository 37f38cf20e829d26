"""The Desert Rose for the conformance suite: a random player, and the accounts of tokens and cards."""

from collections import Counter
from itertools import permutations

from facilitator.games.desert_rose.rules import GAME
from facilitator.games.desert_rose.rules.cards import ACT_THREE_CARDS, MOTIVES, PAYOUT_CARDS, ROSE, UNSEEN, bid_value
from facilitator.games.desert_rose.rules.chips import COLOURS
from facilitator.games.desert_rose.rules.tokens import DRIVES, NO_TOKENS, Tokens
from facilitator.games.desert_rose.wording import WORDING
from tests.games.conformance import seating
from tests.games.conformance.protocol import Bot

PAIRS = list(permutations(DRIVES, 2))
ANY_PAYOUT = PAYOUT_CARDS + ACT_THREE_CARDS
PRINTED = Counter((*ANY_PAYOUT, ROSE))
KINDS = list(GAME.commands)
TEXT_MOVES = ("set_tone", "set_setting", "add_fact", "set_origin", "set_stakes", "promise", "correct_stakes")

# Against 1 for any other move. A move that is needed weighs ten times as much.
WEIGHTS = {
    **dict.fromkeys(("ante", "bid", "frame", "come_back", "declare_dead"), 4),
    **dict.fromkeys(("start_bidding", "drop_out", "end_scene", "cash"), 2),
    **dict.fromkeys(("no_conflict", "pass_scene", "give", "show", "step_away"), 0.5),
    **dict.fromkeys(("set_tone", "set_setting", "add_fact", "set_origin", "rename", "sit", "leave"), 0.1),
    **dict.fromkeys(("correct_pile", "correct_drives", "correct_stakes", "promise"), 0.2),
    "go_to_finale": 0.2,
    "name_chips": 0.1,
    "choose_cards": 1.5,
    "take_motive": 6,
    "another_conflict": 4,
    "keep_motive": 0.5,
}
RESTLESS = WEIGHTS | {"step_away": 8, "come_back": 8, "leave": 2, "sit": 2, "set_drives": 5}


NO_FIT = object()


def choose(view, rng, players):
    moves = view.awaited
    if view.phase == "setup":
        if len(view.players) < players:
            return _command("sit", _new_name(view), character=_new_name(view, "Hero"))
        moves = [move for move in moves if move.move != "sit"]
    # A game that happens to get a setting turns restless, so that people come and go at every sort of moment.
    habits = RESTLESS if view.setting else WEIGHTS
    if tie := _towards_a_tie(view, rng):
        return tie
    weights = [habits.get(move.move, 1) * (10 if move.needed else 1) for move in moves]
    while True:
        # The printed cards that are left may hold none that fits.
        if command := _attempt(view, rng.choices(moves, weights)[0], rng):
            return command


def _towards_a_tie(view, rng):
    """Chance alone hardly ever leaves two players level with nothing, so some duels are steered there."""
    if view.phase != "bidding" or view.scene_number % 3 or len(view.scene.still_in) != 2 or view.scene.in_force:
        return None
    (other,) = (view.players[name] for name in view.scene.still_in if name != view.to_bid)
    name, player = view.to_bid, view.players[view.to_bid]
    if player.cards or other.cards or player.away or other.away or not player.tokens.total or view.act == 4:
        return None
    spare = player.tokens.total + player.bid - other.tokens.total - other.bid
    if 0 < spare <= player.tokens.total:
        drive, count = rng.choice(list(player.tokens.held().items()))
        return _command("correct_pile", name, drive=drive, count=max(count - spare, 0))
    return _command("bid", name, tokens=player.tokens)


def _attempt(view, move, rng):
    if move.move == "sit":
        return _command("sit", _new_name(view), character=_new_name(view, "Hero"))
    if move.move in seating.MOVES:
        return GAME.commands[move.move](**seating.reseating(move.move, view, rng))
    name = rng.choice(move.players) if move.players else None
    fields = (view.printed and _printed_fields(view, move, name, rng)) or _fields(view, move, name, rng)
    return None if fields is NO_FIT else _command(move.move, name, **fields)


def _command(kind, player, **fields):
    return GAME.commands[kind](player=player, **fields)


def _new_name(view, stem="Player"):
    taken = {*view.players, *(player.character for player in view.players.values())}
    return next(name for count in range(1, 999) if (name := f"{stem} {count}") not in taken)


def _fields(view, move, name, rng):
    match move.move:
        case "bid":
            return _bid(view, name, rng)
        case "ante":
            return {"tokens": _some(view.players[name].tokens, view.ante, rng)} if rng.random() < 0.5 else {}
        case "give":
            return _gift(view, move, name, rng)
        case "cash":
            return {"cards": _cards(move.options["cards"], rng), "choice": _choice(rng)}
        case "show":
            return {"cards": _cards(move.options["cards"], rng)}
        case "set_drives" | "correct_drives":
            return _drives(view, name, rng)
        case "choose_cards":
            return {"printed": rng.random() < 0.85}
        case "report_draw":
            return {"rose": rng.randrange(view.prizes_left) == 0}
        case "take_motive":
            return {"number": rng.randint(1, len(MOTIVES))}
        case "pick_motive" | "tell_motive":
            return {"motive": rng.choice(MOTIVES)}
        case "name_chips":
            count = rng.randint(1, len(DRIVES))
            return {"colours": tuple(rng.sample(COLOURS, count)), "drives": tuple(rng.sample(DRIVES, count))}
        case "declare_dead":
            return {"victim": rng.choice(move.options["victim"])}
        case "correct_pile":
            return {"drive": rng.choice(DRIVES), "count": rng.randrange(6)}
        case "rename":
            return {"character": _new_name(view, "Hero")}
        case "rename_player":
            return {"name": _new_name(view)}
    return {"text": "some {words}"} if move.move in TEXT_MOVES else {}


def _printed_fields(view, move, name, rng):
    if move.move not in ("bid", "cash", "show", "give"):
        return None
    player = view.players[name]
    held = rng.sample(player.held, min(player.cards, rng.choice((1, 1, 2))))
    if move.move == "give":
        gift = _gift(view, move, name, rng)
        backs = tuple(
            rng.choice((card.back, "either")) for card in held if not gift["tokens"].total or rng.random() < 0.5
        )
        return gift | {"backs": backs} if backs or gift["tokens"].total else NO_FIT
    faces = _some_faces(view, held, move.move == "cash", rng)
    choice = {"choice": _choice(rng)} if "any4" in faces and move.move != "show" else {}
    if move.move != "bid":
        return {"faces": faces, **choice} if faces else NO_FIT
    tokens = _some(player.tokens, rng.randint(0 if faces else 1, 4), rng)
    has_tokens = (view.scene.entrants[name].bid + tokens).total or set(faces) & set(PAYOUT_CARDS)
    return {"tokens": tokens, "faces": faces, **choice} if has_tokens and (faces or tokens.total) else NO_FIT


def _some_faces(view, held, paying, rng):
    left, faces = Counter(ANY_PAYOUT) - Counter(view.cards_used), []
    for card in held:
        deck = PAYOUT_CARDS * (card.back != "act3") + ACT_THREE_CARDS * (card.back != "payout" and not paying)
        if fitting := [face for face in deck if left[face] > faces.count(face)]:
            faces.append(rng.choice(fitting))
    return tuple(faces)


def _some(piles, count, rng):
    heap = [drive for drive, held in piles.held().items() for _ in range(held)]
    return Tokens(**Counter(rng.sample(heap, min(count, len(heap)))))


def _cards(numbers, rng):
    return tuple(rng.sample(numbers, min(len(numbers), rng.choice((1, 1, 2)))))


def _choice(rng):
    return Tokens(**{rng.choice(DRIVES): rng.randint(1, 4)}) if rng.random() < 0.3 else NO_TOKENS


def _bid(view, name, rng):
    player = view.players[name]
    opening = not view.scene.entrants[name].bid.total
    if player.held and (not player.tokens.total or rng.random() < 0.5):
        cards = _cards([card.number for card in player.held], rng)
        payouts = [card.number for card in player.held if card.back == "payout"]
        tokens = _some(player.tokens, rng.randint(0, 2), rng)
        if opening and not tokens.total and not set(cards) & set(payouts):
            tokens = _some(player.tokens, 1, rng)
            cards += () if tokens.total else (payouts[0],)
        return {"tokens": tokens, "cards": cards, "choice": _choice(rng)}
    return {"tokens": _some(player.tokens, rng.randint(1, 4), rng)}


def _gift(view, move, name, rng):
    piles = view.players[name].tokens
    if view.phase == "antes" and name == view.framer and name not in view.scene.entrants:
        piles -= piles.from_largest(view.ante)
    cards = _cards(move.options["cards"], rng) if not piles.total or rng.random() < 0.4 else ()
    tokens = _some(piles, rng.randint(0 if cards else 1, 3), rng)
    return {"to": rng.choice(move.options["to"]), "tokens": tokens, "cards": cards}


def _drives(view, name, rng):
    others = [player for other, player in view.players.items() if other != name and player.primary and not player.left]
    taken = {(player.primary, player.secondary) for player in others}
    # In set-up a shared primary is legal until `begin`, so it is sometimes chosen.
    lax = len(others) >= 4 or (view.phase == "setup" and rng.random() < 0.2)
    primaries = set() if lax else {player.primary for player in others}
    primary, secondary = rng.choice([pair for pair in PAIRS if pair not in taken and pair[0] not in primaries])
    return {"primary": primary, "secondary": secondary}


def wild(view, rng):
    kind = GAME.commands[rng.choice(KINDS) if rng.random() < 0.7 else rng.choice(("bid", "cash", "ante", "give"))]
    names = [*view.players, "Stranger"]
    fields = {field: _wild_value(field, names, rng) for field in FIELDS[kind]}
    return kind(player=rng.choice([*names, None, view.turn, view.turn]), **fields)


FIELDS = {kind: [f for f in kind.model_fields if f not in ("type", "player")] for kind in GAME.commands.values()}
_HEAPS = [NO_TOKENS] * 6 + [Tokens(**{d: n}) for d in DRIVES for n in (1, 2, 3)] + [Tokens(peace=9), Tokens(control=-1)]
_WILD = {
    "tokens": _HEAPS,
    "choice": _HEAPS,
    "cards": [(), (), (), (1,), (1,), (2,), (3,), (4,), (5,), (1, 2), (2, 2), (0,)],
    "faces": [(), (), (), (), ("2P",), ("3H",), ("1P", "1P"), ("3C", "3C"), ("any4",), ("sets",), ("5P",), ("rose",)],
    "backs": [(), (), (), ("payout",), ("act3",), ("either",), ("either", "act3")],
    "printed": [True, False],
    "rose": [True, False],
    "number": [0, 1, 6, 7],
    "primary": [*DRIVES, "greed"],
    "secondary": DRIVES,
    "drive": [*DRIVES, "greed"],
    "colours": [(), ("red",), ("red", "blue"), ("red", "red"), ("plaid",)],
    "drives": [("peace",), ("peace", "control"), ("peace", "peace"), ("greed",)],
    "motive": [*MOTIVES, "greed"],
    "text": ["words", "words", "{words}", "", "long " * 200],
    "count": [0, 3, -1, 100],
    "scene": [0, 0, 1, 50, -1],
    "character": ["Hero 1", "Someone", "", "long " * 20],
    "name": ["Player 1", "Someone", "?"],
}


def _wild_value(field, names, rng):
    if field in ("order", "of"):
        return seating.wild_order(names, rng)
    return rng.choice(names if field in ("to", "victim", "after", "before") else _WILD[field])


def check(before, events, after, view):
    _check_tokens(before, events, after)
    (_check_printed_cards if after.printed else _check_cards)(before, events, after)
    for name, player in after.players.items():
        assert min(player.tokens.counts) >= 0, f"{name} has a negative pile"
    if view.phase == "bidding":
        scene = view.scene
        assert len(scene.still_in) > 1
        assert view.to_bid in scene.still_in and view.to_bid != scene.leader
        assert all(e.value == bid_value(e.bid, scene.in_force) for e in scene.entrants.values())
        assert all(view.players[name].alive for name in scene.still_in)
        seats = [view.players[name] for name in scene.still_in]
        stuck = len({seat.bid for seat in seats}) == 1 and not any(seat.cards or seat.tokens.total for seat in seats)
        assert set(view.tied) == set(scene.still_in if stuck else ()), "a tie is not told"
    if view.scene:
        assert all(each.winner for each in view.scene.earlier) and not (view.scene.earlier and view.scene.unopposed)


def _on_table(state):
    """By Drive: the piles and the pot. What is bid is the bank's from that moment."""
    heaps = [player.tokens.counts for player in state.players.values()]
    if state.phase in ("antes", "bidding"):
        heaps += [entrant.ante.counts for entrant in state.scene.entrants.values()]
    return heaps


def _from_bank(event):
    match event.type:
        case "began":
            assert all(sorted(tokens.counts) == [1, 1, 3, 5] for tokens in event.tokens.values())
            return [tokens.counts for tokens in event.tokens.values()]
        case "act_began":
            assert all(sorted(tokens.counts) == [0, 0, 1, 3] for tokens in event.income.values())
            return [tokens.counts for tokens in event.income.values()]
        case "joined_late" | "card_cashed":
            return [event.tokens.counts]
        case "bid_made":
            return [[-count for count in event.paid.counts]]
        case "pile_corrected":
            return [[event.count - event.was if drive == event.drive else 0 for drive in DRIVES]]
    return []


def _sums(heaps):
    return list(map(sum, zip((0, 0, 0, 0), *heaps, strict=True)))


def _check_tokens(before, events, after):
    expected = _on_table(before) + [heap for event in events for heap in _from_bank(event)]
    assert _sums(_on_table(after)) == _sums(expected), "tokens are not accounted for"


def _faces(state):
    return [*state.payouts, *state.prizes, *(card.face for player in state.players.values() for card in player.hand)]


def _check_cards(before, events, after):
    had, have = _faces(before), _faces(after)
    have += [event.face for event in events if event.type in ("card_cashed", "card_played")]
    have += [ROSE for event in events if event.type == "rose_found"]
    if before.act == 0 < after.act:
        had += PAYOUT_CARDS
    if any(event.type == "shuffled" and event.prizes for event in events):
        new, players = Counter(have) - Counter(had), len(after.playing)
        assert new[ROSE] == 1 and new.total() == players + 4 * (players == 6), "Act III's deck is wrong"
        assert Counter(have) <= PRINTED and not new.keys() & set(PAYOUT_CARDS), "a card was made up"
        had += new.elements()
    assert had == have or sorted(had) == sorted(have), "cards are not accounted for"
    for name, player in after.players.items():
        if player.hand and player.hand is not before.players[name].hand:
            numbers = [card.number for card in player.hand]
            old = {card.number for card in before.players[name].hand}
            assert numbers == sorted(set(numbers)), "two cards share a number"
            assert all(n in old or n > before.players[name].cards_gained for n in numbers), "a number was used again"


def _check_printed_cards(before, events, after):
    laid = [event for event in events if event.type == "decks_laid"]
    new = sum(e.act_three_cards + e.mixed_in or e.payout_cards for e in laid)
    found = sum(event.type == "rose_found" for event in events)
    assert len(_faces(after)) + len(after.used) + found == len(_faces(before)) + len(before.used) + new, (
        "cards are not accounted for"
    )
    assert set(_faces(after)) <= {UNSEEN}, "the core knows a printed card"
    assert Counter(after.used) <= PRINTED, "a card was used twice"
    assert after.drawing is None or (after.act, after.phase) == (3, "outcome")


def disguise(state, rng):
    shift = rng.randint(1, 5)

    def another(thing, among):
        return among[(among.index(thing) + shift) % len(among)]

    def hidden(card):
        return card.but(face=rng.choice(ANY_PAYOUT if card.back == "payout" else ACT_THREE_CARDS))

    def masked(player):
        player = player.but(listed=player.listed[shift:] + player.listed[:shift])
        motive = player.motive if state.phase == "over" else player.motive and another(player.motive, MOTIVES)
        return player.but(
            motive=motive, hand=tuple(card if card.shown or state.printed else hidden(card) for card in player.hand)
        )

    return state.but(
        players={name: masked(player) for name, player in state.players.items()},
        payouts=state.payouts if state.printed else (ANY_PAYOUT * 2)[shift : shift + len(state.payouts)],
        prizes=state.prizes[1:] + state.prizes[:1],
    )


def own(state, name):
    player = state.players[name]
    hand, listed = ((), ()) if state.printed else (player.hand, player.listed)
    return {"viewer": name, "hand": hand, "motive": player.motive, "listed": listed}


def variant(view):
    return "printed" if view.printed else "dealt"


BOT = Bot(GAME, WORDING, range(2, 7), choose, wild, check, disguise, own, variant)
