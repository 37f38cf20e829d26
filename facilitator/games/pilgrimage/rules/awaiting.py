"""Every move that is legal now."""

from collections.abc import Iterator

from facilitator.core.awaiting import awaits, if_any
from facilitator.core.game import Awaited
from facilitator.core.seating import reseatings
from facilitator.games.pilgrimage.rules import lists, queries, setting_game
from facilitator.games.pilgrimage.rules.queries import Names
from facilitator.games.pilgrimage.rules.state import State

Moves = Iterator[Awaited]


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
            yield awaits("play_card", (person,), needed, rank=ranks)
            yield awaits("play_card_unseen", (person,), rank=ranks)
        yield awaits("end_setting_game")
    if game:
        for person in setting_game.admitters(state, game):
            items = (item for each in game.shown if person in each.winners for item in setting_game.left_out(each))
            yield awaits("admit", (person,), items=tuple(items))
        for person in setting_game.vetoers(state, game):
            yield awaits("veto", (person,), items=setting_game.chosen(game), rank=setting_game.ranks(game, person))
    if setting_game.can_start(state):
        yield awaits("start_setting_game")
    if enough:
        yield awaits("begin", needed=not running)
    yield from if_any("roll_wealth", tuple(player for player, sheet in state.sheets.items() if sheet.wealth is None))
    yield from if_any("go_first", queries.seated(state))
    yield from reseatings(queries.seated(state))
    yield from if_any("rename_player", queries.people(state) + queries.absent(state))


def _any_time(state: State) -> Moves:
    seated, people, absent = queries.seated(state), queries.people(state), queries.absent(state)
    if len(seated) < lists.MAX_PLAYERS or not state.begun:
        yield awaits("sit", needed=not state.begun and not queries.enough_players(state))
    if not (state.begun and state.game_master):
        yield awaits("be_game_master")
    if queries.between_scenes(state) and (newcomers := queries.newcomers(state)):
        yield awaits("take_direction", newcomers, direction=queries.free_directions(state))
        yield awaits("set_wealth", newcomers, wealth=lists.FACES)
    yield from if_any("tell_birth", seated)
    yield from if_any("rename", seated)
    yield from (awaits("set_tone"), awaits("set_setting"), awaits("add_fact"))
    yield awaits("set_house_rule", rule=lists.HOUSE_RULES, on=(True, False))
    if not state.finale:
        yield awaits("set_roses_needed", roses=_up_to(len(lists.AGES)))
    yield awaits("strike_rose", rose=tuple(rose for rose in queries.all_roses(state) if rose not in state.struck))
    if state.struck:
        yield awaits("restore_rose", rose=state.struck)
    yield from if_any("step_away", people)
    yield from if_any("come_back", absent, needed=state.scene is None if state.begun else not people)
    yield from if_any("leave", people + absent)


def _corrections(state: State) -> Moves:
    yield awaits("correct_plate", coins=(0, *_up_to(state.cap)))
    yield from if_any("correct_coins", queries.seated(state))
    if held := queries.trait_names(state, sorted({number for each in state.sheets.values() for number in each.traits})):
        yield awaits("correct_trait", old=held)
    if leads := [lead for tree in state.trees for lead in tree.leads]:
        yield awaits("correct_thread", direction=queries.distinct(tuple(lead.direction for lead in leads)))


def _playing(state: State) -> Moves:
    yield from if_any("name_trait", queries.nameless_traits(state), True)
    if state.scene:
        stranded = state.scene.stage == "scene" and queries.stranded(state, state.active)
        yield from _stranded(state) if stranded else _STAGES[state.scene.stage](state)
    if queries.between_scenes(state):
        active = state.scene.player if state.scene else None
        yield from if_any("climb_steps", tuple(player for player in queries.enlightened(state) if player != active))
        if guests := queries.guests(state):
            yield from if_any("invite", queries.inviters(state), active in guests, guest=guests)
    for player in queries.returners(state):
        yield awaits("return_coin", (player,), count=_up_to(state.sheets[player].returnable))
    for player in queries.sharers(state):
        among = next(each.among for each in reversed(state.sharings) if each.owner == player and each.among)
        yield awaits("share_traits", (player,), traits=queries.trait_names(state, among))
    if not state.finale:
        yield awaits("go_to_finale")


def _active(state: State) -> Names:
    """Empty, which means anyone, when the table is finishing the scene for them."""
    return (state.current.player,) if state.active.present else ()


def _stranded(state: State) -> Moves:
    active = _active(state)
    if hosts := queries.hosts(state):
        yield awaits("jump", active, True, host=hosts)
    if state.house_rules.rebirth:
        yield awaits("be_reborn", active, True)
    yield awaits("seek_redemption", active, True)


