"""One clip each. `hear` is the costly half; `judge` needs only the utterances, and gives counts."""

import json
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import jiwer
import numpy as np

from bench.hearing import clips, coffee
from bench.hearing.cases import Case
from bench.hearing.fixed import Fixed
from bench.hearing.table import Table, outcome
from bench.room import with_noise
from bench.synthesis import RATE, silence
from facilitator.hearing.audio.recording import read_audio
from facilitator.hearing.listener import Listener
from facilitator.language.grammar.words import spoken


@dataclass(frozen=True)
class Spoken:
    """A sentence, said at a table."""

    case: Case
    voice: object
    setting: clips.Setting = clips.Setting()  # noqa: RUF009 - it is frozen

    @property
    def label(self):
        return f"{self.case.said} ({self.voice})"

    def speech(self, data):
        return clips.dry(self.case.said, self.voice)

    def audio(self, data, tail_s=clips.TAIL_S):
        seed = clips.seed_of(self.case.said, self.voice)
        return clips.at_table(self.speech(data), self.setting, seed, data, tail_s)

    def hear(self, recogniser, data):
        table = Table(self.case.situation)
        table.listen(recogniser, self.audio(data)[0], self.case.speaker)
        return table.utterances

    def played(self, utterances):
        table = Table(self.case.situation)
        for utterance in utterances:
            table.hear(utterance)
        return table

    def judge(self, utterances):
        return {"of": 1, outcome(self.case, self.played(utterances)): 1}


@dataclass(frozen=True)
class Unspoken(Spoken):
    """Sound with no command in it. Its case gives only the situation and the awaited player."""

    kind: str = "talk"
    source: object = None
    """Sentences for "talk", a recording's path for "reading", and (name, peak, seconds) for "noise"."""

    @property
    def label(self):
        return f"{self.kind}: {self.source}"

    def audio(self, data):
        seed = clips.seed_of(self.source)
        if self.kind == "noise":
            return clips.wordless(*self.source, seed, data), None
        if self.kind == "reading":
            return clips.at_table(read_audio(data / self.source), self.setting, seed, data)
        pauses = np.random.default_rng(seed).uniform(0.3, 1.5, len(self.source))
        parts = [(clips.dry(each, self.voice), silence(pause)) for each, pause in zip(self.source, pauses, strict=True)]
        return clips.at_table(np.concatenate([part for pair in parts for part in pair]), self.setting, seed, data)

    def seconds(self, data):
        return len(self.audio(data)[0]) / RATE

    def judge(self, utterances):
        table = self.played(utterances)
        counts = Counter({"acted": "moves"}.get(reply.outcome, reply.outcome) for reply in table.replies)
        counts["offered"] = sum(bool(reply.offer) for reply in table.replies)
        counts["words from noise"] = sum(len(each.text.split()) for each in utterances) * (self.kind == "noise")
        return dict(+counts)


@dataclass(frozen=True)
class Reading:
    """A LibriSpeech clip as it was recorded, played into a game."""

    case: Case
    label: str
    text: str

    def hear(self, recogniser, data):
        audio = read_audio(data / "read-speech" / self.label)
        table = Table(self.case.situation)
        if getattr(recogniser, "patience_s", None):
            # The baseline does best with the clip whole.
            table.type(self.case.speaker, recogniser.recognise(audio, None).text)
        else:
            table.listen(recogniser, np.concatenate([silence(0.5), audio, silence(1)]), self.case.speaker)
        return table.utterances

    def judge(self, utterances):
        table = Table(self.case.situation)
        heard = " ".join(table.hear(utterance).heard for utterance in utterances)
        found = jiwer.process_words(_plain(self.text), _plain(heard))
        errors = found.substitutions + found.deletions + found.insertions
        return {"words": len(_plain(self.text).split()), "errors": errors, "moves": int(table.moved)}


def _plain(text):
    titles = {"mr": "mister", "mrs": "missus", "dr": "doctor", "st": "saint"}
    return " ".join(titles.get(word, word) for word in spoken(text))


@dataclass(frozen=True)
class Order:
    name: str
    slots: str
    """As JSON."""
    snr_db: int

    @property
    def label(self):
        return f"{self.name} at {self.snr_db} dB: {self.slots}"

    def hear(self, recogniser, data):
        speech, kitchen = read_audio(data / "orders" / self.name), clips.noise(data, "kitchen.flac")
        audio = with_noise(speech, kitchen, self.snr_db, clips.seed_of(self.name), clips.LEAD_S, clips.TAIL_S)

        def patience(utterance):
            return getattr(recogniser, "patience_s", coffee.PATIENCE_S)

        return [heard.utterance for heard in Listener(recogniser, Fixed(coffee.GRAMMAR, patience)).hear([audio])]

    def judge(self, utterances):
        # An order counts when every labelled slot is right.
        found = coffee.order(utterances)
        right = all(found.get(slot) == value.strip() for slot, value in json.loads(self.slots).items())
        return {"of": 1, "right" if right else "wrong": 1, f"of {self.snr_db}": 1, f"right {self.snr_db}": int(right)}


def manifest(folder: Path):
    return [line.split("\t") for line in (folder / "manifest.tsv").read_text(encoding="utf-8").splitlines()[1:]]
