"""Answers to questions about the game as it stands."""

from collections.abc import Callable

from facilitator.games.pilgrimage.rules import lists
from facilitator.games.pilgrimage.rules.view import Pilgrim, PilgrimageView, Pool
from facilitator.games.pilgrimage.wording import names
from facilitator.games.pilgrimage.wording.guide import task
from facilitator.text import capitalised, counted, joined, listed

Answer = Callable[[PilgrimageView, str | None], str]

_STANDING = {"enlightened": "an Enlightened Being", "passed": "through the door", "redeemed": "redeemed"}


def _of_each(describe: Callable[[PilgrimageView, str, Pilgrim], str]) -> Answer:
    """About the player asked after or, with none, about everyone."""

    def answer(view: PilgrimageView, player: str | None) -> str:
        if player is not None and player not in view.players:
            return f"{player} has no character."
        asked = [player] if player else [who for who, sheet in view.players.items() if not sheet.left]
        return " ".join(describe(view, who, view.players[who]) for who in asked) or "Nobody is seated yet."

    return answer


def _breakdown(pool: Pool) -> str:
    parts = [
        *(f"+1 {trait}" for trait in pool.positive),
        *(f"−1 {trait}" for trait in pool.negative),
        *([f"+{pool.own_coins} own coins"] if pool.own_coins else []),
        *(f"+{coins * lists.GIFT_DICE} from {giver}" for giver, coins in pool.gifts.items()),
        *(f"+{dice} lent by {lender}" for lender, dice in pool.loans.items()),
    ]
    return f" ({lists.BASE_DICE} to start, {', '.join(parts)})" if parts else ""


def _odds(view: PilgrimageView, player: str | None) -> str:
    if view.phase == "rescue":
        return f"The pool failed. If every helper helps, the coins have {names.percent(view.odds_with_coins)} to win."
    if view.scene is None or view.phase != "scene":
        return f"No roll is in sight. A scene starts from {names.pool(lists.BASE_DICE)}."
    rolls = f"{view.active} rolls {names.dice(view.dice)}{_breakdown(view.scene.pool)}"
    helped = view.odds_with_coins > view.odds and f"With the helpers' coins, {names.percent(view.odds_with_coins)}."
    return joined(f"{rolls}: {names.percent(view.odds)} to win.", helped)


def _plate(view: PilgrimageView, player: str | None) -> str:
    if view.phase == "setup":
        return f"The plate starts with everyone's wealth: {counted(view.plate, 'coin')} so far."
    return f"The plate holds {counted(view.plate, 'coin')}, of at most {view.cap}."


def _coins(view: PilgrimageView, player: str | None) -> str:
    asked = {who: sheet.coins for who, sheet in view.players.items() if who == player or (sheet.coins and not player)}
    own = (f"{who} has {counted(coins, 'coin')} of their own." for who, coins in asked.items())
    return joined(*own, _plate(view, None))


def _traits(view: PilgrimageView, player: str, sheet: Pilgrim) -> str:
    kinds = (("positive", sheet.positive), ("negative", sheet.negative))
    held = "; ".join(f"{kind}, {names.quoted(traits)}" for kind, traits in kinds if traits)
    return f"{player}'s traits: {held}." if held else f"{player} has no traits yet."


def _roses(view: PilgrimageView, player: str, sheet: Pilgrim) -> str:
    held = listed(rose.name or "an extra one" for rose in sheet.captured)
    return f"{player} has {counted(sheet.roses, 'rose')} of {view.roses_needed}{f': {held}' if held else ''}."


def _ages(view: PilgrimageView, player: str, sheet: Pilgrim) -> str:
    return f"{player} has yet to win {listed(sheet.ages_left)}." if sheet.ages_left else f"{player} has won every age."


def _threads(view: PilgrimageView, player: str, sheet: Pilgrim) -> str:
    if sheet.tree is None:
        return f"{player} has no thread until their first scene."
    if not sheet.leads:
        return f"{player} has no thread to follow."
    return (
        f"{player} has {counted(sheet.open_threads, 'open thread')}, and can follow {names.threads(sheet.leads, 'or')}."
    )