def _scene(state: State) -> Moves:
    yield from _elements(state)
    yield from _pool(state)
    yield from _calls(state)
    if not queries.missing(state):
        yield awaits("roll", _active(state), True)
        yield awaits("report_roll", _active(state), True, faces=lists.FACES)
    yield awaits("seek_redemption", _active(state))


def _elements(state: State) -> Moves:
    scene, active = state.current, _active(state)
    if state.active.tree is not None:
        leads = queries.leads(state, state.active)
        directions, words = tuple(lead.direction for lead in leads), tuple(lead.word for lead in leads)
        yield awaits("follow_thread", active, not scene.direction, direction=directions, word=words)
    ages = tuple(age for age in queries.open_ages(state) if queries.suits(scene.rose, age))
    if ages:
        yield awaits("choose_age", active, not scene.age, age=ages)
    seeking, roses = not (scene.rose or scene.proposal), queries.open_roses(state)
    if roses:
        yield awaits("seek_rose", active, seeking or not ages, rose=roses)
    yield awaits("propose_rose", active, not roses and (seeking or not ages))
    if scene.proposal:
        yield awaits("vote", queries.undecided(state), True, approve=(True, False))
        yield awaits("vote", everyone=(True,))
    if state.active.tree is None:
        yield awaits("spin", needed=not scene.direction)
        yield awaits("report_compass", needed=not scene.direction, direction=queries.other_directions(state))
        if scene.direction:
            antagonist = (scene.antagonist,) if scene.antagonist else active
            yield awaits("choose_word", antagonist, not scene.word, word=lists.WORDS[scene.direction])
            yield awaits("choose_word", word=lists.WORDS[scene.direction])
    yield from (awaits("set_place"), awaits("set_stakes"))


def _pool(state: State) -> Moves:
    active = _active(state)
    if traits := queries.trait_names(state, state.active.traits):
        yield from (awaits("use_trait", trait=traits), awaits("leave_out_trait", trait=traits))
        if antagonist := state.current.antagonist:
            # Listed by name too, so that a change in the antagonist's voice is known as theirs.
            yield from (awaits(move, (antagonist,), trait=traits) for move in ("use_trait", "leave_out_trait"))
    if state.plate and (helpers := queries.callable_helpers(state)):
        yield awaits("spend_coin", active, helper=helpers, count=_up_to(state.plate))
        if not queries.unnamed_coins(state.current):
            yield awaits("call_helper", active, helper=helpers)
    if state.active.coins:
        yield awaits("spend_own_coin", active, count=_up_to(state.active.coins))
    for player in queries.givers(state):
        yield awaits("give_coin", (player,), to=active, count=_up_to(queries.givable(state, player)))
    for player in queries.lenders(state):
        yield awaits("lend_dice", (player,), to=active, count=_up_to(state.sheets[player].dice_to_lend))


def _calls(state: State) -> Moves:
    scene, active = state.current, _active(state)
    needed = scene.stage == "rescue"
    if (unnamed := queries.unnamed_coins(scene)) and (helpers := queries.callable_helpers(state)):
        yield awaits("call_helper", active, needed, helper=helpers)
        yield awaits("give_coin", active, to=helpers, count=_up_to(unnamed))
        if scene.faces:
            yield awaits("spend_coin", active, helper=helpers, count=_up_to(unnamed))
    silent = queries.distinct(queries.called(scene, None))
    yield from (*if_any("help", silent, needed), *if_any("refuse_help", silent, needed))


def _rescue(state: State) -> Moves:
    yield from _calls(state)
    rollers, needed = queries.coin_rollers(state.current), not queries.called(state.current, None)
    yield from (*if_any("roll", rollers, needed), *if_any("report_roll", rollers, needed, faces=lists.FACES))


def _aftermath(state: State) -> Moves:
    if state.current.trait is None:
        yield awaits("name_trait", _active(state), True)
    directions = queries.directions_to_name(state)
    for direction in directions:
        voice = queries.voice(state, direction)
        yield awaits(
            "name_thread", (voice,) if voice else (), True, direction=(direction,), word=lists.WORDS[direction]
        )
    if directions:
        yield from (awaits("name_thread", direction=directions), awaits("choose_word"))
    yield from _calls(state)


def _steps(state: State) -> Moves:
    yield awaits("climb_steps", _active(state), True)
    if state.active.status == "pilgrim":
        if not state.finale:
            yield awaits("stay_enlightened", _active(state), True)
        yield awaits("seek_redemption", _active(state))


def _final(state: State) -> Moves:
    if roses := queries.roses_to_lay(state):
        yield awaits("lay_rose", _active(state), rose=tuple(filter(None, roses)))
    if traits := queries.trait_names(state, state.active.traits):
        yield awaits("tell_lesson", trait=traits)
    yield awaits("pass_door", _active(state), True)


_STAGES = {"scene": _scene, "rescue": _rescue, "aftermath": _aftermath, "steps": _steps, "final": _final}
