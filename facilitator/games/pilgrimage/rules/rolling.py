"""The roll, and what is won or lost by it."""

from facilitator.core.chance import Chance
from facilitator.games.pilgrimage.rules import checks, commands, events, lists, queries
from facilitator.games.pilgrimage.rules.handlers import Events, Handlers, require
from facilitator.games.pilgrimage.rules.pieces import Memory
from facilitator.games.pilgrimage.rules.state import State

RULES = Handlers()


@RULES.on
def roll(state: State, command: commands.Roll | commands.ReportRoll, chance: Chance) -> Events:
    scene = checks.at(state, "scene", "rescue")
    coins = scene.stage == "rescue"
    helped, player, count = (_coin_roll if coins else _pool_roll)(state, command.player)
    kind: type[events.DiceRolled | events.DiceReported]
    if isinstance(command, commands.ReportRoll):
        require(len(command.faces) == count, "wrong_dice_count", dice=count, said=len(command.faces), coins=coins)
        require(set(command.faces) <= set(lists.FACES), "not_a_face")
        kind, faces = events.DiceReported, command.faces
    else:
        kind, faces = events.DiceRolled, tuple(chance.die() for _ in range(count))
    successes = sum(face >= lists.WINNING_FACE for face in faces)
    rolled = [*helped, kind(player=player, faces=faces, coins=coins, successes=successes)]
    if not successes:
        return rolled
    holders = () if coins else queries.called(scene, "help") + queries.called(scene, None)
    kept = [events.CoinKept(player=holder, count=holders.count(holder)) for holder in queries.distinct(holders)]
    return [*rolled, *outcome(state, won=True), *checks.to_plate(state, successes - 1, "successes"), *kept]


def _pool_roll(state: State, player: str | None) -> tuple[Events, str, int]:
    scene = checks.before_roll(state)
    require(player in (None, scene.player), "not_your_roll", player=player, active=scene.player)
    missing = queries.missing(state)
    require(not missing, "scene_incomplete", missing=list(missing))
    return [], scene.player, queries.pool(state, scene)


def _coin_roll(state: State, player: str | None) -> tuple[Events, str, int]:
    scene = state.current
    require(not queries.unnamed_coins(scene), "helper_not_named")
    silent = queries.distinct(queries.called(scene, None))
    require(not silent or silent == (player,), "helpers_silent", players=list(silent))
    allowed = player is None or player in queries.coin_rollers(scene)
    require(allowed, "not_your_roll", player=player, active=scene.player)
    helped: Events = [events.HelpGiven(player=who, character=state.sheets[who].character) for who in silent]
    return helped, player or scene.player, queries.live_coins(scene)


def outcome(state: State, won: bool) -> Events:
    scene = state.current
    elements = {
        part: getattr(scene, part) for part in ("age", "rose", "direction", "word", "parent", "place", "stakes")
    }
    number, character = state.scenes_played + 1, state.active.character
    memory = Memory(scene=number, player=scene.player, character=character, won=won, **elements)
    happened: Events = [events.SceneWon(memory=memory) if won else events.SceneLost(memory=memory)]
    for lender in scene.loans:
        sheet = state.sheets[lender]
        if sheet.status != "enlightened":
            continue
        if won:
            happened.append(events.RoseGained(player=lender, character=sheet.character))
        elif sheet.roses:
            happened.append(events.RoseLost(player=lender, character=sheet.character, rose=sheet.roses[-1]))
    return happened