def _direction(view: PilgrimageView, player: str, sheet: Pilgrim) -> str:
    return f"{player} holds {sheet.direction or 'no direction'}."


def _free_roses(view: PilgrimageView, player: str | None) -> str:
    roses = names.options(view, "seek_rose", "rose") or view.free_roses
    return f"The roses to be had: {listed(roses)}." if roses else "No rose is free; a new one can be proposed."


def _antagonist(view: PilgrimageView, player: str | None) -> str:
    if view.antagonist:
        return f"{view.antagonist} is the antagonist."
    return "There is no antagonist now. The compass picks one for a first scene, and the thread for later ones."


def _words(view: PilgrimageView, player: str | None) -> str:
    """The lists that the table is choosing from, before the player's own."""
    directions = [move.options["direction"][0] for move in view.awaited if move.move == "name_thread" and move.needed]
    if view.scene and view.scene.direction and "word" in view.scene.missing:
        directions = [view.scene.direction]
    # A scene keeps its direction even when its holder has left, and taken it out of play.
    voiced = [each for each, bearing in view.directions.items() if each in directions and bearing.voice == player]
    own = view.players[player].direction if player and player in view.players else None
    asked = voiced or ([own] if own else directions) or list(view.directions)
    return " ".join(f"{capitalised(direction)}: {', '.join(lists.WORDS[direction])}." for direction in asked)


def _scene(view: PilgrimageView, player: str | None) -> str:
    scene = view.scene
    if scene is None or view.active is None:
        return "No scene is being played."
    parts = [scene.age, scene.rose and names.rose(scene.rose), scene.word and f"{scene.direction} ({scene.word})"]
    chosen = ", ".join(filter(None, parts))
    return joined(
        f"Scene {view.scene_number} is {view.active}'s{f': {chosen}' if chosen else ''}.",
        view.antagonist and _antagonist(view, None),
        scene.place and f"The place: “{scene.place}”.",
        scene.stakes and f"The stakes: “{scene.stakes}”.",
    )


def _setting(view: PilgrimageView, player: str | None) -> str:
    return joined(
        f"The setting: “{view.setting}”." if view.setting else "No setting is recorded; say “the setting is …”.",
        view.facts and f"Lately in the world: {names.quoted(view.facts[-3:])}.",
    )


def _house_rules(view: PilgrimageView, player: str | None) -> str:
    rules = listed(names.HOUSE_RULES[rule] for rule in view.house_rules)
    return joined(
        f"At this table, {rules}. It takes {counted(view.roses_needed, 'rose')} to reach the Palace.",
        view.struck_roses and f"Struck: {listed(view.struck_roses)}.",
    )


def _standing(player: str, sheet: Pilgrim) -> str:
    standing = _STANDING.get(sheet.status) or counted(sheet.roses, "rose")
    return f"{player} ({sheet.character}{', away' if sheet.away else ''}): {standing}"


def status(view: PilgrimageView) -> str:
    here = {player: sheet for player, sheet in view.players.items() if not sheet.left}
    master = view.game_master and f"{view.game_master} is the Game Master."
    if view.phase == "setup":
        seats = listed(f"{player} plays {sheet.character}" for player, sheet in here.items())
        return joined("Setting up Pilgrimage.", seats and f"{seats}.", master, task(view))
    standings = "; ".join(_standing(player, sheet) for player, sheet in here.items())
    scene = view.scene and _scene(view, None)
    return joined(scene, standings and f"{standings}.", master, _plate(view, None), task(view))


ANSWERS: dict[str, Answer] = {
    "odds": _odds,
    "dice": _odds,
    "plate": _plate,
    "coins": _coins,
    "traits": _of_each(_traits),
    "roses": _of_each(_roses),
    "free_roses": _free_roses,
    "ages": _of_each(_ages),
    "threads": _of_each(_threads),
    "antagonist": _antagonist,
    "words": _words,
    "direction": _of_each(_direction),
    "scene": _scene,
    "setting": _setting,
    "house_rules": _house_rules,
}
