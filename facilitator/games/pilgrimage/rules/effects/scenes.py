"""The effects of a scene, from its turn to its last thread."""

from facilitator.games.pilgrimage.rules import events, queries
from facilitator.games.pilgrimage.rules.effects import trees
from facilitator.games.pilgrimage.rules.handlers import Handlers
from facilitator.games.pilgrimage.rules.pieces import Call, Proposal, Rose, Thread
from facilitator.games.pilgrimage.rules.state import Scene, State

EFFECTS = Handlers()


def _paid(state: State, player: str, coins: int, returnable: int = 0) -> State:
    sheet = state.sheets[player]
    total = sheet.coins + coins
    return state.with_sheet(player, coins=total, returnable=min(total, sheet.returnable + returnable))


def _added(counts: dict[str, int], player: str, count: int) -> dict[str, int]:
    return {**counts, player: counts.get(player, 0) + count}


def _answered(state: State, player: str, answer: str) -> State:
    silent = Call(helper=player)
    return state.with_scene(calls=tuple(c.but(answer=answer) if c == silent else c for c in state.current.calls))


def _held_by(call: Call, player: str) -> bool:
    return call.helper == player and call.answer != "refuse"


@EFFECTS.on
def turn_began(state: State, event: events.TurnBegan) -> State:
    scene = Scene(player=event.player, stage="steps" if event.at_steps else "scene")
    return state.but(scene=scene, next_seat=list(state.sheets).index(event.player) + 1)


@EFFECTS.on
def turn_set_aside(state: State, event: events.TurnSetAside) -> State:
    scene = state.current
    for player, coins in {**scene.gifts, scene.player: scene.own_coins}.items():
        state = _paid(state, player, coins)
    for player, dice in scene.loans.items():
        if state.sheets[player].status == "enlightened":
            state = state.with_sheet(player, dice_to_lend=state.sheets[player].dice_to_lend + dice)
    return state.but(scene=None)


@EFFECTS.on
def age_chosen(state: State, event: events.AgeChosen) -> State:
    return state.with_scene(age=event.age)


@EFFECTS.on
def rose_sought(state: State, event: events.RoseSought) -> State:
    return state.with_scene(rose=event.rose, proposal=None)


@EFFECTS.on
def rose_dropped(state: State, event: events.RoseDropped | events.RoseRejected) -> State:
    return state.with_scene(rose=None) if state.current.rose == event.rose else state.with_scene(proposal=None)


@EFFECTS.on
def rose_proposed(state: State, event: events.RoseProposed) -> State:
    return state.with_scene(rose=None, proposal=Proposal(rose=event.rose))


@EFFECTS.on
def voted(state: State, event: events.Voted) -> State:
    proposal = state.current.proposal
    assert proposal is not None
    side = "ayes" if event.approve else "noes"
    return state.with_scene(proposal=proposal.but(**{side: (*getattr(proposal, side), event.player)}))


@EFFECTS.on
def rose_approved(state: State, event: events.RoseApproved) -> State:
    return state.with_scene(rose=event.rose, proposal=None).but(new_roses=(*state.new_roses, event.rose))


@EFFECTS.on
def place_set(state: State, event: events.PlaceSet) -> State:
    return state.with_scene(place=event.text)


@EFFECTS.on
def stakes_set(state: State, event: events.StakesSet) -> State:
    return state.with_scene(stakes=event.text)


@EFFECTS.on
def compass_stopped(state: State, event: events.CompassSpun | events.CompassReported) -> State:
    word = state.current.word if state.current.direction == event.direction else None
    return state.with_scene(direction=event.direction, antagonist=event.antagonist, word=word)


@EFFECTS.on
def word_chosen(state: State, event: events.WordChosen) -> State:
    return state.with_scene(word=event.word)


@EFFECTS.on
def thread_followed(state: State, event: events.ThreadFollowed) -> State:
    return state.with_scene(
        parent=event.parent, direction=event.direction, word=event.word, antagonist=event.antagonist
    )


@EFFECTS.on
def antagonist_changed(state: State, event: events.AntagonistChanged) -> State:
    return state.with_scene(antagonist=event.antagonist)


@EFFECTS.on
def trait_weighed(state: State, event: events.TraitUsed | events.TraitLeftOut) -> State:
    others = tuple(number for number in state.current.used if number != event.trait.number)
    return state.with_scene(used=(*others, event.trait.number) if isinstance(event, events.TraitUsed) else others)


@EFFECTS.on
def trait_ruled(state: State, event: events.TraitRuled) -> State:
    return state.with_scene(ruled=tuple(dict.fromkeys((*state.current.ruled, event.number))))


@EFFECTS.on
def coin_spent(state: State, event: events.CoinSpent) -> State:
    calls = state.current.calls + (Call(helper=event.helper),) * event.count
    return state.with_scene(calls=calls).but(plate=event.plate)


