"""What each event does to the state. No rule is checked here, so old sessions open whatever the rules become."""

from collections.abc import Callable, Iterable
from typing import Any

from facilitator.core import table
from facilitator.core.game import Event
from facilitator.games.desert_rose.rules import events as ev
from facilitator.games.desert_rose.rules.cards import UNSEEN, Card
from facilitator.games.desert_rose.rules.scene import EPILOGUE, FINALE, Entrant, NotedPromise, Scene
from facilitator.games.desert_rose.rules.state import Player, State
from facilitator.games.desert_rose.rules.tokens import NO_TOKENS, Tokens


def evolve(state: State, event: Event) -> State:
    return _EFFECTS[type(event)](state, event)


def evolve_all(state: State, events: Iterable[Event]) -> State:
    for event in events:
        state = evolve(state, event)
    return state


def _gain(state: State, name: str, tokens: Tokens) -> State:
    return state.changing(name, tokens=state.players[name].tokens + tokens)


def _pay(state: State, name: str, tokens: Tokens) -> State:
    return state.changing(name, tokens=state.players[name].tokens - tokens)


def _discard(state: State, name: str, *numbers: int) -> State:
    return state.changing(name, hand=tuple(card for card in state.players[name].hand if card.number not in numbers))


def _spend(state: State, event: ev.CardPlayed | ev.CardCashed) -> State:
    state = _discard(state, event.player, event.number)
    return state.but(used=(*state.used, event.face)) if state.printed else state


def _in_scene(state: State, **changes: Any) -> State:
    return state.but(scene=state.current.but(**changes))


def _close_scene(state: State) -> State:
    scenes = (*state.scenes, state.current)
    return state.but(phase="framing", framer=None, scene=None, scenes=scenes, drawing=None, closing=False)


def _player_renamed(state: State, event: table.PlayerRenamed) -> State:
    players = {event.player if name == event.was else name: player for name, player in state.players.items()}
    return state.but(players=players, first=event.player if state.first == event.was else state.first)


def _gone(state: State, name: str, *, left: bool) -> State:
    if state.phase == "framing" and state.framer == name:
        state = state.but(framer=None)
    return state.changing(name, away=not left, left=left)


def _left(state: State, event: table.Left) -> State:
    if state.phase != "setup":
        return _gone(state, event.player, left=True)
    players = {name: player for name, player in state.players.items() if name != event.player}
    return state.but(players=players, first=None if state.first == event.player else state.first)


def _drives(state: State, event: ev.DrivesSet | ev.DrivesCorrected) -> State:
    return state.changing(event.player, primary=event.primary, secondary=event.secondary)


def _began(state: State, event: ev.Began) -> State:
    players = {name: player.but(tokens=event.tokens[name], listed=()) for name, player in state.players.items()}
    return state.but(first=event.first, players=players)


def _decks_laid(state: State, event: ev.DecksLaid) -> State:
    payouts, prizes = (UNSEEN,) * event.payout_cards, (UNSEEN,) * event.act_three_cards
    return state.but(payouts=payouts, prizes=prizes, mixed=bool(event.mixed_in))


def _act_began(state: State, event: ev.ActBegan) -> State:
    players = {
        name: player.but(tokens=player.tokens + event.income.get(name, NO_TOKENS), had_turn=False, had_conflict=False)
        for name, player in state.players.items()
    }
    phase = "epilogue" if event.act == EPILOGUE else "framing"
    return state.but(act=event.act, phase=phase, players=players, framer=None, last_framer=None)


def _framed(state: State, event: ev.Framed) -> State:
    scene = Scene(number=event.scene, act=event.act, framer=event.player, text=event.text)
    return state.changing(event.player, last_scene=event.scene).but(phase="antes", scene=scene)


def _finale_framed(state: State, event: ev.FinaleFramed) -> State:
    for name in event.entrants:
        state = state.changing(name, last_scene=event.scene)
    entrants = dict.fromkeys(event.entrants, Entrant())
    scene = Scene(number=event.scene, act=FINALE, framer=event.player, entrants=entrants)
    return state.but(phase="antes", framer=event.player, scene=scene)


def _stakes_set(state: State, event: ev.StakesSet) -> State:
    state = state.changing(event.player, last_scene=state.current.number)
    return _in_scene(state, stakes={**state.current.stakes, event.player: event.text})


def _anted(state: State, event: ev.Anted) -> State:
    state = _pay(state, event.player, event.tokens).changing(event.player, last_scene=state.current.number)
    return _in_scene(state, entrants={**state.current.entrants, event.player: Entrant(ante=event.tokens)})


def _ante_returned(state: State, event: ev.AnteReturned) -> State:
    entrants = {name: entrant for name, entrant in state.current.entrants.items() if name != event.player}
    return _in_scene(_gain(state, event.player, event.tokens), entrants=entrants)


