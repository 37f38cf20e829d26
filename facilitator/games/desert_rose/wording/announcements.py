"""What is said as each event happens."""

from collections.abc import Callable
from typing import Any

from facilitator.core import table as shared
from facilitator.core.awaiting import waits_for
from facilitator.core.game import Event
from facilitator.games.desert_rose.rules import events as ev
from facilitator.games.desert_rose.rules.cards import ANY_FOUR
from facilitator.games.desert_rose.rules.scene import ANTES, EPILOGUE, FESTIVAL, FINALE
from facilitator.games.desert_rose.rules.view import TableView
from facilitator.games.desert_rose.wording import names
from facilitator.language import table
from facilitator.text import counted, joined, listed


def announce(event: Event, view: TableView) -> str:
    if wording := _WORDINGS.get(type(event)):
        return wording(event, view)
    return table.announce(event) or ""


def who_could_join(view: TableView) -> str:
    """Said whenever the antes might close, since an unopposed scene in Act III still draws for the Rose."""
    if view.phase != "antes" or view.scene is None or view.act == FINALE:
        return ""
    with_cards = [
        name
        for name, player in view.players.items()
        if player.alive and not (player.away or player.left) and any(card.back != "act3" for card in player.held)
        if name not in (*view.could_join, *view.scene.entrants, view.scene.framer)
    ]
    if not view.could_join:
        return f"{listed(with_cards)} would have to cash cards to join." if with_cards else "Nobody else can join."
    by_cashing = f", and {listed(with_cards)} might by cashing cards" if with_cards else ""
    return f"{listed(view.could_join)} could still join{by_cashing}."


def remark(view: TableView) -> str:
    """A tie can come of a bid, a gift or a card, so no one event tells of it."""
    if not view.tied:
        return ""
    level = f"{listed(view.tied)} are level at {view.players[view.tied[0]].bid}, with nothing left to bid."
    return f"{level} Unless a gift breaks it, “settle the tie” gives the conflict to {view.tied[0]}."


def _character(view: TableView, name: str) -> str:
    return view.players[name].character if name in view.players else name


def _seated(event: shared.Seated, view: TableView) -> str:
    late = f"{event.player} is in as soon as {event.character} has two Drives." if view.phase != "setup" else ""
    return joined(table.announce(event) or "", late)


def _drives(event: ev.DrivesSet | ev.DrivesCorrected, view: TableView) -> str:
    character = _character(view, event.player)
    return f"{event.player}'s {character} is driven by {event.primary.title()}, then {event.secondary.title()}."


def _cards_chosen(event: ev.CardsChosen, view: TableView) -> str:
    if not event.printed:
        return "I will shuffle and deal, and you name your cards by number."
    return (
        "Printed cards: you shuffle and deal, and tell me a card when you use it. "
        "Each of you picks a Motive card, and keeps it face down until the end."
    )


def _decks_laid(event: ev.DecksLaid, view: TableView) -> str:
    if not event.act_three_cards:
        return f"Shuffle the {event.payout_cards} payout cards."
    others = counted(event.act_three_cards - 1, "other Act III card")
    mixed_in = f"Shuffle {event.mixed_in} more into the payout deck." if event.mixed_in else ""
    return joined(f"Shuffle the Rose with {others}, unseen, as a deck of its own.", mixed_in)


def _began(event: ev.Began, view: TableView) -> str:
    if view.printed:
        return "The city appears. Take 5 tokens of your primary Drive, 3 of your secondary, and 1 of each other."
    peek = f"To see one, ask “let {next(iter(view.players))} peek”."
    return f"The city appears. Each of you has 10 tokens and a secret Motive. {peek}"


def _joined_late(event: ev.JoinedLate, view: TableView) -> str:
    motive = "picks a Motive card" if view.printed else "a secret Motive"
    return f"{event.player} joins with {names.tokens(event.tokens)}, and {motive}."


def _act_began(event: ev.ActBegan, view: TableView) -> str:
    if event.act == EPILOGUE:
        return "The epilogue. Each of you may tell what becomes of your character."
    income = "Everyone takes 3 tokens of their primary Drive and 1 of their secondary." if event.income else ""
    ante = f"The ante is {ANTES[event.act]}." if event.act != FINALE else ""
    danger = "The Rose is among the prizes, and characters can die." if event.act == FESTIVAL else ""
    return joined(f"{names.act(event.act)}.", income, ante, danger)


def _turn_to_frame(event: ev.TurnToFrame, view: TableView) -> str:
    if event.player != view.framer:
        return ""
    if event.again:
        return f"{event.player} still needs a conflict in this act, and frames again; or say “next act”."
    return f"{event.player} frames the next scene."


def _framed(event: ev.Framed, view: TableView) -> str:
    words = f": “{event.text}”" if event.text else ""
    alone = view.scene is not None and not view.scene.entrants
    return joined(f"{event.player} frames scene {event.scene}{words}.", who_could_join(view) if alone else "")


