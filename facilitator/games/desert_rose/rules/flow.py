"""What happens by itself after a move: turns pass, conflicts are won, acts begin.

Each step is read off the state alone, so a player who goes missing at any moment is dealt with by the same code.
"""

from facilitator.core.chance import Chance
from facilitator.core.game import Event
from facilitator.games.desert_rose.rules import events as ev
from facilitator.games.desert_rose.rules import printed
from facilitator.games.desert_rose.rules.cards import ACT_THREE_CARDS, ROSE, Back, Card
from facilitator.games.desert_rose.rules.scene import EPILOGUE, FESTIVAL, FINALE, MASQUERADE
from facilitator.games.desert_rose.rules.state import MAX_PLAYERS, Player, State
from facilitator.games.desert_rose.rules.tokens import Tokens

MIXED_IN_FOR_SIX = 4


def next_step(state: State, chance: Chance) -> list[Event]:
    """Empty once the game waits for a player."""
    if state.phase in ("setup", "over"):
        return []
    if state.phase == "antes" and state.act != FINALE:
        return _without_absent(state)
    if state.phase in ("antes", "bidding"):
        return _conflict_step(state)
    if not state.playing:
        return [game_ended(state)]
    if state.closing and not state.drawing:
        return [ev.SceneEnded(scene=state.current.number)]
    return _between_scenes(state, chance) if state.phase == "framing" else []


def begin_act(state: State, act: int, chance: Chance) -> list[Event]:
    paid = state.playing if MASQUERADE <= act <= FINALE else ()
    events: list[Event] = [ev.Reminded()] if state.act == MASQUERADE and not state.reminded else []
    events.append(ev.ActBegan(act=act, income={name: _income(state.players[name]) for name in paid}))
    return [*events, _festival_decks(state, chance)] if act == FESTIVAL else events


def game_ended(state: State) -> Event:
    return ev.GameEnded(motives={name: player.motive for name, player in state.players.items() if player.motive})


def prize(state: State, name: str, payouts: int) -> list[Event]:
    """Up to `payouts` cards, as far as the deck goes, and in Act III the top card of its own deck."""
    if state.printed:
        return printed.prize(state, name, payouts)
    drawn: list[tuple[Back, str]] = [("payout", face) for face in state.payouts[:payouts]]
    top = state.prizes[0] if state.act == FESTIVAL else None
    if top and top != ROSE:
        drawn.append(("act3", top))
    numbered = enumerate(drawn, state.players[name].cards_gained + 1)
    cards = tuple(Card(number=number, back=back, face=face) for number, (back, face) in numbered)
    events: list[Event] = [ev.CardsDrawn(player=name, cards=cards)] if cards else []
    return [*events, ev.RoseFound(player=name)] if top == ROSE else events


def returned_antes(state: State) -> list[Event]:
    return [ev.AnteReturned(player=name, tokens=entrant.ante) for name, entrant in state.current.entrants.items()]


def _income(player: Player) -> Tokens:
    return Tokens(**{player.primary: 3, player.secondary: 1})


def _festival_decks(state: State, chance: Chance) -> Event:
    if state.printed:
        mixed_in = MIXED_IN_FOR_SIX if len(state.playing) == MAX_PLAYERS else 0
        return ev.DecksLaid(
            payout_cards=len(state.payouts) + mixed_in, act_three_cards=len(state.playing), mixed_in=mixed_in
        )
    others = chance.shuffled(ACT_THREE_CARDS)
    beside_rose = len(state.playing) - 1
    payouts = state.payouts
    if len(state.playing) == MAX_PLAYERS:
        payouts = chance.shuffled(payouts + others[-MIXED_IN_FOR_SIX:])
    return ev.Shuffled(payouts=payouts, prizes=chance.shuffled((ROSE, *others[:beside_rose])))


def _between_scenes(state: State, chance: Chance) -> list[Event]:
    if not state.living or (state.scenes and state.scenes[-1].act == FINALE):
        return begin_act(state, EPILOGUE, chance)
    if state.act == FINALE:
        return [_finale(state)]
    if state.rose:
        return begin_act(state, FINALE, chance)
    if state.framer:
        return []
    if not any(state.players[name].present for name in state.living):
        return []
    return _turn_to_frame(state) or begin_act(state, state.act + 1, chance)


def _finale(state: State) -> Event:
    assert state.first is not None
    framer = next(name for name in state.clockwise_from(state.rose or state.first) if name in state.living)
    return ev.FinaleFramed(player=framer, scene=state.scene_number, entrants=state.living)


def _turn_to_frame(state: State) -> list[Event]:
    assert state.first is not None
    order = state.left_of(state.last_framer) if state.last_framer else state.clockwise_from(state.first)
    for name in order:
        player = state.players[name]
        again = state.act != FESTIVAL and player.had_turn
        if player.present and player.alive and (not again or (not player.had_conflict and state.can_frame(name))):
            turn = ev.TurnToFrame(player=name, again=again)
            return [ev.Reminded(), turn] if _motives_are_due(state) else [turn]
    return []


def _motives_are_due(state: State) -> bool:
    """Once, with about a third of Act II's first round to go."""
    if state.act != MASQUERADE or state.reminded:
        return False
    present = [player for player in state.players.values() if player.present]
    return sum(not player.had_turn for player in present) <= (len(present) + 2) // 3


def _without_absent(state: State) -> list[Event]:
    """Before the bidding nothing has been fought for, so the absent take their antes with them."""
    scene = state.current
    if not state.players[scene.framer].present or not scene.still_in:
        off = ev.ConflictDropped() if scene.earlier else ev.CalledOff(player=scene.framer, scene=scene.number)
        return [*returned_antes(state), off]
    absent = [name for name in scene.still_in if not state.players[name].present]
    return [ev.AnteReturned(player=name, tokens=scene.entrants[name].ante) for name in absent]


def _conflict_step(state: State) -> list[Event]:
    scene = state.current
    still_in = scene.still_in
    if len(still_in) == 1:
        (winner,) = still_in
        won = ev.ConflictWon(player=winner, act=state.act, antes=scene.antes, stakes=scene.stakes.get(winner))
        return [won, *prize(state, winner, state.ante)]
    for name in still_in:
        if state.players[name].left:
            return [ev.DroppedOut(player=name, absent=True)]
    if state.phase == "antes":
        return []
    if state.to_bid is None or state.to_bid not in still_in or state.to_bid == scene.leader:
        return [ev.TurnToBid(player=state.bidder_after(state.to_bid or scene.framer))]
    if state.players[state.to_bid].away and any(state.players[name].present for name in still_in):
        return [ev.DroppedOut(player=state.to_bid, absent=True)]
    return []
