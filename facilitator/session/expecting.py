"""What the ears ask of the session. It is a snapshot, so any thread can use it."""

from dataclasses import dataclass

from facilitator.core.history import Move, Position
from facilitator.language.dialogue.meanings import Moves, Situation
from facilitator.language.dialogue.patience import patience_s
from facilitator.language.dialogue.understanding import Understanding, grammar_of, understand
from facilitator.language.grammar.phrases import Grammar
from facilitator.language.reading.primer import primed
from facilitator.session.session import Session
from facilitator.utterance import Utterance


@dataclass(frozen=True)
class Expecting:
    situation: Situation
    position: Position
    previous: Position
    seed: int

    @classmethod
    def of(cls, session: Session) -> "Expecting":
        history = session.store.history
        return cls(session.situation(), history.position, history.previous, session.store.header.seed)

    def grammar(self) -> Grammar:
        return primed(grammar_of(self.situation), self.situation.view, self.situation.games)

    def preview(self, utterance: Utterance) -> Understanding:
        return understand(utterance, self.situation)

    def patience(self, utterance: Utterance) -> float:
        understood = self.preview(utterance)
        meaning = understood.meaning
        if not isinstance(meaning, Moves):
            return patience_s(understood)
        start = self.previous if meaning.attempt.replaces_last else self.position
        move = start.decide(meaning.commands, self.seed)
        if not isinstance(move, Move):
            return patience_s(understood, refused=True)
        return patience_s(understood, weighty=any(event.weighty for event in move.events))
