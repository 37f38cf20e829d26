"""Where a character goes when the thread runs out, or the roses are all won."""

from collections.abc import Sequence

from facilitator.core.chance import Chance
from facilitator.games.pilgrimage.rules import checks, commands, events, lists, queries
from facilitator.games.pilgrimage.rules.handlers import Events, Handlers, fail, one_of, require
from facilitator.games.pilgrimage.rules.pieces import Trait
from facilitator.games.pilgrimage.rules.state import State

RULES = Handlers()


def _require_stranded(state: State, player: str) -> None:
    sheet = state.sheets[player]
    require(sheet.status == "pilgrim" and not queries.ready(state, sheet), "needs_no_thread", player=player)
    require(sheet.tree is not None, "no_thread_yet", player=player)
    require(queries.stranded(state, sheet), "thread_still_open", player=player)


def _stranded_active(state: State, player: str | None) -> str:
    checks.at(state, "scene")
    player = checks.by_active(state, player)
    _require_stranded(state, player)
    return player


def _only(players: Sequence[str], code: str) -> str:
    require(players, code)
    require(len(players) == 1, "which_player", players=list(players))
    return players[0]


def _open_tree(state: State, host: str) -> int:
    sheet = state.sheets[host]
    if sheet.tree is None or not queries.open_threads(state, sheet):
        fail("host_has_no_thread", player=host)
    return sheet.tree


@RULES.on
def jump(state: State, command: commands.Jump, chance: Chance) -> Events:
    player = _stranded_active(state, command.player)
    host = checks.player_named(state, command.host) if command.host else _only(queries.hosts(state), "nowhere_to_jump")
    cost = queries.half(state.plate)
    jumped = events.Jumped(player=player, host=host, tree=_open_tree(state, host), cost=cost, plate=state.plate - cost)
    return [jumped, *_mix(state, player, host)]


@RULES.on
def invite(state: State, command: commands.Invite, chance: Chance) -> Events:
    require(queries.between_scenes(state), "scene_under_way")
    guests = queries.guests(state)
    guest = checks.player_named(state, command.guest) if command.guest else _only(guests, "nobody_stranded")
    if command.player in guests and guest in queries.inviters(state):
        fail("thread_still_open", player=guest, guest=command.player)
    _require_stranded(state, guest)
    require(guest in guests, "player_away", player=guest)
    host = one_of(queries.inviters(state), command.player, "cannot_invite")
    invited = events.Invited(player=host, guest=guest, tree=_open_tree(state, host))
    return [invited, *checks.to_plate(state, lists.INVITATION_COINS, "invitation"), *_mix(state, guest, host)]


def _mix(state: State, guest: str, host: str) -> Events:
    """Both halves are chosen from the sheets as they stand, before either is copied. The passed only give."""
    pairs = [(owner, to) for owner, to in ((host, guest), (guest, host)) if state.sheets[to].status != "passed"]
    return [_copy(state, owner, to, queries.traits(state, state.sheets[owner]), (), ()) for owner, to in pairs]


def _copy(
    state: State, owner: str, to: str, among: Sequence[Trait], named: Sequence[Trait], copied: Sequence[int]
) -> events.TraitsShared:
    chosen: list[Trait] = []
    for positive in (True, False):
        kind = [trait for trait in among if trait.positive == positive]
        wanted = [trait for trait in kind if trait in named]
        half = queries.half(len(kind))
        require(len(wanted) <= half, "too_many_traits", limit=half, positive=positive)
        chosen += [*wanted, *(trait for trait in reversed(kind) if trait not in wanted)][:half]
    sheet = state.sheets[to]
    before = sheet.but(traits=tuple(number for number in sheet.traits if number not in copied))
    return events.TraitsShared(
        player=owner,
        to=to,
        among=tuple(trait.number for trait in among),
        traits=tuple(
            trait for trait in among if trait in chosen and not queries.trait_named(state, before, trait.name)
        ),
        withdrawn=tuple(state.traits[number] for number in copied),
    )


