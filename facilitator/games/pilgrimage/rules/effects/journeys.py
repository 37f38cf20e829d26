"""The effects of jumps, rebirth, redemption, enlightenment and the final scene, and of corrections to a sheet."""

from facilitator.games.pilgrimage.rules import events, lists, queries
from facilitator.games.pilgrimage.rules.effects import seats, trees
from facilitator.games.pilgrimage.rules.handlers import Handlers
from facilitator.games.pilgrimage.rules.pieces import Rose
from facilitator.games.pilgrimage.rules.state import Scene, Sharing, Sheet, State

EFFECTS = Handlers()


@EFFECTS.on
def jumped(state: State, event: events.Jumped) -> State:
    return state.with_sheet(event.player, tree=event.tree).but(plate=event.plate)


@EFFECTS.on
def invited(state: State, event: events.Invited) -> State:
    return state.with_sheet(event.guest, tree=event.tree)


@EFFECTS.on
def traits_shared(state: State, event: events.TraitsShared) -> State:
    copied = tuple(trait.number for trait in event.traits)
    withdrawn = {trait.number for trait in event.withdrawn}
    traits = tuple(number for number in state.sheets[event.to].traits if number not in withdrawn) + copied
    others = (each for each in state.sharings if (each.owner, each.to) != (event.player, event.to))
    sharing = Sharing(owner=event.player, to=event.to, among=event.among, copied=copied)
    state = state.with_sheet(event.to, traits=traits).but(sharings=(*others, sharing))
    if state.scene and state.scene.player == event.to:
        return state.with_scene(used=tuple(number for number in state.scene.used if number in traits))
    return state


@EFFECTS.on
def reborn(state: State, event: events.Reborn) -> State:
    old = state.sheets[event.player]
    sheet = Sheet(character=event.character, direction=old.direction, wealth=old.wealth, newcomer=False)
    return seats.with_new_sheet(state, event.player, sheet)


@EFFECTS.on
def redeemed(state: State, event: events.Redeemed) -> State:
    sheet = state.sheets[event.player]
    if event.threads and sheet.tree is not None:
        state = trees.with_memories(state, sheet.tree, map(trees.yielded, queries.memories(state, sheet)))
    return state.with_sheet(event.player, status="redeemed", dice_to_lend=0, newcomer=False)


@EFFECTS.on
def enlightened(state: State, event: events.Enlightened) -> State:
    return state.with_sheet(event.player, status="enlightened", dice_to_lend=lists.ENLIGHTENED_DICE).but(scene=None)


@EFFECTS.on
def dice_renewed(state: State, event: events.DiceRenewed) -> State:
    return state.with_sheet(event.player, dice_to_lend=event.dice)


@EFFECTS.on
def rose_gained(state: State, event: events.RoseGained) -> State:
    return state.with_sheet(event.player, roses=(*state.sheets[event.player].roses, Rose()))


@EFFECTS.on
def rose_lost(state: State, event: events.RoseLost) -> State:
    return state.with_sheet(event.player, roses=state.sheets[event.player].roses[:-1])


@EFFECTS.on
def fell_back(state: State, event: events.FellBack) -> State:
    return state.with_sheet(event.player, status="pilgrim", dice_to_lend=0)


@EFFECTS.on
def steps_climbed(state: State, event: events.StepsClimbed) -> State:
    if state.scene and state.scene.player != event.player:
        # The turn that an Enlightened Being steps in front of comes next.
        state = state.but(next_seat=list(state.sheets).index(state.scene.player))
    return state.but(scene=Scene(player=event.player, stage="final"))


@EFFECTS.on
def rose_laid(state: State, event: events.RoseLaid) -> State:
    return state.with_scene(laid=(*state.current.laid, event.rose))


@EFFECTS.on
def lesson_told(state: State, event: events.LessonTold) -> State:
    told = (trait.number for trait in queries.traits(state, state.active) if trait.name == event.trait)
    return state.with_scene(lessons=tuple(dict.fromkeys((*state.current.lessons, *told))))


@EFFECTS.on
def door_passed(state: State, event: events.DoorPassed) -> State:
    state = state.with_sheet(event.player, status="passed", dice_to_lend=0, newcomer=False)
    # Beyond the door, a sheet no longer changes.
    sharings = tuple(each for each in state.sharings if each.to != event.player)
    return state.but(scene=None, scenes_played=state.scenes_played + 1, sharings=sharings)


@EFFECTS.on
def trait_corrected(state: State, event: events.TraitCorrected) -> State:
    if not event.trait.name:
        # The correction was erased, so the name before it stands.
        return state
    return state.but(traits=tuple(event.trait if each.number == event.trait.number else each for each in state.traits))


@EFFECTS.on
def thread_corrected(state: State, event: events.ThreadCorrected) -> State:
    memories = trees.with_thread(state.trees[event.tree].memories, event.parent, event.direction, word=event.word)
    state = trees.with_memories(state, event.tree, memories)
    followed = state.scene and (state.scene.parent, state.scene.direction) == (event.parent, event.direction)
    return state.with_scene(word=event.word) if followed else state
