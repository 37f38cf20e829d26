"""The card game that outlines a setting. No refusal depends on a card that is face down."""

from facilitator.core.chance import Chance
from facilitator.games.pilgrimage.rules import checks, commands, events, lists, queries
from facilitator.games.pilgrimage.rules.handlers import Events, Handlers, fail, one_of, require
from facilitator.games.pilgrimage.rules.pieces import Card, Showing
from facilitator.games.pilgrimage.rules.queries import Names
from facilitator.games.pilgrimage.rules.state import SettingGame, State
from facilitator.text import fold

RULES = Handlers()


def next_element(shown: int) -> str | None:
    return lists.ELEMENTS[shown] if shown < len(lists.ELEMENTS) else None


def element(game: SettingGame | None) -> str | None:
    return next_element(len(game.shown)) if game and game.running else None


def ranks(game: SettingGame, player: str) -> tuple[int, ...]:
    played = (*game.vetoes, *(card for showing in game.shown for card in showing.cards))
    spent = {card.rank for card in played if card.player == player}
    return tuple(rank for rank in lists.RANKS if rank not in spent)


def down(game: SettingGame) -> Names:
    return tuple(card.player for card in game.down)


def chosen(game: SettingGame) -> Names:
    return _unique(tuple(item for showing in game.shown for item in showing.items))


def left_out(showing: Showing, owner: str | None = None) -> Names:
    offered = _unique(tuple(item for card in showing.cards if owner in (None, card.player) for item in card.items))
    return tuple(item for item in offered if not lists.find(item, showing.items + showing.vetoed))


def admitters(state: State, game: SettingGame) -> Names:
    winners = {winner for showing in game.shown if left_out(showing) for winner in showing.winners}
    return tuple(person for person in queries.people(state) if person in winners)


def vetoers(state: State, game: SettingGame) -> Names:
    barred = (*down(game), *(card.player for card in game.vetoes))
    return tuple(person for person in queries.people(state) if person not in barred) if chosen(game) else ()


def can_start(state: State) -> bool:
    game = state.setting_game
    return queries.enough_players(state) and not (game and (game.running or len(game.shown) == len(lists.ELEMENTS)))


def _unique(items: Names) -> Names:
    first: dict[str, str] = {}
    for item in items:
        first.setdefault(fold(item), item)
    return tuple(item for key, item in first.items() if key)


def _running(state: State) -> tuple[SettingGame, str]:
    game, now = state.setting_game, element(state.setting_game)
    if game is None or now is None:
        fail("no_setting_game")
    return game, now


@RULES.on
def start(state: State, command: commands.StartSettingGame, chance: Chance) -> Events:
    require(queries.enough_players(state), "too_few_players")
    require(can_start(state), "setting_game_started")
    shown = len(state.setting_game.shown) if state.setting_game else 0
    return [events.SettingGameStarted(element=lists.ELEMENTS[shown])]


@RULES.on
def end(state: State, command: commands.EndSettingGame, chance: Chance) -> Events:
    _running(state)
    return [events.SettingGameEnded()]


@RULES.on
def play(state: State, command: commands.PlayCard | commands.PlayCardUnseen, chance: Chance) -> Events:
    game, now = _running(state)
    people = queries.people(state)
    waiting = tuple(person for person in people if person not in down(game))
    player = one_of(people if command.player else waiting, command.player, "not_seated")
    require(command.rank in ranks(game, player), "card_not_held", player=player, ranks=list(ranks(game, player)))
    items = _unique(command.items)
    require(len(items) <= command.rank, "too_many_items")
    if items:
        checks.text(", ".join(items))
    return [events.CardLaid(element=now, card=Card(player=player, rank=command.rank, items=items))]


@RULES.on
def admit(state: State, command: commands.Admit, chance: Chance) -> Events:
    game = state.setting_game or fail("no_setting_game")
    player = one_of(admitters(state, game), command.player, "nothing_to_admit")
    owner = command.owner and (queries.named(state, command.owner) or command.owner)
    offers = {each.element: left_out(each, owner) for each in reversed(game.shown) if player in each.winners}
    if not command.items:
        latest = next((name for name, items in offers.items() if items), None)
        if latest is None:
            fail("nothing_to_admit", player=player)
        return [events.ItemsAdmitted(player=player, element=latest, items=offers[latest])]
    admitted: dict[str, Names] = {}
    for wanted in command.items:
        found = next(((name, item) for name, items in offers.items() if (item := lists.find(wanted, items))), None)
        name, item = found or fail("item_not_offered", item=wanted)
        admitted[name] = _unique((*admitted.get(name, ()), item))
    return [events.ItemsAdmitted(player=player, element=name, items=items) for name, items in admitted.items()]


@RULES.on
def veto(state: State, command: commands.Veto, chance: Chance) -> Events:
    game = state.setting_game or fail("no_setting_game")
    # Whether its rank is free would tell the table which card lies face down.
    require(command.player not in down(game), "veto_with_card_down", player=command.player)
    require(chosen(game) and command.items, "nothing_to_veto")
    player = one_of(vetoers(state, game), command.player, "no_veto")
    items = _unique(tuple(lists.find(item, chosen(game)) or fail("item_not_in", item=item) for item in command.items))
    held = ranks(game, player)
    rank = next((rank for rank in held if rank >= len(items)), held[-1]) if command.rank is None else command.rank
    require(rank in held, "card_not_held", player=player, ranks=list(held))
    require(len(items) <= rank, "too_many_items")
    return [events.ItemsVetoed(player=player, rank=rank, items=items)]


def showdown(state: State) -> Events:
    """Turns the cards up once everyone at the table has laid one."""
    game, now = state.setting_game, element(state.setting_game)
    if not (game and now and game.down) or not set(queries.people(state)) <= set(down(game)):
        return []
    best = [card for card in game.down if card.rank == max(card.rank for card in game.down)]
    items = _unique(tuple(item for card in best for item in card.items))
    showing = Showing(element=now, cards=game.down, winners=tuple(card.player for card in best), items=items)
    following = next_element(len(game.shown) + 1)
    shown = events.CardsShown(showing=showing, next_element=following)
    return [shown] if following else [shown, events.SettingGameEnded()]
