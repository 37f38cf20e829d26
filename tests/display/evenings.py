"""Sessions for the exports and the phones to be tried on."""

import random

from facilitator.core.history import ChooseGame
from facilitator.games import GAMES
from facilitator.session.session import Session
from facilitator.session.storage.store import Store
from tests.games.conformance.bots import BOTS

HOSTILE_NAME = "<script>[/x]**a** --> \x1b[31m[[b]]"
HOSTILE = (
    "[/x] <script>alert(1)</script> <i>a</i> **bold** _it_ `code` [l](http://x.example) --> \x1b[31mred\x07 &amp; "
    "[[note]] #tag %%hidden%% $x$ ==mark== ~~gone~~ a|b {\\an8} \\N {{ 7*7 }} ^block"
)

ROSE_SEATS = """
Facilitator, let's play The Desert Rose.
Facilitator, Mark plays Constance.
Facilitator, Shelly plays Tad.
Facilitator, Luke plays Qubar.
Facilitator, Tad's drives are Empathy and Control.
Facilitator, Constance's drives are Control and Hedonism.
Facilitator, Qubar's drives are Hedonism and Peace.
"""
ROSE_ANTES = f"""{ROSE_SEATS}
Mark: Facilitator, begin.
Mark: Facilitator, I frame a scene.
Mark: Facilitator, my stakes are that I pocket the keys.
Mark: Facilitator, I ante one Peace.
Shelly: Facilitator, I ante one Hedonism.
Mark: Facilitator, start the bidding.
"""
PILGRIM_SEATS = """
Facilitator, let's play Pilgrimage.
Facilitator, Eric plays Cherak.
Facilitator, Jody plays Ilse.
"""
PILGRIM_WIN = f"""{PILGRIM_SEATS}
Facilitator, Eric takes south.
Facilitator, Jody takes north.
Facilitator, begin.
Eric: Facilitator, my age is Youth.
Eric: Facilitator, I seek the Rose of Growth.
Facilitator, the compass shows north.
Facilitator, the word is cleansing.
Eric: Facilitator, the stakes are that I reach the healer.
Eric: Facilitator, I rolled one, six.
Eric: Facilitator, my trait is Fast Runner.
"""


def won_by(winner, loser):
    """A short conflict, which the winner frames."""
    return f"""
{winner}: Facilitator, I frame a scene.
{loser}: Facilitator, I ante.
Facilitator, start the bidding.
{loser}: Facilitator, I drop out.
Facilitator, end the scene.
"""


def played(script, seed=1, games=GAMES):
    session = Session(Store.in_memory(games, seed), mute=True)
    say(session, script)
    return session


def say(session, script):
    for line in script.splitlines():
        session.say(line)


def played_by_bot(game, seed, players=4):
    """A whole game in which no move has any words."""
    session, rng = Session(Store.in_memory(GAMES, seed), mute=True), random.Random(seed)
    session.make([ChooseGame(game=game)])
    while not session.view.over:
        assert session.make([BOTS[game].choose(session.view, rng, players)]).outcome == "acted"
    return session
