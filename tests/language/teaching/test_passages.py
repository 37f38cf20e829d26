"""The passages and tips, as data."""

from collections import Counter

import pytest

from facilitator import minilm
from facilitator.games import GAMES
from facilitator.language.reading.forms import form
from facilitator.language.teaching import answering
from facilitator.language.teaching.answering import MAX_WORDS, Part, fitted, look_up
from facilitator.language.teaching.passages import ITSELF, course, passages, sentences
from facilitator.language.teaching.ranking import ranker

DIALECTS = pytest.mark.parametrize("dialect", [game.dialect for game in GAMES.values()], ids=list(GAMES))


@DIALECTS
def test_the_shipped_ranker_is_that_of_the_passages(dialect):
    assert ranker(dialect.teaching, minilm.load()).was_fitted, "run scripts/fit_passages.py"


@DIALECTS
def test_passages_are_short_and_distinct_and_cover_every_topic(dialect):
    both = (*passages(dialect.teaching), *passages(ITSELF))
    assert [each.name for each in both if len(each.says.split()) > MAX_WORDS] == []
    assert [name for name, count in Counter(each.name for each in both).items() if count > 1] == []
    assert [way for way, count in Counter(way for each in both for way in each.ways).items() if count > 1] == []
    assert [each.name for each in both if answering.SOMEBODY in each.ways[0]] == []
    assert {each.state for each in both} - {""} == set(dialect.wording.answers)


@pytest.mark.parametrize("game", GAMES)
def test_every_tip_can_fall_due_and_is_short(game):
    tips = course(GAMES[game].dialect.teaching).tips
    for name, tip in tips.items():
        assert tip.steps or tip.events, name
        assert set(tip.events) <= set(GAMES[game].rules.events), name
        assert tip.after in ("", *tips), name
        assert len(tip.says.split()) <= 35, name


def test_a_passage_is_found_by_meaning_where_words_alone_miss_it():
    folder, question = GAMES["pilgrimage"].dialect.teaching, "what beverage were we given?"
    assert look_up(folder, question, minilm.load()).passages[0].name == "serum"
    assert "serum" not in [each.name for each in look_up(folder, question, None).passages]


def test_a_players_word_for_a_thing_counts_as_the_games():
    scores = [
        look_up(GAMES["desert-rose"].dialect.teaching, f"can I {each} now", None) for each in ("bail", "drop out")
    ]
    assert scores[0] == scores[1]
    assert scores[0].passages[0].name == "dropping_out"


def test_an_answer_is_cut_between_sentences_and_repeats_nothing():
    long = " ".join(f"Word{number} is one of many here." for number in range(30))
    both = fitted(Part("Five or six wins."), Part("Five or six wins. Ones do nothing."))
    assert both == "Five or six wins. Ones do nothing."
    assert len(fitted(Part(long)).split()) == MAX_WORDS
    assert fitted(Part("word " * 65 + "end."), Part("It fits here. This does not.")).endswith("It fits here.")
    aside = Part("Coins are on the plate that is shared. Dice win.", 0.5, (0, 1))
    assert fitted(Part("Sixes count."), aside, room=6) == "Sixes count."
    assert sentences("Say “undo”. Or “why?” Then go on.") == ["Say “undo”.", "Or “why?”", "Then go on."]


@pytest.mark.parametrize(
    ("worth", "answer"),
    [(0.5, "Dice decide. Ones do nothing. Sixes win."), (0.95, "Dice decide. Sixes win. Coins help. They go.")],
)
def test_only_a_close_runner_up_displaces_what_has_least_bearing(worth, answer):
    best = Part("Dice decide. Ones do nothing. Sixes win.", 1, (0.5, 0.1, 0.6))
    assert fitted(best, Part("Coins help. They go.", worth, (0.1, 0.6)), room=8) == answer


def test_names_are_found_and_ordinary_words_are_left():
    people = {"Will": "Will", "Captain Hollis": "Tom", "A+B": "Mei"}
    assert answering.named("What will Captain Hollis's bid do?", people) == ("What will Sam's bid do?", ["Tom"])
    assert answering.named("what has a+b got", people) == ("what has Sam got", ["Mei"])


@pytest.mark.parametrize(
    ("line", "kind"),
    [
        ("I'm new, how do I start", "question"),
        ("what's at stake is her life", "statement"),
        ("what I want is the key", "statement"),
        ("when she was young she stole a boat", "statement"),
        ("roll for me, would you?", "favour"),
        ("may I have the red one, please?", "favour"),
        ("could you explain that rule", "question"),
        ("can I pass", "leave"),
        ("if I ask about a roll, will you make it?", "question"),
        ("you won't roll, will you?", "question"),
        ("so I keep it?", "query"),
        ("do doubles matter", "opening"),
    ],
)
def test_the_form_of_a_line(line, kind):
    assert form(line)[0] == kind
