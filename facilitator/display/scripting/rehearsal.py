"""A script in the making, with a session in memory that has been through all of it."""

from facilitator.core.game import Refusal
from facilitator.core.history import Move
from facilitator.language import script
from facilitator.language.dialogue.meanings import Meaning, Moves, Situation
from facilitator.language.dialogue.understanding import understand
from facilitator.session import expectation
from facilitator.session.playable import PlayableGames
from facilitator.session.session import Session
from facilitator.session.storage.store import Store
from facilitator.text import clean


class Rehearsal:
    def __init__(self, games: PlayableGames, seed: int) -> None:
        self.session = Session(Store.in_memory(games, seed), mute=True)
        self.rows: list[str] = []

    @property
    def wake_word(self) -> str:
        return self.session.store.preferences.wake_word

    @property
    def awaits_answer(self) -> bool:
        """The next line could be read as an answer, or as a correction of the last move."""
        situation = self._situation()
        return bool(situation.context.question or situation.context.offer or situation.just_moved)

    def _situation(self) -> Situation:
        return expectation.situation(self.session.evening, self.session.evening.now_s)

    def meaning_of(self, row: str) -> Meaning | None:
        """What it would come to as the next line. None where it would be skipped."""
        utterance = script.utterance_of(row, self.session.view, self.wake_word)
        return understand(utterance, self._situation()).meaning if utterance else None

    def move_of(self, meaning: Meaning | None) -> Move | None:
        if not isinstance(meaning, Moves):
            return None
        move = self.session.evening.game.decide(meaning.commands, meaning.attempt.replaces_last)
        return None if isinstance(move, Refusal) else move

    def say(self, row: str) -> None:
        reply = self.session.say(row)
        self.rows.append(row)
        usual = "acted" if row.split(": ", 1)[-1].startswith("Facilitator") else "narration"
        if reply and reply.outcome != usual:
            self.rows.append(f"#= outcome {reply.outcome}")

    def make(self, row: str) -> None:
        """For a row that holds a move. If that waits for another player's yes, they give it."""
        self.say(row)
        if (question := self._situation().context.question) and question.kind == "consent":
            self.say(f"{question.about}: {self.wake_word}, yes")

    def narrate(self, row: str) -> None:
        """For a line that is known to hold no move: reading them all again is most of the cost."""
        self.session.change(line=self.session.evening.line + 1)
        self.rows.append(row)

    def note(self, text: str) -> None:
        self.rows.append(f"# {clean(text)}")
