"""Deciding what is special to a table with the printed cards: the core counts them, and is told what they are."""

from collections import Counter
from collections.abc import Sequence

from facilitator.core.chance import Chance
from facilitator.core.game import Event, Refusal, refuse
from facilitator.games.desert_rose.rules import commands as cmd
from facilitator.games.desert_rose.rules import events as ev
from facilitator.games.desert_rose.rules.cards import COPIES, Back, Card, HeldCard, back_of
from facilitator.games.desert_rose.rules.scene import FESTIVAL
from facilitator.games.desert_rose.rules.state import Decision, State


def choose_cards(state: State, command: cmd.ChooseCards, chance: Chance) -> Decision:
    return [ev.CardsChosen(printed=command.printed)] if state.phase == "setup" else refuse("cards_chosen")


def prize(state: State, name: str, payouts: int) -> list[Event]:
    first, back = state.players[name].cards_gained + 1, _payout_back(state)
    cards = tuple(HeldCard(number=first + at, back=back) for at in range(min(payouts, len(state.payouts))))
    events: list[Event] = [ev.CardsWon(player=name, cards=cards)] if cards else []
    return [*events, ev.DrawAsked(player=name)] if state.act == FESTIVAL else events


def report_draw(state: State, command: cmd.ReportDraw, chance: Chance) -> Decision:
    if (name := state.drawing) is None:
        return refuse("nothing_drawn") if state.printed else refuse("cards_are_dealt")
    if command.player not in (None, name) and state.players[name].present:
        return refuse("not_the_drawer", player=name)
    if command.rose:
        return [ev.RoseFound(player=name)]
    if len(state.prizes) == 1:
        return refuse("must_be_the_rose", player=name)
    return [ev.RoseMissed(player=name, number=state.players[name].cards_gained + 1)]


def named(state: State, name: str, faces: Sequence[str]) -> list[Card] | Refusal:
    """Cards of the player's hand that could have these faces, with the faces filled in."""
    used = Counter(state.used)
    for face in faces:
        if face not in COPIES:
            return refuse("not_in_deck", face=face)
        used[face] += 1
        if used[face] > COPIES[face]:
            return refuse("card_used", face=face, copies=COPIES[face])
    cards = _by_back(state, name, [back_of(face) for face in faces])
    if isinstance(cards, Refusal):
        return cards
    return [card.but(face=face, back=back_of(face)) for card, face in zip(cards, faces, strict=True)]


def given(state: State, name: str, backs: Sequence[Back]) -> tuple[list[Event], tuple[int, ...]] | Refusal:
    """The numbers of the cards that go, after any event that must come first."""
    cards = _by_back(state, name, sorted(backs, key=lambda back: back == "either"))
    if isinstance(cards, Refusal):
        return cards
    hand = state.players[name].hand
    unsure = "either" in backs and len(cards) < len(hand) and len({card.back for card in hand}) > 1
    return [ev.BacksMixed(player=name)] if unsure else [], tuple(card.number for card in cards)


def _payout_back(state: State) -> Back:
    return "either" if state.mixed else "payout"


def _by_back(state: State, name: str, backs: Sequence[Back]) -> list[Card] | Refusal:
    """A card that is surely of the kind goes before one that only may be, which leaves the most open."""
    rest, found = list(state.players[name].hand), []
    if backs and not rest:
        return refuse("no_cards", player=name)
    for back in backs:
        fitting = [card for card in rest if card.back == back] or [c for c in rest if "either" in (back, c.back)]
        if not fitting:
            return refuse("too_few_cards", player=name)
        found.append(fitting[0])
        rest.remove(fitting[0])
    return found
