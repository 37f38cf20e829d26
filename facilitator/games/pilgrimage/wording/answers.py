"""Answers to questions about the game as it stands."""

from collections.abc import Callable

from facilitator.games.pilgrimage.rules import lists
from facilitator.games.pilgrimage.rules.view import Pilgrim, PilgrimageView, Pool
from facilitator.games.pilgrimage.wording import names
from facilitator.games.pilgrimage.wording.guide import task
from facilitator.text import capitalised, counted, joined, listed

Answer = Callable[[PilgrimageView, str | None], str]

_LATEST_MEMORIES = 4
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
    taken = [rose.name for sheet in view.players.values() for rose in sheet.captured if rose.name]
    free = f"The roses to be had: {listed(roses)}." if roses else "No rose is free; a new one can be proposed."
    return joined(free, taken and f"Captured: {listed(dict.fromkeys(taken))}.")


def _sheet(view: PilgrimageView, player: str | None) -> str:
    if player is None or player not in view.players:
        return _of_each(_roses)(view, player)
    sheet = view.players[player]
    held = f"{player} has {counted(sheet.open_threads, 'open thread')}, and {counted(sheet.coins, 'coin')}."
    return joined(_roses(view, player, sheet), _traits(view, player, sheet), held, _ages(view, player, sheet))


def _path(view: PilgrimageView, player: str, sheet: Pilgrim) -> str:
    return f"{player}'s {sheet.character} is {_STANDING.get(sheet.status, 'still a pilgrim')}."


def _tone(view: PilgrimageView, player: str | None) -> str:
    return f"The tone: “{view.tone}”." if view.tone else "No tone is set: agree on one, and say “the tone is …”."


def _antagonist(view: PilgrimageView, player: str | None) -> str:
    if view.antagonist:
        return f"{view.antagonist} is the antagonist."
    held = listed(f"{who} {sheet.direction}" for who, sheet in view.players.items() if sheet.direction)
    return joined("There is no antagonist now.", held and f"Directions: {held}.")


def _words(view: PilgrimageView, player: str | None) -> str:
    """The lists that the table is choosing from, before the player's own."""
    directions = [move.options["direction"][0] for move in view.awaited if move.move == "name_thread" and move.needed]
    if view.scene and view.scene.direction and "word" in view.scene.missing:
        directions = [view.scene.direction]
    # A scene keeps its direction even when its holder has left, and taken it out of play.
    voiced = [each for each, bearing in view.directions.items() if each in directions and bearing.voice == player]
    own = view.players[player].direction if player and player in view.players else None
    asked = voiced or ([own] if own else directions) or list(view.directions)
    others = asked[1:] and f"Ask for the words of {listed(asked[1:], 'or')} by name."
    return joined(*map(_list, asked[:1]), others) or "Each direction has a list: ask for the words of one by name."


def _list(direction: str) -> str:
    return f"{capitalised(direction)}: {', '.join(lists.WORDS[direction])}."


def _words_of(direction: str) -> Answer:
    return lambda view, player: _list(direction)


def _word(view: PilgrimageView, player: str | None) -> str:
    return f"This scene's word is {view.scene.word}." if view.scene and view.scene.word else "No word is chosen yet."


def _stakes(view: PilgrimageView, player: str | None) -> str:
    if view.scene and view.scene.stakes:
        return joined(
            f"The stakes: “{view.scene.stakes}”.", view.scene.rose and f"So is {names.rose(view.scene.rose)}."
        )
    return "No stakes are set. They are what winning and losing the roll would mean: agree, and say “the stakes are …”."


def _at_risk(view: PilgrimageView, player: str | None) -> str:
    walking = {
        who: each.open_threads
        for who, each in view.players.items()
        if each.status == "pilgrim" and each.tree is not None
    }
    refusers = [call.helper for call in (view.scene.calls if view.scene else ()) if call.answer == "refuse"]
    rolling = view.phase in ("scene", "rescue") and view.active
    threads = listed(f"{who} {count}" for who, count in sorted(walking.items(), key=lambda each: each[1]))
    return joined(
        rolling and f"{view.active}, who loses the rose and takes a negative trait if this scene is lost.",
        rolling and refusers and f"For refusing, {listed(dict.fromkeys(refusers))} would take that trait too.",
        f"Open threads, fewest first: {threads}." if threads else not rolling and "Nothing is at risk just now.",
    )


