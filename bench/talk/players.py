"""Players who say an evening's turns, look at what the facilitator made of each, and put it right as people would.

Whatever says something here is a generator of the blocks of sound that it makes, if any.
"""

import re
from collections import Counter

import numpy as np

from bench.synthesis import VOICES, silence, speak
from bench.talk import internals

_GAP_S = 2.4
_BLOCK = 1600
_TYPED = None
# One for each try. A move that must be typed spoils the recording, but the rest is still worth hearing.
_SPEEDS = (1.0, 0.9, 0.8, 1.1, 0.85, 0.95, _TYPED)
_MORE_TO_READ = "We crossed the hills in the rain, and slept in a barn that smelled of apples. Nobody came to wake us."


class Stuck(Exception):
    """The game cannot be brought to where the script has it."""


class Players:
    def __init__(self, evening, session, aloud, quiet=False):
        self.evening, self.session, self.aloud, self.quiet = evening, session, aloud, quiet
        self.replies = []
        """To the latest words. Whoever plays the sound into the session adds them."""
        self.voices, self.sound = {}, []
        self.counts, self.mishaps = Counter(), Counter()
        self._last_move = None

    def play(self):
        to_enrol = self.aloud
        for turn in self.evening.turns:
            seated = self.session.state and self.session.state["players"]
            if to_enrol and seated and turn.plain and " plays " not in turn.plain:
                to_enrol = False
                yield from self._enrol(turn.speaker)
            yield from self._move(turn) if turn.plain else self._chatter(turn)

    def _say(self, speaker, words, speed=1.0):
        self.replies.clear()
        if speed is _TYPED or not self.aloud:
            self.counts["typed"] += self.aloud
            self.replies.append(self.session.say(f"{speaker}: {words}"))
            return
        voice = self.voices.setdefault(speaker, VOICES[len(self.voices) % len(VOICES)])
        audio = np.concatenate([speak(words, voice, speed), silence(_GAP_S)])
        audio = np.pad(audio, (0, -len(audio) % _BLOCK))
        # As it will be read back from a 16-bit file.
        audio = (np.round(np.clip(audio, -1, 1) * 32767) / 32768).astype(np.float32)
        self.sound.append(audio)
        yield from np.split(audio, len(audio) // _BLOCK)

    def _enrol(self, host):
        for speed in _SPEEDS:
            yield from self._say(host, "Facilitator, learn our voices.", speed)
            if internals.voices_to_learn(self.session):
                break
        while readers := internals.voices_to_learn(self.session):
            for words in (internals.passage_to_read(self.session), _MORE_TO_READ):
                if internals.voices_to_learn(self.session) == readers:
                    yield from self._say(readers[0], words)

    def _chatter(self, turn):
        before = self._standing()
        yield from self._say(turn.speaker, turn.words)
        self.counts["chatter"] += 1
        self.counts["chatter asked about"] += any(reply.outcome == "asked" for reply in self.replies)
        if not self._is_at(before):
            self.counts["chatter that moved"] += 1
            self._show("moved", turn, turn.words)
            yield from self._take_back(turn, before)

    def _move(self, turn):
        before = self._standing()
        self.counts.update(["moves", *["wake word"] * ("facilitator" in turn.words.lower())])
        for attempt, speed in enumerate(_SPEEDS):
            words = _plainly(turn, attempt) if attempt else turn.words
            yield from self._say(turn.speaker, words, speed)
            if not self._is_made(turn, before):
                wrong = not self._is_at(before)
                self._show("wrong" if wrong else "missed", turn, words)
                if not attempt:
                    self.mishaps["wrong" if wrong else self._mishap()] += 1
                if not wrong:
                    yield from self._answer(turn)
                elif attempt or not self.evening.natural:
                    yield from self._correct(turn, words, spell=attempt % 2)
            if self._is_made(turn, before):
                self.counts["said again"] += bool(attempt)
                self._last_move = turn
                return
            yield from self._take_back(turn, before)
        raise Stuck(f"The move of line {turn.number} cannot be made.")

    def _mishap(self):
        if not self.replies:
            return "unheard"
        return "offered" if self.replies[-1].offer else self.replies[-1].outcome

    def _answer(self, turn):
        kind, guess = internals.guess(self.session) or (None, None)
        right = bool(guess) and turn.is_meant(guess)
        if kind == "who":
            yield from self._say(turn.speaker, f"It was {turn.speaker}.")
        elif kind in ("confirm", "consent"):
            yield from self._say(turn.speaker, "Facilitator, yes." if right else "Facilitator, no.")
        elif kind == "offer" and right:
            yield from self._say(turn.speaker, "Facilitator, take that.")

    def _correct(self, turn, words, spell):
        """One wrong word in what was read back."""
        meant, heard = (re.findall(r"\w+", text.lower()) for text in (words, self.replies[-1].heard))
        wrong = [pair for pair in zip(meant, heard, strict=False) if pair[0] != pair[1]]
        if len(meant) == len(heard) and len(wrong) == 1:
            right, misheard = wrong[0]
            words = f"that's spelled {', '.join(right.upper())}" if spell else f"I said {right}, not {misheard}"
            yield from self._say(turn.speaker, f"Facilitator, {words}.", 0.85)

    def _take_back(self, turn, before):
        """The words may have made a move, undone the last one, or taken its place."""
        _, moves = before
        replaced = internals.moves_made(self.session) == moves
        for speed in (*_SPEEDS, _TYPED):
            if self._is_at(before):
                return
            if internals.moves_made(self.session) >= moves:
                yield from self._say(turn.speaker, "Facilitator, undo that.", speed)
            elif replaced:
                yield from self._say(self._last_move.speaker, self._last_move.plain, speed)
            else:
                yield from self._say(turn.speaker, "Facilitator, redo that.", speed)
        if not self._is_at(before):
            raise Stuck(f"What line {turn.number} did cannot be taken back.")

    def _standing(self):
        return self.session.state, internals.moves_made(self.session)

    def _is_at(self, standing):
        state, moves = standing
        return self.evening.same(self.session.state, state) and internals.moves_made(self.session) == moves

    def _is_made(self, turn, before):
        return self.evening.same(self.session.state, turn.state) and not self._is_at(before)

    def _show(self, what, turn, words):
        if not self.quiet:
            replies = [f"    {each.heard} ({each.outcome}) {each.offer or each.said}" for each in self.replies]
            print(f"{what}, line {turn.number}: {words}", *replies, sep="\n", flush=True)


def _plainly(turn, attempt):
    seat = re.fullmatch(r"Facilitator, (\w+) plays (.+)", turn.plain)
    return f"Facilitator, my name is {seat[1]}, and I play {seat[2]}" if seat and attempt % 2 else turn.plain
