"""Advice draws on the whole evening's story, and checks its tone and its stakes."""

import re

import pytest

from bench.advice import mock, tables
from facilitator.advice.shapes import Narrated
from tests.advice.conftest import RIVER
from tests.advice.helpers import GOOD, TRAITS, ask, texts
from tests.tables import say, table


def offered(adviser, kind, at, times=4):
    for _ in range(times):
        at.offered += texts(ask(adviser, kind, at))
    return " ".join(at.offered)


def test_table_talk_feeds_no_suggestion(advisers):
    at = tables.desert_rose().say("A drunk captain has left his sword on the balcony.")
    chatter = Narrated(id=9, text="My cousin has the bottle, pass my cousin the bottle.", aside=True)
    at.narration += [chatter.but(id=number, scene_number=at.view.scene_number - number % 2) for number in range(9, 60)]
    said = offered(advisers(), "scene", at)
    assert "the drunk captain" in said and "cousin" not in said and "bottle" not in said


def test_people_of_earlier_scenes_come_back(advisers, served):
    at = tables.desert_rose(2)
    earlier = ("I bribe the blind musician, and Yusuf sees it.", "The musician winks, so Yusuf leaves.", "I see a spy.")
    at.narration += [Narrated(id=-n - 1, text=text, scene_number=-2) for n, text in enumerate(earlier)]
    said = " ".join(texts(ask(advisers(), "scene", at)))
    assert ("the blind musician" in said or "Yusuf" in said) and "spy" not in said
    server, adviser = served(GOOD)
    ask(adviser, "scene", at)
    assert "the blind musician, Yusuf" in server.requests[0]["messages"][-1]["content"]
    at.ruled_out.append("bribes")
    assert "musician" not in offered(advisers(), "scene", at)


def test_a_scene_idea_does_not_come_again_with_other_names_in_it(advisers):
    at, adviser = tables.desert_rose().say("The captain drops the key."), advisers()
    first = texts(ask(adviser, "scene", at))
    at.offered += [text.replace("the captain", "the maid").replace("Tad", "Mira") for text in first]
    assert not set(first) & set(texts(ask(adviser, "scene", at)))


@pytest.mark.parametrize(
    ("line", "absurd"),
    [
        ("The acolytes carry me in for the ritual, before the dance.", r"the (ritual|dance) (will|gasps)|drags the"),
        ("I have got hold of a commander's helmet.", "the commander"),
        ("I have come as a peacock.", "the peacock"),
        ("The acrobat is up a ladder.", "the ladder|the acrobat will unbar|barred by the acrobat"),
        ("The captain is drunk.", "drags the captain|turns on the captain"),
    ],
)
def test_nobody_and_nothing_gets_a_part_that_it_cannot_play(advisers, line, absurd):
    assert not re.search(absurd, offered(advisers(), "scene", tables.desert_rose(3).say(line), times=8))


def test_rivals_take_turns_unless_the_story_names_one(advisers):
    adviser, at = advisers(), tables.desert_rose().say("The captain drops the key.")
    said = offered(adviser, "scene", at, times=1)
    assert "Constance" in said and "Qubar" in said
    assert all("Qubar" in text for text in texts(ask(adviser, "scene", at.say("Qubar trips me on the stairs."))))


def test_scene_ideas_use_the_setting_and_the_character_s_traits(advisers):
    at = tables.framed(tables.pilgrimage({"setting": "Monks in a mountain monastery."}))
    eric = at.view.players["Eric"].but(negative=("Hot-Tempered",))
    view, adviser = at.view.but(players={**at.view.players, "Eric": eric}), advisers()
    for _ in range(3):
        at.offered += texts(adviser.ask("scene", view, at.memory).result())
    assert "the monastery" in " ".join(at.offered) and "Hot-Tempered" in " ".join(at.offered)


@pytest.mark.parametrize(
    ("is_won", "name", "kept"),
    [
        (True, "Afraid of Water", False),
        (False, "Keen Eyes", False),
        (True, "Never Afraid", True),
        (False, "Too Kind", True),
    ],
)
def test_a_model_s_trait_needs_the_right_sign(served, threshold, is_won, name, kept):
    advice = ask(served(mock.options(name, *TRAITS[:2]))[1], "trait", tables.rolled(threshold, is_won))
    assert advice.source == "llm" and (name in texts(advice)) is kept


@pytest.mark.parametrize(
    ("tone", "line", "fits"),
    [
        ("solemn", "The priest slips on a banana peel and farts.", False),
        ("slapstick", "The priest slips on a banana peel and farts.", True),
        ("gentle", "I slit him open and his entrails spill out.", False),
        ("dark comedy", "I slit him open and his entrails spill out.", True),
        ("fun, but nothing gory", "I slit him open and his entrails spill out.", False),
        ("solemn", "My sister laughs, and we dance by the river.", True),
        ("gentle", "My father dies in the night.", True),
    ],
)
def test_tone_is_checked(advisers, tone, line, fits):
    advice = ask(advisers(), "genre", tables.pilgrimage({**RIVER, "tone": tone}).say(line))
    assert advice.fits is fits and (fits or tone in advice.note)


@pytest.mark.parametrize(
    ("line", "fits"),
    [
        ("The rain's drone keeps me awake.", True),
        ("I steel myself and walk in.", True),
        ("We rest for a spell by the river.", True),
        ("A drone hovers over the camp, filming.", False),
    ],
)
def test_a_word_s_everyday_sense_is_no_breach(advisers, line, fits):
    at = tables.pilgrimage({"setting": "The stone age. There is no magic."}).say(line)
    assert ask(advisers(), "genre", at).fits is fits


@pytest.mark.parametrize(
    ("fact", "line", "doubted"),
    [
        ("There are no animals here.", "I saddle my horse.", True),
        ("The priest has never married.", "The priest's wife brings the twins.", True),
        ("The priest has never married.", "My wife brings the twins.", False),
        ("There are no dogs here.", "The cat has kittens.", False),
        ("There are no dogs here.", "I work like a dog.", False),
        ("The old chief is dead.", "I wear the old chief's cloak.", False),
        ("It has not rained for years.", "I dream that it is raining.", False),
    ],
)
def test_a_fact_denies_a_kind_of_thing(advisers, fact, line, doubted):
    at = tables.pilgrimage({"setting": "Medieval France", "facts": [fact]}).say(line)
    assert (ask(advisers(), "genre", at).fits is False) is doubted


@pytest.mark.parametrize("kind", ["genre", "too_early"])
@pytest.mark.parametrize(
    ("act", "stakes", "doubted"),
    [
        (1, "if I win, I kill Qubar", True),
        (2, "Constance loses her hand", True),
        (1, "Qubar's life", True),
        (1, "Qubar is laughed out of the parade", False),
        (3, "if I win, I kill Qubar", False),
    ],
)
def test_stakes_beyond_the_act_s_limit_are_doubted_whatever_a_model_says(served, kind, act, stakes, doubted):
    at = tables.desert_rose(act).do("frame", player="Tad").say("I face him on the steps.")
    advice = ask(served(mock.completion("Yes"))[1], kind, at.do("set_stakes", player="Tad", text=stakes))
    assert (advice.fits is False and "limit for stakes" in advice.note) is doubted


def test_lethal_stakes_said_at_the_table_are_doubted(advisers):
    session = table("desert-rose/antes", adviser=advisers())
    victim = session.view.players["Ruth"].character
    assert (
        say(session, f"Anna: F, my stakes are that I kill {victim}", "Ruth: F, is that too early?").advice.fits is False
    )
