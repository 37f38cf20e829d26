"""What the guide offers is said to a real session, and must be carried out."""

import random

import pytest

from facilitator.games import GAMES
from facilitator.games.desert_rose.wording import WORDING
from facilitator.session.session import Session
from facilitator.session.storage.store import Store
from tests.games.desert_rose.bot import choose
from tests.games.desert_rose.rules.tables import CAST, in_act


def session_of(seed):
    session = Session(Store.in_memory(GAMES, seed))
    session.say("Facilitator, let's play The Desert Rose.")
    return session


def say(session, guide, words):
    speaker = next(iter(guide.who or session.view.players), None)
    reply = session.say(f"{speaker}: Facilitator, {words}." if speaker else f"Facilitator, {words}.")
    assert reply.outcome == "acted", (guide, words, reply.said)


@pytest.mark.slow
@pytest.mark.parametrize("players", range(2, 7))
def test_saying_what_the_guide_puts_first_plays_a_whole_game(players):
    session = session_of(players)
    for name, character, *_ in CAST[:players]:
        session.say(f"Facilitator, {name} plays {character}.")
    steps = set()
    for _ in range(400):
        if session.view.over:
            break
        guide = WORDING.guide(session.view)
        say(session, guide, guide.say[0])
        steps.add(guide.step)
    assert session.view.over and session.view.rose
    assert steps >= {"drives", "frame_act_1", "frame_act_2", "frame_act_3", "oppose", "bid", "finale", "epilogue"}


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(5))
def test_all_that_the_guide_offers_is_legal_at_that_moment(seed):
    session, rng, tried = session_of(seed), random.Random(seed), set()
    history = session.store.history
    while not session.view.over:
        guide = WORDING.guide(session.view)
        for words in (*guide.say, *guide.also):
            if (guide.step, words) not in tried:
                tried.add((guide.step, words))
                say(session, guide, words)
                history.undo()
        move = history.position.decide([choose(session.view, rng, 2 + seed)], seed)
        history.make(move)
    assert len(tried) > 20


def test_dropping_out_comes_first_once_the_bidding_costs_more_than_the_pot():
    table = in_act(1).bidding("Shelly").do("bid", tokens="2E")
    assert WORDING.guide(table.view).say == ("I bid two Control and one Hedonism", "I drop out")
    assert WORDING.guide(table.do("bid", tokens="3C").view).say[0] == "I drop out"


def test_a_table_that_waits_is_told_for_whom():
    guide = WORDING.guide(in_act(1, players=2).do("step_away", "Mark").do("leave", "Shelly").view)
    assert guide.say == ("Mark is back", "Mark leaves the game")


def test_a_framer_whom_nobody_can_oppose_is_led_to_the_next_act():
    table = in_act(1, players=2).with_tokens(Shelly="").antes().do("end_scene").do("pass_scene")
    assert WORDING.guide(table.view).say[0] == "next act"
