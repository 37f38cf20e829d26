"""Every move that is legal now. It reads the backs of cards and never their faces."""

from collections.abc import Iterable, Iterator

from facilitator.core.awaiting import awaits, if_any
from facilitator.core.game import Awaited
from facilitator.core.seating import reseatings
from facilitator.games.desert_rose.rules.cards import Card
from facilitator.games.desert_rose.rules.motives import check_choosing, check_telling
from facilitator.games.desert_rose.rules.scene import FESTIVAL, FINALE
from facilitator.games.desert_rose.rules.scenes import check_another_conflict, may_state_stakes
from facilitator.games.desert_rose.rules.seats import check_begin
from facilitator.games.desert_rose.rules.state import MAX_PLAYERS, MIN_PLAYERS, State
from facilitator.games.desert_rose.rules.tokens import DRIVES

Moves = Iterator[Awaited]


def awaited(state: State) -> tuple[Awaited, ...]:
    """Those that move the game on come first."""
    if state.phase == "over":
        return tuple(_motives(state))
    moves = [*_BY_PHASE[state.phase](state), *_motives(state), *_at_any_time(state)]
    if not any(move.needed for move in moves):
        # Everyone who could move is away.
        moves = [move.but(needed=True) if move.move == "come_back" else move for move in moves]
    return tuple(sorted(moves, key=lambda move: not move.needed))


def _setup(state: State) -> Moves:
    seated = state.seated
    unready = [name for name in seated if not state.players[name].primary] or state.sharing_primary()
    if len(seated) == MAX_PLAYERS:
        yield from if_any("sit", seated)
    else:
        yield awaits("sit", (), len(seated) < MIN_PLAYERS)
    yield from if_any("set_drives", unready, True, primary=DRIVES, secondary=DRIVES)
    yield from if_any("set_drives", (name for name in seated if name not in unready), primary=DRIVES, secondary=DRIVES)
    if check_begin(state) is None:
        yield awaits("begin", (), True)
    yield awaits("choose_cards", printed=(True, False))
    for move in ("go_first", "rename_player"):
        yield from if_any(move, seated)
    yield from reseatings(seated)


def _motives(state: State) -> Moves:
    """They are not given as options, so that not one of them is found in the public state before its time."""
    choosing = [name for name in state.seated if state.phase != "over" and not check_choosing(state, name)]
    for move in ("pick_motive", "list_motives", "keep_motive"):
        yield from if_any(move, choosing)
    yield from if_any("take_motive", (name for name in choosing if state.players[name].listed))
    telling = [name for name in state.playing if not check_telling(state, name)]
    yield from if_any("tell_motive", (name for name in telling if name not in state.told), state.phase != "outcome")
    yield from if_any("tell_motive", (name for name in telling if name in state.told))


def _framing(state: State) -> Moves:
    if state.framer and state.can_frame(state.framer):
        yield awaits("frame", (state.framer,), True)
        yield awaits("set_stakes", (state.framer,))
    if state.act < FESTIVAL:
        yield from if_any("pass_scene", [state.framer] if state.framer else [], True)
        yield awaits("next_act")
    yield awaits("go_to_finale")


def _antes(state: State) -> Moves:
    scene = state.current
    unpaid = [scene.framer] if state.owes_ante(scene.framer) else []
    yield from if_any("ante", (*unpaid, *state.could_join()), True)
    if scene.opponents:
        yield awaits("start_bidding", (), True)
    else:
        yield awaits("no_conflict", (), True)
        yield awaits("end_scene")
    yield from _bidding(state)


def _bidding(state: State) -> Moves:
    scene, bidder = state.current, state.bidder()
    if state.tied():
        yield awaits("settle_tie", (), True)
    if bidder and state.players[bidder].present:
        player = state.players[bidder]
        if player.tokens.total or any(card.back != "act3" or scene.entrants[bidder].bid.total for card in player.hand):
            yield awaits("bid", (bidder,), True, cards=_numbers(state, player.hand))
        yield awaits("drop_out", (bidder,), True)
    present = [name for name, player in state.players.items() if player.present and player.alive]
    if len(still_in := scene.still_in) > 1:
        yield from if_any("drop_out", (name for name in present if name in still_in and name != bidder))
    yield from if_any("set_stakes", (name for name in present if may_state_stakes(state, name)))


def _outcome(state: State) -> Moves:
    if drawer := state.drawing:
        # Anybody may look at the card of one who has gone.
        yield awaits("report_draw", (drawer,) if state.players[drawer].present else (), True)
    else:
        yield awaits("end_scene", (), True)
    if not check_another_conflict(state):
        yield awaits("another_conflict")
    winner = state.current.winner
    if state.act >= FESTIVAL and winner and state.players[winner].present and state.losers():
        yield awaits("declare_dead", (winner,), victim=state.losers())


def _epilogue(state: State) -> Moves:
    present = {name: player for name, player in state.players.items() if player.present}
    yield from if_any("tell_epilogue", (name for name, player in present.items() if player.epilogue is None), True)
    yield awaits("next_act", (), True)
    yield from if_any("tell_epilogue", (name for name, player in present.items() if player.epilogue is not None))


def _at_any_time(state: State) -> Moves:
    players, seated = state.players, state.seated
    has_room = len(seated) < MAX_PLAYERS
    if state.phase != "setup":
        yield from _holdings(state)
        yield from _corrections(state)
        if has_room and state.act < FINALE:
            yield awaits("sit")
        if latecomers := tuple(name for name in seated if not players[name].primary):
            yield awaits("set_drives", latecomers, primary=DRIVES, secondary=DRIVES)
    yield from if_any("step_away", (name for name in seated if not players[name].away))
    yield from if_any(
        "come_back", (name for name, player in players.items() if player.away or (player.left and has_room))
    )
    for move in ("leave", "set_origin", "rename"):
        yield from if_any(move, seated)
    for move in ("set_tone", "set_setting", "add_fact", "name_chips"):
        yield awaits(move)


def _holdings(state: State) -> Moves:
    playing = state.playing
    present = [name for name in playing if not state.players[name].away]
    for name in present:
        player = state.players[name]
        cards = _numbers(state, player.hand)
        if player.hand:
            yield awaits("show", (name,), cards=cards)
            if payouts := [card for card in player.hand if card.back != "act3"]:
                yield awaits("cash", (name,), cards=_numbers(state, payouts))
        if len(playing) > 1 and (player.hand or player.tokens.total > (state.ante if state.owes_ante(name) else 0)):
            yield awaits("give", (name,), to=tuple(other for other in playing if other != name), cards=cards)
    yield from if_any("promise", present, to=playing)


def _numbers(state: State, cards: Iterable[Card]) -> tuple[int, ...]:
    """Printed cards are not named by number."""
    return () if state.printed else tuple(card.number for card in cards)


def _corrections(state: State) -> Moves:
    playing = state.playing
    yield from if_any("correct_pile", playing, drive=DRIVES)
    yield from if_any("correct_drives", playing, primary=DRIVES, secondary=DRIVES)
    yield from if_any("correct_stakes", (name for name in playing if state.players[name].last_scene))
    yield from if_any("correct_death", (name for name in playing if not state.players[name].alive))


_BY_PHASE = {
    "setup": _setup,
    "framing": _framing,
    "antes": _antes,
    "bidding": _bidding,
    "outcome": _outcome,
    "epilogue": _epilogue,
}
