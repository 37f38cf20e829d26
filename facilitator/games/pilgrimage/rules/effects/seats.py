"""The effects of set-up, the setting game, and people coming and going."""

from typing import Any

from facilitator.core import table
from facilitator.games.pilgrimage.rules import events, lists
from facilitator.games.pilgrimage.rules.handlers import Handlers
from facilitator.games.pilgrimage.rules.pieces import Card
from facilitator.games.pilgrimage.rules.state import SettingGame, Sheet, State

EFFECTS = Handlers()


def with_new_sheet(state: State, player: str, sheet: Sheet) -> State:
    sharings = tuple(each for each in state.sharings if player not in (each.owner, each.to))
    return state.but(sheets={**state.sheets, player: sheet}, sharings=sharings)


def _with_wealth(state: State, player: str, wealth: int) -> State:
    more = wealth - (state.sheets[player].wealth or 0)
    return state.with_sheet(player, wealth=wealth).but(cap=state.cap + more, plate=max(0, state.plate + more))


def _unseated(state: State, player: str) -> State:
    if player not in state.sheets:
        return state
    sheets = {who: sheet for who, sheet in state.sheets.items() if who != player}
    return _with_wealth(state, player, 0).but(sheets=sheets, first=None if state.first == player else state.first)


def _without_master(state: State, player: str) -> State:
    return state.but(game_master=None, game_master_away=False) if state.game_master == player else state


def _game(state: State) -> SettingGame:
    return state.setting_game or SettingGame()


def _with_game(state: State, **changes: Any) -> State:
    return state.but(setting_game=_game(state).but(**changes))


def _without_card(state: State, player: str | None) -> State:
    if state.setting_game is None:
        return state
    return _with_game(state, down=tuple(card for card in state.setting_game.down if card.player != player))


@EFFECTS.on
def seated(state: State, event: table.Seated) -> State:
    return with_new_sheet(_without_master(state, event.player), event.player, Sheet(character=event.character))


@EFFECTS.on
def renamed(state: State, event: table.Renamed) -> State:
    return state.with_sheet(event.player, character=event.character)


@EFFECTS.on
def player_renamed(state: State, event: table.PlayerRenamed) -> State:
    def name(who: str) -> str:
        return event.player if who == event.was else who

    def cards(old: tuple[Card, ...]) -> tuple[Card, ...]:
        return tuple(card.but(player=name(card.player)) for card in old)

    if game := state.setting_game:
        shown = tuple(each.but(cards=cards(each.cards), winners=tuple(map(name, each.winners))) for each in game.shown)
        state = _with_game(state, down=cards(game.down), vetoes=cards(game.vetoes), shown=shown)
    return state.but(
        sheets={name(who): sheet for who, sheet in state.sheets.items()},
        first=state.first and name(state.first),
        game_master=state.game_master and name(state.game_master),
    )


@EFFECTS.on
def first_chosen(state: State, event: table.FirstChosen) -> State:
    return state.but(first=event.player)


@EFFECTS.on
def seats_changed(state: State, event: table.SeatsChanged) -> State:
    return state.but(sheets={player: state.sheets[player] for player in event.order})


@EFFECTS.on
def tone_set(state: State, event: table.ToneSet) -> State:
    return state.but(tone=event.text)


@EFFECTS.on
def setting_set(state: State, event: table.SettingSet) -> State:
    return state.but(setting=event.text)


@EFFECTS.on
def fact_added(state: State, event: table.FactAdded) -> State:
    state = state.but(facts=(*state.facts, event.text))
    return state.with_scene(fact=event.text) if state.scene else state


@EFFECTS.on
def presence_changed(state: State, event: table.SteppedAway | table.CameBack) -> State:
    away = isinstance(event, table.SteppedAway)
    if event.player == state.game_master:
        return state.but(game_master_away=away)
    return state.with_sheet(event.player, away=away)


@EFFECTS.on
def left(state: State, event: table.Left) -> State:
    if state.begun and event.player in state.sheets:
        return state.with_sheet(event.player, left=True, away=False)
    return _without_card(_unseated(_without_master(state, event.player), event.player), event.player)


@EFFECTS.on
def game_master_chosen(state: State, event: events.GameMasterChosen) -> State:
    if state.game_master != event.player:
        state = _without_card(state, state.game_master)
    return _unseated(state, event.player).but(game_master=event.player, game_master_away=False)


@EFFECTS.on
def direction_taken(state: State, event: events.DirectionTaken) -> State:
    return state.with_sheet(event.player, direction=event.direction)


@EFFECTS.on
def wealth_set(state: State, event: events.WealthSet | events.WealthRolled) -> State:
    return _with_wealth(state, event.player, event.wealth)


@EFFECTS.on
def birth_told(state: State, event: events.BirthTold) -> State:
    return state.with_sheet(event.player, birth=event.text)


@EFFECTS.on
def house_rule_set(state: State, event: events.HouseRuleSet) -> State:
    return state.but(house_rules=state.house_rules.but(**{event.rule: event.on}))


@EFFECTS.on
def roses_needed_set(state: State, event: events.RosesNeededSet) -> State:
    return state.but(roses_needed=event.roses)


@EFFECTS.on
def finale_called(state: State, event: events.FinaleCalled) -> State:
    return state.but(finale=True)


@EFFECTS.on
def rose_struck(state: State, event: events.RoseStruck) -> State:
    return state.but(struck=(*state.struck, event.rose))


@EFFECTS.on
def rose_restored(state: State, event: events.RoseRestored) -> State:
    return state.but(struck=tuple(rose for rose in state.struck if rose != event.rose))


@EFFECTS.on
def began(state: State, event: events.Began) -> State:
    sheets = {player: sheet.but(newcomer=False) for player, sheet in state.sheets.items()}
    seat = list(sheets).index(event.first)
    return state.but(begun=True, sheets=sheets, first=event.first, next_seat=seat, plate=event.plate, cap=event.plate)


@EFFECTS.on
def ended(state: State, event: events.PilgrimageEnded) -> State:
    sheets = {who: each.but(status="redeemed") if each.on_the_path else each for who, each in state.sheets.items()}
    return state.but(over=True, scene=None, sheets=sheets)


@EFFECTS.on
def setting_game_switched(state: State, event: events.SettingGameStarted | events.SettingGameEnded) -> State:
    return _with_game(state, running=isinstance(event, events.SettingGameStarted), down=())


@EFFECTS.on
def card_laid(state: State, event: events.CardLaid) -> State:
    state = _without_card(state, event.card.player)
    return _with_game(state, down=(*_game(state).down, event.card))


@EFFECTS.on
def cards_shown(state: State, event: events.CardsShown) -> State:
    return _with_game(state, down=(), shown=(*_game(state).shown, event.showing))


@EFFECTS.on
def items_admitted(state: State, event: events.ItemsAdmitted) -> State:
    shown = (
        each.but(items=each.items + event.items) if each.element == event.element else each
        for each in _game(state).shown
    )
    return _with_game(state, shown=tuple(shown))


@EFFECTS.on
def items_vetoed(state: State, event: events.ItemsVetoed) -> State:
    game = _game(state)
    shown = []
    for each in game.shown:
        struck = tuple(item for item in each.items if lists.find(item, event.items))
        kept = tuple(item for item in each.items if item not in struck)
        shown.append(each.but(items=kept, vetoed=each.vetoed + struck))
    veto = Card(player=event.player, rank=event.rank, items=event.items)
    return _with_game(state, shown=tuple(shown), vetoes=(*game.vetoes, veto))
