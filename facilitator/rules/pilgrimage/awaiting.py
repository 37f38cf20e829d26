"""Every move that is legal now."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from facilitator.rules.game import Awaited
from facilitator.rules.pilgrimage import lists, queries, setting_game
from facilitator.rules.pilgrimage.queries import Names
from facilitator.rules.pilgrimage.state import State

Moves = Iterator[Awaited]


# Most moves stay the same from one state to the next, and building them is the greater part of a view's cost.
@lru_cache(maxsize=4096)
def _move(move: str, players: Names = (), needed: bool = False, **options: tuple[Any, ...]) -> Awaited:
    return Awaited(move=move, players=players, needed=needed, options=options)


def _by(move: str, players: Names, needed: bool = False, **options: tuple[Any, ...]) -> tuple[Awaited, ...]:
    """The move, if anybody can make it."""
    return (_move(move, players, needed, **options),) if players else ()


def _up_to(count: int) -> tuple[int, ...]:
    return tuple(range(1, count + 1))


def awaited(state: State) -> tuple[Awaited, ...]:
    if state.over:
        return ()
    moves = (*_playing(state), *_corrections(state)) if state.begun else tuple(_setting_up(state))
    return tuple(sorted((*moves, *_any_time(state)), key=lambda move: not move.needed))


def _setting_up(state: State) -> Moves:
    enough, game = queries.enough_players(state), state.setting_game
    running = setting_game.element(game) is not None
    if game and running:
        for person in queries.people(state):
            ranks, needed = setting_game.ranks(game, person), person not in setting_game.down(game)
            yield _move("play_card", (person,), needed, rank=ranks)
            yield _move("play_card_unseen", (person,), rank=ranks)
        yield _move("end_setting_game")
    if game:
        for person in setting_game.admitters(state, game):
            items = (item for each in game.shown if person in each.winners for item in setting_game.left_out(each))
            yield _move("admit", (person,), items=tuple(items))
        for person in setting_game.vetoers(state, game):
            yield _move("veto", (person,), items=setting_game.chosen(game), rank=setting_game.ranks(game, person))
    if setting_game.can_start(state):
        yield _move("start_setting_game")
    if enough:
        yield _move("begin", needed=not running)
    yield from _by("roll_wealth", tuple(player for player, sheet in state.sheets.items() if sheet.wealth is None))
    yield from _by("go_first", queries.seated(state))
    yield from _by("rename_player", queries.people(state) + queries.absent(state))


def _any_time(state: State) -> Moves:
    seated, people, absent = queries.seated(state), queries.people(state), queries.absent(state)
    if len(seated) < lists.MAX_PLAYERS or not state.begun:
        yield _move("sit", needed=not state.begun and not queries.enough_players(state))
    if not (state.begun and state.game_master):
        yield _move("be_game_master")
    if queries.between_scenes(state) and (newcomers := queries.newcomers(state)):
        yield _move("take_direction", newcomers, direction=queries.free_directions(state))
        yield _move("set_wealth", newcomers, wealth=lists.FACES)
    yield from _by("tell_birth", seated)
    yield from _by("rename", seated)
    yield from (_move("set_tone"), _move("set_setting"), _move("add_fact"))
    yield _move("set_house_rule", rule=lists.HOUSE_RULES, on=(True, False))
    if not state.finale:
        yield _move("set_roses_needed", roses=_up_to(len(lists.AGES)))
    yield _move("strike_rose", rose=tuple(rose for rose in queries.all_roses(state) if rose not in state.struck))
    if state.struck:
        yield _move("restore_rose", rose=state.struck)
    yield from _by("step_away", people)
    yield from _by("come_back", absent, needed=state.scene is None if state.begun else not people)
    yield from _by("leave", people + absent)


def _corrections(state: State) -> Moves:
    yield _move("correct_plate", coins=(0, *_up_to(state.cap)))
    yield from _by("correct_coins", queries.seated(state))
    if held := {number for sheet in state.sheets.values() for number in sheet.traits}:
        yield _move("correct_trait", old=tuple(state.traits[number].name for number in sorted(held)))
    if leads := [lead for tree in state.trees for lead in tree.leads]:
        yield _move("correct_thread", direction=queries.distinct(tuple(lead.direction for lead in leads)))


def _playing(state: State) -> Moves:
    if state.scene:
        stranded = state.scene.stage == "scene" and queries.stranded(state, state.active)
        yield from _stranded(state) if stranded else _STAGES[state.scene.stage](state)
    if queries.between_scenes(state):
        active = state.scene.player if state.scene else None
        yield from _by("climb_steps", tuple(player for player in queries.enlightened(state) if player != active))
        if guests := queries.guests(state):
            yield from _by("invite", queries.inviters(state), active in guests, guest=guests)
    for player in queries.returners(state):
        yield _move("return_coin", (player,), count=_up_to(state.sheets[player].returnable))
    for player in queries.sharers(state):
        among = next(each.among for each in reversed(state.sharings) if each.owner == player and each.among)
        yield _move("share_traits", (player,), traits=tuple(state.traits[number].name for number in among))
    if not state.finale:
        yield _move("go_to_finale")


def _active(state: State) -> Names:
    """Empty, which means anyone, when the table is finishing the scene for them."""
    return (state.current.player,) if state.active.present else ()


def _stranded(state: State) -> Moves:
    active = _active(state)
    if hosts := queries.hosts(state):
        yield _move("jump", active, True, host=hosts)
    if state.house_rules.rebirth:
        yield _move("be_reborn", active, True)
    yield _move("seek_redemption", active, True)


def _scene(state: State) -> Moves:
    yield from _elements(state)
    yield from _pool(state)
    yield from _calls(state)
    if not queries.missing(state):
        yield _move("roll", _active(state), True)
        yield _move("report_roll", _active(state), True, faces=lists.FACES)
    yield _move("seek_redemption", _active(state))


def _elements(state: State) -> Moves:
    scene, active = state.current, _active(state)
    if state.active.tree is not None:
        leads = queries.leads(state, state.active)
        directions, words = tuple(lead.direction for lead in leads), tuple(lead.word for lead in leads)
        yield _move("follow_thread", active, not scene.direction, direction=directions, word=words)
    ages = tuple(age for age in queries.open_ages(state) if queries.suits(scene.rose, age))
    if ages:
        yield _move("choose_age", active, not scene.age, age=ages)
    seeking, roses = not (scene.rose or scene.proposal), queries.open_roses(state)
    if roses:
        yield _move("seek_rose", active, seeking or not ages, rose=roses)
    yield _move("propose_rose", active, not roses and (seeking or not ages))
    if scene.proposal:
        yield _move("vote", queries.undecided(state), True, approve=(True, False))
        yield _move("vote", everyone=(True,))
    if state.active.tree is None:
        yield _move("spin", needed=not scene.direction)
        yield _move("report_compass", needed=not scene.direction, direction=queries.other_directions(state))
        if scene.direction:
            antagonist = (scene.antagonist,) if scene.antagonist else active
            yield _move("choose_word", antagonist, not scene.word, word=lists.WORDS[scene.direction])
            yield _move("choose_word", word=lists.WORDS[scene.direction])
    yield from (_move("set_place"), _move("set_stakes"))


def _pool(state: State) -> Moves:
    active = _active(state)
    if traits := tuple(trait.name for trait in queries.traits(state, state.active)):
        yield from (_move("use_trait", trait=traits), _move("leave_out_trait", trait=traits))
    if state.plate and (helpers := queries.callable_helpers(state)):
        yield _move("spend_coin", active, helper=helpers, count=_up_to(state.plate))
        if not queries.unnamed_coins(state.current):
            yield _move("call_helper", active, helper=helpers)
    if state.active.coins:
        yield _move("spend_own_coin", active, count=_up_to(state.active.coins))
    for player in queries.givers(state):
        yield _move("give_coin", (player,), to=active, count=_up_to(queries.givable(state, player)))
    for player in queries.lenders(state):
        yield _move("lend_dice", (player,), to=active, count=_up_to(state.sheets[player].dice_to_lend))


def _calls(state: State) -> Moves:
    scene, active = state.current, _active(state)
    needed = scene.stage == "rescue"
    if (unnamed := queries.unnamed_coins(scene)) and (helpers := queries.callable_helpers(state)):
        yield _move("call_helper", active, needed, helper=helpers)
        yield _move("give_coin", active, to=helpers, count=_up_to(unnamed))
        if scene.faces:
            yield _move("spend_coin", active, helper=helpers, count=_up_to(unnamed))
    silent = queries.distinct(queries.called(scene, None))
    yield from (*_by("help", silent, needed), *_by("refuse_help", silent, needed))


def _rescue(state: State) -> Moves:
    yield from _calls(state)
    rollers, needed = queries.coin_rollers(state.current), not queries.called(state.current, None)
    yield from (*_by("roll", rollers, needed), *_by("report_roll", rollers, needed, faces=lists.FACES))


def _aftermath(state: State) -> Moves:
    if state.current.trait is None:
        yield _move("name_trait", _active(state), True)
    directions = queries.directions_to_name(state)
    for direction in directions:
        voice = queries.voice(state, direction)
        yield _move("name_thread", (voice,) if voice else (), True, direction=(direction,), word=lists.WORDS[direction])
    if directions:
        yield from (_move("name_thread", direction=directions), _move("choose_word"))
    yield from _calls(state)


def _steps(state: State) -> Moves:
    yield _move("climb_steps", _active(state), True)
    if state.active.status == "pilgrim":
        if not state.finale:
            yield _move("stay_enlightened", _active(state), True)
        yield _move("seek_redemption", _active(state))


def _final(state: State) -> Moves:
    if roses := queries.roses_to_lay(state):
        yield _move("lay_rose", _active(state), rose=tuple(filter(None, roses)))
    if traits := tuple(trait.name for trait in queries.traits(state, state.active)):
        yield _move("tell_lesson", trait=traits)
    yield _move("pass_door", _active(state), True)


_STAGES = {"scene": _scene, "rescue": _rescue, "aftermath": _aftermath, "steps": _steps, "final": _final}