def _bidding_started(state: State, event: ev.BiddingStarted) -> State:
    for name in event.entrants:
        state = state.changing(name, had_conflict=True)
    return state.but(phase="bidding", reached=tuple(dict.fromkeys((state.current.framer, *event.entrants))))


def _bid_made(state: State, event: ev.BidMade) -> State:
    entrants = {name: entrant.but(value=event.values[name]) for name, entrant in state.current.entrants.items()}
    entrants[event.player] = entrants[event.player].but(bid=entrants[event.player].bid + event.added)
    changed = {name for name, entrant in state.current.entrants.items() if entrant.value != event.values[name]}
    reached = sorted(state.reached, key=lambda name: (name in changed, name in changed and name == event.player))
    state = _pay(state, event.player, event.paid).but(reached=tuple(reached))
    return _in_scene(state, entrants=entrants, in_force=event.in_force, narrate=event.narrate, narrator=event.player)


def _drop(state: State, *names: str) -> State:
    entrants = state.current.entrants
    return _in_scene(state, entrants=entrants | {name: entrants[name].but(dropped=True) for name in names})


def _conflict_opened(state: State, event: ev.ConflictOpened) -> State:
    old = state.current
    scene = Scene(number=old.number, act=old.act, framer=old.framer, text=old.text, earlier=old.conflicts)
    return state.but(phase="antes", scene=scene)


def _conflict_dropped(state: State, event: ev.ConflictDropped) -> State:
    return state.but(phase="outcome", scene=state.current.with_conflicts(state.current.earlier))


def _conflict_won(state: State, event: ev.ConflictWon) -> State:
    state = _in_scene(_gain(state, event.player, event.antes), winner=event.player)
    return state.but(phase="outcome", to_bid=None, rose=event.player if event.act == FINALE else state.rose)


def _draw(state: State, name: str, *cards: Card) -> State:
    payouts = sum(card.back != "act3" for card in cards)
    state = state.but(payouts=state.payouts[payouts:], prizes=state.prizes[len(cards) - payouts :])
    return state.changing(name, hand=state.players[name].hand + cards, cards_gained=cards[-1].number)


def _cards_won(state: State, event: ev.CardsWon) -> State:
    return _draw(state, event.player, *(Card(number=card.number, back=card.back, face=UNSEEN) for card in event.cards))


def _rose_missed(state: State, event: ev.RoseMissed) -> State:
    return _draw(state, event.player, Card(number=event.number, back="act3", face=UNSEEN)).but(drawing=None)


def _backs_mixed(state: State, event: ev.BacksMixed) -> State:
    hand = state.players[event.player].hand
    return state.changing(event.player, hand=tuple(card.but(back="either") for card in hand))


def _died(state: State, event: ev.Died) -> State:
    return _in_scene(state.changing(event.player, alive=False), deaths=(*state.current.deaths, event.player))


def _card_shown(state: State, event: ev.CardShown) -> State:
    if state.printed:
        # It goes back into a hand in which the core cannot follow it.
        return state
    hand = state.players[event.player].hand
    return state.changing(event.player, hand=tuple(c.but(shown=True) if c.number == event.number else c for c in hand))


def _gave(state: State, event: ev.Gave) -> State:
    giver, taker = state.players[event.player], state.players[event.to]
    cards = tuple(giver.card(old).but(number=new) for old, new in zip(event.cards, event.renumbered, strict=True))
    state = _discard(_pay(state, event.player, event.tokens), event.player, *event.cards)
    return state.changing(
        event.to,
        tokens=taker.tokens + event.tokens,
        hand=taker.hand + cards,
        cards_gained=taker.cards_gained + len(cards),
    )


def _promised(state: State, event: ev.Promised) -> State:
    promise = NotedPromise(player=event.player, to=event.to, text=event.text, scene=state.scene_number)
    return state.but(promises=(*state.promises, promise))


def _game_ended(state: State, event: ev.GameEnded) -> State:
    return (_close_scene(state) if state.scene else state).but(phase="over", framer=None, to_bid=None)


def _pile_corrected(state: State, event: ev.PileCorrected) -> State:
    return state.changing(event.player, tokens=state.players[event.player].tokens.but(**{event.drive: event.count}))


def _stakes_corrected(state: State, event: ev.StakesCorrected) -> State:
    def corrected(scene: Scene) -> Scene:
        if scene.number != event.scene:
            return scene
        conflicts = list(scene.conflicts)
        theirs = (at for at, each in enumerate(conflicts) if event.player in (*each.stakes, *each.entrants))
        at = max(theirs, default=-1)
        conflicts[at] = conflicts[at].but(stakes={**conflicts[at].stakes, event.player: event.text})
        return scene.with_conflicts(conflicts)

    return state.but(scene=state.scene and corrected(state.scene), scenes=tuple(map(corrected, state.scenes)))


