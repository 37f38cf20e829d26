import contextlib
import random
from types import SimpleNamespace

import pytest

from bench.advice import tables
from facilitator.advice.briefs import GameAdvice
from facilitator.advice.builtin import meaning
from facilitator.advice.builtin.dates import year_of
from facilitator.advice.care import Care, is_sexual
from facilitator.advice.reading import phrases
from facilitator.advice.service import Adviser
from facilitator.advice.shapes import Advice, Narrated, Remembered
from facilitator.core.game import View
from facilitator.errors import FacilitatorError
from facilitator.games import GAMES
from facilitator.games.desert_rose.advice import own_bank as desert_rose_bank
from facilitator.games.pilgrimage.advice import own_bank as bank
from facilitator.games.pilgrimage.rules import lists
from tests.advice.helpers import ask, texts
from tests.games.conformance.bots import BOTS


@pytest.fixture
def adviser(advisers):
    return advisers()


def test_traits_fit_the_scene_and_its_outcome(adviser, threshold):
    before = threshold.position
    assert "Strong Swimmer" in texts(ask(adviser, "trait", tables.rolled(threshold)))
    threshold.position = before
    assert "Fears Deep Water" in texts(ask(adviser, "trait", tables.rolled(threshold, won=False)))


def test_again_never_repeats_a_trait_and_words_come_round_last(adviser, won):
    for _ in range(15):
        won.offered += texts(ask(adviser, "trait", won))
    assert len(set(won.offered)) == 45
    for _ in range(8):
        won.offered += texts(ask(adviser, "word", won, focus="west"))
    assert sorted(won.offered[45:66]) == sorted(lists.WORDS["west"])
    assert set(won.offered[66:]) == set(won.offered[45:48])


def test_an_option_can_be_taken_changed_and_stored(adviser, won):
    advice = ask(adviser, "trait", won)
    assert Advice.model_validate_json(advice.model_dump_json()) == advice
    won.do(**advice.options[1].changed("Otter").command)
    assert won.view.players["Eric"].positive == ("Otter",)


def test_a_word_comes_from_the_asker_s_own_direction(adviser, won):
    advice = ask(adviser, "word", won, player="Brad")
    assert set(texts(advice)) <= set(lists.WORDS["west"]) and all(option.hook for option in advice.options)
    assert "north, east or west" in ask(adviser, "word", won, focus="south").note


def test_stakes_speak_of_the_scene(adviser, threshold):
    assert any("the brother" in text for text in texts(ask(adviser, "stakes", threshold)))


def test_only_traits_that_bear_on_the_threshold_are_offered(adviser, threshold):
    view = threshold.view
    eric = view.players["Eric"].but(positive=("Strong Swimmer", "Hard Bargainer"), negative=("Fears Deep Water",))
    view = view.but(players={**view.players, "Eric": eric})
    advice = adviser.ask("relevant_traits", view, threshold.memory).result()
    assert {(each.text, each.hook) for each in advice.options} == {
        ("Strong Swimmer", "one die more"),
        ("Fears Deep Water", "one die fewer"),
    }


@pytest.mark.parametrize("bot", BOTS.values(), ids=list(BOTS))
def test_every_request_at_any_point_of_a_game_gives_legal_options_or_a_note(adviser, bot):
    rng, table, offered = random.Random(3), tables.Table(bot.game.name), set()
    kinds = dict.fromkeys((*(kind for game in GAMES.values() for kind in game.advice.briefs), "recap", "genre", "any"))
    for step in range(400):
        if table.view.over:
            break
        table.position = table.position.after(table.position.decide([bot.choose(table.view, rng, 4)], tables.SEED))
        table.say("The old priest drops the lantern in the temple.")
        for kind in kinds if step % 3 == 0 else ():
            advice = ask(adviser, kind, table, player=rng.choice([None, "Nobody", *table.view.players]))
            assert advice.options or (advice.note and "failed" not in advice.note), (kind, table.view.phase)
            assert all(map(table.accepts, advice.options)), advice
            offered |= {advice.kind} if advice.options else set()
    assert len(offered) >= 3


def test_a_request_out_of_its_time_says_when(adviser, threshold):
    advice = ask(adviser, "trait", threshold)
    assert not advice.options and "after the roll" in advice.note


