"""A move between two other people's sentences, at a table whose voices the product has learnt for itself."""

import json
import random
import tempfile
from contextlib import closing
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from bench.hearing import clips, talk
from bench.hearing.cases import Case, cases, situation
from bench.hearing.table import SEED, Table, outcome, typed
from bench.room import CHATTER, ROOMS, in_measured_room, with_noise
from bench.synthesis import RATE, VOICES
from facilitator.games import GAMES
from facilitator.hearing.speakers.voices import Voices
from facilitator.session.listening import listen_to
from facilitator.session.session import Session
from facilitator.session.storage import folder as files
from facilitator.session.storage.store import Store

GAP_S, OVERLAP_S = 0.2, 0.5
QUIET_DB, SOUNDS_DB = 25, 10
SOUNDS = ("music", "dice", "laughter")
_SENTENCES = 24


def voices_of(tuning):
    return clips.ALTERED[:4] if tuning else VOICES


@dataclass(frozen=True)
class Amid:
    case: Case
    room: str
    tuning: bool
    overlap: bool = False
    sound: str | None = None
    enrolled: bool = True

    @property
    def label(self):
        return f"{self.case.speaker}: {self.case.said} ({self.room}{f', {self.sound}' if self.sound else ''})"

    @property
    def players(self):
        return list(Table(self.case.situation).session.view.players)

    def audio(self, data, alone=False):
        """Also gives the time at which the move ends. `alone` leaves the others' sentences out."""
        seed, voices = clips.seed_of(self.case.said, self.case.speaker), voices_of(self.tuning)
        rng, seat = random.Random(seed), self.players.index(self.case.speaker)
        before, after = rng.sample([other for other in range(len(voices)) if other != seat], 2)
        first, last = rng.sample(_chatter(data, self.tuning), 2)
        gaps = [GAP_S, GAP_S]
        if self.overlap:
            gaps[seed % 2] = -OVERLAP_S
        mixed, at_s, ends = np.zeros(40 * RATE, np.float32), 0.0, []
        for who, text, gap_s in zip((before, seat, after), (first, self.case.said, last), (*gaps, 0), strict=True):
            if alone and who != seat:
                ends.append(0)
                continue
            said = clips.dry(text, voices[who])
            heard = in_measured_room(said, data, self.room, who)
            heard *= 0.05 * 10 ** (rng.uniform(-3, 3) / 20) / heard[: len(said)].std()
            mixed[round(at_s * RATE) :][: len(heard)] += heard
            ends.append(at_s + len(said) / RATE)
            at_s = ends[-1] + gap_s
        mixed = mixed[: round((max(ends) + 2) * RATE)]
        mixed = with_noise(mixed, clips.noise(data, "kitchen.flac"), QUIET_DB, seed, clips.LEAD_S)
        if self.sound:
            mixed = with_noise(mixed, clips.game_sounds(data, self.sound, self.room), SOUNDS_DB, seed)
        return mixed, clips.LEAD_S + ends[1]

    def voices(self, recogniser, data):
        """The stock recogniser knows no voices."""
        if not self.enrolled or hasattr(recogniser, "patience_s"):
            return None
        prints = _enrolled(recogniser, data, self.room, self.tuning)
        with tempfile.TemporaryDirectory() as folder:
            stored = prints | {"voices": dict(zip(self.players, prints["voices"].values(), strict=True))}
            (Path(folder) / "voices.json").write_text(json.dumps(stored))
            return Voices(Path(folder))

    def hear(self, recogniser, data):
        table = Table(self.case.situation)
        table.listen(recogniser, self.audio(data)[0], voices=self.voices(recogniser, data))
        return table.utterances

    def judge(self, utterances):
        table = Table(self.case.situation)
        for utterance in utterances:
            table.hear(utterance)
        if not self.enrolled and (question := table.session.evening.context.question) and question.kind == "who":
            # With no voices known, the players have to say who it was.
            table.type(None, f"Facilitator, {self.case.speaker}")
        return {"of": 1, outcome(self.case, table): 1}


def amid(**setting):
    """Every move of the commands and of the sentences with no wake word that a seated player makes."""

    def trials(data, tuning):
        moves = [case for name in ("commands", "natural") for case in cases(name, tuning) if typed(case).commands]
        seated = [case for case in moves if (view := Table(case.situation).session.view) and len(view.players) == 4]
        return [Amid(case, ROOMS[index % 2], tuning, **setting) for index, case in enumerate(seated)]

    return trials


@cache
def _chatter(data, tuning):
    """Whole sentences from other people's sessions."""
    lines = talk.sentences(data, tuning)
    fitting = [line for line in (lines[1500:] if tuning else lines[-2500:]) if 6 <= len(line.split()) <= 10]
    return random.Random(0).sample([line for line in fitting if line.endswith((".", "?"))], _SENTENCES)


@cache
def _enrolled(recogniser, data, room, tuning):
    """Each player reads the passage from their seat, as the console asks."""
    with tempfile.TemporaryDirectory() as folder, closing(Session(Store.open(GAMES, Path(folder), SEED))) as session:
        voices = session.use_voices()
        for speaker, line in (*situation("d-setup", tuning), (None, "Facilitator, learn our voices")):
            session.say(f"{speaker}: {line}" if speaker else line)
        passage = GAMES[session.view.game].dialect.wording.passage
        for seat, (player, voice) in enumerate(zip(session.view.players, voices_of(tuning), strict=True)):
            # A quick reader is asked to go on.
            for words in (passage, *CHATTER[:2]):
                if player not in voices.names:
                    read = in_measured_room(clips.dry(words, voice), data, room, seat)
                    audio = with_noise(read, clips.noise(data, "kitchen.flac"), QUIET_DB, seat, clips.LEAD_S, 2)
                    list(listen_to(session, recogniser, [audio]))
            if voices.names[seat:] != (player,):
                raise ValueError(f"After {voice} had read in the {room}, {voices.names} were enrolled.")
        return json.loads((Path(folder) / files.VOICES / "voices.json").read_bytes())