def _death_corrected(state: State, event: ev.DeathCorrected) -> State:
    def corrected(scene: Scene) -> Scene:
        deaths = tuple(name for name in scene.deaths if name != event.player)
        return scene.but(deaths=deaths, earlier=tuple(map(corrected, scene.earlier)))

    state = state.changing(event.player, alive=True)
    return state.but(scene=state.scene and corrected(state.scene), scenes=tuple(map(corrected, state.scenes)))


_EFFECTS: dict[type[Event], Callable[[State, Any], State]] = {
    table.Seated: lambda s, e: s.but(players={**s.players, e.player: Player(character=e.character)}),
    table.Renamed: lambda s, e: s.changing(e.player, character=e.character),
    table.PlayerRenamed: _player_renamed,
    table.FirstChosen: lambda s, e: s.but(first=e.player),
    table.SeatsChanged: lambda s, e: s.but(players={name: s.players[name] for name in e.order}),
    table.ToneSet: lambda s, e: s.but(tone=e.text),
    table.SettingSet: lambda s, e: s.but(setting=e.text),
    table.FactAdded: lambda s, e: s.but(facts=(*s.facts, e.text)),
    table.SteppedAway: lambda s, e: _gone(s, e.player, left=False),
    table.CameBack: lambda s, e: s.changing(e.player, away=False, left=False),
    table.Left: _left,
    ev.DrivesSet: _drives,
    ev.OriginSet: lambda s, e: s.changing(e.player, origin=e.text),
    ev.ChipsNamed: lambda s, e: s.but(chips=e.chips),
    ev.MotiveTaken: lambda s, e: s.changing(e.player, motive=e.motive, listed=(), keeps_motive=False),
    ev.MotivesListed: lambda s, e: s.changing(e.player, listed=e.motives),
    ev.MotiveKept: lambda s, e: s.changing(e.player, motive=None, listed=(), keeps_motive=True),
    ev.MotiveTold: lambda s, e: s.but(told={**s.told, e.player: e.motive}),
    ev.CardsChosen: lambda s, e: s.but(printed=e.printed),
    ev.DecksLaid: _decks_laid,
    ev.Shuffled: lambda s, e: s.but(payouts=e.payouts, prizes=e.prizes),
    ev.Began: _began,
    ev.JoinedLate: lambda s, e: _gain(s, e.player, e.tokens).changing(e.player, listed=()),
    ev.ActBegan: _act_began,
    ev.Reminded: lambda s, e: s.but(reminded=True),
    ev.TurnToFrame: lambda s, e: s.but(framer=e.player, last_framer=e.player),
    ev.Passed: lambda s, e: s.changing(e.player, had_turn=True).but(framer=None),
    ev.Framed: _framed,
    ev.FinaleFramed: _finale_framed,
    ev.StakesSet: _stakes_set,
    ev.Anted: _anted,
    ev.AnteReturned: _ante_returned,
    ev.Unopposed: lambda s, e: _in_scene(s, unopposed=True).but(phase="outcome"),
    ev.CalledOff: lambda s, e: _close_scene(s),
    ev.BiddingStarted: _bidding_started,
    ev.TurnToBid: lambda s, e: s.but(to_bid=e.player),
    ev.CardPlayed: _spend,
    ev.BidMade: _bid_made,
    ev.DroppedOut: lambda s, e: _drop(s, e.player),
    ev.TieSettled: lambda s, e: _drop(s, *e.losers),
    ev.ConflictOpened: _conflict_opened,
    ev.ConflictDropped: _conflict_dropped,
    ev.ConflictWon: _conflict_won,
    ev.CardsDrawn: lambda s, e: _draw(s, e.player, *e.cards),
    ev.CardsWon: _cards_won,
    ev.DrawAsked: lambda s, e: s.but(drawing=e.player, closing=e.ends_scene),
    ev.RoseMissed: _rose_missed,
    ev.BacksMixed: _backs_mixed,
    ev.RoseFound: lambda s, e: s.but(rose=e.player, prizes=s.prizes[1:], drawing=None),
    ev.Died: _died,
    ev.SceneEnded: lambda s, e: _close_scene(s.changing(s.current.framer, had_turn=True)),
    ev.CardCashed: lambda s, e: _gain(_spend(s, e), e.player, e.tokens),
    ev.CardShown: _card_shown,
    ev.Gave: _gave,
    ev.Promised: _promised,
    ev.EpilogueTold: lambda s, e: s.changing(e.player, epilogue=e.text),
    ev.GameEnded: _game_ended,
    ev.PileCorrected: _pile_corrected,
    ev.DrivesCorrected: _drives,
    ev.StakesCorrected: _stakes_corrected,
    ev.DeathCorrected: _death_corrected,
}
