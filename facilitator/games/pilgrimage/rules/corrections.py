"""Putting a slip right, however long ago it was made."""

from facilitator.core.chance import Chance
from facilitator.games.pilgrimage.rules import checks, commands, events, lists, queries
from facilitator.games.pilgrimage.rules.handlers import Events, Handlers, fail, one_of, require
from facilitator.games.pilgrimage.rules.pieces import Trait
from facilitator.games.pilgrimage.rules.state import State
from facilitator.text import fold

RULES = Handlers()


@RULES.on
def correct_plate(state: State, command: commands.CorrectPlate, chance: Chance) -> Events:
    require(0 <= command.coins <= state.cap, "plate_out_of_range", cap=state.cap)
    return [events.PlateCorrected(was=state.plate, plate=command.coins)]


@RULES.on
def correct_coins(state: State, command: commands.CorrectCoins, chance: Chance) -> Events:
    player = one_of(queries.seated(state), command.player, "not_seated")
    require(0 <= command.coins <= lists.MAX_PERSONAL_COINS, "coins_out_of_range", limit=lists.MAX_PERSONAL_COINS)
    return [events.CoinsCorrected(player=player, was=state.sheets[player].coins, coins=command.coins)]


@RULES.on
def correct_trait(state: State, command: commands.CorrectTrait, chance: Chance) -> Events:
    name = checks.trait_name(command.new)
    return renamed(state, *_trait_meant(state, command), name)


def renamed(state: State, player: str, trait: Trait, words: str) -> Events:
    name = checks.trait_name(words)
    for who, sheet in state.sheets.items():
        clash = queries.trait_named(state, sheet, name) if trait.number in sheet.traits else None
        require(clash in (None, trait), "trait_held", trait=name, player=who)
    return [events.TraitCorrected(player=player, was=trait.name, trait=trait.but(name=name))]


def _trait_meant(state: State, command: commands.CorrectTrait) -> tuple[str, Trait]:
    held = [(who, trait) for who, sheet in state.sheets.items() for trait in queries.traits(state, sheet)]
    if command.old is None:
        if command.player is None:
            held.sort(key=lambda pair: pair[1].number)
        own = [pair for pair in held if command.player in (None, pair[0])]
        return own[-1] if own else fail("no_trait_to_correct", trait=None)
    fitting = [pair for pair in held if fold(pair[1].name) == fold(command.old)]
    fitting = [pair for pair in fitting if pair[0] == command.player] or fitting
    require(fitting, "no_trait_to_correct", trait=command.old)
    require(len({trait.number for _, trait in fitting}) == 1, "who", players=[who for who, _ in fitting])
    return fitting[0]


@RULES.on
def correct_thread(state: State, command: commands.CorrectThread, chance: Chance) -> Events:
    direction = command.direction and checks.direction_named(command.direction)
    fitting = [
        (number, lead)
        for number, tree in enumerate(state.trees)
        for lead in tree.leads
        if (not direction or lead.direction == direction) and (not command.old or fold(lead.word) == fold(command.old))
    ]
    require(fitting, "no_thread_to_correct")
    listing = [pair for pair in fitting if lists.find(command.word, lists.WORDS[pair[1].direction])] or fitting
    sheet = state.sheets.get(command.player or "")
    own = [pair for pair in listing if sheet and pair[0] == sheet.tree]
    tree, lead = max(own or listing, key=lambda pair: pair[1].parent)
    word = checks.word_of(lead.direction, command.word)
    return [events.ThreadCorrected(tree=tree, parent=lead.parent, direction=lead.direction, was=lead.word, word=word)]
