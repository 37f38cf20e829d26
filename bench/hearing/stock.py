"""The baseline: faster-whisper as it comes, after 0.6 s of silence, feeding the same parser."""

from faster_whisper import WhisperModel

from facilitator.hearing.recognition.hearings import Recognition
from facilitator.hearing.recognition.whisper import models


class Stock:
    patience_s = 0.6

    def __init__(self, model, threads=0):
        self._model = WhisperModel(str(models.fetch(model)), device="cpu", compute_type="int8", cpu_threads=threads)

    def recognise(self, audio, grammar):
        segments, _ = self._model.transcribe(audio, language="en")
        return Recognition("".join(segment.text for segment in segments).strip())
