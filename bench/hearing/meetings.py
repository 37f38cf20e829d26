"""Real meetings in a measured room, played into a game that awaits a bid."""

import json
import tempfile
from collections import Counter
from contextlib import closing
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import jiwer
import numpy as np

from bench.hearing import clips
from bench.hearing.cases import situation
from bench.hearing.table import SEED
from bench.room import in_measured_room, with_noise
from bench.synthesis import RATE
from facilitator.games import GAMES
from facilitator.hearing.audio.recording import read_audio
from facilitator.language.grammar.words import spoken
from facilitator.session.listening import listen_to
from facilitator.session.session import Session
from facilitator.session.storage.store import Store
from facilitator.utterance import Utterance

# The files of each have the same people in them.
TUNING = (("ES2004a",), ("ES2003a", "ES2003b"), ("EN2001a", "EN2001e"))
HELD_OUT = (("ES2002a",), ("EN2006a", "EN2006b"), ("EN2002a", "EN2002b"), ("EN2003a",), ("EN2004a",))
_ROOM, _QUIET_DB = "meeting", 35
_FILLERS = frozenset({"um", "uh", "mm", "hmm", "ah", "er", "eh", "huh", "mhm"})


@dataclass(frozen=True)
class Meeting:
    names: tuple[str, ...]

    @property
    def label(self):
        return " ".join(self.names)

    def hear(self, recogniser, data):
        """The final transcript. The first line is the meeting's own: its words, and what the game did."""
        audio, turns = recorded(data, self.names)
        if hasattr(recogniser, "patience_s"):
            # The baseline does best with the recording whole.
            return self._with_truth([Utterance(text=recogniser.recognise(audio, None).text)], turns, {}, {})
        with tempfile.TemporaryDirectory() as name, closing(Session(Store.open(GAMES, Path(name), SEED))) as session:
            for speaker, line in situation("d-bid-1"):
                session.say(f"{speaker}: {line}")
            seats = enrol(session.use_voices(), audio, turns, list(session.view.players))
            before = session.evening.line
            outcomes = Counter(reply.outcome for reply in listen_to(session, recogniser, [audio]))
            lines = [Utterance(text=it.words, speaker=it.speaker) for it in session.store.lines if it.id > before]
        return self._with_truth(lines, turns, seats, outcomes)

    @staticmethod
    def _with_truth(lines, turns, seats, outcomes):
        words = []
        for turn in turns:
            player, enrolled_s = seats.get(turn["speaker"], (None, 0))
            # What a voice was learnt from says nothing of how well it is known.
            words += [(key, player, at >= enrolled_s) for word, at, _ in turn["words"] for key in _plain(word)]
        return [Utterance(text=json.dumps({"words": words, "outcomes": outcomes})), *lines]

    def judge(self, utterances):
        truth = json.loads(utterances[0].text)
        said, heard = truth["words"], [(key, line.speaker) for line in utterances[1:] for key in _plain(line.text)]
        found = jiwer.process_words(*(" ".join(word[0] for word in each) for each in (said, heard)))
        counts = Counter(words=len(said), errors=found.substitutions + found.deletions + found.insertions)
        counts.update({"moves": truth["outcomes"].get("acted", 0), "asked": truth["outcomes"].get("asked", 0)})
        for chunk in (each for each in found.alignments[0] if each.type == "equal"):
            pairs = zip(said[chunk.ref_start_idx : chunk.ref_end_idx], heard[chunk.hyp_start_idx :], strict=False)
            for (_, player, unseen), (_, named) in pairs:
                whose = "player's" if player else "guest's"
                verdict = "unnamed" if named is None else "named" if named == player else "misnamed"
                counts.update([whose, f"{whose} {verdict}"] * unseen)
        return dict(counts)


def meetings(data, tuning):
    return [Meeting(names) for names in (TUNING if tuning else HELD_OUT)]


@cache
def recorded(data, names):
    """The files one after another, and their turns. The headsets are mixed, so everybody is in one seat."""
    listed = [json.loads(line) for line in (data / "meetings" / "manifest.jsonl").read_text("utf-8").splitlines()]
    parts, turns = [], []
    for name in names:
        (path,) = (data / "meetings").glob(f"{name}-*.flac")
        at = sum(map(len, parts)) / RATE
        parts.append(read_audio(path))
        for turn in sorted((each for each in listed if each["file"] == path.name), key=lambda each: each["start"]):
            turns.append(turn | {"words": [(word, at + start, at + end) for word, start, end in turn["words"]]})
    heard = in_measured_room(np.concatenate(parts), data, _ROOM, 0)
    return with_noise(heard, clips.noise(data, "kitchen.flac"), _QUIET_DB, tail_s=1), [t for t in turns if t["words"]]


def enrol(voices, audio, turns, players):
    """Each speaker from their first words that nobody talks over. Whoever says too little for that is a guest.

    Gives each speaker's seat, and the time up to which their speech was used.
    """
    spans = [(start, end, turn["speaker"]) for turn in turns for _, start, end in turn["words"]]
    seats = {}
    for speaker in dict.fromkeys(turn["speaker"] for turn in turns):
        others = [(start, end) for start, end, who in spans if who != speaker]
        own = [(a, b) for a, b, who in spans if who == speaker and not any(c < b and a < d for c, d in others)]
        player = players[len(seats)]
        for first in range(0, len(own), 8):
            words = own[first : first + 8]
            if not voices.enrol(player, np.concatenate([audio[round(a * RATE) : round(b * RATE)] for a, b in words])):
                seats[speaker] = (player, words[-1][1])
                break
        else:
            voices.forget(player)
    return seats


def _plain(text):
    return [key for key in spoken(text.replace("_", "")) if key not in _FILLERS]
