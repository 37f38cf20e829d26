"""Builds the views, from what may be seen and never by taking secrets out."""

from facilitator.games.desert_rose.rules.awaiting import awaited
from facilitator.games.desert_rose.rules.cards import Card
from facilitator.games.desert_rose.rules.scene import ACT_NAMES
from facilitator.games.desert_rose.rules.state import State
from facilitator.games.desert_rose.rules.view import PlayerView, SeatView, TableView

_latest: tuple[State, TableView] | None = None
"""The console and every phone ask about the same state in a row, so its table's view is built once."""


def view_for(state: State, viewer: str | None) -> TableView:
    """Someone without a seat sees what the table sees."""
    global _latest
    latest = _latest
    if latest is None or latest[0] is not state:
        latest = _latest = state, _table_view(state)
    view = latest[1]
    if viewer is None or viewer not in state.players:
        return view
    player = state.players[viewer]
    hand, listed = ((), ()) if state.printed else (player.hand, player.listed)
    return SeatView(**vars(view), viewer=viewer, hand=hand, motive=player.motive, listed=listed)


def _table_view(state: State) -> TableView:
    over = state.phase == "over"
    motives = {name: state.told.get(name, player.motive if over else None) for name, player in state.players.items()}
    unsettled = state.phase in ("antes", "bidding")
    bids = {name: e.value for name, e in state.current.entrants.items() if not e.dropped} if unsettled else {}
    return TableView(
        game="desert-rose",
        phase=state.phase,
        awaited=awaited(state),
        over=over,
        players={
            name: _player_view(state, name, seat, bids.get(name, 0)) for seat, name in enumerate(state.players, 1)
        },
        turn=state.turn(),
        scene_number=state.scene_number,
        tone=state.tone,
        setting=state.setting,
        facts=state.facts,
        act=state.act,
        act_name=ACT_NAMES[state.act],
        ante=state.ante,
        first=state.first,
        framer=state.framer,
        to_bid=state.bidder(),
        rose=state.rose,
        pot=sum(entrant.ante.total for entrant in state.current.entrants.values()) if unsettled else 0,
        scene=state.scene,
        scenes=state.scenes,
        could_join=state.could_join(),
        tied=state.tied(),
        printed=state.printed,
        cards_used=state.used,
        drawing=state.drawing,
        payouts_left=len(state.payouts),
        prizes_left=len(state.prizes),
        promises=state.promises,
        chips=state.chips,
        reminded=state.reminded,
        revealed={name: motive for name, motive in motives.items() if motive},
    )


def _player_view(state: State, name: str, seat: int, bid: int) -> PlayerView:
    player = state.players[name]
    return PlayerView(
        seat=seat,
        character=player.character,
        away=player.away,
        left=player.left,
        origin=player.origin,
        primary=player.primary or None,
        secondary=player.secondary or None,
        tokens=player.tokens,
        cards=len(player.hand),
        held=tuple(map(Card.from_behind, player.hand)),
        bid=bid,
        alive=player.alive,
        had_conflict=player.had_conflict,
        epilogue=player.epilogue,
    )