def _finale_framed(event: ev.FinaleFramed, view: TableView) -> str:
    if len(event.entrants) == 1:
        return f"Only {event.player} is left to claim the Rose."
    return f"{event.player} sets the last scene. {listed(event.entrants)} fight for the Rose, with no ante."


def _anted(event: ev.Anted, view: TableView) -> str:
    paid = f"antes {names.tokens(event.tokens)}" if event.tokens.total else "has nothing to ante, and is in anyway"
    latest = view.scene is not None and list(view.scene.entrants)[-1:] == [event.player]
    return joined(f"{event.player} {paid}.", who_could_join(view) if latest else "")


def _unopposed(event: ev.Unopposed, view: TableView) -> str:
    stakes = f"the stakes: “{event.stakes}”" if event.stakes else "what they were after"
    return f"Nobody stands in the way, so {event.player} gets {stakes}."


def _turn_to_bid(event: ev.TurnToBid, view: TableView) -> str:
    if event.player != view.to_bid or view.scene is None or view.tied:
        return ""
    leader = view.scene.leader
    return f"{event.player} to bid" + (f", against {leader}'s {view.players[leader].bid}." if leader else ".")


def _which(number: int, view: TableView) -> str:
    return "a card" if view.printed else f"card {number}"


def _card_played(event: ev.CardPlayed, view: TableView) -> str:
    taken = f", as {names.tokens(event.tokens)}" if event.face == ANY_FOUR else ""
    return f"{event.player} plays {_which(event.number, view)}: {names.card(event.face)}{taken}."


def _bid_made(event: ev.BidMade, view: TableView) -> str:
    # Under an Act III card nobody can count the bids in their head.
    out = [name for name, entrant in view.scene.entrants.items() if entrant.dropped] if view.scene else []
    values = listed(f"{name} {value}" for name, value in event.values.items() if name not in out)
    recount = f"The bids now count: {values}." if event.in_force else ""
    if not event.enough:
        return joined(f"That is not yet a bid, so {event.player} adds a token or drops out.", recount)
    if not event.added.total:
        return recount
    value = event.values[event.player]
    so_far = f", making {value}" if value != event.added.total and not event.in_force else ""
    bids = f"{event.player} bids {names.tokens(event.added)}{so_far}."
    return joined(bids, f"Tell it with {names.drives(event.narrate)}.", recount)


def _conflict_won(event: ev.ConflictWon, view: TableView) -> str:
    stakes = f"The stakes: “{event.stakes}”." if event.stakes else ""
    if event.act == FINALE:
        return joined(f"{event.player} wins: {_character(view, event.player)} escapes with the Rose!", stakes)
    return joined(f"{event.player} wins, and takes the antes: {names.tokens(event.antes)}.", stakes)


def _tie_settled(event: ev.TieSettled, view: TableView) -> str:
    why = f"who reached {event.value} first" if event.value else "who comes first where no bid counts"
    return f"The tie goes to {event.player}, {why}."


def _conflict_opened(event: ev.ConflictOpened, view: TableView) -> str:
    opened = f"{event.player}'s scene goes on to conflict {event.conflict}, with new stakes and antes."
    return joined(opened, who_could_join(view) if view.scene and not view.scene.entrants else "")


def _draw_asked(event: ev.DrawAsked, view: TableView) -> str:
    return f"{event.player} draws an Act III card." + (" Is it the Rose?" if view.drawing else "")


def _rose_missed(event: ev.RoseMissed, view: TableView) -> str:
    left = "the last card left" if view.prizes_left == 1 else f"one of the {view.prizes_left} cards left"
    return f"{event.player} keeps that card. The Rose is {left}."


def _cards_taken(event: ev.CardsTaken, view: TableView) -> str:
    drawn = f"{event.player} draws {names.cards(card.number for card in event.cards)}"
    if event.cards[-1].back == "payout":
        return f"{drawn}."
    which = "it" if len(event.cards) == 1 else "the last"
    return f"{drawn}; {which} is an Act III card, and not the Rose."


def _card_cashed(event: ev.CardCashed, view: TableView) -> str:
    if not event.tokens.total:
        return f"{event.player} cashes {_which(event.number, view)}, and it is worth nothing."
    any_four = f", {names.card(ANY_FOUR)}," if event.face == ANY_FOUR else ""
    return f"{event.player} cashes {_which(event.number, view)}{any_four} for {names.tokens(event.tokens)}."


def _card_shown(event: ev.CardShown, view: TableView) -> str:
    kept = "That is an Act III card, so it stays in the hand for a bid." if event.uncashable else ""
    return joined(f"{event.player} shows {_which(event.number, view)}: {names.card(event.face)}.", kept)


