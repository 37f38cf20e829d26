"""Recognition with an engine that is not Whisper."""

from dataclasses import dataclass

import numpy as np

from facilitator.hearing.audio.sound import RATE
from facilitator.hearing.recognition.recogniser import Recogniser
from facilitator.language.grammar.words import spoken
from tests.language.grammar.small_grammar import GRAMMAR

SECOND = np.ones(RATE, np.float32)


@dataclass
class Knowing:
    """An engine, its take and its judge in one. It writes `text`, and knows that `said` fits the sound better."""

    text: str
    said: str
    may_be_noise: bool = False
    certainty = least_sure = -1.0

    def listen(self, audio, grammar):
        return self if self.text else None

    def judge(self):
        return self

    def primed(self, grammar):
        return None

    def polished(self):
        return self.said

    def scores(self, texts):
        return [3.0 if spoken(text) == spoken(self.said) else -20.0 for text in texts]

    def chance_of_opening(self, text):
        return -20.0

    def openings(self, pairs):
        return [-20.0] * len(pairs)

    def phrases(self, grammar, addressed):
        return []


def recognised(*engine):
    return Recogniser(Knowing(*engine)).recognise(SECOND, GRAMMAR)


def test_the_phrase_that_the_engine_scores_best_leads():
    found = recognised("I bit two piece.", "I bid two Peace.")
    assert found.text == "I bit two piece."
    assert spoken(found.candidates[0].text) == spoken("I bid two Peace")


def test_narration_takes_the_polished_text():
    assert recognised("The caravan reaches the sitty.", "The caravan reaches the city.").text.endswith("city.")


def test_noise_and_a_doubted_lone_word_are_nothing():
    assert recognised("", "").text == recognised("Hmm.", "Hmm.", True).text == ""
    assert recognised("Hmm.", "Hmm.", False).text == "Hmm."
