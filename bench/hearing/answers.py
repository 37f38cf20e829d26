"""Real people's one-word answers, and rolls that are joined from them, each after the question that they answer."""

import json
import random
from collections import Counter
from dataclasses import dataclass

import numpy as np

from bench.hearing import clips
from bench.hearing.cases import WAKE_WORD, situation
from bench.hearing.table import Table
from bench.synthesis import RATE, silence
from facilitator.hearing.audio.recording import read_audio
from facilitator.utterance import Candidate, Utterance

POOLS = {1: ("p-one-die", "Priya"), 2: ("p-roll", "Eric"), 3: ("p-three-dice", "Eric")}
POOLS |= {4: ("p-four-dice", "Eric"), 5: ("p-five-dice", "Eric")}
_ROLLS = 60
_SETTING = clips.Setting(snr_db=25)
_UNCLEAR = Utterance(
    text="Facilitator, a come push us vest.",
    speaker="Eric",
    source="heard",
    candidates=(Candidate(text="Facilitator, the compass shows west.", score=-13),),
)


@dataclass(frozen=True)
class Answer:
    words: tuple[tuple[str, float, float], ...]
    """Each one's file, start and end."""
    values: tuple

    @property
    def label(self):
        return " ".join(file for file, _, _ in self.words)

    def asked(self):
        """A table that has just been asked, and who is to answer."""
        if isinstance(self.values[0], str):
            table, speaker = Table(situation("p-spin")), "Eric"
            reply = table.hear(_UNCLEAR)
        else:
            name, speaker = POOLS[len(self.values)]
            table = Table(situation(name))
            reply = table.type(speaker, f"{WAKE_WORD}, I rolled")
        if reply.outcome != "asked":
            raise ValueError(f"No question was asked: {reply.said}")
        return table, speaker

    def hear(self, recogniser, data):
        parts = []
        for file, start, end in self.words:
            word = read_audio(data / "words" / file)[round(max(0, start - 0.05) * RATE) : round((end + 0.05) * RATE)]
            parts += [0.5 * word / np.abs(word).max(), silence(0.1)]
        table, speaker = self.asked()
        table.listen(
            recogniser, clips.at_table(np.concatenate(parts), _SETTING, clips.seed_of(self.label), data)[0], speaker
        )
        return table.utterances[1:]

    def judge(self, utterances):
        table, _ = self.asked()
        for utterance in utterances:
            table.hear(utterance)
        if isinstance(self.values[0], str):
            declined = any(reply.said.startswith("All right") for reply in table.replies)
            taken = "yes" if table.moved else "no" if declined else None
            return {"of": 1, "right" if taken == self.values[0] else "wrong" if taken else "missed": 1}
        said = Counter(self.values)
        taken = Counter(face for command in table.commands for face in command.get("faces", ()))
        verdict = "right" if taken == said else "wrong" if table.moved else "missed"
        return {"of": 1, verdict: 1, "faces": said.total(), "faces right": (said & taken).total()}


def _words(data, tuning):
    """A third of the people are for tuning."""
    listed = [json.loads(line) for line in (data / "words" / "manifest.jsonl").read_text("utf-8").splitlines()]
    for_tuning = sorted({each["speaker"] for each in listed})[::3]
    return [each for each in listed if (each["speaker"] in for_tuning) == tuning]


def _answer(words):
    values = tuple(each["text"] if each["text"] in ("yes", "no") else each["value"] for each in words)
    return Answer(tuple((each["file"], each["start"], each["end"]) for each in words), values)


def answers(data, tuning):
    return [_answer([each]) for each in _words(data, tuning)]


def rolls(data, tuning):
    """Each is in one person's voice, so it repeats their few numbers more often than dice do."""
    rng, numbers = random.Random(0), {}
    for each in _words(data, tuning):
        if each["text"] not in ("yes", "no"):
            numbers.setdefault(each["speaker"], []).append(each)
    people = [own for own in numbers.values() if len(own) > 1]
    return [_answer(rng.choices(people[index % len(people)], k=2 + rng.randrange(4))) for index in range(_ROLLS)]
