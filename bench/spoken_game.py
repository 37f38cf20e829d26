"""Has synthetic voices play a table script, and checks that `play --audio` ends where the script does.

    python -m bench.spoken_game fixtures/games/pilgrimage.txt game.flac

The recording is made against a listening session, so that the voices can answer a question, take an offer, undo a
wrong move or say it again, as people would. It is then played, whole, through the real command.
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

import numpy as np

from bench.synthesis import VOICES, silence, speak
from facilitator.games import GAMES
from facilitator.hearing.audio.recording import Recording, keep_flac
from facilitator.hearing.recognition.recogniser import Recogniser
from facilitator.language.script import utterance_of
from facilitator.session.listening import listen_to
from facilitator.session.session import Session
from facilitator.session.storage.store import Store
from facilitator.text import fold
from tests.tables import COMMAND, SEED

GAP_S = 2.4
BLOCK = 1600
SPEEDS = (1.0, 0.9, 0.8, 1.1, 0.85, 0.95)
MORE_TO_READ = "We crossed the hills in the rain, and slept in a barn that smelled of apples. Nobody came to wake us."


def plain(value):
    """A state with the case and punctuation of its texts taken out: speech has neither."""
    if isinstance(value, dict):
        return {key: plain(each) for key, each in value.items()}
    if isinstance(value, list):
        return [plain(each) for each in value]
    return fold(value) if isinstance(value, str) else value


def state_of(session):
    return plain(session.view.model_dump(mode="json")) if session.view else None


class Players:
    """Their talk, as blocks of sound. Between lines they look at what the facilitator made of it."""

    def __init__(self, lines, session):
        self.lines, self.session = lines, session
        self.script = Session(Store.in_memory(GAMES, SEED), mute=True)
        self.voices = {}
        self.replies, self.sound = [], []
        self.counts = Counter()

    def blocks(self):
        enrolled = False
        for line in self.lines:
            said = utterance_of(line, self.script.view, "Facilitator")
            if said is None:
                continue
            if self.script.view and self.script.view.players and " plays " not in said.text and not enrolled:
                enrolled = True
                yield from self.enrol(said.speaker)
            before = state_of(self.session)
            is_move = self.script.say(line).outcome == "acted"
            yield from self.play(said, is_move, before)

    def say(self, speaker, text, speed=1.0):
        voice = self.voices.setdefault(speaker, VOICES[len(self.voices) % len(VOICES)])
        audio = np.concatenate([speak(text, voice, speed), silence(GAP_S)])
        audio = np.pad(audio, (0, -len(audio) % BLOCK))
        audio = (np.round(np.clip(audio, -1, 1) * 32767) / 32768).astype(np.float32)
        self.replies.clear()
        self.sound.append(audio)
        yield from np.split(audio, len(audio) // BLOCK)

    def enrol(self, host):
        welcome = self.session.welcome
        for speed in SPEEDS:
            yield from self.say(host, "Facilitator, learn our voices.", speed)
            if welcome.to_learn:
                break
        while welcome.to_learn:
            reader = welcome.to_learn[0]
            for text in (GAMES[self.session.view.game].dialect.wording.passage, MORE_TO_READ):
                if welcome.to_learn[:1] == [reader]:
                    yield from self.say(reader, text)

    def play(self, said, is_move, before):
        wanted, moves = state_of(self.script), len(self.session.store.history.moves)
        self.counts["moves" if is_move else "narration"] += 1
        for attempt, speed in enumerate(SPEEDS):
            addressed = said.text if said.text.startswith("Facilitator") else f"Facilitator, {said.text}"
            if attempt % 2 and (seat := re.fullmatch(r"Facilitator, (\w+) plays (.+)", addressed)):
                addressed = f"Facilitator, my name is {seat[1]}, and I play {seat[2]}"
            yield from self.say(said.speaker, addressed if attempt else said.text, speed)
            if state_of(self.session) == wanted:
                self.counts["first time"] += is_move and not attempt
                return
            made = state_of(self.session) != before
            print(
                f"missed: {said.text}\n{''.join(f'    {r.heard} ({r.outcome}) {r.said}' for r in self.replies)}",
                flush=True,
            )
            self.counts["wrong" if made else self.replies[-1].outcome if self.replies else "unheard"] += 1
            if is_move:
                yield from self.correct(said, spell=attempt % 2) if made else self.answer(said)
            if state_of(self.session) == wanted:
                return
            yield from self.undo(said.speaker, moves)
            if not is_move:
                return
        # The recording can no longer end as the script does, but the rest of it is still worth hearing.
        print(f"gave up and typed: {said.text}", flush=True)
        self.counts["typed"] += 1
        self.session.hear(said, span=(self.session.now_s,) * 2)

    def correct(self, said, spell):
        """One wrong word in what was read back."""
        meant, heard = (re.findall(r"\w+", text.lower()) for text in (said.text, self.replies[-1].heard))
        wrong = [pair for pair in zip(meant, heard, strict=False) if pair[0] != pair[1]]
        if len(meant) == len(heard) and len(wrong) == 1:
            right, misheard = wrong[0]
            words = f"that's spelled {', '.join(right.upper())}" if spell else f"I said {right}, not {misheard}"
            yield from self.say(said.speaker, f"Facilitator, {words}.", 0.85)

    def answer(self, said):
        question, offer = self.session.context.question, self.session.context.offer
        if question and question.kind == "who":
            yield from self.say(said.speaker, f"It was {said.speaker}.")
        elif question and question.kind in ("confirm", "consent"):
            right = fold(question.attempt.quoted) in fold(said.text)
            yield from self.say(said.speaker, "Facilitator, yes." if right else "Facilitator, no.")
        elif offer and fold(offer.attempt.quoted) in fold(said.text):
            yield from self.say(said.speaker, "Facilitator, take that.")

    def undo(self, speaker, moves):
        for speed in SPEEDS:
            if len(self.session.store.history.moves) > moves:
                yield from self.say(speaker, "Facilitator, undo that.", speed)


def record(script, recording, folder):
    session = Session(Store.open(GAMES, folder, SEED), mute=True)
    players = Players(script.read_text(encoding="utf-8").splitlines(), session)
    for reply in listen_to(session, Recogniser.load(), players.blocks()):
        players.replies.append(reply)
    session.close()
    # keep_flac scales by 32767, and reading divides by 32768.
    keep_flac(np.concatenate(players.sound) * (32768 / 32767), recording)
    return players


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("script", type=Path)
    parser.add_argument("recording", type=Path, help="the FLAC file to write")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        players = record(arguments.script, arguments.recording, Path(scratch) / "rehearsal")
        counts = players.counts
        share = counts["first time"] / counts["moves"]
        minutes = Recording(arguments.recording).duration_s / 60
        print(f"{minutes:.1f} minutes, {len(players.voices)} voices: {dict(counts)}")
        print(
            f"taken the first time: {counts['first time']} of {counts['moves']} ({share:.1%}; target 95%)", flush=True
        )
        if counts["typed"]:
            sys.exit("Some moves could not be made by voice.")
        options = ["--audio", arguments.recording, "--json", "--seed", str(SEED), "--session", Path(scratch) / "game"]
        played = subprocess.run([*COMMAND, "play", *options], capture_output=True, encoding="utf-8", check=True)
        same = plain(json.loads(played.stdout.splitlines()[-1])["state"]) == state_of(players.script)
        print(f"--audio ends in the script's state: {same}", flush=True)
        checked = subprocess.run([*COMMAND, "replay", Path(scratch) / "game", "--check"], check=False)
    sys.exit(not (same and share >= 0.95 and checked.returncode == 0))


if __name__ == "__main__":
    main()
