"""Real games, played by the rules up to the moment at which advice is wanted."""

from facilitator.advice.shapes import Narrated, Remembered
from facilitator.core.game import Refusal
from facilitator.core.history import ChooseGame
from facilitator.games import GAMES
from facilitator.session.playable import opening

SEED = 1
COMPASS = {"Eric": "south", "Jody": "north", "Sheila": "east", "Brad": "west"}


class Table:
    def __init__(self, game):
        self.position = opening(GAMES).after(opening(GAMES).decide([ChooseGame(game=game)], SEED))
        self.narration, self.offered, self.ruled_out = [], [], []

    @property
    def view(self):
        return self.position.view()

    @property
    def memory(self):
        return Remembered(narration=self.narration, offered=self.offered, ruled_out=self.ruled_out)

    def decide(self, command):
        return self.position.decide([self.position.game.commands[command["type"]].model_validate(command)], SEED)

    def do(self, type, **fields):
        move = self.decide({"type": type, **fields})
        assert not isinstance(move, Refusal), (type, fields, move)
        self.position = self.position.after(move)
        return self

    def say(self, *texts, speaker=None):
        for text in texts:
            line = Narrated(id=len(self.narration), speaker=speaker, text=text, scene_number=self.view.scene_number)
            self.narration.append(line)
        return self

    def accepts(self, option):
        return option.command is None or not isinstance(self.decide(option.command), Refusal)


def pilgrimage(world=None, character="Cherak", own="south"):
    """Just begun, with Eric to play."""
    table = Table("pilgrimage")
    directions = {**COMPASS, **{player: "south" for player, held in COMPASS.items() if held == own}, "Eric": own}
    for player, name in zip(COMPASS, (character, "Odile", "Shen", "Bram"), strict=True):
        table.do("sit", player=player, character=name)
    for player, direction in directions.items():
        table.do("take_direction", player=player, direction=direction)
    if world:
        table.do("set_setting", text=world["setting"])
        for fact in world.get("facts", ()):
            table.do("add_fact", text=fact)
        if "tone" in world:
            table.do("set_tone", text=world["tone"])
    return table.do("begin")


def framed(table, age="Youth", rose="Growth", direction="north", word="water"):
    table.do("choose_age", age=age).do("seek_rose", rose=rose).do("report_compass", direction=direction)
    return table.do("choose_word", word=word) if word else table


def rolled(table, won=True):
    return table.do("report_roll", faces=(6 if won else 1,) + (2,) * (table.view.dice - 1))


def desert_rose(act=1, first="Tad"):
    """At the start of an act, with `first` to frame. Act IV is reached by going to the finale."""
    table = Table("desert-rose")
    seats = {"Tad": ("peace", "control"), "Constance": ("empathy", "peace"), "Qubar": ("control", "hedonism")}
    seats |= {} if first in seats else {first: ("hedonism", "empathy")}
    for name, (primary, secondary) in seats.items():
        table.do("sit", player=name, character=name)
        table.do("set_drives", player=name, primary=primary, secondary=secondary)
    table.do("go_first", player=first).do("begin")
    for _ in range(min(act, 3) - 1):
        table.do("next_act")
    return table.do("go_to_finale") if act == 4 else table


def bidding(table):
    if table.view.phase == "framing":
        table.do("frame", player=table.view.framer)
    if table.view.phase == "antes":
        for player in table.view.could_join:
            table.do("ante", player=player)
    return table if table.view.phase == "bidding" else table.do("start_bidding")


def bid(table, drive):
    """By whoever is next, who is first given a token of that Drive if need be."""
    player = table.view.to_bid
    if not getattr(table.view.players[player].tokens, drive):
        giver = max(table.view.players, key=lambda name: getattr(table.view.players[name].tokens, drive))
        table.do("give", player=giver, to=player, tokens={drive: 1})
    return table.do("bid", player=player, tokens={drive: 1})