def test_a_game_with_no_module_gets_genre_checks_and_recaps(request):
    adviser = Adviser({"chess": SimpleNamespace(advice=GameAdvice())})
    request.addfinalizer(adviser.close)
    view = View(game="chess", phase="play", awaited=(), over=False, players={}, setting="Medieval France")
    memory = Remembered(
        narration=[Narrated(id=0, text="I check my smartphone.")], announcements=["White takes the rook."]
    )
    assert adviser.ask("genre", view, memory).result().fits is False
    assert "White takes the rook." in adviser.ask("any", view, memory).result().note
    assert "no use" in adviser.ask("trait", view, memory).result().note


@pytest.mark.parametrize(
    ("setting", "fact", "line", "fits"),
    [
        ("Medieval France", None, "A starship lands in the field.", False),
        ("Medieval France", "Starships visit every spring.", "A starship lands in the field.", True),
        ("Medieval France, with starships", None, "The robot fires its laser.", True),
        ("A colony on Mars, with no magic", None, "The wizard casts a spell.", False),
        ("London in the 1890s", None, "I take the train and load my revolver.", True),
        ("London in the 1890s", None, "I check my email.", False),
        ("London in the 1890s", None, "She fights like a demon.", True),
        ("London in the 1890s", None, "I tell her a story about a dragon.", True),
        ("Medieval France", "The old king is dead.", "The old king gives me a horse.", False),
        ("Technology: steam. Supernatural: none", None, "The wizard casts a spell.", False),
        ("A kingdom where magic is forbidden", None, "The wizard casts a spell.", True),
        ("London in the 1890s", None, "The fog's a vampire, and I'm a zombie by noon.", True),
        ("Chicago in the 1920s", None, "I hum something by the Beatles.", False),
        ("Chicago in the 1920s", None, "We go to see Charlie Chaplin.", True),
        ("Chicago in the 1920s", None, "The sparrows twitter.", True),
        ("Chicago in the 1920s", "Nylon came early here.", "I mend my nylons.", True),
        ("Medieval France", None, "I peel the potatoes.", False),
        ("Medieval France, with wizards", None, "I peel the potatoes.", True),
        ("The Andes in 1300", None, "I peel the potatoes.", True),
        ("A Victorian house in present-day Leeds", None, "I hum something by the Beatles.", True),
        ("Medieval France", None, "I call a taxi.", False),
        ("Medieval France", None, "She calls me a troll.", True),
        ("Somewhere sad", None, "I check my email.", None),
    ],
)
def test_genre_is_the_table_s_own(adviser, setting, fact, line, fits):
    table = tables.pilgrimage({"setting": setting, "facts": [fact] if fact else []}).say(line, "Oh, wow.")
    advice = ask(adviser, "genre", table)
    assert advice.fits is fits and advice.note and bool(advice.remedy) is not bool(fits)


@pytest.mark.parametrize(
    ("setting", "year"),
    [
        ("Oklahoma in 1935", 1935),
        ("The 1920s", 1929),
        ("The steppe in the 1200s", 1299),
        ("Thirteenth-century Yorkshire", 1300),
        ("Athens in the 5th century BC", -400),
        ("Pompeii, AD 79", 79),
        ("Rome in 44 BC", -44),
        ("A Viking farm", 1100),
        ("A town of 2000 people", None),
        ("A century after the war of 1914", None),
        ("Steampunk London, 1880", None),
        ("A Roman Catholic school", None),
    ],
)
def test_a_setting_s_year(setting, year):
    assert year_of(setting) == year


def test_with_no_setting_genre_is_unsure(adviser):
    advice = ask(adviser, "genre", tables.pilgrimage().say("A starship lands."))
    assert advice.fits is None and "the setting is" in advice.note


@pytest.mark.parametrize(("drive", "fits"), [("peace", True), ("control", False)])
def test_a_bid_s_narration_is_checked_without_the_bid(adviser, drive, fits):
    table = tables.bid(tables.bidding(tables.desert_rose()), drive)
    table.say(f"I bid one {drive} and hide quietly behind the curtain.", speaker=table.view.scene.narrator)
    assert ask(adviser, "drive", table).fits is fits


