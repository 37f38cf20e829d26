"""Deciding what players do with their tokens and cards outside a bid. No refusal may depend on a hidden face."""

from facilitator.core.chance import Chance
from facilitator.core.game import Event, Refusal, refuse
from facilitator.core.table import check_text
from facilitator.games.desert_rose.rules import commands as cmd
from facilitator.games.desert_rose.rules import events as ev
from facilitator.games.desert_rose.rules import printed
from facilitator.games.desert_rose.rules.cards import ACT_THREE_CARDS, ANY_FOUR_WORTH, Card, worth
from facilitator.games.desert_rose.rules.state import Decision, State
from facilitator.games.desert_rose.rules.tokens import Tokens


def cash(state: State, name: str, command: cmd.Cash, chance: Chance) -> Decision:
    player = state.players[name]
    payouts = tuple(card for card in player.hand if card.back == "payout")
    cards = _cards_meant(state, name, command, payouts or player.hand)
    if isinstance(cards, Refusal):
        return cards
    if uncashable := [card.number for card in cards if card.back == "act3"]:
        return refuse("no_tokens_on_it") if state.printed else refuse("cannot_cash", player=name, number=uncashable[0])
    return check_choice(command.choice) or [_cashed(name, card, command.choice, player.primary) for card in cards]


def show(state: State, name: str, command: cmd.Show, chance: Chance) -> Decision:
    cards = _cards_meant(state, name, command, state.players[name].hand)
    if isinstance(cards, Refusal):
        return cards
    return [ev.CardShown(player=name, number=card.number, face=card.face) for card in cards]


def give(state: State, name: str, command: cmd.Give, chance: Chance) -> Decision:
    piles = state.players[name].tokens
    refusal = (
        _check_other(state, name, command.to)
        or check_tokens(name, piles, command.tokens)
        or _check_manner(state, name, command.cards, command.backs)
        or _check_numbers(state, name, command.cards)
    )
    if refusal:
        return refusal
    given = printed.given(state, name, command.backs) if state.printed else ([], tuple(dict.fromkeys(command.cards)))
    if isinstance(given, Refusal):
        return given
    mixing, cards = given
    if not command.tokens.total and not cards:
        return refuse("empty_gift", player=name, to=command.to)
    owed = ante_owed(state, name) if command.tokens.total else []
    if owed and not (piles - owed[0].tokens).covers(command.tokens):
        return refuse("ante_comes_first", player=name)
    first_number = state.players[command.to].cards_gained + 1
    gave = ev.Gave(
        player=name,
        to=command.to,
        tokens=command.tokens,
        cards=cards,
        renumbered=tuple(range(first_number, first_number + len(cards))),
        narrate=tuple(command.tokens.held()) if _in_conflict(state) else (),
    )
    return [*owed, *mixing, gave]


def promise(state: State, name: str, command: cmd.Promise, chance: Chance) -> Decision:
    refusal = check_text(command.text) or (None if command.to is None else _check_other(state, name, command.to))
    return refusal or [ev.Promised(player=name, to=command.to, text=command.text)]


def ante_owed(state: State, name: str) -> list[ev.Anted]:
    """The payment of a framer who has not yet paid; nothing for anyone else."""
    if not state.owes_ante(name):
        return []
    return [ev.Anted(player=name, tokens=state.players[name].tokens.from_largest(state.ante), named=False)]


def check_tokens(name: str, piles: Tokens, wanted: Tokens) -> Refusal | None:
    if min(wanted.counts) < 0:
        return refuse("negative_count")
    short = [drive for drive, count in wanted.held().items() if count > getattr(piles, drive)]
    return refuse("too_few_tokens", player=name, drives=short) if short else None


def cards_named(state: State, name: str, command: cmd.Bid | cmd.Cash | cmd.Show) -> list[Card] | Refusal:
    if refusal := _check_manner(state, name, command.cards, command.faces):
        return refusal
    if state.printed:
        return printed.named(state, name, command.faces)
    numbers = dict.fromkeys(command.cards)
    return _check_numbers(state, name, command.cards) or [state.players[name].card(number) for number in numbers]


def _check_manner(state: State, name: str, numbers: tuple[int, ...], described: tuple[str, ...]) -> Refusal | None:
    """Cards that the core deals go by number, and printed ones by what is on them."""
    if state.printed:
        return refuse("name_the_card") if numbers else None
    return refuse("number_the_card", player=name) if described else None


def _check_numbers(state: State, name: str, numbers: tuple[int, ...]) -> Refusal | None:
    held = [card.number for card in state.players[name].hand]
    missing = [number for number in numbers if number not in held]
    return refuse("no_such_card", player=name, number=missing[0]) if missing else None


def check_choice(choice: Tokens) -> Refusal | None:
    if min(choice.counts) < 0:
        return refuse("negative_count")
    return refuse("choice_too_large", limit=ANY_FOUR_WORTH) if choice.total > ANY_FOUR_WORTH else None


def _cards_meant(
    state: State, name: str, command: cmd.Cash | cmd.Show, likely: tuple[Card, ...]
) -> list[Card] | Refusal:
    if command.cards or command.faces:
        return cards_named(state, name, command)
    if not likely:
        return refuse("no_cards", player=name)
    if state.printed:
        return refuse("name_the_card")
    return list(likely) if len(likely) == 1 else refuse("which_card", player=name, cards=[c.number for c in likely])


def _cashed(name: str, card: Card, choice: Tokens, primary: str) -> Event:
    if card.face in ACT_THREE_CARDS:
        return ev.CardShown(player=name, number=card.number, face=card.face, uncashable=True)
    return ev.CardCashed(player=name, number=card.number, face=card.face, tokens=worth(card.face, choice, primary))


def _check_other(state: State, name: str, other: str) -> Refusal | None:
    if other not in state.players:
        return refuse("not_seated", player=other)
    if other == name:
        return refuse("to_oneself", player=name)
    if state.players[other].left:
        return refuse("has_left", player=other)
    return None if state.players[other].playing else refuse("needs_drives", player=other)


def _in_conflict(state: State) -> bool:
    return state.phase in ("antes", "bidding") and bool(state.current.opponents)
