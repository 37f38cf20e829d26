"""Random games reach what the snapshots do not: a Game Master, rebirths, latecomers, the dead and the absent."""

import random

import pytest

from facilitator.core.history import Position
from facilitator.display.console.layout import rows
from facilitator.games import GAMES
from tests.games.conformance.bots import BOTS


def kind_of(view):
    seats = view.players.values()
    return view.phase, bool(view.others), any(seat.away for seat in seats), any(seat.left for seat in seats)


@pytest.mark.parametrize("game", BOTS)
def test_every_form_of_a_panel_can_be_drawn(game, caplog):
    bot, seen = BOTS[game], set()
    for seed in range(6):
        rng, position = random.Random(seed), Position(bot.game, bot.game.start)
        players = bot.player_counts[-seed % len(bot.player_counts)]
        while True:
            view = position.view()
            width = rng.choice((80, 160))
            layout = GAMES[game].panel(view, width) if kind_of(view) not in seen or rng.random() < 0.05 else None
            if layout and kind_of(view) not in seen:
                seen.add(kind_of(view))
                assert all(rows(form.renderable, width) for part in (*layout.at_hand, *layout.parts) for form in part)
            if view.over:
                break
            position = position.after(position.decide([bot.choose(view, rng, players)], seed))
    assert not caplog.records, caplog.text
    assert len(seen) > 10