@pytest.mark.parametrize(
    ("line", "fits"),
    [
        ("I kill Qubar.", False),
        ("I try to kill Qubar.", True),
        ("I kill the guard.", True),
        ("So I win, and that's the end.", False),
        ("I grab the Desert Rose.", False),
    ],
)
def test_an_ending_or_harm_told_too_early(adviser, line, fits):
    table = tables.bidding(tables.desert_rose()).say(line, speaker="Tad")
    assert ask(adviser, "too_early", table).fits is fits


def test_a_ruled_out_topic_is_in_no_option_or_hook(adviser, won):
    won.ruled_out.append("drowning")
    for kind in ("trait", "word", "fact") * 4:
        advice = ask(adviser, kind, won, focus="north")
        won.offered += texts(advice)
        shown = " ".join(f"{each.text} {each.hook}" for each in advice.options).lower()
        assert advice.options and not any(word in shown for word in ("water", "swim", "river", "drown"))


def test_a_struck_rose_is_a_ruled_out_topic(adviser, won):
    won.say("My father dies, and we mourn his death.")
    assert "death" in texts(ask(adviser, "word", won, focus="west"))
    won.do("strike_rose", rose="Death")
    assert not {"death", "mourning"} & set(texts(ask(adviser, "word", won, focus="west")))


@pytest.mark.parametrize(
    ("topic", "text", "allowed"),
    [
        ("spiders", "Spider-Haunted", False),
        ("harm to children", "Saves the baby", False),
        ("harm to children", "Harms the harvest", True),
        ("rats", "Grateful pirate", True),
        ("rats", "Essex born", True),
        ("rats", "They slept with the enemy", False),
    ],
)
def test_care_goes_by_whole_words(topic, text, allowed):
    assert Care([topic]).allows(text) is allowed


def test_the_banks_keep_the_rules():
    groups = {outcome: bank("traits")[outcome] for outcome in ("won", "lost")}
    traits = [trait for each in groups.values() for group in each.values() for trait in group]
    for outcome, expected in zip(groups, zip(*bank("traits")["roses"].values(), strict=True), strict=True):
        assert set(" ".join(expected).split()) <= {qualities.split()[0] for qualities in groups[outcome]}
    assert all(1 <= len(trait.split()) <= 3 for trait in traits) and len(set(traits)) == len(traits)
    assert set(bank("traits")["narrow"]) < set(traits)
    assert set(bank("advice")["words"]) == {word for words in lists.WORDS.values() for word in words}
    assert set(lists.ROSES) - set(bank("advice")["roses"]) == {*lists.ADULT_ROSES, "Suicide"}
    assert not any(is_sexual(str(each)) for each in (bank("traits"), bank("advice"), desert_rose_bank("advice")))


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("The old priest asks who broke the sacred tablet.", [("old priest", "person"), ("sacred tablet", "thing")]),
        ("The wolves circle the camp.", [("wolves", "creature"), ("camp", "place")]),
        ("I let her sleep in my brother's boat.", [("brother", "person"), ("boat", "place")]),
        ("The smith's widow has the same mask.", [("smith", "person"), ("smith's widow", "person"), ("mask", "thing")]),
        ("He has had his lute stolen.", [("lute", "thing")]),
    ],
)
def test_phrases(text, found):
    assert list(phrases(text)) == found


def test_without_the_embedding_model_it_goes_by_words_and_says_so(won, unfetched):
    with contextlib.closing(Adviser(GAMES)) as adviser:
        advice = ask(adviser, "trait", won)
        assert len(advice.options) == 3 and "words alone" in advice.stand_in
        assert ask(adviser, "genre", won.say("I open my laptop.")).fits is False
        assert not adviser.check()[0].ok and all(unfetched)
        with pytest.raises(FacilitatorError, match="when online"):
            adviser.fetch()


def test_only_the_banks_are_kept_on_disk_and_damage_is_mended(mini_lm, won, tmp_path, monkeypatch):
    monkeypatch.setenv("FACILITATOR_CACHE", str(tmp_path))
    ours = list(lists.ROSES)
    first = meaning.load().banked(ours)
    [kept] = (tmp_path / "advice").iterdir()
    kept.write_bytes(b"damaged")
    again = meaning.load()
    again.said([f"what was said {number}" for number in range(20)])
    assert (again.banked(ours) == first).all() and list((tmp_path / "advice").iterdir()) == [kept]