def _helpers(view: PilgrimageView, player: str | None) -> str:
    calls = view.scene.calls if view.scene else ()
    if not calls:
        return "No plate coin has been spent in this scene, so nobody is called to help."
    answers = {"help": "helps", "refuse": "refuses", None: "has yet to answer"}
    each = (
        f"{call.helper} {answers[call.answer]}." if call.helper else "A helper is yet to be named." for call in calls
    )
    return joined(f"{view.active} has spent {names.coins(len(calls))}.", *dict.fromkeys(each))


def _roll(view: PilgrimageView, player: str | None) -> str:
    memories = (memory for tree in view.trees for memory in tree.memories)
    last = max(memories, key=lambda memory: memory.scene, default=None)
    faces = (*view.scene.faces, *view.scene.coin_faces) if view.scene and view.scene.faces else view.last_faces
    rolled = f"The last roll was {', '.join(map(str, faces))}." if faces else "Nothing has been rolled yet."
    if view.phase == "rescue":
        return f"{rolled} That has no 5 or 6, but a helper's coin can still win."
    return joined(rolled, last and f"{last.player} {'won' if last.won else 'lost'} {names.rose(last.rose)}.")


def _memories(view: PilgrimageView, player: str | None) -> str:
    played = sorted((each for tree in view.trees for each in tree.memories), key=lambda each: -each.scene)
    if not (asked := [each for each in played if player in (None, each.player)]):
        return f"{player} has played no scene yet." if player else "No scene has been played yet."
    won = sum(each.won for each in asked)
    latest = (
        f"{each.player} {'won' if each.won else 'lost'} {names.rose(each.rose)} in {each.age}"
        for each in asked[:_LATEST_MEMORIES]
    )
    return (
        f"Of {counted(len(asked), 'scene')}, {won} won and {len(asked) - won} lost. Latest first: {'; '.join(latest)}."
    )


def _cast(view: PilgrimageView, player: str | None) -> str:
    if player is None or player not in view.players:
        wealth = listed(f"{who} {each.wealth}" for who, each in view.players.items() if each.wealth and not player)
        cast = _of_each(lambda view, who, sheet: f"{who} plays {sheet.character}.")(view, player)
        return joined(cast, wealth and f"Wealth: {wealth}.")
    sheet = view.players[player]
    rolled = sheet.wealth and f"Wealth: {sheet.wealth}."
    return joined(f"{player} plays {sheet.character}.", rolled, sheet.birth and f"Born: “{sheet.birth}”.")


def _order(view: PilgrimageView, player: str | None) -> str:
    if not (seats := [who for who, sheet in view.players.items() if not sheet.left]):
        return "Nobody is seated yet."
    now = f"It is {view.active}'s turn." if view.active else f"{view.first or seats[0]} goes first."
    return f"The order is {listed(seats, 'then')}. {now}"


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


def _this_scene(view: PilgrimageView, player: str | None) -> str:
    if (scene := view.scene) is None or view.active is None:
        return "No scene is being played."
    parts = (("age", scene.age), ("rose", scene.rose), ("direction", scene.direction), ("word", scene.word))
    open_ = [part for part, chosen in parts if not chosen]
    return joined(
        f"Scene {view.scene_number} is {view.active}'s.",
        *(f"The {part} is {chosen}." for part, chosen in parts if chosen),
        open_ and view.phase == "scene" and f"No {listed(open_, 'or')} is chosen yet.",
        view.antagonist and _antagonist(view, None),
        scene.place and f"The place: “{scene.place}”.",
        scene.stakes and f"The stakes: “{scene.stakes}”.",
    )


def _setting(view: PilgrimageView, player: str | None) -> str:
    return joined(
        f"The setting: “{view.setting}”." if view.setting else "No setting is recorded; say “the setting is …”.",
        view.tone and _tone(view, None),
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
    "scene": _this_scene,
    "word": _word,
    "stakes": _stakes,
    "at_risk": _at_risk,
    "helpers": _helpers,
    "roll": _roll,
    "memories": _memories,
    "cast": _cast,
    "order": _order,
    **{f"words_{direction}": _words_of(direction) for direction in lists.CARDINALS},
    "setting": _setting,
    "tone": _tone,
    "sheet": _sheet,
    "standing": _of_each(_path),
    "house_rules": _house_rules,
}
