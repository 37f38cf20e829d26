"""Every game, at random, for every player count. bench/conformance.py plays many more."""

from collections import Counter
from functools import cache

import pytest

from tests.games.conformance import bots
from tests.games.conformance.playout import play
from tests.games.lanterns.bot import BOT as LANTERNS

pytestmark = pytest.mark.slow
BOTS = {**bots.BOTS, "lanterns": LANTERNS}
GAMES_OF_EACH = 140


@cache
def played(name, players):
    bot = BOTS[name]
    return sum((play(bot, players, seed) for seed in range(GAMES_OF_EACH // len(bot.player_counts))), Counter())


@pytest.mark.parametrize(("name", "players"), [(name, n) for name, bot in BOTS.items() for n in bot.player_counts])
def test_random_games_hold_every_invariant(name, players):
    counts = played(name, players)
    assert counts["moves"] > 10 * counts["games"]
    assert counts["refused"] > counts["games"]


@pytest.mark.parametrize("name", BOTS)
def test_the_random_games_make_every_kind_of_move(name):
    counts = sum((played(name, players) for players in BOTS[name].player_counts), Counter())
    assert [kind for kind in BOTS[name].game.commands if not counts[f"command {kind}"]] == []
