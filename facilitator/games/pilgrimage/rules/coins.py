"""Building the pool: traits, plate coins, personal coins and lent dice."""

from facilitator.core.chance import Chance
from facilitator.games.pilgrimage.rules import checks, commands, events, lists, queries
from facilitator.games.pilgrimage.rules.handlers import Events, Handlers, fail, one_of, require
from facilitator.games.pilgrimage.rules.state import State

RULES = Handlers()


@RULES.on
def weigh_trait(state: State, command: commands.UseTrait | commands.LeaveOutTrait, chance: Chance) -> Events:
    scene = checks.before_roll(state)
    trait = queries.trait_named(state, state.active, command.trait)
    if trait is None:
        fail("trait_not_held", trait=command.trait, player=scene.player)
    others = tuple(number for number in scene.used if number != trait.number)
    ruler = command.ruled_by if command.ruled_by == scene.antagonist else None
    ruling = [events.TraitRuled(player=ruler, number=trait.number)] if ruler else []
    if isinstance(command, commands.LeaveOutTrait):
        return [events.TraitLeftOut(trait=trait, dice=queries.pool(state, scene.but(used=others))), *ruling]
    return [events.TraitUsed(trait=trait, dice=queries.pool(state, scene.but(used=(*others, trait.number)))), *ruling]


def _helper(state: State, name: str | None) -> str | None:
    """The one named or, with no name, the only one there can be."""
    helpers, scene = queries.callable_helpers(state), state.current
    require(helpers, "nobody_to_call")
    if name is None:
        return helpers[0] if len(helpers) == 1 else None
    helper = queries.named(state, name)
    require(helper != scene.player, "coin_on_self")
    require(helper in helpers or helper is None or helper != scene.antagonist, "coin_on_antagonist", player=helper)
    helper = checks.player_named(state, name)
    sheet = state.sheets[helper]
    require(sheet.status != "passed", "helper_passed", player=helper)
    require(sheet.present, "player_left" if sheet.left else "player_away", player=helper)
    return helper


def _spend(state: State, player: str | None, name: str | None, count: int) -> Events:
    checks.before_roll(state)
    player = checks.by_active(state, player)
    helper = _helper(state, name)
    require(checks.positive(count) <= state.plate, "plate_short", plate=state.plate)
    return [events.CoinSpent(player=player, helper=helper, count=count, plate=state.plate - count)]


def _hand_over(state: State, player: str | None, name: str | None, count: int) -> Events:
    scene = state.current
    player = checks.by_active(state, player)
    require(checks.positive(count) <= queries.unnamed_coins(scene), "no_coin_to_hand_over")
    helper = _helper(state, name) or fail("which_player", players=list(queries.callable_helpers(state)))
    kept = [events.CoinKept(player=helper, count=count)] if scene.won else []
    return [*[events.HelperCalled(player=player, helper=helper)] * count, *kept]


def _has_unnamed(state: State) -> bool:
    return bool(state.scene and queries.unnamed_coins(state.scene))


@RULES.on
def spend_coin(state: State, command: commands.SpendCoin, chance: Chance) -> Events:
    rule = _hand_over if _has_unnamed(state) and state.current.faces else _spend
    return rule(state, command.player, command.helper, command.count)


@RULES.on
def call_helper(state: State, command: commands.CallHelper, chance: Chance) -> Events:
    return (_hand_over if _has_unnamed(state) else _spend)(state, command.player, command.helper, 1)


@RULES.on
def spend_own_coin(state: State, command: commands.SpendOwnCoin, chance: Chance) -> Events:
    scene = checks.before_roll(state)
    player = checks.by_active(state, command.player)
    count, coins = checks.positive(command.count), state.active.coins
    require(count <= coins, "coins_short", player=player, coins=coins)
    return [events.OwnCoinSpent(player=player, count=count, dice=queries.pool(state, scene) + count)]


def _to_active(state: State, name: str | None) -> str:
    active = state.current.player
    require(name is None or queries.named(state, name) == active, "only_to_active", active=active)
    return active


@RULES.on
def give_coin(state: State, command: commands.GiveCoin, chance: Chance) -> Events:
    if _has_unnamed(state):
        active = state.current.player
        to_another = command.to is not None and queries.named(state, command.to) != active
        if command.player == active or not state.active.present or (command.player is None and to_another):
            return _hand_over(state, command.player, command.to, command.count)
    scene = checks.before_roll(state)
    require(command.player != scene.player, "gift_from_active")
    active = _to_active(state, command.to)
    if command.player is None:
        player = one_of(queries.givers(state), None, "no_coins_to_give")
    else:
        player = checks.player_named(state, command.player)
    count, coins = checks.positive(command.count), state.sheets[player].coins
    require(count <= coins, "coins_short", player=player, coins=coins)
    require(count <= queries.givable(state, player), "coin_too_new", player=player)
    dice = queries.pool(state, scene) + lists.GIFT_DICE * count
    return [events.CoinGiven(player=player, to=active, count=count, dice=dice)]


@RULES.on
def answer_call(state: State, command: commands.Help | commands.RefuseHelp, chance: Chance) -> Events:
    scene = checks.at(state, "scene", "rescue")
    silent = queries.called(scene, None)
    answered = command.player in queries.called(scene, "help") + queries.called(scene, "refuse")
    player = one_of(queries.distinct(silent), command.player, "already_answered" if answered else "not_called")
    character = state.sheets[player].character
    if isinstance(command, commands.Help):
        return [events.HelpGiven(player=player, character=character)]
    return [events.HelpRefused(player=player, character=character, coins=silent.count(player))]


@RULES.on
def return_coin(state: State, command: commands.ReturnCoin, chance: Chance) -> Events:
    player = one_of(queries.returners(state), command.player, "nothing_to_return")
    count = checks.positive(command.count)
    require(count <= state.sheets[player].returnable, "nothing_to_return", player=player)
    return [events.CoinReturned(player=player, count=count), *checks.to_plate(state, count, "returned")]


@RULES.on
def lend_dice(state: State, command: commands.LendDice, chance: Chance) -> Events:
    scene = checks.before_roll(state)
    among = (command.player is None and queries.lenders(state)) or queries.enlightened(state)
    player = one_of(among, command.player, "not_enlightened")
    active = _to_active(state, command.to)
    left = state.sheets[player].dice_to_lend
    count = left if command.count is None else checks.positive(command.count)
    require(0 < count <= left, "dice_short", player=player, dice=left)
    return [events.DiceLent(player=player, to=active, count=count, dice=queries.pool(state, scene) + count)]


def release_coins(state: State) -> Events:
    """Keeps a plate coin from waiting on somebody who cannot answer for it."""
    scene = state.current
    if not scene.calls:
        return []
    helpers = queries.callable_helpers(state)
    for call in scene.calls:
        if call.helper is None or call.helper in helpers or call.answer == "refuse":
            continue
        sheet = state.sheets[call.helper]
        if not (call.answer == "help" and not sheet.left and (sheet.away or scene.faces)):
            return [events.CoinReleased(helper=call.helper)]
    return [] if helpers else recall_coins(state)


def recall_coins(state: State) -> Events:
    count = queries.unnamed_coins(state.current)
    return [events.CoinsRecalled(count=count), *checks.to_plate(state, count, "unused")] if count else []
