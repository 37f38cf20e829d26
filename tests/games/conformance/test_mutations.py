"""Each check can fail: a game with one fault put into it is caught, and for the right reason."""

from dataclasses import replace

import pytest

from facilitator.core.game import Refusal, refuse
from facilitator.core.history import History
from facilitator.session.storage.journal import Moved
from tests.games.conformance.bots import BOTS
from tests.games.conformance.playout import play

pytestmark = pytest.mark.slow
ROSE, PILGRIMAGE = BOTS["desert-rose"], BOTS["pilgrimage"]


def with_game(bot, **parts):
    return replace(bot, game=replace(bot.game, **parts))


def after(bot, kind, spoil):
    """The game, but with the state spoilt after each event of one kind."""

    def evolve(state, event):
        state = bot.game.evolve(state, event)
        return spoil(state, event) if event.type == kind else state

    return with_game(bot, evolve=evolve)


def viewing(spoil):
    return with_game(ROSE, view=lambda state, viewer: spoil(ROSE.game.view(state, viewer), state, viewer))


def bids_cost_nothing(state, event):
    return state.changing(event.player, tokens=state.players[event.player].tokens + event.paid)


def without(view, move):
    return view.but(awaited=tuple(each for each in view.awaited if each.move != move))


def shows_a_neighbours_hand(view, state, viewer):
    return view.but(hand=state.players[state.left_of(viewer)[0]].hand) if viewer else view


def refuses_to_show_peace(state, command, chance):
    outcome = ROSE.game.decide(state, command, chance)
    if not isinstance(outcome, Refusal) and any(e.type == "card_shown" and "P" in e.face for e in outcome):
        return refuse("no_cards", player=outcome[0].player)
    return outcome


def changes_the_state_when_refusing(state, command, chance):
    outcome = ROSE.game.decide(state, command, chance)
    if isinstance(outcome, Refusal) and state.scene:
        state.scene.stakes[state.scene.framer] = "changed"
    return outcome


def evolves_in_place(state, event):
    if event.type == "stakes_set":
        state.scene.stakes[event.player] = event.text
    return ROSE.game.evolve(state, event)


def speechless(event, view):
    return None if event.type == "dropped_out" else ""


def never_shows_a_card(view, rng, players):
    return ROSE.choose(without(view, "show"), rng, players)


MUTANTS = {
    "tokens are not accounted for": after(ROSE, "bid_made", bids_cost_nothing),
    "cards are not accounted for": after(ROSE, "cards_drawn", lambda state, _: state.but(payouts=state.payouts[1:])),
    "no move is possible": viewing(lambda view, *_: without(view, "end_scene")),
    "a legal move was not awaited": viewing(lambda view, *_: without(view, "set_tone")),
    "the table's view holds a secret": viewing(lambda view, state, _: view.but(facts=state.payouts[:1])),
    "another seat's secret": viewing(shows_a_neighbours_hand),
    "a refusal depends on a secret": replace(with_game(ROSE, decide=refuses_to_show_peace), choose=never_shows_a_card),
    "a refused command changed the state": with_game(ROSE, decide=changes_the_state_when_refusing),
    "undo does not restore": with_game(ROSE, evolve=evolves_in_place),
    "an event has no words": replace(ROSE, wording=replace(ROSE.wording, announce=speechless)),
}


def play_some(bot):
    for seed in range(30):
        play(bot, 4, seed)


@pytest.mark.parametrize("complaint", MUTANTS)
def test_a_fault_in_the_rules_is_caught(complaint):
    with pytest.raises(AssertionError, match=complaint):
        play_some(MUTANTS[complaint])


@pytest.mark.parametrize("coins", [1, -50])
def test_coins_from_nowhere_are_caught(coins):
    with pytest.raises(AssertionError) as caught:
        play_some(after(PILGRIMAGE, "tone_set", lambda state, _: state.but(plate=state.plate + coins)))
    assert any(entry.name == "check" for entry in caught.traceback)


def test_a_journal_that_loses_events_is_caught(monkeypatch):
    whole = Moved.of
    monkeypatch.setattr(Moved, "of", lambda move, line: whole(replace(move, events=move.events[:-1]), line))
    with pytest.raises(AssertionError, match="the journal rebuilds another state"):
        play_some(ROSE)


def test_an_undo_that_does_nothing_is_caught(monkeypatch):
    monkeypatch.setattr(History, "undo", lambda history: history.moves[-1])
    with pytest.raises(AssertionError, match="undo does not restore"):
        play_some(PILGRIMAGE)
