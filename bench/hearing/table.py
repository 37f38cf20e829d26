"""A game in some situation, and what becomes of the utterances that it is given."""

import copy
from functools import cache
from types import SimpleNamespace

from bench.hearing.fixed import Fixed
from facilitator.games import GAMES
from facilitator.hearing.listener import Listener
from facilitator.session.session import Session
from facilitator.session.storage.store import Store
from facilitator.text import fold
from facilitator.utterance import Utterance

SEED = 7
OWN_WORDS = {"name_trait": "trait", "sit": "character", "be_reborn": "character"}


@cache
def _history(situation):
    if not situation:
        return Store.in_memory(GAMES, SEED).history
    table = Table(situation[:-1])
    reply = table.type(*situation[-1])
    if reply.outcome != "acted":
        raise ValueError(f"The situation cannot be set up: {situation[-1]} gave “{reply.said}”")
    return table.session.store.history


class Table:
    """A session in which the last move lies some time back."""

    def __init__(self, situation):
        store = Store.in_memory(GAMES, SEED)
        store.history = copy.copy(_history(situation))
        vars(store.history).update({name: copy.copy(v) for name, v in vars(store.history).items() if type(v) is list})
        self.session = Session(store)
        self.before = store.history.position
        self.moves_before = len(store.history.moves)
        self.replies = []
        self.utterances = []

    def type(self, speaker, line):
        return self.hear(Utterance(text=line, speaker=speaker))

    def hear(self, utterance):
        self.utterances.append(utterance)
        self.replies.append(self.session.hear(utterance))
        return self.replies[-1]

    def take(self, taken):
        self.utterances.append(taken.utterance)
        self.replies.append(self.session.take(taken))

    def grammar(self):
        return self.session.expectation().grammar

    def patience(self, utterance):
        return self.session.expectation().read(utterance).patience_s

    def expectation(self, speaker=None):
        """A speaker who is given counts as known by voice."""
        expected = self.session.expectation()
        given = {"speaker": speaker} if speaker else {}
        return SimpleNamespace(
            grammar=expected.grammar,
            in_order=False,
            awaited=expected.awaited,
            read=lambda utterance, _: expected.read(utterance.but(**given)),
        )

    def listen(self, recogniser, audio, speaker=None, voices=None):
        def expectation():
            stock_s = getattr(recogniser, "patience_s", None)
            return Fixed(self.grammar(), lambda _: stock_s) if stock_s else self.expectation(speaker)

        listener = Listener(recogniser, expectation(), voices)
        for heard in listener.hear([audio]):
            self.hear(heard.utterance.but(speaker=speaker or heard.utterance.speaker))
            listener.expect(expectation())

    @property
    def moved(self):
        return self.session.store.history.position != self.before

    @property
    def commands(self):
        moves = self.session.store.history.moves[self.moves_before :]
        return [command.model_dump() for move in moves for command in move.commands]

    @property
    def result(self):
        """Equal for two tables at which the same was done, refused or answered, whatever the case of its words."""
        store = self.session.store
        last = next((reply for reply in reversed(self.replies) if reply.outcome != "narration"), None)
        told = last and not self.moved and (last.outcome, last.refusal or last.said)
        return fold(repr(store.history.position.state)), store.preferences.off_record, told


@cache
def typed(case):
    table = Table(case.situation)
    for line in case.typed:
        if table.type(case.speaker, line).outcome not in ("acted", "answered", "refused"):
            raise ValueError(f"“{line}” is not understood when it is typed: {table.replies[-1].said}")
    return table


def outcome(case, table):
    """right, offered (the right move), misworded (the right move, with other free text), wrong, asked or missed."""
    wanted = typed(case)
    if table.result == wanted.result or (not case.typed and not table.moved and not _spoke(table)):
        return "right" if case.typed or not _offers(table) else "offered"
    if table.moved:
        return "misworded" if table.commands and _fixed(table.commands) == _fixed(wanted.commands) else "wrong"
    if case.typed and _offers(table):
        table.type(case.speaker, "Facilitator, take that")
        return "offered" if table.result == wanted.result else "missed"
    return "asked" if any(reply.outcome == "asked" for reply in table.replies) else "missed"


def _spoke(table):
    return any(reply.outcome != "narration" for reply in table.replies)


def _offers(table):
    return any(reply.offer for reply in table.replies)


def _fixed(commands):
    """Without the speaker's own words, which are read back to be corrected."""
    return [
        {name: value for name, value in command.items() if name not in ("text", OWN_WORDS.get(command["type"]))}
        for command in commands
    ]
