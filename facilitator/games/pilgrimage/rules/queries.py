"""What follows from the state. The rules, `awaited` and the view all ask here, so that they agree."""

from collections.abc import Iterable

from facilitator.games.pilgrimage.rules import lists
from facilitator.games.pilgrimage.rules.pieces import Lead, Memory, Trait
from facilitator.games.pilgrimage.rules.state import Scene, Sheet, State
from facilitator.text import fold

Names = tuple[str, ...]


def named(state: State, name: str) -> str | None:
    """The player who goes by this name, or whose character does."""
    if name in state.sheets or name == state.game_master:
        return name
    characters = {sheet.character: player for player, sheet in state.sheets.items()}
    player = lists.find(name, (*state.sheets, *filter(None, [state.game_master])))
    return player or characters.get(lists.find(name, characters) or "")


def seated(state: State) -> Names:
    return tuple(player for player, sheet in state.sheets.items() if not sheet.left)


def present(state: State) -> Names:
    return tuple(player for player, sheet in state.sheets.items() if sheet.present)


def acting_master(state: State) -> str | None:
    return None if state.game_master_away else state.game_master


def people(state: State) -> Names:
    """All who are at the table now, the Game Master too."""
    master = acting_master(state)
    return (*present(state), master) if master else present(state)


def absent(state: State) -> Names:
    """All who have stepped away."""
    away = tuple(player for player, sheet in state.sheets.items() if sheet.away)
    return (*away, state.game_master) if state.game_master and state.game_master_away else away


def newcomers(state: State) -> Names:
    return tuple(player for player, sheet in state.sheets.items() if sheet.newcomer and not sheet.left)


def enough_players(state: State) -> bool:
    return len(state.sheets) >= (1 if state.game_master else 2)


def between_scenes(state: State) -> bool:
    return state.scene is None or not state.scene.begun


def holders(state: State) -> dict[str, str]:
    return {sheet.direction: player for player, sheet in state.sheets.items() if sheet.direction and not sheet.left}


def directions_in_play(state: State) -> Names:
    held = holders(state)
    return tuple(direction for direction in lists.DIRECTIONS if direction in lists.CARDINALS or direction in held)


def free_directions(state: State) -> Names:
    held = holders(state)
    return tuple(direction for direction in lists.DIRECTIONS if direction not in held)


def other_directions(state: State) -> Names:
    """Those in play that are not the active player's own."""
    own = state.active.direction
    return tuple(direction for direction in directions_in_play(state) if direction != own)


def to_the_left(state: State) -> str | None:
    if state.scene is None:
        return None
    order = list(state.sheets)
    seat = order.index(state.scene.player)
    return next((player for player in order[seat + 1 :] + order[:seat] if state.sheets[player].present), None)


def voice(state: State, direction: str) -> str | None:
    for player, sheet in state.sheets.items():
        if sheet.direction == direction and sheet.present:
            return player
    return acting_master(state) or to_the_left(state)


def antagonist(state: State, direction: str, parent: int | None) -> str | None:
    if master := acting_master(state):
        return master
    if direction != state.active.direction:
        return voice(state, direction)
    winner = next((memory.player for memory in memories(state, state.active) if memory.scene == parent), None)
    return winner if winner != state.current.player and winner in present(state) else to_the_left(state)


def memories(state: State, sheet: Sheet) -> tuple[Memory, ...]:
    return () if sheet.tree is None else state.trees[sheet.tree].memories


def open_threads(state: State, sheet: Sheet) -> tuple[Lead, ...]:
    return () if sheet.tree is None else state.trees[sheet.tree].leads


def leads(state: State, sheet: Sheet) -> tuple[Lead, ...]:
    """The open threads that may be followed."""
    threads = open_threads(state, sheet)
    if state.house_rules.any_thread:
        return threads
    return tuple(lead for lead in threads if lead.parent == threads[-1].parent)


def ready(state: State, sheet: Sheet) -> bool:
    """For the steps."""
    return state.finale or len(sheet.roses) >= state.roses_needed


def stranded(state: State, sheet: Sheet) -> bool:
    if sheet.status != "pilgrim" or sheet.tree is None or ready(state, sheet):
        return False
    return not open_threads(state, sheet)


def ages_left(sheet: Sheet) -> Names:
    won = {rose.age for rose in sheet.roses}
    return tuple(age for age in lists.AGES if age not in won)


def open_ages(state: State) -> Names:
    ages = ages_left(state.active)
    return ages[:1] if state.house_rules.ages_in_order else ages


def suits(rose: str | None, age: str | None) -> bool:
    return not (rose in lists.ADULT_ROSES and age in lists.YOUNG_AGES)


def all_roses(state: State) -> Names:
    return lists.ROSES + state.new_roses


def free_roses(state: State) -> Names:
    taken = {rose.name for sheet in state.sheets.values() for rose in sheet.roses}.union(state.struck)
    return tuple(rose for rose in all_roses(state) if rose not in taken)


def too_young(state: State) -> bool:
    """Whether the scene is, or can only be, of a young age."""
    age = state.current.age
    return all(each in lists.YOUNG_AGES for each in ((age,) if age else open_ages(state)))


def open_roses(state: State) -> Names:
    """Those that the active character may seek."""
    barred = {*state.struck, *(lists.ADULT_ROSES if too_young(state) else ())}
    if free := tuple(rose for rose in free_roses(state) if rose not in barred):
        return free
    held = {rose.name for rose in state.active.roses}
    return tuple(rose for rose in all_roses(state) if rose not in barred and rose not in held)


