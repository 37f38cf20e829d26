"""Real Whisper, on synthetic speech."""

from dataclasses import replace

import numpy as np
import pytest

from bench.room import CHATTER, babble, in_room, with_noise
from bench.synthesis import RATE, silence, speak
from facilitator.games import GAMES
from facilitator.hearing.recognition.whisper.beam import improved
from facilitator.hearing.recognition.whisper.guided import guided
from facilitator.hearing.recognition.whisper.model import _stopped_early
from facilitator.hearing.recognition.whisper.scoring import Scorer
from facilitator.language.grammar.words import spoken
from tests.language.grammar.small_grammar import GRAMMAR


def at_table(text):
    hiss = np.random.default_rng(0).normal(size=RATE).astype(np.float32)
    return with_noise(in_room(speak(text)), hiss, 25, lead_s=0.3)


@pytest.mark.parametrize(
    "said",
    [
        "Facilitator, I bid two Peace and one Hedonism.",
        "Facilitator, Cherak bids four Empathy.",
        "I bid three Control and have the guards bar the gate.",
        "I rolled six, six, six, six.",
        "Facilitator, undo.",
    ],
)
def test_the_best_candidate_is_what_was_said(recogniser, said):
    assert spoken(recogniser.recognise(at_table(said), GRAMMAR).candidates[0].text) == spoken(said)


def test_whisper_finds_the_phrase_itself_when_guided_by_the_grammar(recogniser):
    said = "Facilitator, I bid four Empathy and two Control"
    scorer = Scorer(recogniser.engine.whisper, recogniser.engine.transcribe(at_table(said), GRAMMAR))
    assert spoken(guided(scorer, GRAMMAR, "")[0]) == spoken(said)


def test_guiding_makes_no_phrase_of_talk(recogniser):
    scorer = Scorer(
        recogniser.engine.whisper, recogniser.engine.transcribe(at_table("I think the tea has gone cold."), GRAMMAR)
    )
    assert guided(scorer, GRAMMAR, "") == []


def test_whisper_is_made_to_go_on_only_where_speech_is_left(recogniser):
    first = speak("We walked along the river.")
    both = np.concatenate([first, silence(0.2), speak("Then it began to rain.", "john"), silence(0.2)])
    for audio, left in ((both, True), (np.concatenate([first, silence(0.2)]), False)):
        transcript = recogniser.engine.transcribe(audio, GRAMMAR)
        (path,) = transcript.tree.grow(
            [recogniser.engine.whisper.tokens(" We walked along the river.")], transcript.start
        )
        assert _stopped_early(transcript.tree, path, len(audio) / RATE) == left
        assert transcript.text.endswith("rain." if left else "river.")


def test_narration_is_transcribed_and_has_no_candidates(recogniser):
    said = "The caravan reaches the city at sunset."
    recognition = recogniser.recognise(at_table(said), GRAMMAR)
    assert (spoken(recognition.text), recognition.candidates) == (spoken(said), ())


def test_scores_follow_the_sound_and_not_the_spelling(recogniser):
    scorer = Scorer(recogniser.engine.whisper, recogniser.engine.transcribe(at_table("I bid two Peace."), GRAMMAR))
    said, *respelled = scorer.scores(["I bid two Peace.", "i bid 2 peace", "I bid to piece!"])
    others = scorer.scores(["I bid three Peace.", "I bid two Control.", "I bid two.", "I bid two Peace and one."])
    assert max(others) < min(said, *respelled)
    assert max(others) < said - 4


@pytest.mark.parametrize(
    "audio",
    [
        silence(0),
        silence(0.01),
        silence(2),
        np.random.default_rng(1).normal(0, 1e-4, 2 * RATE).astype(np.float32),
        np.random.default_rng(2).normal(0, 0.1, 2 * RATE).astype(np.float32),
        (0.2 * np.sin(np.arange(RATE) * 0.2)).astype(np.float32),
    ],
    ids=["nothing", "a click", "silence", "hush", "hiss", "a tone"],
)
def test_noise_has_no_words_and_the_prompt_is_not_echoed(recogniser, audio):
    assert recogniser.recognise(audio, GRAMMAR).text == ""