@EFFECTS.on
def helper_called(state: State, event: events.HelperCalled) -> State:
    calls = list(state.current.calls)
    calls[calls.index(Call())] = Call(helper=event.helper)
    return state.with_scene(calls=tuple(calls))


@EFFECTS.on
def coin_released(state: State, event: events.CoinReleased) -> State:
    return state.with_scene(calls=tuple(Call() if _held_by(c, event.helper) else c for c in state.current.calls))


@EFFECTS.on
def coins_recalled(state: State, event: events.CoinsRecalled) -> State:
    return state.with_scene(calls=tuple(call for call in state.current.calls if call.helper))


@EFFECTS.on
def own_coin_spent(state: State, event: events.OwnCoinSpent) -> State:
    return _paid(state, event.player, -event.count).with_scene(own_coins=state.current.own_coins + event.count)


@EFFECTS.on
def coin_given(state: State, event: events.CoinGiven) -> State:
    gifts = _added(state.current.gifts, event.player, event.count)
    return _paid(state, event.player, -event.count).with_scene(gifts=gifts)


@EFFECTS.on
def help_given(state: State, event: events.HelpGiven) -> State:
    return _answered(state, event.player, "help")


@EFFECTS.on
def help_refused(state: State, event: events.HelpRefused) -> State:
    return _paid(_answered(state, event.player, "refuse"), event.player, event.coins)


@EFFECTS.on
def coin_kept(state: State, event: events.CoinKept) -> State:
    calls = tuple(call for call in state.current.calls if not _held_by(call, event.player))
    return _paid(state, event.player, event.count, event.count).with_scene(calls=calls)


@EFFECTS.on
def coin_returned(state: State, event: events.CoinReturned) -> State:
    return _paid(state, event.player, -event.count, -event.count)


@EFFECTS.on
def purse_emptied(state: State, event: events.PurseEmptied) -> State:
    return _paid(state, event.player, -event.coins)


@EFFECTS.on
def coins_corrected(state: State, event: events.CoinsCorrected) -> State:
    return _paid(state, event.player, event.coins - event.was)


@EFFECTS.on
def plate_changed(state: State, event: events.CoinsAdded | events.PlateCorrected) -> State:
    return state.but(plate=event.plate)


@EFFECTS.on
def dice_lent(state: State, event: events.DiceLent) -> State:
    state = state.with_sheet(event.player, dice_to_lend=state.sheets[event.player].dice_to_lend - event.count)
    return state.with_scene(loans=_added(state.current.loans, event.player, event.count))


@EFFECTS.on
def rolled(state: State, event: events.DiceRolled | events.DiceReported) -> State:
    sheets = {who: sheet.but(returnable=0) if sheet.returnable else sheet for who, sheet in state.sheets.items()}
    state = state.but(sheets=sheets, sharings=(), last_faces=event.faces)
    if not event.coins:
        return state.with_scene(stage="rescue", faces=event.faces)
    refused = tuple(call for call in state.current.calls if call.answer == "refuse")
    return state.with_scene(coin_faces=event.faces, calls=refused)


@EFFECTS.on
def scene_decided(state: State, event: events.SceneWon | events.SceneLost) -> State:
    memory, sheet = event.memory, state.active
    tree = len(state.trees) if sheet.tree is None else sheet.tree
    fate = "won" if memory.won else "lost"
    before = queries.memories(state, sheet)
    memories = trees.with_thread(before, memory.parent, memory.direction, fate=fate, scene=memory.scene)
    roses = (*sheet.roses, Rose(name=memory.rose, age=memory.age)) if memory.won else sheet.roses
    state = state.with_sheet(memory.player, tree=tree, roses=roses, newcomer=False)
    return trees.with_memories(state, tree, [*memories, memory]).with_scene(stage="aftermath", won=memory.won)


@EFFECTS.on
def trait_gained(state: State, event: events.TraitGained) -> State:
    number = event.trait.number
    for player in event.sharers if event.held else (event.player, *event.sharers):
        state = state.with_sheet(player, traits=(*state.sheets[player].traits, number))
    return (state if event.held else state.but(traits=(*state.traits, event.trait))).with_scene(trait=number)


@EFFECTS.on
def thread_named(state: State, event: events.ThreadNamed) -> State:
    assert state.active.tree is not None
    *older, memory = queries.memories(state, state.active)
    threads = (*memory.threads, Thread(direction=event.direction, word=event.word))
    return trees.with_memories(state, state.active.tree, [*older, memory.but(threads=threads)])


@EFFECTS.on
def scene_ended(state: State, event: events.SceneEnded) -> State:
    return state.but(scene=None, scenes_played=event.scene)
