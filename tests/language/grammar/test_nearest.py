from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from facilitator.language.grammar.automaton import automaton, prepare
from facilitator.language.grammar.exact import Matcher
from facilitator.language.grammar.nearest import nearest
from facilitator.language.grammar.phrases import Choices, Grammar
from facilitator.language.grammar.words import spoken
from tests.language.grammar.small_grammar import GRAMMAR


def texts(heard):
    return [rewrite.text for rewrite in nearest(GRAMMAR, heard)]


def rivals(heard):
    best = nearest(GRAMMAR, heard)[0]
    return [best.swapped(swap).text for swap in best.swaps()]


@pytest.mark.parametrize(
    ("heard", "meant"),
    [
        ("I bit to piece.", "I bid two Peace."),
        ("Ibid for control", "I bid four control"),
        ("I bid 3 heed on ism.", "I bid 3 Hedonism."),
        ("I bid II Peace", "I bid II Peace"),
        ("Sherack bids won empathy and to control.", "Cherak bids one empathy and two control."),
        ("Alcubar's drive is peas.", "Al Qubar's drive is Peace."),
        ("I rode 156.", "I rolled 156."),
        ("I rolled 56.", "I rolled 5, 6."),
        ("I'll bit two piece", "I'll bid two Peace"),
        ("I bid, um, two piece", "I bid two Peace"),
        ("The silly tater, and do.", "Facilitator, undo."),
        ("Well, I bit two piece and slip away. I drop pout!", "Well, I bid two Peace and slip away. I drop out!"),
        ("Shall I say so? I bit two piece?", "Shall I say so? I bid two Peace?"),
        ("My trade is Fast Runner.", "My trait is Fast Runner."),
        ("The steaks are that I bit the priest.", "The stakes are that I bit the priest."),
        ("I bid to no free piece.", "I bid two, no, three Peace."),
        ("Okay, Norse.", "Okay, north."),
    ],
)
def test_what_sounds_like_a_phrase_is_spelled_as_one_and_the_rest_is_kept(heard, meant):
    assert texts(heard)[0] == meant


def test_a_joining_word_may_be_the_start_of_the_phrase():
    assert "You win, I drop out." in texts("You win and drop out.")


def test_a_dozen_dice_are_filled_in_one_by_one():
    best = texts("I rolled won, to, three, for, five, sex, six, five, for, tree, too, one.")[0]
    assert " ".join(spoken(best)[2:]) == "one two three four five six six five four three two one"


@pytest.mark.parametrize(
    "talk",
    ["The caravan reaches the walls at sunset.", "Undo.", "We walk north until it gets very dark.", "", "...", "♪"],
)
def test_talk_has_no_candidates(talk):
    assert texts(talk) == []


def test_an_empty_grammar_has_no_candidates():
    assert nearest(Grammar(()), "I bid two Peace") == []


def test_an_exact_phrase_still_has_rivals():
    assert {"I bid three Peace.", "I bid two Control.", "I will bid two Peace."} <= {
        text.replace("'ll", " will") for text in rivals("I bid two Peace.")
    }


def test_a_die_more_or_less_is_a_rival():
    assert {"I rolled six, six.", "I rolled six, six, six six."} <= set(rivals("I rolled six, six, six."))


def test_every_rival_is_a_whole_phrase():
    for text in rivals("Sherack bids to piece and won control"):
        matcher = Matcher(GRAMMAR, text)
        assert len(matcher.words) in [match.end for match in matcher.at(0)], text


WORDS = "I I'm bid bit 2 21 156 to piece Facilitator my trait is 's won't , . ? \" - é 李 um north rolled six".split()  # noqa: SIM905


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(WORDS), max_size=10).map(" ".join))
def test_a_candidate_is_written_with_just_the_words_that_were_matched(heard):
    for rewrite in nearest(GRAMMAR, heard):
        words = rewrite.heard.words
        keys = [step.term.key if step.term else words[rewrite.heard.word_at[step.start]].key for step in rewrite.steps]
        assert spoken(rewrite.text) == tuple(key for key in keys if key)


def test_talk_before_the_wake_word_is_left_as_it_was():
    talk = "So the market had already closed and then I did two or three things."
    assert texts(f"{talk} Facilitator, I bit to piece.")[0] == f"{talk} Facilitator, I bid two Peace."


def test_preparing_leaves_a_search_less_to_build_and_changes_nothing():
    def built_by_search(prepared):
        # Another list makes another automaton.
        grammar = replace(GRAMMAR, lists={**GRAMMAR.lists, "unused": Choices(())})
        if prepared:
            prepare(grammar)
        before = automaton(grammar).size
        found = [each.text for each in nearest(grammar, "Facilitator, I bit to piece.")]
        return automaton(grammar).size - before, found

    (cold, found), (warm, again) = built_by_search(False), built_by_search(True)
    assert warm < cold and again == found
