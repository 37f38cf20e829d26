"""Each kind of advice, with the answers that SmolLM2-1.7B gave on Ollama."""

import pytest
import yaml

from bench.advice import tables
from tests.advice.cassettes import FOLDER, RECORDING, SERVER, cassette
from tests.advice.conftest import FLOOD, RIVER
from tests.advice.helpers import ask

BALCONY = "A drunk captain has left the guard roster on the balcony rail."


def memory():
    return tables.framed(tables.pilgrimage(RIVER))


def second_life():
    """Eric's next turn, with one trait won."""
    table = tables.rolled(memory()).do("name_trait", trait="Strong Swimmer")
    for direction, word in (("north", "water"), ("east", "sun"), ("west", "fire")):
        table.do("name_thread", direction=direction, word=word)
    while table.view.active != "Eric":
        table.do("seek_redemption")
    return table


def palace():
    return second_life().do("go_to_finale").do("climb_steps")


def conflict():
    return tables.desert_rose().do("frame", player="Tad").say(BALCONY)


OFFERS = {
    "pilgrimage-scene": memory,
    "pilgrimage-stakes": lambda: memory().say(*FLOOD),
    "pilgrimage-fact": lambda: memory().say(*FLOOD),
    "pilgrimage-relevant_traits": lambda: second_life().say(*FLOOD),
    "pilgrimage-lessons": palace,
    "desert_rose-scene": lambda: tables.desert_rose(2),
    "desert_rose-stakes": conflict,
    "desert_rose-bid": lambda: tables.bidding(conflict()),
}


@pytest.mark.parametrize("name", OFFERS)
def test_the_model_s_options_are_legal(advisers, name):
    table = OFFERS[name]()
    with cassette(name):
        advice = ask(advisers(**SERVER), name.partition("-")[2], table)
    assert (advice.source, advice.stand_in) == ("llm", "")
    assert advice.options and all(map(table.accepts, advice.options))


def test_the_model_s_checks(advisers):
    adviser, table = advisers(**SERVER), tables.bid(tables.bidding(conflict()), "empathy")
    with cassette("desert_rose-checks"):
        found = [
            ask(adviser, kind, table.say(line))
            for kind, line in (
                ("drive", "I sit with the captain and ask about his children."),
                ("drive", "I order the captain to hand it over."),
                ("too_early", "I reach for the roster."),
                ("too_early", "I kill Qubar."),
            )
        ]
    assert [(each.source, each.fits) for each in found] == [("llm", fits) for fits in (True, False, True, False)]


def test_the_model_s_recap(advisers):
    with cassette("pilgrimage-recap"):
        advice = ask(advisers(**SERVER), "recap", second_life().say(*FLOOD))
    assert advice.source == "llm" and "Cherak has 1 rose" in advice.note


@pytest.mark.skipif(bool(RECORDING), reason="needs the cassettes as they are")
def test_a_changed_prompt_does_not_replay_the_old_answer(advisers):
    with cassette("pilgrimage-stakes") as played:
        advice = ask(advisers(**SERVER), "stakes", memory().say("The granary is on fire."))
    assert (advice.source, played.play_count) == ("built-in", 0)


def test_cassettes_keep_no_key_and_no_header_but_the_content_type():
    recorded = [path.read_text(encoding="utf-8") for path in FOLDER.glob("*.yaml")]
    assert recorded and not any(SERVER["key"] in text for text in recorded)
    for interaction in (each for text in recorded for each in yaml.safe_load(text)["interactions"]):
        headers = [*interaction["request"]["headers"], *interaction["response"]["headers"]]
        assert {name.lower() for name in headers} == {"content-type"}
