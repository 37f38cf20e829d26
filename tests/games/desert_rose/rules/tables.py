"""Tables to test at, brought to a given moment by real moves."""

import re

from facilitator.core.chance import Chance
from facilitator.core.game import Refusal
from facilitator.games.desert_rose.rules import GAME
from facilitator.games.desert_rose.rules.cards import ACT_THREE_CARDS, Card
from facilitator.games.desert_rose.rules.effects import evolve_all
from facilitator.games.desert_rose.rules.tokens import DRIVES, Tokens

# The first three are the rulebook's own examples.
CAST = (
    ("Mark", "Constance Miller", "control", "hedonism"),
    ("Shelly", "Tad Griffon", "empathy", "control"),
    ("Luke", "Al-Qubar", "hedonism", "peace"),
    ("Ada", "Zahra", "peace", "empathy"),
    ("Bo", "Corvin", "peace", "control"),
    ("Cy", "Miriam", "control", "peace"),
)


def heap(short):
    """'3C 1P' as tokens."""
    drives = {drive[0].upper(): drive for drive in DRIVES}
    return Tokens(**{drives[letter]: int(count) for count, letter in re.findall(r"(-?\d+)([PCEH])", short)})


class Table:
    def __init__(self, seed=1):
        self.state = GAME.start
        self.chance = Chance(seed)
        self.events = []

    @property
    def view(self):
        return GAME.view(self.state, None)

    def decide(self, kind, player=None, **fields):
        fields = {name: heap(value) if name in ("tokens", "choice") else value for name, value in fields.items()}
        return GAME.decide(self.state, GAME.commands[kind](player=player, **fields), self.chance)

    def do(self, kind, player=None, **fields):
        self.events = self.decide(kind, player, **fields)
        assert not isinstance(self.events, Refusal), self.events
        self.state = evolve_all(self.state, self.events)
        return self

    def refused(self, kind, player=None, **fields):
        refusal = self.decide(kind, player, **fields)
        assert isinstance(refusal, Refusal), refusal
        return refusal.code

    def happened(self, kind):
        return [event for event in self.events if event.type == kind]

    def tokens(self, name):
        return self.view.players[name].tokens

    def with_tokens(self, **piles):
        for name, short in piles.items():
            self.state = self.state.changing(name, tokens=heap(short))
        return self

    def with_cards(self, name, *faces, back=None):
        """As the player's whole hand, numbered from 1."""
        hand = tuple(
            Card(number=number, back=back or ("act3" if face in ACT_THREE_CARDS else "payout"), face=face)
            for number, face in enumerate(faces, 1)
        )
        self.state = self.state.changing(name, hand=hand, cards_gained=len(hand))
        return self

    def with_decks(self, **decks):
        self.state = self.state.but(**decks)
        return self

    def antes(self, *opponents):
        self.do("frame", self.view.framer)
        for name in opponents:
            self.do("ante", name)
        return self

    def bidding(self, *opponents):
        return self.antes(*opponents).do("start_bidding")

    def won_by(self, winner):
        for name in self.view.scene.still_in:
            if name != winner:
                self.do("drop_out", name)
        return self


def seated(players=3, seed=1):
    table = Table(seed)
    for name, character, primary, secondary in CAST[:players]:
        table.do("sit", name, character=character).do("set_drives", name, primary=primary, secondary=secondary)
    return table


def in_act(act, players=3, seed=1):
    """At the start of one of the first three acts."""
    table = seated(players, seed).do("begin")
    for _ in range(1, act):
        table.do("next_act")
    return table


def printed(act=1, players=3):
    table = seated(players).do("choose_cards").do("begin")
    for _ in range(1, act):
        table.do("next_act")
    return table


def drawing():
    """With printed cards, Shelly has just won three and an Act III card, and has not said what that is."""
    return printed(3).bidding("Shelly").won_by("Shelly")


def tied():
    """Shelly and then Mark have bid two, which was all that they had."""
    table = in_act(1).bidding("Shelly").with_tokens(Shelly="2E", Mark="2C")
    return table.do("bid", tokens="2E").do("bid", tokens="2C")


def rose_found(players=3):
    """Shelly has just won it from Mark, and the scene has not ended."""
    return in_act(3, players).with_decks(prizes=("rose",)).bidding("Shelly").won_by("Shelly")


def finale(players=3):
    return rose_found(players).do("end_scene")


def epilogue():
    return finale().won_by("Luke").do("end_scene")
