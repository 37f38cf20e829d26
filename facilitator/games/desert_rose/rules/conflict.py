"""Deciding antes, bids, ties and deaths. No refusal here may depend on a hidden face."""

from facilitator.core.chance import Chance
from facilitator.core.game import Event, Refusal, refuse
from facilitator.games.desert_rose.rules import commands as cmd
from facilitator.games.desert_rose.rules import events as ev
from facilitator.games.desert_rose.rules.cards import ACT_THREE_CARDS, Card, bid_value, worth
from facilitator.games.desert_rose.rules.effects import evolve
from facilitator.games.desert_rose.rules.holdings import ante_owed, cards_named, check_choice, check_tokens
from facilitator.games.desert_rose.rules.scene import FESTIVAL, FINALE
from facilitator.games.desert_rose.rules.scenes import check_open
from facilitator.games.desert_rose.rules.state import Decision, State
from facilitator.games.desert_rose.rules.tokens import NO_TOKENS


def ante(state: State, name: str, command: cmd.Ante, chance: Chance) -> Decision:
    if refusal := check_open(state, name):
        return refusal
    if state.act == FINALE:
        return refuse("no_ante")
    if name in state.current.entrants:
        return refuse("already_anted", player=name)
    if state.phase == "bidding":
        return refuse("antes_closed", player=name)
    piles = state.players[name].tokens
    if piles.total < state.ante and name != state.current.framer:
        return refuse("cannot_ante", player=name)
    due = piles.from_largest(state.ante)
    if command.tokens == NO_TOKENS:
        return [ev.Anted(player=name, tokens=due, named=False)]
    if command.tokens.total != due.total:
        return refuse("wrong_ante", player=name, due=due.total)
    return check_tokens(name, piles, command.tokens) or [ev.Anted(player=name, tokens=command.tokens, named=True)]


def start_bidding(state: State, command: cmd.StartBidding, chance: Chance) -> Decision:
    if refusal := check_open(state):
        return refusal
    if state.phase == "bidding":
        return refuse("bidding_under_way")
    return _open_bidding(state) if state.current.opponents else refuse("no_opponent")


def bid(state: State, name: str, command: cmd.Bid, chance: Chance) -> Decision:
    player = state.players[name]
    cards = (
        _check_turn(state, name)
        or check_tokens(name, player.tokens, command.tokens)
        or cards_named(state, name, command)
    )
    if isinstance(cards, Refusal):
        return cards
    if refusal := check_choice(command.choice):
        return refusal
    if not command.tokens.total and not cards:
        return refuse("empty_bid", player=name)
    whole = state.current.entrants[name].bid + command.tokens
    if not whole.total and all(card.back == "act3" for card in cards):
        return refuse("bid_needs_token", player=name)
    return [*(_open_bidding(state) if state.phase == "antes" else ()), *_place_bid(state, name, command, cards)]


def drop_out(state: State, name: str, command: cmd.DropOut, chance: Chance) -> Decision:
    if refusal := check_open(state, name):
        return refusal
    still_in = state.current.still_in
    if name not in still_in:
        return refuse("not_in_conflict", player=name)
    if len(still_in) == 1:
        return refuse("last_one_in", player=name)
    return [*ante_owed(state, name), ev.DroppedOut(player=name)]


def settle_tie(state: State, command: cmd.SettleTie, chance: Chance) -> Decision:
    if refusal := check_open(state):
        return refusal
    if not (tied := state.tied()):
        return refuse("no_tie")
    return [ev.TieSettled(player=tied[0], losers=tied[1:], value=state.current.entrants[tied[0]].value)]


def declare_dead(state: State, name: str, command: cmd.DeclareDead, chance: Chance) -> Decision:
    if command.victim not in state.players:
        return refuse("not_seated", player=command.victim)
    if state.act < FESTIVAL:
        return refuse("no_deaths_yet")
    if not state.players[command.victim].alive:
        return refuse("already_dead", player=command.victim)
    if state.scene is None or state.scene.winner is None:
        return refuse("no_winner")
    if name != state.scene.winner:
        return refuse("not_the_winner", winner=state.scene.winner)
    if command.victim not in state.losers():
        return refuse("did_not_lose", player=command.victim, losers=list(state.losers()))
    return [ev.Died(player=command.victim, by=name)]


def _check_turn(state: State, name: str) -> Refusal | None:
    if refusal := check_open(state, name):
        return refusal
    if state.bidder() is None:
        return refuse("bidding_not_started")
    if name not in state.current.still_in:
        return refuse("not_in_conflict", player=name)
    return None if name == state.bidder() else refuse("not_your_bid", player=name)


def _open_bidding(state: State) -> list[Event]:
    scene = state.current
    owed = ante_owed(state, scene.framer)
    entrants = tuple(name for name in state.left_of(scene.framer) if name in scene.entrants or name == scene.framer)
    return [*owed, ev.BiddingStarted(entrants=entrants, pot=scene.antes.total + sum(e.tokens.total for e in owed))]


def _place_bid(state: State, name: str, command: cmd.Bid, cards: list[Card]) -> list[Event]:
    scene, primary = state.current, state.players[name].primary
    played = [
        ev.CardPlayed(player=name, number=card.number, face=card.face, tokens=worth(card.face, command.choice, primary))
        for card in cards
    ]
    added = sum((event.tokens for event in played), command.tokens)
    rules = tuple(card.face for card in cards if card.face in ACT_THREE_CARDS)
    bids = {other: entrant.bid for other, entrant in scene.entrants.items()}
    bids[name] += added
    made = ev.BidMade(
        player=name,
        paid=command.tokens,
        added=added,
        in_force=scene.in_force + rules,
        values={other: bid_value(tokens, scene.in_force + rules) for other, tokens in bids.items()},
        narrate=added.most(),
        enough=bool(bids[name].total and (added.total or rules)),
    )
    return [*played, made, ev.TurnToBid(player=evolve(state, made).bidder_after(name) if made.enough else name)]