def voters(state: State) -> Names:
    return tuple(person for person in people(state) if person != state.current.player)


def undecided(state: State) -> Names:
    proposal = state.current.proposal
    return tuple(voter for voter in voters(state) if proposal and voter not in proposal.ayes + proposal.noes)


def missing(state: State) -> Names:
    scene = state.current
    first = state.active.tree is None
    parts = {"compass" if first else "thread": scene.direction, "age": scene.age, "rose": scene.rose}
    if first:
        parts["word"] = scene.word
    return tuple(part for part, value in parts.items() if value is None)


def traits(state: State, sheet: Sheet) -> tuple[Trait, ...]:
    return tuple(state.traits[number] for number in sheet.traits)


def trait_names(state: State, numbers: Iterable[int]) -> Names:
    """Without those that are erased."""
    return tuple(name for number in numbers if (name := state.traits[number].name))


def nameless_traits(state: State) -> dict[str, Trait]:
    """By player, the latest trait whose name was erased. Those who share one can each name it."""
    if all(trait.name for trait in state.traits):
        return {}
    sheets = ((player, sheet) for player, sheet in state.sheets.items() if sheet.present and sheet.on_the_path)
    return {player: trait for player, sheet in sheets for trait in traits(state, sheet) if not trait.name}


def trait_named(state: State, sheet: Sheet, name: str) -> Trait | None:
    key = fold(name)
    return next((trait for trait in traits(state, sheet) if trait.name and fold(trait.name) == key), None)


def pool(state: State, scene: Scene) -> int:
    swing = sum(1 if state.traits[number].positive else -1 for number in scene.used)
    extra = scene.own_coins + lists.GIFT_DICE * sum(scene.gifts.values()) + sum(scene.loans.values())
    return max(1, lists.BASE_DICE + swing) + extra


def odds(dice: int) -> float:
    return 1 - ((lists.WINNING_FACE - 1) / len(lists.FACES)) ** dice


def callable_helpers(state: State) -> Names:
    scene = state.current
    others = tuple(
        player
        for player, sheet in state.sheets.items()
        if player != scene.player and sheet.present and sheet.status != "passed"
    )
    return tuple(player for player in others if player != scene.antagonist) or others


def called(scene: Scene, answer: str | None) -> Names:
    """The holders of plate coins who gave this answer, once for each coin."""
    return tuple(call.helper for call in scene.calls if call.helper and call.answer == answer)


def unnamed_coins(scene: Scene) -> int:
    return sum(call.helper is None for call in scene.calls)


def live_coins(scene: Scene) -> int:
    """Plate coins that may yet be rolled."""
    return sum(call.answer != "refuse" for call in scene.calls)


def coin_rollers(scene: Scene) -> Names:
    """Who may roll the plate coins now. The last to answer may help by rolling, as in the rulebook's example."""
    silent = distinct(called(scene, None))
    if unnamed_coins(scene) or len(silent) > 1:
        return ()
    return silent or distinct((scene.player, *called(scene, "help")))


def givable(state: State, player: str) -> int:
    """A coin cannot be given in the scene that brought it."""
    return state.sheets[player].coins - called(state.current, "refuse").count(player)


def givers(state: State) -> Names:
    return tuple(player for player in present(state) if player != state.current.player and givable(state, player) > 0)


def returners(state: State) -> Names:
    return tuple(player for player, sheet in state.sheets.items() if sheet.returnable and sheet.present)


def enlightened(state: State) -> Names:
    return tuple(player for player, sheet in state.sheets.items() if sheet.status == "enlightened" and sheet.present)


def lenders(state: State) -> Names:
    return tuple(player for player in enlightened(state) if state.sheets[player].dice_to_lend)


def new_threads(state: State) -> dict[str, str]:
    threads = memories(state, state.active)[-1].threads if state.current.won else ()
    return {thread.direction: thread.word for thread in threads}


def directions_to_name(state: State) -> Names:
    done = new_threads(state)
    if not state.current.won or len(done) == lists.NEW_THREADS:
        return ()
    return tuple(direction for direction in other_directions(state) if direction not in done)


def hosts(state: State) -> Names:
    """Whose threads can be jumped to."""
    return tuple(player for player, sheet in state.sheets.items() if open_threads(state, sheet))


def inviters(state: State) -> Names:
    sheets = state.sheets
    return tuple(player for player in hosts(state) if sheets[player].status == "pilgrim" and sheets[player].present)


def guests(state: State) -> Names:
    return tuple(player for player, sheet in state.sheets.items() if sheet.present and stranded(state, sheet))


def sharers(state: State) -> Names:
    return distinct(tuple(each.owner for each in state.sharings if each.among and state.sheets[each.owner].present))


def climbers(state: State) -> Names:
    scene = state.scene
    at_steps = (scene.player,) if scene and scene.stage == "steps" else ()
    return distinct(at_steps + enlightened(state)) if between_scenes(state) else ()


def roses_to_lay(state: State) -> Names:
    """By name; an extra rose's is empty."""
    rest = [rose.name or "" for rose in state.active.roses]
    for name in state.current.laid:
        rest.remove(name)
    return tuple(rest) if len(state.current.laid) < len(lists.AGES) else ()


def half(count: int) -> int:
    return (count + 1) // 2


def distinct(names: Names) -> Names:
    return tuple(dict.fromkeys(names))
