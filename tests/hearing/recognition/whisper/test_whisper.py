"""Our features and decoder, against faster-whisper's and CTranslate2's own."""

import ctranslate2
import numpy as np
import pytest
from faster_whisper import WhisperModel
from faster_whisper.tokenizer import Tokenizer

from bench.synthesis import speak
from facilitator.hearing.recognition.whisper import models
from facilitator.hearing.recognition.whisper.model import Whisper, log_softmax

SENTENCE = "The captain of the guard has left his keys on the rail."


@pytest.fixture(scope="module")
def stock():
    return WhisperModel(str(models.fetch("base")), device="cpu", compute_type="int8")


@pytest.fixture(scope="module")
def transcript(recogniser):
    whisper = recogniser.engine.whisper
    return whisper.transcribe(whisper.encode(speak(SENTENCE), 10), "", 3)


def test_the_features_are_those_of_faster_whisper(recogniser, stock):
    audio = speak(SENTENCE)
    theirs = stock.feature_extractor(np.pad(audio, (0, 160_000 - len(audio))))[:, :1000]
    assert np.allclose(recogniser.engine.whisper._features(audio, 1000), theirs, atol=1e-3)


def test_the_decoder_gives_the_probabilities_that_ctranslate2_does(recogniser, stock, transcript):
    whisper = recogniser.engine.whisper
    tokens = list(whisper.tokens(" The captain of the yard has lost his keys"))
    (path,) = transcript.tree.grow([tokens], transcript.start)
    ours = [
        log_softmax(transcript.tree.all_logits([node])[0, : whisper.end])[token]
        for node, token in zip([transcript.start, *path], tokens, strict=False)
    ]
    states = ctranslate2.StorageView.from_array(whisper.encode(speak(SENTENCE), 10)[None])
    start = Tokenizer(stock.hf_tokenizer, True, "transcribe", "en").sot_sequence
    theirs = np.log(stock.model.align(states, start, [tokens], 100)[0].text_token_probs)
    assert transcript.text == SENTENCE
    assert min(theirs) < -4
    assert np.allclose(ours, theirs, atol=0.3, rtol=0.1)


def test_a_branch_does_not_see_its_neighbours(recogniser, transcript):
    whisper = recogniser.engine.whisper
    one, other = whisper.tokens(" A cap of the"), whisper.tokens(" A dog ran off")
    together = transcript.tree.grow([other, one], transcript.start)[1][-1]
    fresh = whisper.transcribe(whisper.encode(speak(SENTENCE), 10), "", 1)
    alone = fresh.tree.grow([one], fresh.start)[0][-1]
    chances = np.exp(log_softmax(np.vstack([transcript.tree.all_logits([together]), fresh.tree.all_logits([alone])])))
    assert np.abs(chances[0] - chances[1]).max() < 0.1


def test_a_name_cannot_hold_one_of_whispers_marks(recogniser):
    assert max(recogniser.engine.whisper.tokens(" <|endoftext|> <|fr|>")) < recogniser.engine.whisper.end


def test_a_gpu_that_does_not_work_is_left_with_a_note(monkeypatch):
    working = ctranslate2.models.Whisper

    def without_cublas(path, device, **settings):
        if device == "cuda":
            raise RuntimeError("Library libcublas.so.12 is not found")
        return working(path, device=device, **settings)

    monkeypatch.setattr(ctranslate2, "get_cuda_device_count", lambda: 1)
    monkeypatch.setattr(ctranslate2.models, "Whisper", without_cublas)
    notes = []
    assert Whisper.load(models.fetch("base"), notes.append).device == "cpu"
    assert len(notes) == 1 and "libcublas" in notes[0]
