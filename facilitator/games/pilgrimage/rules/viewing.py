"""Builds the table's view. A seat's is the same with its own face-down card added."""

from facilitator.games.pilgrimage.rules import queries, setting_game
from facilitator.games.pilgrimage.rules.awaiting import awaited
from facilitator.games.pilgrimage.rules.state import Sheet, State
from facilitator.games.pilgrimage.rules.view import (
    Bearing,
    Phase,
    Pilgrim,
    PilgrimageView,
    Pool,
    SceneView,
    SettingGameView,
)

# One state is looked at many times over, by each seat and for each utterance.
_latest: list[tuple[State, PilgrimageView]] = []


def view(state: State, seat: str | None = None) -> PilgrimageView:
    public = next((known for seen, known in _latest[:] if seen is state), None) or _table_view(state)
    _latest[:] = [(state, public)]
    own = [card for card in state.setting_game.down if card.player == seat] if state.setting_game else []
    return public.but(setting_game=public.setting_game.but(my_card=own[0])) if own and public.setting_game else public


def _table_view(state: State) -> PilgrimageView:
    scene, phase, holders = state.scene, _phase(state), queries.holders(state)
    dice = spare = 0
    if scene and phase == "scene":
        dice = queries.pool(state, scene)
        spare = queries.live_coins(scene)
    elif scene and phase == "rescue":
        dice = len(queries.called(scene, "help"))
        spare = queries.live_coins(scene) - dice
    return PilgrimageView(
        game="pilgrimage",
        phase=phase,
        awaited=awaited(state),
        over=state.over,
        players={who: _pilgrim(state, number, sheet) for number, (who, sheet) in enumerate(state.sheets.items(), 1)},
        others=(state.game_master,) if state.game_master else (),
        turn=scene.player if scene else None,
        scene_number=state.scenes_played + 1 if state.begun else 0,
        tone=state.tone,
        setting=_setting(state),
        facts=state.facts,
        plate=state.plate,
        cap=state.cap,
        active=scene.player if scene else None,
        antagonist=_antagonist(state, phase),
        dice=dice,
        odds=round(queries.odds(dice), 4),
        odds_with_coins=round(queries.odds(dice + spare), 4),
        game_master=state.game_master,
        game_master_away=state.game_master_away,
        first=state.first,
        directions={
            direction: Bearing(holder=holders.get(direction), voice=queries.voice(state, direction))
            for direction in queries.directions_in_play(state)
        },
        scene=_scene(state, phase) if scene else None,
        trees=state.trees,
        last_faces=state.last_faces,
        house_rules=state.house_rules,
        roses_needed=state.roses_needed,
        finale=state.finale,
        free_roses=queries.free_roses(state),
        struck_roses=state.struck,
        new_roses=state.new_roses,
        setting_game=_setting_game(state),
    )


def _phase(state: State) -> Phase:
    if state.scene is None:
        return "over" if state.over else "waiting" if state.begun else "setup"
    stranded = state.scene.stage == "scene" and queries.stranded(state, state.active)
    return "stranded" if stranded else state.scene.stage


def _antagonist(state: State, phase: Phase) -> str | None:
    if state.scene is None:
        return None
    return state.scene.antagonist or (queries.acting_master(state) if phase == "scene" else None)


def _names(state: State, numbers: tuple[int, ...], positive: bool) -> tuple[str, ...]:
    return queries.trait_names(state, (number for number in numbers if state.traits[number].positive == positive))


def _pilgrim(state: State, seat: int, sheet: Sheet) -> Pilgrim:
    return Pilgrim(
        seat=seat,
        character=sheet.character,
        away=sheet.away,
        left=sheet.left,
        direction=None if sheet.left else sheet.direction,
        status=sheet.status,
        coins=sheet.coins,
        roses=len(sheet.roses),
        positive=_names(state, sheet.traits, True),
        negative=_names(state, sheet.traits, False),
        open_threads=0 if sheet.status == "redeemed" else len(queries.open_threads(state, sheet)),
        wealth=sheet.wealth,
        birth=sheet.birth,
        captured=sheet.roses,
        ages_left=queries.ages_left(sheet),
        tree=sheet.tree,
        leads=queries.leads(state, sheet) if sheet.on_the_path else (),
        dice_to_lend=sheet.dice_to_lend,
        returnable=sheet.returnable,
    )


def _scene(state: State, phase: Phase) -> SceneView:
    scene = state.current
    return SceneView(
        age=scene.age,
        rose=scene.rose,
        direction=scene.direction,
        word=scene.word,
        place=scene.place,
        fact=scene.fact,
        stakes=scene.stakes,
        first=scene.parent is None if scene.faces else state.active.tree is None,
        missing=queries.missing(state) if phase == "scene" else (),
        proposal=scene.proposal,
        pool=Pool(
            positive=_names(state, scene.used, True),
            negative=_names(state, scene.used, False),
            own_coins=scene.own_coins,
            gifts=scene.gifts,
            loans=scene.loans,
            dice=queries.pool(state, scene),
        ),
        ruled=queries.trait_names(state, scene.ruled),
        calls=scene.calls,
        faces=scene.faces,
        coin_faces=scene.coin_faces,
        won=scene.won,
        trait=None if scene.trait is None else state.traits[scene.trait].name or None,
        threads=queries.new_threads(state),
        laid=scene.laid,
        lessons=queries.trait_names(state, scene.lessons),
    )


def _setting(state: State) -> str | None:
    shown = state.setting_game.shown if state.setting_game else ()
    elements = [f"{showing.element}: {', '.join(showing.items)}" for showing in shown if showing.items]
    return "; ".join(filter(None, [state.setting, *elements])) or None


def _setting_game(state: State) -> SettingGameView | None:
    game = state.setting_game
    if game is None:
        return None
    people = () if state.begun else queries.people(state) + queries.absent(state)
    return SettingGameView(
        element=setting_game.element(game),
        down=setting_game.down(game),
        ranks={person: setting_game.ranks(game, person) for person in people},
        shown=game.shown,
        vetoers=tuple(card.player for card in game.vetoes),
        my_card=None,
    )