@RULES.on
def share_traits(state: State, command: commands.ShareTraits, chance: Chance) -> Events:
    owner = one_of(queries.sharers(state), command.player, "nothing_to_share")
    sharing = next(each for each in reversed(state.sharings) if each.owner == owner and each.among)
    sheet = state.sheets[owner].but(traits=sharing.among)
    named = [
        queries.trait_named(state, sheet, name) or fail("trait_not_shareable", trait=name, player=owner)
        for name in command.traits
    ]
    return [_copy(state, owner, sharing.to, queries.traits(state, sheet), named, sharing.copied)]


def empty_purse(state: State, player: str) -> Events:
    coins = state.sheets[player].coins
    return [events.PurseEmptied(player=player, coins=coins), *checks.to_plate(state, coins, "purse")] if coins else []


@RULES.on
def be_reborn(state: State, command: commands.BeReborn, chance: Chance) -> Events:
    require(state.house_rules.rebirth, "rebirth_off")
    player = _stranded_active(state, command.player)
    character = checks.free_name(state, command.character, player)
    return [*empty_purse(state, player), events.Reborn(player=player, character=character, was=state.active.character)]


def redemption(state: State, player: str) -> Events:
    sheet = state.sheets[player]
    shared = any(who != player and each.tree == sheet.tree and each.on_the_path for who, each in state.sheets.items())
    threads = 0 if shared else len(queries.open_threads(state, sheet))
    redeemed = events.Redeemed(player=player, character=sheet.character, threads=threads)
    return [redeemed, *checks.to_plate(state, threads, "redemption")]


@RULES.on
def seek_redemption(state: State, command: commands.SeekRedemption, chance: Chance) -> Events:
    checks.at(state, "scene", "steps")
    player = checks.by_active(state, command.player)
    require(state.active.status == "pilgrim", "must_climb", player=player)
    return redemption(state, player)


@RULES.on
def stay(state: State, command: commands.StayEnlightened, chance: Chance) -> Events:
    checks.at(state, "steps", "scene")
    player = checks.by_active(state, command.player)
    require(queries.ready(state, state.active), "too_few_roses", player=player)
    checks.at(state, "steps")
    require(state.active.status == "pilgrim" and not state.finale, "must_climb", player=player)
    return [events.Enlightened(player=player, character=state.active.character)]


@RULES.on
def climb(state: State, command: commands.ClimbSteps, chance: Chance) -> Events:
    climbers, active = queries.climbers(state), state.scene.player if state.scene else None
    player = command.player or (active if active in climbers or not climbers else None)
    if player is not None and player not in climbers:
        sheet = state.sheets[checks.player_named(state, player)]
        require(sheet.on_the_path, "journey_over", player=player)
        require(queries.ready(state, sheet), "too_few_roses", player=player)
        require(queries.between_scenes(state), "scene_under_way")
    player = one_of(climbers, player, "not_your_turn" if active else "nobody_to_play", active=active)
    return [events.StepsClimbed(player=player, character=state.sheets[player].character, scene=state.scenes_played + 1)]


@RULES.on
def lay_rose(state: State, command: commands.LayRose, chance: Chance) -> Events:
    scene = checks.at(state, "final")
    player = checks.by_active(state, command.player)
    rest = queries.roses_to_lay(state)
    require(rest, "roses_all_laid")
    rose = (lists.find(command.rose, rest) or fail("rose_not_in_hand", rose=command.rose)) if command.rose else rest[0]
    text, character = command.text and checks.text(command.text), state.active.character
    return [events.RoseLaid(player=player, character=character, rose=rose, step=len(scene.laid) + 1, text=text)]


@RULES.on
def tell_lesson(state: State, command: commands.TellLesson, chance: Chance) -> Events:
    scene = checks.at(state, "final")
    if command.trait:
        trait = queries.trait_named(state, state.active, command.trait)
        trait = trait or fail("trait_not_held", trait=command.trait, player=scene.player)
    else:
        untold = (
            trait for trait in queries.traits(state, state.active) if trait.name and trait.number not in scene.lessons
        )
        trait = next(untold, None) or fail("lessons_all_told")
    text = checks.text(command.text)
    return [events.LessonTold(player=scene.player, character=state.active.character, trait=trait.name, text=text)]


@RULES.on
def pass_door(state: State, command: commands.PassDoor, chance: Chance) -> Events:
    checks.at(state, "final")
    return [events.DoorPassed(player=checks.by_active(state, command.player), character=state.active.character)]