def test_a_long_prompt_and_long_speech_fit_the_decoder(recogniser):
    crowded = replace(GRAMMAR, vocabulary=tuple(f"Xanthippe{number}" for number in range(300)))
    audio = np.resize(speak("We walked along the river until it was dark, and then I bid two Peace."), 29 * RATE)
    assert "river" in recogniser.recognise(audio, crowded).text


def in_a_crowd(text, snr_db, seed):
    """Judge many seeds together: what is made of any one depends on the processor's rounding."""
    return with_noise(in_room(speak(text, "john")), babble(), snr_db, seed, lead_s=0.3)


def test_a_second_listening_hears_muffled_commands_better(recogniser):
    bids = [f"Facilitator, I bid {tokens}." for tokens in ("four Hedonism", "three Control", "one Empathy")]
    primed = replace(GRAMMAR, examples=("I bid two Peace", "I drop out"))

    def score(said, grammar, seed):
        found = recogniser.recognise(in_a_crowd(said, 4, seed), grammar).candidates
        return next((each.score for each in found if spoken(each.text) == spoken(said)), -25)

    gains = [score(said, primed, seed) - score(said, GRAMMAR, seed) for said in bids for seed in range(8)]
    assert np.mean(gains) > 1


@pytest.mark.parametrize("said", ["I bid him farewell.", "The facility is closed for the night."])
def test_talk_is_not_heard_as_an_example(recogniser, said):
    heard = recogniser.recognise(at_table(said), replace(GRAMMAR, examples=("I bid two Peace", "I drop out")))
    assert heard.text == recogniser.recognise(at_table(said), GRAMMAR).text
    assert not [each for each in heard.candidates if "Peace" in each.text and each.score > -7]


@pytest.mark.parametrize(("trait", "familiar"), [("Knows the Roads", True), ("Banjo Player", False)])
def test_a_trait_is_mended_with_familiar_words_and_an_unusual_one_is_kept(recogniser, trait, familiar):
    said = f"Facilitator, my trait is {trait}."
    grammar = replace(GRAMMAR, familiar=GAMES["pilgrimage"].dialect.familiar["name_trait"])
    assert all(word in grammar.familiar for word in spoken(trait)) == familiar
    assert spoken(recogniser.recognise(speak(said, "john"), grammar).candidates[0].text) == spoken(said)


def test_what_whisper_says_twice_is_kept_once(recogniser):
    whisper, said = recogniser.engine.whisper, " We walked along the river."
    audio = speak(said + " Then it began to rain.")
    transcript = recogniser.engine.transcribe(audio, GRAMMAR)
    once = whisper.tokens(f" {transcript.text}")
    for tokens in (once, once + whisper.tokens(said)):
        (path,) = transcript.tree.grow([tokens], transcript.start)
        assert whisper._said_once(transcript.tree, list(tokens), [transcript.start, *path], len(audio) / RATE) == len(
            once
        )


def test_the_beam_finds_likelier_texts_than_the_greedy_ones(recogniser):
    def likelihood(transcript, text):
        tokens = [*whisper.tokens(f" {text}"), whisper.end]
        (path,) = transcript.tree.grow([tokens[:-1]], transcript.start)
        return whisper.following(transcript.tree, [transcript.start, *path])[range(len(tokens)), tokens].mean()

    whisper, gains, scores = recogniser.engine.whisper, [], []
    for seed, said in enumerate(CHATTER * 3):
        if greedy := recogniser.engine.transcribe(in_a_crowd(said, 4, seed), GRAMMAR):
            text = improved(whisper, greedy)
            gains.append(likelihood(greedy, text) - likelihood(greedy, greedy.text))
            scores += Scorer(whisper, greedy).scores([text])
    assert max(scores) > 0.5
    assert np.mean(gains) > 0.02