def _gave(event: ev.Gave, view: TableView) -> str:
    gifts = [names.tokens(event.tokens)] if event.tokens.total else []
    if event.cards and view.printed:
        gifts.append(counted(len(event.cards), "card"))
    elif event.cards:
        gifts.append(f"{names.cards(event.cards)}, now {event.to}'s {names.cards(event.renumbered)}")
    narrate = f"Tell it with {names.drives(event.narrate)}." if event.narrate else ""
    return joined(f"{event.player} gives {event.to} {', and '.join(gifts)}.", narrate)


def _epilogue_told(event: ev.EpilogueTold, view: TableView) -> str:
    return f"{event.player}'s epilogue: “{event.text}”." if event.text else f"{event.player}'s story ends here."


def _game_ended(event: ev.GameEnded, view: TableView) -> str:
    motives = "; ".join(f"{name}, {names.motive(motive)}" for name, motive in view.revealed.items())
    untold = listed(waits_for(view, "tell_motive"))
    return joined(
        "The story is told.",
        motives and f"The Motives were: {motives}.",
        untold and f"{untold}: tell your Motive, with “my Motive was …”.",
    )


_WORDINGS: dict[type[Event], Callable[[Any, TableView], str]] = {
    shared.Seated: _seated,
    ev.DrivesSet: _drives,
    ev.OriginSet: lambda e, view: f"{_character(view, e.player)}'s origin: “{e.text}”.",
    ev.ChipsNamed: lambda e, view: f"Chips: {names.chips(e.chips)}.",
    ev.MotiveHidden: lambda e, view: f"{e.player} has picked a secret Motive." if e.picked else "",
    ev.MotivesNumbered: lambda e, view: (
        f"I have numbered the Motives for {e.player} alone, who says “I take Motive” and a number. "
        "Or choose one without me, and say “I have chosen my Motive”."
    ),
    ev.MotiveKept: lambda e, view: f"{e.player} has chosen a Motive, and will tell it at the end.",
    ev.MotiveTold: lambda e, view: f"{e.player}'s Motive was {names.motive(e.motive)}.",
    ev.CardsChosen: _cards_chosen,
    ev.DecksLaid: _decks_laid,
    ev.Began: _began,
    ev.JoinedLate: _joined_late,
    ev.ActBegan: _act_began,
    ev.Reminded: lambda e, view: "Let your Motives show: by the end of Act II the others should be able to guess them.",
    ev.TurnToFrame: _turn_to_frame,
    ev.Passed: lambda e, view: f"{e.player} passes.",
    ev.Framed: _framed,
    ev.FinaleFramed: _finale_framed,
    ev.StakesSet: lambda e, view: f"{e.player}'s stakes: “{e.text}”.",
    ev.Anted: _anted,
    ev.AnteReturned: lambda e, view: f"{e.player} takes back {names.tokens(e.tokens)}." if e.tokens.total else "",
    ev.Unopposed: _unopposed,
    ev.CalledOff: lambda e, view: f"{e.player}'s scene is called off.",
    ev.BiddingStarted: lambda e, view: (
        f"The bidding is open, with {counted(e.pot, 'token')} in the pot." if e.pot else "The bidding is open."
    ),
    ev.TurnToBid: _turn_to_bid,
    ev.CardPlayed: _card_played,
    ev.BidMade: _bid_made,
    ev.DroppedOut: lambda e, view: f"{e.player} is not here, and drops out." if e.absent else f"{e.player} drops out.",
    ev.ConflictWon: _conflict_won,
    ev.TieSettled: _tie_settled,
    ev.ConflictOpened: _conflict_opened,
    ev.ConflictDropped: lambda e, view: "There is no further conflict, and nothing more is won.",
    ev.CardsWon: lambda e, view: f"{e.player} draws {counted(len(e.cards), 'payout card')}.",
    ev.DrawAsked: _draw_asked,
    ev.RoseMissed: _rose_missed,
    ev.BacksMixed: lambda e, view: "",
    ev.CardsTaken: _cards_taken,
    ev.RoseFound: lambda e, view: f"{e.player} has found the Desert Rose!",
    ev.Died: lambda e, view: f"{_character(view, e.player)} is dead. {e.player} can still give tokens and cards.",
    ev.SceneEnded: lambda e, view: f"Scene {e.scene} ends.",
    ev.CardCashed: _card_cashed,
    ev.CardShown: _card_shown,
    ev.Gave: _gave,
    ev.Promised: lambda e, view: f"{e.player} promises{f' {e.to}' if e.to else ''}: “{e.text}”. Noted, not enforced.",
    ev.EpilogueTold: _epilogue_told,
    ev.GameEnded: _game_ended,
    ev.PileCorrected: lambda e, view: f"Corrected: {e.player} has {e.count} {e.drive.title()}, not {e.was}.",
    ev.DrivesCorrected: lambda e, view: f"Corrected: {_drives(e, view)} The piles stay as they are.",
    ev.StakesCorrected: lambda e, view: f"Corrected: {e.player}'s stakes in scene {e.scene} are “{e.text}”.",
    ev.DeathCorrected: lambda e, view: f"Corrected: {e.player}'s {_character(view, e.player)} is alive.",
}
