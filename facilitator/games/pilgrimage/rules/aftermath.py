"""After the roll: the trait and the new threads."""

from facilitator.core.chance import Chance
from facilitator.games.pilgrimage.rules import checks, commands, corrections, events, lists, queries
from facilitator.games.pilgrimage.rules.handlers import Events, Handlers, fail, require
from facilitator.games.pilgrimage.rules.pieces import Trait
from facilitator.games.pilgrimage.rules.state import State

RULES = Handlers()


@RULES.on
def name_trait(state: State, command: commands.NameTrait, chance: Chance) -> Events:
    if again := _named_again(state, command):
        return again
    scene = checks.at(state, "aftermath")
    player = checks.by_active(state, command.player)
    require(scene.trait is None, "trait_named")
    name = checks.trait_name(command.trait)
    held = queries.trait_named(state, state.active, name)
    require(held is None or held.positive == scene.won, "trait_held", trait=name, player=player)
    trait = held or Trait(number=len(state.traits), name=name, positive=bool(scene.won))
    refusers = () if scene.won else queries.distinct(queries.called(scene, "refuse"))
    sharers = tuple(who for who in refusers if not queries.trait_named(state, state.sheets[who], name))
    character = state.active.character
    return [events.TraitGained(player=player, character=character, trait=trait, sharers=sharers, held=bool(held))]


def _named_again(state: State, command: commands.NameTrait) -> Events:
    """A trait whose name was erased gets a new one, unless this player has the present scene's trait to name."""
    scene, nameless = state.scene, queries.nameless_traits(state)
    if scene and scene.stage == "aftermath" and scene.trait is None and command.player in (None, scene.player):
        return []
    player = command.player or next(iter(nameless), "")
    return corrections.renamed(state, player, nameless[player], command.trait) if player in nameless else []


@RULES.on
def name_thread(state: State, command: commands.NameThread, chance: Chance) -> Events:
    scene = checks.at(state, "aftermath")
    require(scene.won, "no_threads_after_loss")
    require(queries.directions_to_name(state), "threads_named")
    direction = checks.direction_named(command.direction) if command.direction else _direction_meant(state, command)
    require(direction != state.active.direction, "thread_own_direction", direction=direction, player=scene.player)
    require(direction not in queries.new_threads(state), "thread_direction_used", direction=direction)
    require(direction in queries.directions_to_name(state), "direction_not_in_play", direction=direction)
    return [events.ThreadNamed(direction=direction, word=checks.word_of(direction, command.word))]


def _direction_meant(state: State, command: commands.NameThread) -> str:
    unnamed = queries.directions_to_name(state)
    listing = [each for each in queries.directions_in_play(state) if lists.find(command.word, lists.WORDS[each])]
    held = [each for each in unnamed if queries.holders(state).get(each) == command.player and command.player]
    fitting = [each for each in listing if each in unnamed]
    if not fitting:
        # The caller's checks then say what is wrong with this direction.
        return next(iter(held + listing), None) or fail("word_unknown", word=command.word)
    voiced = [each for each in fitting if queries.voice(state, each) == command.player]
    meant = [each for each in held if each in fitting] or voiced or fitting
    require(len(meant) == 1, "which_direction", word=command.word, directions=meant)
    return meant[0]
