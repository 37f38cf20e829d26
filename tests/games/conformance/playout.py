"""Plays one game at random, and checks after every move what must hold in any game."""

import random
from collections import Counter

from facilitator.core.chance import Chance
from facilitator.core.game import Refusal
from facilitator.core.history import History, Move, Position
from facilitator.session.storage.journal import RECORD, Moved, Stepped, apply

MOST_MOVES = 5000


class Broken(AssertionError):
    """A check failed."""


def require(holds, complaint):
    if not holds:
        raise Broken(complaint)


def play(bot, players, seed, variant=None):
    """Returns counts of what was played. A failure names the game, so that it can be played again.

    A game that is set up as another `variant` is left there, and counts for nothing.
    """
    playout = Playout(bot, players, seed)
    try:
        playout.run(variant)
    except Exception as error:
        error.add_note(f"{bot.game.name}, {players} players, seed {seed}, after {playout.counts['moves']} moves")
        raise
    return playout.counts if playout.view.over else Counter()


def history_of(game):
    """A history that starts inside `game`, which need not be the registered one: the mutation tests alter it."""
    return History(Position(game, game.start))


class Playout:
    def __init__(self, bot, players, seed):
        self.bot, self.game, self.wording = bot, bot.game, bot.wording
        self.players, self.seed = players, seed
        self.rng = random.Random(f"{players}:{seed}")
        self.history = history_of(self.game)
        self.rebuilt = history_of(self.game)
        self.topics = list(self.wording.answers)
        self.counts = Counter(games=1)
        self.view = self.game.view(self.state, None)
        # A dump, unlike the state itself, cannot be changed behind our back.
        self.dump = self.state.model_dump_json()

    @property
    def state(self):
        return self.history.position.state

    def run(self, variant=None):
        while not self.view.over:
            if variant and self.view.scene_number and self.bot.variant(self.view) != variant:
                return
            require(any(move.needed for move in self.view.awaited), "no move is possible")
            require(self.counts["moves"] < MOST_MOVES, "the game does not end")
            twin = self.check_secrets()
            self.try_wild(twin)
            self.move(self.bot.choose(self.view, self.rng, self.players))
        self.try_wild(self.check_secrets())

    def move(self, command):
        before = self.state
        move = self.history.position.decide([command], self.seed)
        if not isinstance(move, Move):
            raise Broken(f"an awaited move was refused: {command!r}, {move!r}")
        self.check_awaited(command)
        self.history.make(move)
        self.record(Moved.of(move, line=0))
        self.check_undo(move)
        self.dump = self.state.model_dump_json()
        require(self.rebuilt.position.state.model_dump_json() == self.dump, "the journal rebuilds another state")
        self.view = self.game.view(self.state, None)
        self.bot.check(before, move.events, self.state, self.view)
        self.check_wording(move)
        self.counts["moves"] += 1
        self.counts.update([f"command {command.type}", *(f"event {event.type}" for event in move.events)])

    def record(self, record):
        apply(self.rebuilt, RECORD.validate_json(record.model_dump_json()))

    def check_undo(self, move):
        self.history.undo()
        require(self.state.model_dump_json() == self.dump, "undo does not restore the state")
        if self.rng.random() < 0.05:
            require(self.history.position.decide(move.commands, self.seed) == move, "a move differs after an undo")
            self.record(Stepped(kind="undo", line=0))
            self.record(Stepped(kind="redo", line=0))
        self.history.redo()

    def check_awaited(self, command):
        moves = (move for move in self.view.awaited if move.move == command.type)
        listed = any(not move.players or command.player is None or command.player in move.players for move in moves)
        if not listed:
            raise Broken(f"a legal move was not awaited: {command!r}")

    def try_wild(self, twin):
        command = self.bot.wild(self.view, self.rng)
        outcome = self.outcome(self.state, command)
        if twin is not None and self.outcome(twin, command) != outcome:
            raise Broken(f"a refusal depends on a secret: {command!r}")
        if outcome is None:
            self.check_awaited(command)
            return
        require(self.state.model_dump_json() == self.dump, "a refused command changed the state")
        require(self.wording.refuse(outcome, self.view), "a refusal has no words")
        self.counts.update(["refused", f"refusal {outcome.code}"])

    def outcome(self, state, command):
        """The refusal, or None."""
        outcome = self.game.decide(state, command, Chance(self.seed, self.history.position.draws))
        return outcome if isinstance(outcome, Refusal) else None

    def check_secrets(self):
        """Each seat sees the table's view and its own secrets, and the table's view is blind to every secret.

        Returns a twin of the state that differs only in its secrets.
        """
        if self.bot.disguise is None:
            return None
        for name in self.view.players:
            view = self.game.view(self.state, name)
            allowed = vars(self.view) | self.bot.own(self.state, name)
            require(vars(view) == allowed, "a seat's view holds another seat's secret")
            if name == self.view.turn:
                self.wording.secrets(view)
        self.counts["seat views"] += len(self.view.players)
        twin = self.bot.disguise(self.state, self.rng)
        require(self.game.view(twin, None) == self.view, "the table's view holds a secret")
        return twin

    def check_wording(self, move):
        for event in move.public_events:
            require(isinstance(self.wording.announce(event, self.view), str), "an event has no words")
        guide = self.wording.guide(self.view)
        require(guide.task and (guide.say or self.view.over), "the guide has nothing to say")
        require(self.wording.status(self.view), "the status has no words")
        about = self.rng.choice([None, *self.view.players])
        require(self.wording.answers[self.rng.choice(self.topics)](self.view, about), "an answer has no words")
