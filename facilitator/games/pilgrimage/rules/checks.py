"""Checks that several rules share."""

from facilitator.core import table
from facilitator.games.pilgrimage.rules import events, lists, queries
from facilitator.games.pilgrimage.rules.handlers import fail, passed, require
from facilitator.games.pilgrimage.rules.state import Scene, Stage, State
from facilitator.text import fold


def at(state: State, *stages: Stage) -> Scene:
    scene = state.scene
    if scene is None:
        fail("nobody_to_play")
    if scene.stage not in stages:
        fail("not_now", stage=scene.stage, wanted=stages[0], active=scene.player)
    return scene


def before_roll(state: State) -> Scene:
    scene = at(state, "scene")
    require(not queries.stranded(state, state.active), "no_open_thread", player=scene.player)
    return scene


def by_active(state: State, player: str | None) -> str:
    """The table finishes a rolled scene for an active player who has gone."""
    active = state.current.player
    require(player in (None, active) or not state.active.present, "not_your_turn", player=player, active=active)
    return active


def player_named(state: State, name: str) -> str:
    player = queries.named(state, name)
    if player is None or player not in state.sheets:
        fail("not_seated", player=player or name)
    return player


def direction_named(name: str) -> str:
    return lists.find(name, lists.DIRECTIONS) or fail("direction_unknown", direction=name)


def word_of(direction: str, word: str) -> str:
    return lists.find(word, lists.WORDS[direction]) or fail("word_not_listed", word=word, direction=direction)


def free_name(state: State, name: str, player: str | None) -> str:
    characters = {who: sheet.character for who, sheet in state.sheets.items()}
    if state.game_master:
        characters[state.game_master] = state.game_master
    passed(table.check_name(name, player, characters))
    return name


def text(words: str) -> str:
    passed(table.check_text(words))
    return words


def trait_name(name: str) -> str:
    require(fold(name), "trait_empty")
    short = len(name.split()) <= lists.MAX_TRAIT_WORDS and len(name) <= lists.MAX_TRAIT_CHARS
    require(short, "trait_too_long", limit=lists.MAX_TRAIT_WORDS)
    return " ".join(name.split())


def positive(count: int) -> int:
    require(count > 0, "count_too_low")
    return count


def to_plate(state: State, coins: int, source: events.Source) -> list[events.CoinsAdded]:
    if not coins:
        return []
    kept = min(coins, state.cap - state.plate)
    return [events.CoinsAdded(coins=kept, lost=coins - kept, plate=state.plate + kept, source=source)]
