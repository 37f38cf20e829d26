"""A table at which tests play, with the four players of the rulebook's examples."""

from functools import reduce

from facilitator.core.chance import Chance
from facilitator.core.game import Refusal
from facilitator.games.pilgrimage.rules import GAME, lists
from facilitator.games.pilgrimage.wording import WORDING

SEATS = (
    ("Eric", "Cherak", "south", 3),
    ("Jody", "Lock", "north", 2),
    ("Sheila", "Sheila", "east", 4),
    ("Brad", "Hammer", "west", 1),
    ("Ana", "Wren", "northeast", 1),
    ("Bo", "Moss", "southeast", 1),
    ("Cy", "Flint", "southwest", 1),
    ("Dee", "Ash", "northwest", 1),
)


class Table:
    def __init__(self, players=4, begin=True, master=None, roses=None):
        self.state, self.chance, self.events, self.said = GAME.start, Chance(7), [], ""
        for player, character, direction, wealth in SEATS[:players]:
            self.do("sit", player, character=character)
            self.do("take_direction", player, direction=direction)
            self.do("set_wealth", player, wealth=wealth)
        if master:
            self.do("be_game_master", master)
        if roses:
            self.do("set_roses_needed", roses=roses)
        if begin:
            self.do("begin")

    @property
    def view(self):
        return GAME.view(self.state, None)

    def __getitem__(self, player):
        return self.view.players[player]

    def decide(self, kind, player=None, **fields):
        return GAME.decide(self.state, GAME.commands[kind](player=player, **fields), self.chance)

    def do(self, kind, player=None, **fields):
        self.events = self.decide(kind, player, **fields)
        assert not isinstance(self.events, Refusal), self.events
        self.state = reduce(GAME.evolve, self.events, self.state)
        self.said = " ".join(filter(None, (WORDING.announce(event.public(), self.view) for event in self.events)))
        return self

    def refusal(self, kind, player=None, **fields):
        """Its code. The sentence is left in `said`."""
        refusal = self.decide(kind, player, **fields)
        assert isinstance(refusal, Refusal), refusal
        self.said = WORDING.refuse(refusal, self.view)
        return refusal.code

    def awaited(self, kind):
        return next((move for move in self.view.awaited if move.move == kind), None)

    def options(self, kind, field):
        return self.awaited(kind).options[field]

    def frame(self, age=None, rose=None, direction=None):
        """Gives the scene whatever it lacks."""
        if self.view.scene.first:
            direction = direction or self.options("report_compass", "direction")[0]
            self.do("report_compass", direction=direction).do("choose_word", word=lists.WORDS[direction][0])
        else:
            self.do("follow_thread", direction=direction or self.options("follow_thread", "direction")[0])
        self.do("choose_age", age=age or self.options("choose_age", "age")[0])
        return self.do("seek_rose", rose=rose or self.options("seek_rose", "rose")[0])

    def roll(self, *faces):
        """Ones fill the rest of the pool."""
        return self.do("report_roll", faces=(*faces, *[1] * (self.view.dice - len(faces))))

    def finish(self, trait=None):
        self.do("name_trait", trait=trait or f"Trait {self.view.scene_number}")
        while self.view.phase == "aftermath":
            (direction,) = self.options("name_thread", "direction")
            self.do("name_thread", direction=direction, word=lists.WORDS[direction][self.view.scene_number % 20])
        return self

    def win(self, trait=None, **elements):
        return self.frame(**elements).roll(6).finish(trait)

    def lose(self, trait=None, **elements):
        return self.frame(**elements).roll().finish(trait)

    def turn_to(self, player):
        """Skips the turns between."""
        while (active := self.view.active) != player:
            self.do("step_away", active).do("come_back", active)
        return self
